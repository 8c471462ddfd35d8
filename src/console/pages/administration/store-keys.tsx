import { Alert, Checkbox, Fieldset, Stack } from '@mantine/core';
import { KeySquare, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Schemas } from '../../api.js';
import { count, dateTime } from '../../format.js';
import { L } from '../../labels.js';
import { t } from '../../language.js';
import { SECTIONS } from '../../shell/sections.js';
import { Action } from '../../ui/action.js';
import { NumberField, ReasonField, TextField } from '../../ui/form.js';
import { List } from '../../ui/list.js';
import { Page, Panel } from '../../ui/page.js';
import { Empty } from '../../ui/states.js';
import { copyable, stacked, Status, time } from '../../ui/values.js';
import { WaitingRequests } from '../../ui/waiting.js';

type Key = Schemas['StoreKey'];
type Scope = Key['scopes'][number];

const ALLOWS: Record<Scope, string> = {
  orders: t("place, pay and read orders, with buyers' contacts", '주문 생성·결제·조회(구매자 연락처 포함)'),
  refunds: t('refund and cancel orders', '주문 환불·취소'),
  points: t('grant points and read balances', '포인트 지급·잔액 조회'),
  stock: t('read and change stock', '재고 조회·변경'),
  sellers: t("change sellers' fees and bank accounts", '판매자 수수료·계좌 변경'),
  subscriptions: t('store cards, and start and cancel subscriptions', '카드 등록·정기 결제 시작·해지'),
  events: t('read all events', '모든 이벤트 조회'),
  privacy: t("erase buyers' personal data", '구매자 개인정보 파기'),
  'any-buyer': t('act on an order without naming its buyer', '구매자 ID 없이 주문 처리'),
};
const SCOPES = Object.keys(ALLOWS) as Scope[];
const CAP = t('Daily cap on points', '1일 포인트 지급 한도');

/** For the one who is asked to approve a key. */
export function wordsForKey({ scopes, dailyPointCap }: Pick<Key, 'scopes' | 'dailyPointCap'>): {
  scope: string;
  effect: string;
} {
  const allows = scopes.map((scope) => ALLOWS[scope]).join('; ');
  const cap = scopes.includes('points') ? ` ${CAP}: ${capOf(dailyPointCap)}.` : '';
  return {
    scope: scopes.join(', '),
    effect: t(
      `Whoever holds the key, as the one who asked does, can do this with no second person: ${allows}.${cap}`,
      `요청자를 포함해 키를 가진 사람은 다른 사람의 승인 없이 다음을 할 수 있습니다: ${allows}.${cap}`,
    ),
  };
}

function capOf(dailyPointCap: number | null): string {
  return dailyPointCap === null ? t('No limit', '제한 없음') : count(dailyPointCap);
}

export function StoreKeys(): ReactNode {
  return (
    <Page
      title={SECTIONS.storeKeys.title}
      about={t(
        'Give each service its own key, with only the scopes that it needs. A new key takes two admins. STORE_API_KEY is not listed.',
        '서비스마다 필요한 권한만 가진 키를 따로 만드세요. 새 키는 관리자 두 명이 필요합니다. STORE_API_KEY는 목록에 없습니다.',
      )}
      actions={<RequestKey />}
    >
      <WaitingRequests kind="STORE_KEY" />
      <Panel>
        <List
          route="GET /store-keys"
          columns={[
            { title: L.name, cell: ({ name }) => <b>{name}</b> },
            {
              title: L.status,
              cell: ({ revokedAt }) =>
                stacked(<Status of={revokedAt ? 'REVOKED' : 'ENABLED'} />, revokedAt && dateTime(revokedAt)),
            },
            { title: t('Scopes', '권한'), kind: 'prose', cell: ({ scopes }) => scopes.join(', ') },
            {
              title: CAP,
              kind: 'number',
              cell: ({ scopes, dailyPointCap }) => (scopes.includes('points') ? capOf(dailyPointCap) : null),
            },
            { title: t('Last used', '마지막 사용'), cell: ({ lastUsedAt }) => time(lastUsedAt) },
            { title: L.created, cell: ({ createdAt, createdBy }) => stacked(time(createdAt), createdBy) },
          ]}
          actions={(key) => !key.revokedAt && <Revoke name={key.name} />}
          empty={<Empty icon={KeySquare} title={t('No named keys', '발급한 키가 없습니다')} />}
        />
      </Panel>
    </Page>
  );
}

function RequestKey(): ReactNode {
  return (
    <Action
      route="POST /store-keys"
      primary
      icon={Plus}
      label={t('Request key', '키 발급 요청')}
      title={t('Request a store key', '상점 키 발급 요청')}
      input={(form) => ({
        body: {
          name: form.text('name'),
          scopes: SCOPES.filter((scope) => form.text(`scope.${scope}`)),
          dailyPointCap: form.optionalNumber('dailyPointCap'),
          reason: form.text('reason'),
        },
      })}
      done={({ key }) => (
        <Alert
          title={t(
            'Copy the key now. It is not shown again, and works once another admin has approved it.',
            '키를 지금 복사하세요. 다시 표시되지 않으며, 다른 관리자가 승인해야 쓸 수 있습니다.',
          )}
        >
          {copyable(key)}
        </Alert>
      )}
    >
      <TextField name="name" label={L.name} placeholder="checkout-1" autoCapitalize="none" required />
      <Fieldset legend={t('Scopes', '권한')}>
        <Stack gap={6}>
          {SCOPES.map((scope) => (
            <Checkbox key={scope} size="xs" name={`scope.${scope}`} label={`${scope}: ${ALLOWS[scope]}`} />
          ))}
        </Stack>
      </Fieldset>
      <NumberField
        name="dailyPointCap"
        label={CAP}
        description={t(
          'Empty for no limit. With 0 it only reads balances.',
          '비워 두면 제한이 없고, 0이면 잔액 조회만 합니다.',
        )}
      />
      <ReasonField name="reason" required />
    </Action>
  );
}

function Revoke({ name }: { name: string }): ReactNode {
  return (
    <Action
      route="DELETE /store-keys/{name}"
      danger
      label={t('Revoke', '폐기')}
      title={t('Revoke this key?', '이 키를 폐기할까요?')}
      effect={t(
        'Whatever uses it stops working within 3 seconds. This cannot be undone.',
        '이 키를 쓰는 서비스는 3초 안에 접근할 수 없게 됩니다. 되돌릴 수 없습니다.',
      )}
      facts={[[L.name, name]]}
      input={() => ({ path: { name } })}
      done={t('The key is revoked.', '키를 폐기했습니다.')}
    >
      <ReasonField />
    </Action>
  );
}
