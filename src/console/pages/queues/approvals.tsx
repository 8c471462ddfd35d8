import { Anchor, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Schemas } from '../../api.js';
import { count, dateTime, signedWon, won } from '../../format.js';
import { L } from '../../labels.js';
import { t } from '../../language.js';
import { say } from '../../say.js';
import { useSession } from '../../session.js';
import { SECTIONS } from '../../shell/sections.js';
import { term } from '../../terms.js';
import { Action } from '../../ui/action.js';
import { UNSEEN_BUYER } from '../../ui/buyer-check.js';
import { Segments, TextFilter, useChoice, useFilter } from '../../ui/filters.js';
import { NoteField, type Entries } from '../../ui/form.js';
import { List } from '../../ui/list.js';
import { Page, Panel, type Fact } from '../../ui/page.js';
import { AllClear } from '../../ui/states.js';
import {
  bankAccount,
  buyerLink,
  decision,
  mono,
  orderLink,
  sellerLink,
  SellerName,
  stacked,
  Status,
} from '../../ui/values.js';
import { wordsForKey } from '../administration/store-keys.js';
import { EntryLines } from '../finance/ledger.js';
import { effectFacts } from '../orders/refund-preview.js';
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
function describe(approval: Approval): { subject: ReactNode; amount: string; scope: string; effect: string } {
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

const GOES_TO = t('Destination', '받는 곳');

/** At most `most` of them, and then what the others add up to. */
function destinations({ kind, destinations: all, amount }: Approval, most = all.length): ReactNode {
  const shown = all.slice(0, most);
  // Most of a moved cancel has gone back already, so its destinations are only for what is added to it.
  const added = kind === 'REASSIGN_CANCEL';
  const toSellers = kind === 'PAYOUT' || kind === 'PAYOUT_SEND';
  const rest = added ? 0 : shown.reduce((left, one) => left - one.amount, amount);
  if (shown.length === 0) return null;
  return (
    <Stack gap={4}>
      {shown.map((one, index) => (
        <div key={index}>
          {one.bankAccount ? bankAccount(one.bankAccount) : term(one.to)}
          {(added || all.length > 1) && (
            <Text size="xs" c="dimmed">
              {toSellers || one.to === 'SELLER_BALANCE' ? <SellerName id={one.owner} /> : one.owner}
              {` · ${won(one.amount)}`}
            </Text>
          )}
        </div>
      ))}
      {rest > 0 && <Text size="xs">{t(`And ${won(rest)} to others`, `그 외 ${won(rest)}`)}</Text>}
    </Stack>
  );
}

/** What sets this request apart from a new one. */
function warnings({ gatewayRefusal, obstacle, changed, unseenBuyer, requestedAmount }: Approval): ReactNode {
  const asked = won(requestedAmount);
  const texts = [
    unseenBuyer && UNSEEN_BUYER,
    gatewayRefusal &&
      `${t('Approved before, but the gateway refused it and nothing was returned.', '승인했으나 PG사가 거절해 환불되지 않았습니다.')} ${say(gatewayRefusal.message)} (${gatewayRefusal.code})`,
    obstacle &&
      `${t(`Asked for ${asked}, and cannot be carried out.`, `${asked} 요청이며, 지금은 실행할 수 없습니다.`)} ${say(obstacle.message)}`,
    changed && t(`Changed since it was asked for ${asked}.`, `${asked}으로 요청한 뒤 내용이 바뀌었습니다.`),
  ];
  return texts.filter(Boolean).map((text, index) => (
    <Text key={index} size="xs" c="var(--mantine-color-error)" fw={600}>
      {text}
    </Text>
  ));
}

export function Approvals(): ReactNode {
  const status = useChoice('status', ['PENDING', 'APPROVED', 'REJECTED', 'WITHDRAWN']);
  const subject = useFilter('subject');
  const pending = status.value === 'PENDING';
  return (
    <Page
      title={SECTIONS.approvals.title}
      about={t(
        'Whatever moves money by hand takes two people. The one who asks cannot approve.',
        '운영자가 직접 돈을 움직이는 일에는 두 사람이 필요합니다. 요청한 사람은 승인할 수 없습니다.',
      )}
    >
      <Panel
        tools={
          <>
            <Segments choice={status} />
            <TextFilter filter={subject} label={t('Id of the subject', '대상 ID')} />
          </>
        }
      >
        <List
          route="GET /approvals"
          query={{ status: status.value, subject: subject.value }}
          columns={[
            { title: t('Request', '요청'), cell: (row) => stacked(<b>{term(row.kind)}</b>, describe(row).subject) },
            {
              title: L.amount,
              kind: 'number',
              cell: (row) => stacked(<b>{describe(row).amount}</b>, describe(row).scope),
            },
            { title: GOES_TO, cell: (row) => destinations(row, 2) },
            {
              title: L.reason,
              kind: 'prose',
              cell: (row) => (
                <>
                  {row.reason}
                  {warnings(row)}
                </>
              ),
            },
            {
              title: t('Requested by', '요청자'),
              cell: ({ requestedBy, createdAt }) => stacked(requestedBy, dateTime(createdAt)),
            },
            !pending && {
              title: L.decision,
              kind: 'prose',
              cell: (row) => (
                <>
                  <Status of={row.status} /> {decision(row.decidedBy, row.decidedAt, row.note)}
                </>
              ),
            },
          ]}
          actions={pending ? (approval) => <Decide approval={approval} /> : undefined}
          empty={
            pending && !subject.value && <AllClear title={t('No request is waiting', '기다리는 요청이 없습니다')} />
          }
        />
      </Panel>
    </Page>
  );
}

function Decide({ approval }: { approval: Approval }): ReactNode {
  const own = useSession().operator.name === approval.requestedBy;
  const { id, version, details } = approval;
  const { subject, amount, scope, effect } = describe(approval);
  const facts: Fact[] = [
    [term(approval.kind), subject],
    [L.amount, `${amount} · ${scope}`],
    [GOES_TO, destinations(approval)],
    ...('preview' in details && details.preview ? effectFacts(details.preview) : []),
    [
      L.reason,
      <>
        {approval.reason}
        {warnings(approval)}
      </>,
    ],
    [t('Requested by', '요청자'), approval.requestedBy],
  ];
  const common = {
    facts,
    children: <NoteField />,
    input: (form: Entries) => ({ path: { id }, body: { note: form.optional('note') } }),
  };
  if (own) {
    return (
      <Action
        route="POST /approvals/{id}/withdraw"
        label={t('Withdraw', '철회')}
        title={t('Withdraw your request?', '요청을 철회할까요?')}
        done={t('Withdrawn.', '철회했습니다.')}
        {...common}
      />
    );
  }
  return (
    <>
      <Action
        route="POST /approvals/{id}/reject"
        label={t('Reject', '반려')}
        title={t('Reject this request?', '이 요청을 반려할까요?')}
        done={t('Rejected. Nothing has moved.', '반려했습니다. 변경된 것은 없습니다.')}
        {...common}
      />
      {version && (
        <Action
          route="POST /approvals/{id}/approve"
          primary
          pinned
          label={approval.gatewayRefusal ? t('Try again', '다시 시도') : t('Approve', '승인')}
          title={t('Approve this request?', '이 요청을 승인할까요?')}
          effect={effect}
          done={({ refundId }) =>
            refundId
              ? t("Approved. The order shows the refund's outcome.", '승인했습니다. 환불 결과는 주문에서 확인하세요.')
              : t('Approved and carried out.', '승인하고 실행했습니다.')
          }
          {...common}
          input={(form) => ({ path: { id }, body: { note: form.optional('note'), version } })}
        />
      )}
    </>
  );
}
