/** The dialogs in which an operator says what a refund is for. Each takes a second operator. */
import { Checkbox, Fieldset, Group, SegmentedControl } from '@mantine/core';
import { Ban } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Input, Schemas } from '../../api.js';
import { count, won } from '../../format.js';
import { L, REQUEST } from '../../labels.js';
import { t } from '../../language.js';
import { term } from '../../terms.js';
import { Action } from '../../ui/action.js';
import { ChoiceField, NumberField, ReasonField, RefundAccountFields, type Entries } from '../../ui/form.js';
import { Rows } from '../../ui/list.js';
import { Panel } from '../../ui/page.js';
import { stacked, time } from '../../ui/values.js';
import { LivePreview } from './refund-preview.js';

/** Whether an order of that kind has lines to choose from. */
const HAS_LINES: Record<Order['kind'], boolean> = { PURCHASE: true, SUBSCRIPTION: true, TOP_UP: false };

type Order = Schemas['Order'];
type Refund = Schemas['Refund'];
type Scope = Exclude<Input<'POST /force-cancels/preview'>['body'], File | undefined>;

function LineFields({ order }: { order: Order }): ReactNode {
  return order.items.map(({ lineNo, name, quantity, refundedQuantity }) => {
    const left = count(quantity - refundedQuantity);
    return (
      <Fieldset key={lineNo} legend={`${lineNo}. ${name}`} p="xs">
        <Group grow gap="xs" align="start">
          <NumberField
            name={`quantity.${lineNo}`}
            size="xs"
            label={t(`Units, of ${left}`, `수량 (남은 ${left}개)`)}
            placeholder="0"
          />
          <NumberField
            name={`money.${lineNo}`}
            size="xs"
            label={t('Money back', '환불액')}
            placeholder={t('Their price', '해당 수량의 가격')}
          />
        </Group>
        <Checkbox name={`damaged.${lineNo}`} size="xs" mt="xs" label={t('Do not restock', '재고로 복원하지 않음')} />
      </Fieldset>
    );
  });
}

/** The lines for which something was entered. */
function itemsIn(form: Entries, order: Order): NonNullable<Scope['items']> {
  return order.items.flatMap(({ lineNo }) => {
    const [quantity, amount] = [form.number(`quantity.${lineNo}`), form.optionalNumber(`money.${lineNo}`)];
    const restock = form.optional(`damaged.${lineNo}`) ? false : undefined;
    return quantity === 0 && !amount ? [] : [{ lineNo, quantity, amount, restock }];
  });
}

function BearerField(): ReactNode {
  return <ChoiceField name="bearer" label={t('Borne by', '부담 주체')} options={['SELLER', 'PLATFORM']} />;
}

export function ForceCancel({ order }: { order: Order }): ReactNode {
  const { orderNo } = order;
  const scopeIn = (form: Entries): Scope => ({
    orderNo,
    ...(form.text('by') === 'lines' ? { items: itemsIn(form, order) } : { amount: form.optionalNumber('amount') }),
    bearer: form.optional('bearer') as Scope['bearer'],
    tenderOrder: form.optional('tenderOrder') as Scope['tenderOrder'],
  });
  return (
    <Action
      route="POST /force-cancels"
      asks={{ kind: 'FORCE_CANCEL', subject: orderNo }}
      icon={Ban}
      danger
      label={t('Request refund', '환불 요청')}
      title={t('Request a forced cancel', '강제 취소 요청')}
      effect={REQUEST.effect}
      facts={[
        [L.order, orderNo],
        [t('Left to refund', '환불 가능 금액'), won(order.totalAmount - order.refundedAmount)],
      ]}
      input={(form) => ({
        body: { ...scopeIn(form), reason: form.text('reason'), refundAccount: form.refundAccount() },
      })}
      done={REQUEST.done}
    >
      <ScopeFields order={order} />
      <LivePreview
        route="POST /force-cancels/preview"
        input={(form) => (scopeIn(form).items?.length === 0 ? null : { body: scopeIn(form) })}
      />
      <ReasonField name="reason" required />
      {order.payment?.method === 'VIRTUAL_ACCOUNT' && <RefundAccountFields />}
    </Action>
  );
}

function ScopeFields({ order }: { order: Order }): ReactNode {
  const [by, setBy] = useState('order');
  const amount = <NumberField name="amount" label={L.amount} placeholder={t('All that remains', '남은 금액 전체')} />;
  if (!HAS_LINES[order.kind]) return amount;
  return (
    <>
      <SegmentedControl
        name="by"
        value={by}
        onChange={setBy}
        data={[
          { value: 'order', label: t('Of the whole order', '주문 전체에서') },
          { value: 'lines', label: t('Of chosen lines', '상품을 골라서') },
        ]}
      />
      {by === 'lines' ? <LineFields order={order} /> : amount}
      <Group grow gap="xs">
        <BearerField />
        {order.pointAmount + order.walletAmount > 0 && (
          <ChoiceField
            name="tenderOrder"
            label={t('Goes back', '환불 순서')}
            options={['POINTS_FIRST', 'GATEWAY_FIRST', 'PROPORTIONAL']}
          />
        )}
      </Group>
    </>
  );
}

/** For a cancel that was made in the gateway's console. */
export function CancelActions({ order, cancel }: { order: Order; cancel: Refund }): ReactNode {
  const path = { id: cancel.id };
  const facts: [string, string][] = [
    [L.order, order.orderNo],
    [t('Canceled', '취소 금액'), won(cancel.amount)],
  ];
  const scopeIn = (form: Entries) => ({ items: itemsIn(form, order), bearer: form.text<Refund['bearer']>('bearer') });
  const movable = cancel.bearer === 'SELLER' && cancel.items.every(({ quantity }) => quantity === 0);
  return (
    <>
      {cancel.review && (
        <Action
          route="POST /refunds/{id}/keep"
          asks={{ kind: 'KEEP_CANCEL', subject: order.orderNo }}
          label={t('Leave as booked', '그대로 확정')}
          title={t('Leave this cancel as it was booked?', '이 취소를 기록된 그대로 확정할까요?')}
          effect={`${t(
            'The buyer gets nothing more, and the rest of the order is unfrozen for its sellers.',
            '구매자에게 더 환불하지 않으며, 남은 금액의 동결을 풀어 판매자에게 정산합니다.',
          )} ${REQUEST.effect}`}
          facts={facts}
          input={(form) => ({ path, body: { reason: form.text('reason') } })}
          done={REQUEST.done}
        >
          <ReasonField name="reason" required />
        </Action>
      )}
      {movable && (
        <Action
          route="POST /refunds/{id}/reassign"
          asks={{ kind: 'REASSIGN_CANCEL', subject: order.orderNo }}
          primary={cancel.review !== null}
          label={t('Name its lines', '상품 지정')}
          title={t('Which lines was this cancel for?', '어느 상품에 대한 취소인가요?')}
          effect={REQUEST.effect}
          facts={facts}
          input={(form) => ({ path, body: { ...scopeIn(form), reason: form.text('reason') } })}
          done={REQUEST.done}
        >
          <LineFields order={order} />
          <BearerField />
          <LivePreview
            route="POST /refunds/{id}/reassign/preview"
            input={(form) => (scopeIn(form).items.length === 0 ? null : { path, body: scopeIn(form) })}
          />
          <ReasonField name="reason" required />
        </Action>
      )}
    </>
  );
}

export function ConsoleCancels({ order }: { order: Order }): ReactNode {
  const cancels = order.refunds.filter(({ cause }) => cause === 'GATEWAY');
  if (cancels.length === 0 || !HAS_LINES[order.kind]) return null;
  return (
    <Panel title={t("Cancels made in the gateway's console", 'PG사 관리자에서 한 취소')}>
      <Rows
        rows={cancels}
        columns={[
          { title: L.amount, kind: 'number', cell: (cancel) => stacked(won(cancel.amount), time(cancel.createdAt)) },
          { title: L.reason, kind: 'prose', cell: ({ reason, review }) => stacked(reason, review && term(review)) },
        ]}
        actions={(cancel) => <CancelActions order={order} cancel={cancel} />}
      />
    </Panel>
  );
}
