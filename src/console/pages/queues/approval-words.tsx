import { Anchor } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Schemas } from '../../api.js';
import { count, signedWon, won } from '../../format.js';
import { t } from '../../language.js';
import { SECTIONS } from '../../shell/sections.js';
import { term } from '../../terms.js';
import { buyerLink, mono, orderLink, sellerLink } from '../../ui/values.js';
import { wordsForKey } from '../administration/store-keys.js';
import { EntryLines } from '../finance/ledger.js';
import { wordsFor, wordsForEnding } from './outside-facts.js';

type Approval = Schemas['Approval'];

/** A payout by its seller and its status, and a file by its date. */
function payoutsOf({ file, payout }: Approval): ReactNode {
  if (!file) return null;
  const query = new URLSearchParams({ fileId: file.id, ...(payout && { sellerId: payout.sellerId }) });
  return (
    <>
      <Anchor component={Link} href={`${SECTIONS.payouts.path}?${query}`} inherit>
        {payout?.sellerName ?? t(`Transfer file for ${file.date}`, `${file.date} 이체 파일`)}
      </Anchor>
      {payout && ` · ${term(payout.status, 'payout')}`}
    </>
  );
}

/** Each kind of request in words: what it touches, by how much, and what approving it does. */
export function describe(approval: Approval): { subject: ReactNode; amount: string; scope: string; effect: string } {
  const { subject, amount } = approval;
  switch (approval.kind) {
    case 'FORCE_CANCEL':
      return {
        subject: orderLink(subject),
        amount: won(amount),
        scope: approval.details.full ? t('All that remains', '남은 금액 전체') : t('In part', '부분 취소'),
        effect: t(
          'The buyer is refunded at once. This cannot be undone.',
          '구매자에게 즉시 환불합니다. 되돌릴 수 없습니다.',
        ),
      };
    case 'REASSIGN_CANCEL':
      return {
        subject: orderLink(subject),
        amount: won(amount),
        scope: t('Moved to its lines', '지정한 상품으로 이동'),
        effect: t(
          "The sellers' money moves as shown, and the gateway is not called. Once units are named, this cannot be undone.",
          '판매자별 금액이 아래와 같이 바뀌며, PG사에는 요청하지 않습니다. 수량을 지정하면 되돌릴 수 없습니다.',
        ),
      };
    case 'COMPENSATION_ACCOUNT':
    case 'FRAUD_REJECTION':
      return {
        subject: orderLink(subject),
        amount: won(amount),
        scope: t('All that remains', '남은 금액 전체'),
        effect: t(
          "The money goes where it says below, and this cannot be undone. Check first that the account is the buyer's.",
          '아래 표시된 곳으로 환불하며 되돌릴 수 없습니다. 구매자의 계좌가 맞는지 먼저 확인하세요.',
        ),
      };
    case 'KEEP_CANCEL':
      return {
        subject: orderLink(subject),
        amount: won(amount),
        scope: t('Unfrozen for the sellers', '판매자 몫 동결 해제'),
        effect: t(
          'The buyer gets nothing more, and the rest of the order can be released to its sellers.',
          '구매자에게 더 환불하지 않으며, 주문의 남은 금액은 판매자에게 정산될 수 있습니다.',
        ),
      };
    case 'REFUND_DOUBT': {
      const { transactionKey, outcome } = approval.details;
      if (outcome) return { subject: orderLink(subject), amount: won(amount), ...wordsForEnding(outcome) };
      return {
        subject: orderLink(subject),
        amount: won(amount),
        scope: transactionKey
          ? t(`Made as ${transactionKey}`, `취소 거래 ${transactionKey}`)
          : t('The gateway has not made it', 'PG사에서 취소되지 않음'),
        effect: transactionKey
          ? t(
              'The refund is booked as done, and nothing is sent.',
              '환불 완료로 기록하며, PG사에는 다시 요청하지 않습니다.',
            )
          : t(
              'The cancel is sent anew. If the gateway had made it after all, the buyer is refunded twice.',
              'PG사에 취소를 새로 요청합니다. 이미 취소된 건이라면 두 번 환불됩니다.',
            ),
      };
    }
    case 'MANUAL_REFUND':
    case 'REFUND_RESEND':
    case 'PAYMENT_END':
    case 'DISPUTE_LOWER':
    case 'DISPUTE_CLOSE':
      return { subject: orderLink(subject), amount: won(amount), ...wordsFor(approval) };
    case 'PAYOUT': {
      const { payoutIds } = approval.details;
      return {
        subject: payoutsOf(approval),
        amount: won(amount),
        scope: t(`Payouts: ${count(payoutIds.length)}`, `지급 ${count(payoutIds.length)}건`),
        effect: t(
          'The ledger records that the bank has paid. Check its statement first.',
          '은행 이체가 끝난 것으로 원장에 기록합니다. 먼저 이체 내역을 확인하세요.',
        ),
      };
    }
    case 'JOURNAL_ENTRY':
      return {
        subject: <EntryLines lines={approval.details.lines} />,
        amount: won(amount),
        scope: approval.details.date,
        effect: t(
          'The entry is posted, and only another entry can undo it. If its month is closed, it counts on the first open day.',
          '분개를 기록하며, 역분개로만 정정할 수 있습니다. 마감된 달의 날짜라면 마감 이후 첫날에 반영됩니다.',
        ),
      };
    case 'PERIOD_CLOSE':
      return {
        subject: (
          <Anchor component={Link} href={`${SECTIONS.periods.path}?month=${subject}`} inherit>
            {subject}
          </Anchor>
        ),
        amount: '—',
        scope: t('With all months before it', '이전 달 포함'),
        effect: t(
          'Its reports never change again, and it cannot be reopened. Open the month first, to see what stands in the way.',
          '마감한 달의 보고서는 바뀌지 않으며, 마감을 취소할 수 없습니다. 먼저 해당 월을 열어 남은 항목을 확인하세요.',
        ),
      };
    case 'STORE_KEY':
      return { subject: mono(subject), amount: '—', ...wordsForKey(approval.details) };
    case 'PAYOUT_SEND': {
      const payouts = count(approval.details.payoutIds.length);
      return {
        subject: payoutsOf(approval),
        amount: won(amount),
        scope: t(`Payouts: ${payouts}`, `지급 ${payouts}건`),
        effect: t(
          'The payout service transfers the money, within its business hours. This cannot be undone.',
          '지급대행사가 영업시간 안에 실제로 이체합니다. 되돌릴 수 없습니다.',
        ),
      };
    }
    case 'PAYOUT_RETURN':
      return {
        subject: payoutsOf(approval),
        amount: won(amount),
        scope: approval.details.wasPaid
          ? t('Was marked as paid', '지급 완료된 건')
          : t('Was still open', '이체 중이던 건'),
        effect: t(
          "The next transfer file pays the seller again. Check in the bank's statement that the money is back.",
          '다음 이체 파일에서 다시 지급합니다. 돈이 돌아왔는지 은행 내역을 먼저 확인하세요.',
        ),
      };
    case 'SELLER_ADJUSTMENT':
      return {
        subject: sellerLink(subject),
        amount: signedWon(amount),
        scope: amount > 0 ? t('A bonus', '추가 지급') : t('A charge', '차감'),
        effect: t(
          "The seller's balance changes at once, and the next statement shows the reason.",
          '판매자 잔액이 즉시 바뀌고, 다음 정산서에 사유가 표시됩니다.',
        ),
      };
    case 'BALANCE_ADJUSTMENT':
      return {
        subject: buyerLink(subject),
        amount: signedWon(amount),
        scope: term(approval.details.kind),
        effect: t("The buyer's balance changes at once.", '구매자의 잔액이 즉시 바뀝니다.'),
      };
  }
}
