import type { Schemas } from '../../api.js';
import { won } from '../../format.js';
import { t } from '../../language.js';
import { term } from '../../terms.js';

type Kind = 'MANUAL_REFUND' | 'REFUND_RESEND' | 'PAYMENT_END' | 'DISPUTE_LOWER' | 'DISPUTE_CLOSE';
type Approval = Extract<Schemas['Approval'], { kind: Kind }>;

interface Words {
  scope: string;
  effect: string;
}

const CHECK_THE_BANK = t(
  "The ledger records that your bank has paid the buyer. Check the bank's statement first.",
  '구매자에게 직접 이체한 것으로 원장에 기록합니다. 먼저 이체 내역을 확인하세요.',
);

/** For the requests that book what has happened at a bank or at a gateway's desk. */
export function wordsFor({ kind, details }: Approval): Words {
  switch (kind) {
    case 'MANUAL_REFUND':
      return { scope: details.transferReference, effect: CHECK_THE_BANK };
    case 'REFUND_RESEND':
      if (details.transferReference) return { scope: details.transferReference, effect: CHECK_THE_BANK };
      return {
        scope: t('Sent by the gateway', 'PG사가 재송금'),
        effect: t('Tongbo follows the new transfer to its end.', '재송금 결과를 끝까지 조회합니다.'),
      };
    case 'PAYMENT_END':
      if (details.chargedBy) {
        const effect = t(
          'The order becomes paid, and the shop will ship it.',
          '주문이 결제 완료가 되어 배송이 시작됩니다.',
        );
        return { scope: `${term('CHARGED')} · ${term(details.chargedBy)}`, effect };
      }
      return {
        scope: term('NOT_CHARGED'),
        effect: t('Its stock and points are let go.', '확보해 둔 재고와 포인트를 되돌립니다.'),
      };
    case 'DISPUTE_LOWER':
      return {
        scope: t(`Down to ${won(details.to)}`, `${won(details.to)}으로 감액`),
        effect: t(
          "The difference can be paid out to the sellers. Check the gateway's letter first.",
          '차액은 판매자에게 지급될 수 있습니다. 먼저 PG사의 통보 내용을 확인하세요.',
        ),
      };
    case 'DISPUTE_CLOSE': {
      const { outcome, bearer, fee, bookedAs } = details;
      const parts = [
        term(outcome),
        outcome === 'LOST' && term(bearer),
        fee !== null && `${t('Fee', '수수료')} ${won(fee)}`,
      ];
      return { scope: parts.filter(Boolean).join(' · '), effect: disputeEffect(outcome, bookedAs) };
    }
  }
}

export function wordsForEnding(outcome: 'MADE' | 'NOT_MADE'): Words {
  const effect =
    outcome === 'MADE'
      ? t(
          'The refund is booked as done. If it was not, the buyer has no money.',
          '환불 완료로 기록합니다. 사실과 다르면 구매자는 돈을 받지 못합니다.',
        )
      : t('The refund fails, and waits among the unpaid refunds.', '환불 실패로 기록하고 미지급 환불 목록에 올립니다.');
  return { scope: term(outcome), effect };
}

function disputeEffect(outcome: 'WON' | 'LOST', bookedAs: string | null): string {
  if (outcome === 'WON') {
    return t(
      'The money is free again, and a loss that was booked is reversed.',
      '보류를 풀고, 기록된 손실이 있으면 되돌립니다.',
    );
  }
  return bookedAs
    ? t(
        'An earlier cancel at the gateway of this amount is taken to be the loss, so nothing more is booked.',
        '같은 금액의 이전 PG사 취소를 이 손실로 보고, 추가로 기록하지 않습니다.',
      )
    : t(
        'The loss is booked as a refund. No gateway is called.',
        '손실을 환불로 기록합니다. PG사에는 요청하지 않습니다.',
      );
}
