import { Radio, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { useRead } from '../../api.js';
import { dateTime, won } from '../../format.js';
import { L } from '../../labels.js';
import { t } from '../../language.js';
import { Action } from '../../ui/action.js';
import { ReasonField } from '../../ui/form.js';
import { List, type RowOf } from '../../ui/list.js';
import { Panel } from '../../ui/page.js';
import { orderLink, stacked, time } from '../../ui/values.js';

const WHY = {
  LOOKALIKE: t('The gateway shows a cancel that may be this refund.', 'PG사에 이 환불일 수도 있는 취소가 있습니다.'),
  NO_ANSWER: t(
    'A request got no answer, and may still be carried out.',
    '응답이 없었던 요청이 뒤늦게 처리될 수 있습니다.',
  ),
};

/** Shown only while there are any, because they are rare. */
export function RefundsInDoubt(): ReactNode {
  if (!useRead('GET /refunds/in-doubt', { query: { limit: 1 } }).data?.data.length) return null;
  return (
    <Panel title={t('Refunds in doubt', '확인이 필요한 환불')}>
      <List
        route="GET /refunds/in-doubt"
        columns={[
          { title: L.order, cell: ({ orderNo, createdAt }) => stacked(orderLink(orderNo), time(createdAt)) },
          { title: L.amount, kind: 'number', cell: ({ amount }) => <b>{won(amount)}</b> },
          { title: L.reason, kind: 'prose', cell: ({ doubt }) => doubt && WHY[doubt.kind] },
        ]}
        actions={(refund) => <Settle {...refund} />}
      />
    </Panel>
  );
}

function Settle({ id, orderNo, amount, doubt }: RowOf<'GET /refunds/in-doubt'>): ReactNode {
  return (
    <Action
      route="POST /refunds/{id}/settle-doubt"
      asks={{ kind: 'REFUND_DOUBT', subject: orderNo }}
      primary
      label={t('Settle', '결과 확정')}
      title={t('Has the gateway made this refund?', 'PG사에서 이 환불이 처리되었나요?')}
      effect={t(
        "Check in the gateway's console, or ask its support. A second operator must approve.",
        'PG사 관리자 화면이나 고객센터에서 확인하세요. 다른 운영자의 승인이 필요합니다.',
      )}
      facts={[
        [L.order, orderNo],
        [L.amount, won(amount)],
      ]}
      input={(form) => ({
        path: { id },
        body: { transactionKey: form.optional('transactionKey') ?? null, reason: form.text('reason') },
      })}
      done={t('Asked. It waits for a second operator.', '요청했습니다. 다른 운영자의 승인을 기다립니다.')}
    >
      <Stack gap="xs">
        {doubt?.cancels.map(({ transactionKey, amount, at }) => (
          <Radio
            key={transactionKey}
            name="transactionKey"
            value={transactionKey}
            required
            label={t(`Yes: ${won(amount)} at ${dateTime(at)}`, `예: ${dateTime(at)}에 취소된 ${won(amount)}`)}
            description={transactionKey}
          />
        ))}
        <Radio name="transactionKey" value="" required label={t('No: send it anew', '아니요: 취소를 새로 요청')} />
      </Stack>
      <ReasonField name="reason" required />
    </Action>
  );
}
