import type { ReactNode } from 'react';
import type { Schemas } from '../../api.js';
import { won } from '../../format.js';
import { L, REQUEST } from '../../labels.js';
import { t } from '../../language.js';
import { say } from '../../say.js';
import { SECTIONS } from '../../shell/sections.js';
import { Action, Setback } from '../../ui/action.js';
import { Segments, useChoice } from '../../ui/filters.js';
import { NoteField, RefundAccountFields, type Entries } from '../../ui/form.js';
import { List } from '../../ui/list.js';
import { Page, Panel, type Fact } from '../../ui/page.js';
import { AllClear } from '../../ui/states.js';
import { buyerLink, decision, orderLink, stacked, time } from '../../ui/values.js';

export function FraudReviews(): ReactNode {
  const status = useChoice('status', ['OPEN', 'APPROVED', 'REJECTED', 'CANCELED']);
  const open = status.value === 'OPEN';
  return (
    <Page
      title={SECTIONS.fraudReviews.title}
      about={t(
        'These payments went through, and matched a rule. Their escrow is frozen until someone decides.',
        '결제는 되었지만 규칙에 걸린 주문입니다. 심사가 끝날 때까지 에스크로가 동결됩니다.',
      )}
    >
      <Panel tools={<Segments choice={status} scope="review" />}>
        <List
          route="GET /fraud-reviews"
          query={{ status: status.value }}
          columns={[
            { title: L.order, cell: ({ orderNo, createdAt }) => stacked(orderLink(orderNo), time(createdAt)) },
            { title: L.amount, kind: 'number', cell: ({ amount }) => <b>{won(amount)}</b> },
            { title: L.buyer, cell: ({ buyerId }) => buyerLink(buyerId) },
            {
              title: t('Rules matched', '해당 규칙'),
              kind: 'prose',
              cell: ({ reason, lastError }) =>
                stacked(reason, lastError && `${t('The refund failed', '환불 실패')}: ${say(lastError)}`),
            },
            !open && {
              title: L.decision,
              kind: 'prose',
              cell: (row) => decision(row.decidedBy, row.decidedAt, row.note),
            },
          ]}
          actions={open ? (review) => <Decide {...review} /> : undefined}
          empty={open && <AllClear title={t('No payment is under review', '심사할 결제가 없습니다')} />}
        />
      </Panel>
    </Page>
  );
}

function Decide({ id, orderNo, buyerId, amount }: Schemas['FraudReview']): ReactNode {
  const facts: Fact[] = [
    [L.order, orderNo],
    [L.buyer, buyerId],
    [L.amount, won(amount)],
  ];
  const input = (form: Entries) => ({
    path: { id },
    body: { note: form.optional('note'), refundAccount: form.refundAccount() },
  });
  return (
    <>
      <Action
        route="POST /fraud-reviews/{id}/reject"
        asks={{ kind: 'FRAUD_REJECTION', subject: orderNo }}
        danger
        label={t('Reject and refund', '거절 및 환불')}
        title={t('Reject this payment?', '이 결제를 거절할까요?')}
        effect={t(
          'The buyer is refunded all that remains. This cannot be undone. With a refund account, another operator must approve it first.',
          '남은 금액을 모두 환불합니다. 되돌릴 수 없습니다. 환불 계좌를 입력하면 다른 운영자가 승인해야 실행됩니다.',
        )}
        done={(result) => {
          if ('requestedBy' in result) return REQUEST.done;
          const { status, lastError } = result;
          return status === 'REJECTED'
            ? t(
                'Rejected. If the refund fails, the review opens again.',
                '거절했습니다. 환불에 실패하면 심사가 다시 열립니다.',
              )
            : new Setback(
                `${t('The refund failed, so the review is open again.', '환불에 실패해 심사가 다시 열렸습니다.')} ${say(lastError) ?? ''}`,
              );
        }}
        {...{ facts, input }}
      >
        <RefundAccountFields />
        <NoteField />
      </Action>
      <Action
        route="POST /fraud-reviews/{id}/approve"
        primary
        label={t('Approve', '승인')}
        title={t('Approve this payment?', '이 결제를 승인할까요?')}
        effect={t(
          'Its escrow is unfrozen, and can be released to the sellers.',
          '에스크로 동결이 풀려 판매자에게 정산할 수 있게 됩니다.',
        )}
        done={t('Approved. The escrow is unfrozen.', '승인했습니다. 동결을 풀었습니다.')}
        {...{ facts, input }}
      >
        <NoteField />
      </Action>
    </>
  );
}
