import type { ReactNode } from 'react';
import { won } from '../../format.js';
import { L, REQUEST } from '../../labels.js';
import { t } from '../../language.js';
import { Action } from '../../ui/action.js';
import { ChoiceField, TextField } from '../../ui/form.js';

interface Unknown {
  id: string;
  orderNo: string;
  amount: number;
}

const METHODS = ['CARD', 'EASY_PAY', 'TRANSFER', 'MOBILE', 'GIFT_CERTIFICATE', 'OTHER'] as const;
const OUTCOME = t('Outcome', '결과');

function dialogFor({ orderNo, amount }: Unknown) {
  return {
    label: t('End', '종결'),
    title: t("What does the gateway's support say?", 'PG사 고객센터에서 확인한 결과는 무엇인가요?'),
    effect: `${REQUEST.effect} ${t(
      'If the gateway later shows otherwise, that is listed as a mismatch.',
      '나중에 PG사의 기록이 다르면 대사 불일치로 표시됩니다.',
    )}`,
    facts: [
      [L.order, orderNo],
      [L.amount, won(amount)],
    ] as [string, string][],
    done: REQUEST.done,
  };
}

function SaidField(): ReactNode {
  return (
    <TextField name="reason" label={t('Who said so, and when', '확인해 준 담당자와 일시')} maxLength={200} required />
  );
}

export function EndPayment(payment: Unknown): ReactNode {
  return (
    <Action
      route="POST /payments/{id}/end"
      asks={{ kind: 'PAYMENT_END', subject: payment.orderNo }}
      {...dialogFor(payment)}
      input={(form) => ({
        path: { id: payment.id },
        body: {
          outcome: form.text<'CHARGED' | 'NOT_CHARGED'>('outcome'),
          method: form.text<'CARD'>('method'),
          reason: form.text('reason'),
        },
      })}
    >
      <ChoiceField name="outcome" label={OUTCOME} options={['NOT_CHARGED', 'CHARGED']} />
      <ChoiceField name="method" label={t('Method, if charged', '결제 수단 (결제된 경우)')} options={METHODS} />
      <SaidField />
    </Action>
  );
}

export function EndRefund(refund: Unknown): ReactNode {
  return (
    <Action
      route="POST /refunds/{id}/settle-doubt"
      asks={{ kind: 'REFUND_DOUBT', subject: refund.orderNo }}
      {...dialogFor(refund)}
      input={(form) => ({
        path: { id: refund.id },
        body: { outcome: form.text<'MADE' | 'NOT_MADE'>('outcome'), reason: form.text('reason') },
      })}
    >
      <ChoiceField name="outcome" label={OUTCOME} options={['NOT_MADE', 'MADE']} />
      <SaidField />
    </Action>
  );
}
