import { Group } from '@mantine/core';
import { useDebouncedState } from '@mantine/hooks';
import { Plus, SlidersHorizontal } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Input, Schemas } from '../../api.js';
import { count, won } from '../../format.js';
import { L } from '../../labels.js';
import { t } from '../../language.js';
import { SECTIONS } from '../../shell/sections.js';
import { term } from '../../terms.js';
import { Action } from '../../ui/action.js';
import { BuyerCheck } from '../../ui/buyer-check.js';
import { TextFilter, useFilter } from '../../ui/filters.js';
import { ChoiceField, NumberField, ReasonField, TextField, type Entries } from '../../ui/form.js';
import { List } from '../../ui/list.js';
import { Page, Panel } from '../../ui/page.js';
import { Empty } from '../../ui/states.js';
import { buyerLink, stacked, Status, time } from '../../ui/values.js';

type Rule = Schemas['FraudRule'];
type Condition = Rule['condition'];

const ACTION = t('Action', '조치');
const CONDITION = t('Condition', '조건');
const EFFECT = t(
  'Review lets the payment through and freezes its escrow. Block refuses it. A change applies at once.',
  '심사는 결제를 받은 뒤 에스크로를 동결하고, 차단은 결제를 거절합니다. 변경은 즉시 적용됩니다.',
);

function inWords(condition: Condition): ReactNode {
  if (condition.kind === 'BLOCKLIST') return buyerLink(condition.buyerId);
  if (condition.kind === 'AMOUNT')
    return t(`More than ${won(condition.maxAmount)}`, `${won(condition.maxAmount)} 초과`);
  const { maxOrders, maxAmount, windowSeconds } = condition;
  const limits = [
    maxOrders !== undefined && t(`${count(maxOrders)} orders`, `${count(maxOrders)}건`),
    maxAmount !== undefined && won(maxAmount),
  ]
    .filter(Boolean)
    .join(t(' or ', ' 또는 '));
  return t(`More than ${limits} in ${count(windowSeconds)} s`, `${count(windowSeconds)}초 동안 ${limits} 초과`);
}

function conditionOf(form: Entries): Condition {
  const kind = form.text<Condition['kind']>('condition.kind');
  if (kind === 'BLOCKLIST') return { kind, buyerId: form.text('condition.buyerId') };
  if (kind === 'AMOUNT') return { kind, maxAmount: form.number('condition.maxAmount') };
  return {
    kind,
    windowSeconds: form.number('condition.windowSeconds'),
    maxOrders: form.optionalNumber('condition.maxOrders'),
    maxAmount: form.optionalNumber('condition.maxAmount'),
  };
}

function ruleOf(form: Entries): Input<'POST /fraud-rules'>['body'] {
  return {
    name: form.text('name'),
    action: form.text('action'),
    condition: conditionOf(form),
    enabled: form.text('state') === 'ENABLED',
  };
}

function ListedBuyer(field: { name: string; label: string; defaultValue?: string | number }): ReactNode {
  const [buyerId, setBuyerId] = useDebouncedState('', 300);
  return (
    <>
      <TextField {...field} required onChange={({ target }) => setBuyerId(target.value.trim())} />
      {buyerId && <BuyerCheck buyerId={buyerId} />}
    </>
  );
}

function RuleFields({ rule }: { rule?: Rule }): ReactNode {
  const [kind, setKind] = useState<string>(rule?.condition.kind ?? 'AMOUNT');
  const given = { ...rule?.condition } as Record<string, string | number>;
  const field = (name: string, label: string) => ({ name: `condition.${name}`, label, defaultValue: given[name] });
  return (
    <>
      <TextField name="name" label={L.name} defaultValue={rule?.name} required />
      <Group grow gap="xs">
        <ChoiceField
          name="condition.kind"
          label={CONDITION}
          options={['AMOUNT', 'VELOCITY', 'BLOCKLIST']}
          value={kind}
          onChange={({ target }) => setKind(target.value)}
        />
        <ChoiceField
          name="action"
          label={ACTION}
          options={['REVIEW', 'BLOCK']}
          scope="rule"
          defaultValue={rule?.action}
        />
        <ChoiceField
          name="state"
          label={L.status}
          options={['ENABLED', 'DISABLED']}
          defaultValue={rule?.enabled === false ? 'DISABLED' : 'ENABLED'}
        />
      </Group>
      {kind === 'BLOCKLIST' && <ListedBuyer {...field('buyerId', t('Buyer id', '구매자 ID'))} />}
      {kind === 'AMOUNT' && (
        <NumberField {...field('maxAmount', t('An order for more than', '주문 금액 한도'))} required />
      )}
      {kind === 'VELOCITY' && (
        <Group grow gap="xs" align="flex-start">
          <NumberField {...field('windowSeconds', t('Window in seconds', '기간 (초)'))} required />
          <NumberField {...field('maxOrders', t('Most orders', '주문 수 한도'))} />
          <NumberField {...field('maxAmount', t('Highest total', '합계 한도'))} />
        </Group>
      )}
      <ReasonField />
    </>
  );
}

export function FraudRules(): ReactNode {
  const buyer = useFilter('buyerId');
  const saved = t('The rule is saved.', '규칙을 저장했습니다.');
  return (
    <Page
      title={SECTIONS.fraudRules.title}
      about={t(
        'Every payment is checked against these before it is accepted.',
        '모든 결제는 받기 전에 이 규칙으로 검사합니다.',
      )}
      actions={
        <Action
          route="POST /fraud-rules"
          primary
          icon={Plus}
          label={t('Add rule', '규칙 추가')}
          title={t('Add a fraud rule', '이상거래 규칙 추가')}
          effect={EFFECT}
          input={(form) => ({ body: ruleOf(form) })}
          done={saved}
        >
          <RuleFields />
        </Action>
      }
    >
      <Panel tools={<TextFilter filter={buyer} label={t('Listed buyer id', '차단 목록의 구매자 ID')} />}>
        <List
          route="GET /fraud-rules"
          query={{ buyerId: buyer.value }}
          columns={[
            { title: L.name, kind: 'prose', cell: ({ name }) => <b>{name}</b> },
            { title: CONDITION, cell: ({ condition }) => stacked(inWords(condition), term(condition.kind)) },
            { title: ACTION, cell: ({ action }) => <Status of={action} scope="rule" /> },
            { title: L.status, cell: ({ enabled }) => <Status of={enabled ? 'ENABLED' : 'DISABLED'} /> },
            {
              title: t('Changed', '수정 일시'),
              cell: ({ updatedAt, updatedBy }) => stacked(time(updatedAt), updatedBy),
            },
          ]}
          actions={(rule) => (
            <>
              <Action
                route="PUT /fraud-rules/{id}"
                label={t('Edit', '수정')}
                confirm={L.save}
                title={t('Edit the rule', '규칙 수정')}
                effect={EFFECT}
                input={(form) => ({ path: { id: rule.id }, body: ruleOf(form) })}
                done={saved}
              >
                <RuleFields rule={rule} />
              </Action>
              <Action
                route="DELETE /fraud-rules/{id}"
                danger
                label={t('Delete', '삭제')}
                title={t('Delete this rule?', '이 규칙을 삭제할까요?')}
                effect={t('The reviews that it has opened stay open.', '이 규칙으로 열린 심사는 그대로 남습니다.')}
                facts={[[L.name, rule.name]]}
                input={() => ({ path: { id: rule.id } })}
                done={t('The rule is deleted.', '규칙을 삭제했습니다.')}
              >
                <ReasonField />
              </Action>
            </>
          )}
          empty={
            !buyer.value && (
              <Empty icon={SlidersHorizontal} title={t('No rules', '규칙이 없습니다')}>
                {t('Every payment goes through until you add one.', '규칙을 추가하기 전에는 모든 결제를 받습니다.')}
              </Empty>
            )
          }
        />
      </Panel>
    </Page>
  );
}
