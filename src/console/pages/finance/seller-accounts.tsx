import { Alert } from '@mantine/core';
import type { ReactNode } from 'react';
import { useRead, type Schemas } from '../../api.js';
import { L } from '../../labels.js';
import { t } from '../../language.js';
import { say } from '../../say.js';
import { Action } from '../../ui/action.js';
import { ReasonField } from '../../ui/form.js';
import { List } from '../../ui/list.js';
import { Panel } from '../../ui/page.js';
import { bankAccount, sellerLink, stacked, Status, time } from '../../ui/values.js';

const CHANGED = t('Changed', '변경 일시');

export const HOLDER_CHECK = t('Holder at the bank', '예금주 조회');

export function holderCheck({ holderCheck: check }: Schemas['Seller']): ReactNode {
  return check && stacked(<Status of={check.result} />, say(check.problem) ?? check.holder);
}

/** Shown only while an account waits. */
export function UnconfirmedAccounts(): ReactNode {
  const query = { account: 'UNCONFIRMED' } as const;
  if (!useRead('GET /sellers', { query: { ...query, limit: 1 } }).data?.data.length) return null;
  return (
    <Panel title={t('Changed accounts: not paid until confirmed', '변경된 계좌: 확인 전에는 지급하지 않습니다')}>
      <List
        route="GET /sellers"
        query={query}
        columns={[
          {
            title: L.seller,
            kind: 'prose',
            cell: ({ name, sellerId }) => stacked(sellerLink(sellerId, name), sellerId),
          },
          { title: L.bankAccount, cell: (row) => row.bankAccount && bankAccount(row.bankAccount) },
          { title: HOLDER_CHECK, kind: 'prose', cell: holderCheck },
          { title: CHANGED, cell: ({ accountChangedAt }) => time(accountChangedAt) },
        ]}
        actions={(seller) => <ConfirmAccount key={seller.sellerId} seller={seller} />}
      />
    </Panel>
  );
}

export function ConfirmAccount({ seller }: { seller: Schemas['Seller'] }): ReactNode {
  const { sellerId, accountVersion } = seller;
  if (!seller.bankAccount || seller.accountConfirmed) return null;
  return (
    <Action
      route="POST /sellers/{sellerId}/confirm-account"
      primary
      pinned
      label={t('Confirm account', '계좌 확인')}
      title={t("Is this the seller's own account?", '판매자 본인의 계좌가 맞나요?')}
      effect={t(
        'The next transfer file pays this account. Ask the seller first, by a contact that you had before the change.',
        '다음 이체 파일부터 이 계좌로 지급합니다. 변경 전에 알던 연락처로 판매자에게 먼저 확인하세요.',
      )}
      facts={[
        [L.seller, stacked(seller.name, sellerId)],
        [L.bankAccount, bankAccount(seller.bankAccount)],
        [HOLDER_CHECK, holderCheck(seller)],
        [CHANGED, time(seller.accountChangedAt)],
      ]}
      input={() => ({ path: { sellerId }, body: { accountVersion } })}
      done={t('Confirmed.', '확인했습니다.')}
    >
      {seller.contactChangedAt && (
        <Alert color="orange">
          {t('The email or the phone was replaced too, at ', '이메일 또는 전화번호도 변경된 적이 있습니다: ')}
          {time(seller.contactChangedAt)}
        </Alert>
      )}
      <ReasonField />
    </Action>
  );
}
