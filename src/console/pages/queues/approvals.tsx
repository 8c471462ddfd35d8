import { Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Schemas } from '../../api.js';
import { dateTime, won } from '../../format.js';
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
import { bankAccount, decision, SellerName, stacked, Status } from '../../ui/values.js';
import { effectFacts } from '../orders/refund-preview.js';
import { describe } from './approval-words.js';

type Approval = Schemas['Approval'];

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
