import { Anchor } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Schemas } from '../../api.js';
import { count, dateTime, signedWon, won } from '../../format.js';
import { L } from '../../labels.js';
import { t } from '../../language.js';
import { useSession } from '../../session.js';
import { SECTIONS } from '../../shell/sections.js';
import { term } from '../../terms.js';
import { Action } from '../../ui/action.js';
import { Segments, useChoice } from '../../ui/filters.js';
import { NoteField, type Entries } from '../../ui/form.js';
import { List } from '../../ui/list.js';
import { Page, Panel, type Fact } from '../../ui/page.js';
import { AllClear } from '../../ui/states.js';
import { buyerLink, decision, orderLink, stacked } from '../../ui/values.js';

type Approval = Schemas['Approval'];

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
    case 'PAYOUT': {
      const { payoutIds } = approval.details;
      const query = payoutIds.includes(subject) ? 'status=EXPORTED' : `fileId=${subject}`;
      return {
        subject: (
          <Anchor component={Link} href={`${SECTIONS.payouts.path}?${query}`} className="id">
            {subject}
          </Anchor>
        ),
        amount: won(amount),
        scope: t(`Payouts: ${count(payoutIds.length)}`, `지급 ${count(payoutIds.length)}건`),
        effect: t(
          'The ledger records that the bank has paid. Check its statement first.',
          '은행 이체가 끝난 것으로 원장에 기록합니다. 먼저 이체 내역을 확인하세요.',
        ),
      };
    }
    case 'BALANCE_ADJUSTMENT':
      return {
        subject: buyerLink(subject),
        amount: signedWon(amount),
        scope: term(approval.details.kind),
        effect: t("The buyer's balance changes at once.", '구매자의 잔액이 즉시 바뀝니다.'),
      };
  }
}

export function Approvals(): ReactNode {
  const status = useChoice('status', ['PENDING', 'APPROVED', 'REJECTED', 'WITHDRAWN']);
  const pending = status.value === 'PENDING';
  return (
    <Page
      title={SECTIONS.approvals.title}
      about={t(
        'Forced cancels, payouts and balance adjustments take two people. The one who asks cannot approve.',
        '강제 취소, 지급 완료 처리, 잔액 조정에는 두 사람이 필요합니다. 요청한 사람은 승인할 수 없습니다.',
      )}
    >
      <Panel tools={<Segments choice={status} />}>
        <List
          route="GET /approvals"
          query={{ status: status.value }}
          columns={[
            { title: t('Request', '요청'), cell: (row) => stacked(<b>{term(row.kind)}</b>, describe(row).subject) },
            {
              title: L.amount,
              kind: 'number',
              cell: (row) => stacked(<b>{describe(row).amount}</b>, describe(row).scope),
            },
            { title: L.reason, kind: 'prose', cell: ({ reason }) => reason },
            {
              title: t('Requested by', '요청자'),
              cell: ({ requestedBy, createdAt }) => stacked(requestedBy, dateTime(createdAt)),
            },
            !pending && {
              title: L.decision,
              kind: 'prose',
              cell: (row) => decision(row.decidedBy, row.decidedAt, row.note),
            },
          ]}
          actions={pending ? (approval) => <Decide approval={approval} /> : undefined}
          empty={pending && <AllClear title={t('No request is waiting', '기다리는 요청이 없습니다')} />}
        />
      </Panel>
    </Page>
  );
}

function Decide({ approval }: { approval: Approval }): ReactNode {
  const own = useSession().operator.name === approval.requestedBy;
  const { amount, scope, effect } = describe(approval);
  const facts: Fact[] = [
    [term(approval.kind), approval.subject],
    [L.amount, `${amount} · ${scope}`],
    [L.reason, approval.reason],
    [t('Requested by', '요청자'), approval.requestedBy],
  ];
  const common = {
    facts,
    children: <NoteField />,
    input: (form: Entries) => ({ path: { id: approval.id }, body: { note: form.optional('note') } }),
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
      <Action
        route="POST /approvals/{id}/approve"
        primary
        label={t('Approve', '승인')}
        title={t('Approve this request?', '이 요청을 승인할까요?')}
        effect={effect}
        done={({ refundId }) =>
          refundId
            ? t("Approved. The order shows the refund's outcome.", '승인했습니다. 환불 결과는 주문에서 확인하세요.')
            : t('Approved and carried out.', '승인하고 실행했습니다.')
        }
        {...common}
      />
    </>
  );
}
