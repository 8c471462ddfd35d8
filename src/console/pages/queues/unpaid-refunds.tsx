import { Landmark } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Schemas } from '../../api.js';
import { won } from '../../format.js';
import { L, REQUEST } from '../../labels.js';
import { t } from '../../language.js';
import { say } from '../../say.js';
import { SECTIONS } from '../../shell/sections.js';
import { Action } from '../../ui/action.js';
import { NumberField, ReasonField, RefundAccountFields, TextField } from '../../ui/form.js';
import { List, type Column } from '../../ui/list.js';
import { Page, Panel } from '../../ui/page.js';
import { AllClear } from '../../ui/states.js';
import { orderLink, stacked, time } from '../../ui/values.js';

type Refund = Schemas['Refund'];

const REFERENCE = t("Your bank's transfer number", '이체 거래번호');
const TO_TRANSFER = t('To transfer', '이체할 금액');

const COLUMNS: Column<Refund>[] = [
  { title: L.order, cell: ({ orderNo, createdAt }) => stacked(orderLink(orderNo), time(createdAt)) },
  { title: TO_TRANSFER, kind: 'number', cell: ({ gatewayAmount }) => <b>{won(gatewayAmount)}</b> },
  {
    title: L.reason,
    kind: 'prose',
    cell: ({ reason, failure }) => stacked(reason, failure && say(`${failure.code}: ${failure.message}`)),
  },
];

export function UnpaidRefunds(): ReactNode {
  return (
    <Page
      title={SECTIONS.unpaidRefunds.title}
      about={t(
        'These buyers have not got their money, and Tongbo cannot send it by itself.',
        '구매자가 아직 돈을 받지 못했고, 자동으로는 보낼 수 없는 환불입니다.',
      )}
    >
      <Panel title={t('Refused by the gateway', 'PG사가 거절한 환불')}>
        <List
          route="GET /refunds/refused"
          columns={COLUMNS}
          actions={(refund) => (
            <>
              <Dismiss {...refund} />
              <RecordTransfer orderNo={refund.orderNo} failed={{ id: refund.id, amount: refund.gatewayAmount }} />
            </>
          )}
          empty={<AllClear title={t('No refund was refused', '거절된 환불이 없습니다')} />}
        />
      </Panel>
      <Panel title={t('Bounced by the bank', '은행에서 반송된 환불')}>
        <List
          route="GET /refunds/bounced"
          columns={COLUMNS}
          actions={(refund) => <Resend {...refund} />}
          empty={<AllClear title={t('No refund has bounced', '반송된 환불이 없습니다')} />}
        />
      </Panel>
    </Page>
  );
}

/** For a refund or compensation that has `failed`, or else for an amount that the operator types. */
export function RecordTransfer({
  orderNo,
  failed,
}: {
  orderNo: string;
  failed?: { id: string; amount: number };
}): ReactNode {
  return (
    <Action
      route="POST /manual-refunds"
      asks={{ kind: 'MANUAL_REFUND', subject: orderNo }}
      primary={Boolean(failed)}
      icon={Landmark}
      label={t('Record transfer', '직접 이체 기록')}
      title={t('Record a refund sent from your own bank', '직접 이체한 환불 기록')}
      effect={`${t(
        'Tongbo sends nothing: make the transfer first, and do not cancel at the gateway as well.',
        '돈은 보내지 않고 기록만 합니다. 먼저 이체하고, PG사에서는 따로 취소하지 마세요.',
      )} ${REQUEST.effect}`}
      facts={[
        [L.order, orderNo],
        [TO_TRANSFER, failed && won(failed.amount)],
      ]}
      input={(form) => ({
        body: {
          orderNo,
          reason: form.text('reason'),
          transferReference: form.text('transferReference'),
          ...(failed ? { refundId: failed.id } : { amount: form.number('amount'), tenderOrder: 'GATEWAY_FIRST' }),
        },
      })}
      done={REQUEST.done}
    >
      {!failed && <NumberField name="amount" label={L.amount} required />}
      <TextField name="transferReference" label={REFERENCE} maxLength={100} required />
      <ReasonField name="reason" required />
    </Action>
  );
}

function Dismiss({ id, orderNo, amount }: Refund): ReactNode {
  return (
    <Action
      route="POST /refunds/{id}/dismiss"
      label={t('Dismiss', '목록에서 제외')}
      title={t('Is this refund no longer owed?', '더 이상 환불하지 않아도 되나요?')}
      effect={t('It leaves this list. No money moves.', '목록에서만 빠지며, 돈은 움직이지 않습니다.')}
      facts={[
        [L.order, orderNo],
        [L.amount, won(amount)],
      ]}
      input={(form) => ({ path: { id }, body: { reason: form.text('reason') } })}
      done={t('Dismissed.', '제외했습니다.')}
    >
      <ReasonField name="reason" required />
    </Action>
  );
}

function Resend({ id, orderNo, gatewayAmount }: Refund): ReactNode {
  return (
    <Action
      route="POST /refunds/{id}/resend"
      asks={{ kind: 'REFUND_RESEND', subject: orderNo }}
      primary
      label={t('Send again', '재송금')}
      title={t('Record where this refund is sent again', '환불 재송금 기록')}
      effect={`${t(
        'Check with the gateway that this one bounced. Then give it the new account, or transfer from your own bank.',
        '이 환불이 반송된 것이 맞는지 PG사에 확인한 뒤, PG사에 새 계좌를 알리거나 직접 이체하세요.',
      )} ${REQUEST.effect}`}
      facts={[
        [L.order, orderNo],
        [TO_TRANSFER, won(gatewayAmount)],
      ]}
      input={(form) => ({
        path: { id },
        body: {
          reason: form.text('reason'),
          refundAccount: form.refundAccount() ?? { bank: '', number: '', holder: '' },
          transferReference: form.optional('transferReference') ?? null,
        },
      })}
      done={REQUEST.done}
    >
      <RefundAccountFields />
      <TextField
        name="transferReference"
        label={REFERENCE}
        maxLength={100}
        placeholder={t('Empty if the gateway sends it', 'PG사가 송금하면 비워 두세요')}
      />
      <ReasonField name="reason" required />
    </Action>
  );
}
