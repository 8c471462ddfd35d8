import { Checkbox } from '@mantine/core';
import { Gavel } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Schemas } from '../../api.js';
import { dateTime, won } from '../../format.js';
import { L, REQUEST } from '../../labels.js';
import { t } from '../../language.js';
import { Action } from '../../ui/action.js';
import { ChoiceField, NoteField, NumberField, ReasonField, TextField, type Entries } from '../../ui/form.js';

type Dispute = Schemas['Dispute'];

export const RESPOND_BY = t('Evidence due', '증빙 제출 기한');
export const CASE_NUMBER = t('Case number', '접수 번호');

function CaseFields({ dispute }: { dispute?: Dispute }): ReactNode {
  const day = dispute?.respondBy ? dateTime(dispute.respondBy).slice(0, 10) : undefined;
  return (
    <>
      <NumberField name="amount" label={L.amount} defaultValue={dispute?.amount} required />
      <TextField name="reason" label={L.reason} defaultValue={dispute?.reason} maxLength={500} required />
      <TextField name="gatewayReference" label={CASE_NUMBER} defaultValue={dispute?.gatewayReference ?? ''} />
      <TextField name="respondBy" label={RESPOND_BY} type="date" defaultValue={day} />
    </>
  );
}

function caseOf(form: Entries) {
  return {
    amount: form.number('amount'),
    reason: form.text('reason'),
    gatewayReference: form.optional('gatewayReference'),
    respondBy: form.optional('respondBy'),
  };
}

/** Without an order, the dialog asks for one. */
export function OpenDispute({ orderNo }: { orderNo?: string }): ReactNode {
  return (
    <Action
      route="POST /disputes"
      primary={!orderNo}
      icon={Gavel}
      label={t('Open dispute', '이의 제기 등록')}
      title={t('Open a dispute', '이의 제기 등록')}
      effect={t(
        'Until it is closed, the order takes no refund and no release, and its money stays out of payouts.',
        '종결될 때까지 이 주문의 환불과 구매 확정을 막고, 해당 금액의 지급을 보류합니다.',
      )}
      facts={orderNo ? [[L.order, orderNo]] : undefined}
      input={(form) => ({ body: { orderNo: orderNo ?? form.text('orderNo'), ...caseOf(form) } })}
      done={t('The dispute is open.', '등록했습니다.')}
    >
      {!orderNo && <TextField name="orderNo" label={L.order} required />}
      <CaseFields />
    </Action>
  );
}

export function DisputeActions(dispute: Dispute): ReactNode {
  const { id, orderNo, status, amount } = dispute;
  if (status === 'WON') return null;
  const open = status === 'OPEN';
  return (
    <>
      {open && (
        <Action
          route="PATCH /disputes/{id}"
          label={t('Edit', '수정')}
          confirm={L.save}
          title={t('Edit this dispute', '이의 제기 수정')}
          input={(form) => ({ path: { id }, body: caseOf(form) })}
          done={t('Saved.', '저장했습니다.')}
        >
          <CaseFields dispute={dispute} />
        </Action>
      )}
      {open && (
        <Action
          route="POST /disputes/{id}/lower"
          asks={{ kind: 'DISPUTE_LOWER', subject: orderNo }}
          label={t('Lower', '감액')}
          confirm={t('Request', '요청')}
          title={t('Lower the disputed amount', '이의 제기 금액 감액')}
          effect={REQUEST.effect}
          facts={[
            [L.order, orderNo],
            [L.amount, won(amount)],
          ]}
          input={(form) => ({ path: { id }, body: { amount: form.number('amount'), reason: form.text('reason') } })}
          done={REQUEST.done}
        >
          <NumberField name="amount" label={t('New amount', '변경할 금액')} required />
          <ReasonField name="reason" required />
        </Action>
      )}
      <Action
        route="POST /disputes/{id}/close"
        asks={{ kind: 'DISPUTE_CLOSE', subject: orderNo }}
        primary={open}
        label={open ? t('Close', '종결') : t('Won after all', '결과 번복')}
        confirm={t('Request', '요청')}
        title={open ? t('How did it end?', '결과가 어떻게 나왔나요?') : t('Reverse this loss?', '손실을 되돌릴까요?')}
        effect={REQUEST.effect}
        facts={[
          [L.order, orderNo],
          [L.amount, won(amount)],
        ]}
        input={(form) => ({
          path: { id },
          body: {
            outcome: open ? form.text<'WON' | 'LOST'>('outcome') : 'WON',
            bearer: open ? form.text<'SELLER' | 'PLATFORM'>('bearer') : 'SELLER',
            amount: form.optionalNumber('amount'),
            fee: form.optionalNumber('fee'),
            separate: form.text('separate') !== '',
            note: form.text('note'),
          },
        })}
        done={REQUEST.done}
      >
        {open && (
          <>
            <ChoiceField name="outcome" label={t('Outcome', '결과')} options={['WON', 'LOST']} />
            <ChoiceField name="bearer" label={t('Who bears a loss', '손실 부담')} options={['SELLER', 'PLATFORM']} />
            <NumberField name="amount" label={t('Amount lost', '손실 금액')} placeholder={won(amount)} />
            <Checkbox
              name="separate"
              label={t('An earlier cancel of this amount was something else', '같은 금액의 이전 취소는 이 건과 무관함')}
            />
          </>
        )}
        <NumberField
          name="fee"
          label={t("The gateway's fee, in all", 'PG사 수수료 (총액)')}
          placeholder={won(dispute.fee)}
        />
        <NoteField required />
      </Action>
    </>
  );
}
