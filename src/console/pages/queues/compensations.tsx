import { Alert } from '@mantine/core';
import type { ReactNode } from 'react';
import { useRead } from '../../api.js';

import { L, REQUEST } from '../../labels.js';
import { t } from '../../language.js';
import { say } from '../../say.js';
import { SECTIONS } from '../../shell/sections.js';
import { Action, Setback } from '../../ui/action.js';
import { Segments, unlessAll, useChoice } from '../../ui/filters.js';
import { ReasonField, RefundAccountFields } from '../../ui/form.js';
import { List, type RowOf } from '../../ui/list.js';
import { Page, Panel } from '../../ui/page.js';
import { AllClear, Loaded } from '../../ui/states.js';
import { amountOf, REFUND_COLUMNS } from './retries.js';
import { RecordTransfer } from './unpaid-refunds.js';

export function Compensations(): ReactNode {
  const status = useChoice('status', ['FAILED', 'PENDING', 'DONE', 'ALL']);
  return (
    <Page
      title={SECTIONS.compensations.title}
      about={t(
        'Money that was charged but that no order could accept goes back by itself. After five failed tries it waits here.',
        '결제되었지만 주문이 받을 수 없는 돈은 자동으로 돌려줍니다. 다섯 번 실패하면 여기에서 기다립니다.',
      )}
    >
      <Panel tools={<Segments choice={status} />}>
        <List
          route="GET /compensations"
          query={{ status: unlessAll(status) }}
          columns={REFUND_COLUMNS}
          actions={(compensation) => (
            <>
              {compensation.status !== 'DONE' && <Retry {...compensation} />}
              {compensation.status === 'FAILED' && (
                <RecordTransfer orderNo={compensation.orderNo} failed={compensation} />
              )}
            </>
          )}
          empty={status.value === 'FAILED' && <NoneGivenUp />}
        />
      </Panel>
    </Page>
  );
}

/** A retry that was refused makes a compensation pending again, so an empty list of failures is not yet good news. */
function NoneGivenUp(): ReactNode {
  const query = { status: 'PENDING' } as const;
  return (
    <Loaded read={useRead('GET /compensations', { query: { ...query, limit: 1 } })}>
      {({ data }) =>
        data.length === 0 ? (
          <AllClear title={t('No compensation has failed', '실패한 보상 취소가 없습니다')} />
        ) : (
          <>
            <Alert color="orange" m="md">
              {t(
                'This money has not gone back yet. Tongbo is still trying.',
                '아직 돌려주지 못한 돈입니다. 자동으로 다시 시도하고 있습니다.',
              )}
            </Alert>
            <List
              route="GET /compensations"
              query={query}
              columns={REFUND_COLUMNS}
              actions={(row) => <Retry {...row} />}
            />
          </>
        )
      }
    </Loaded>
  );
}

function Retry(compensation: RowOf<'GET /compensations'>): ReactNode {
  const [{ id, orderNo }, amount] = [compensation, amountOf(compensation)];
  return (
    <Action
      route="POST /compensations/{id}/retry"
      asks={{ kind: 'COMPENSATION_ACCOUNT', subject: orderNo }}
      label={L.retry}
      title={t(`Return ${amount} to the buyer?`, `구매자에게 ${amount}을 돌려줄까요?`)}
      effect={t(
        'The gateway is asked now, and up to four more times if it fails. With a refund account, another operator must approve it first.',
        '지금 PG사에 취소를 요청하고, 실패하면 네 번까지 더 시도합니다. 환불 계좌를 입력하면 다른 운영자가 승인해야 실행됩니다.',
      )}
      facts={[[L.order, orderNo]]}
      input={(form) => ({
        path: { id },
        body: { refundAccount: form.refundAccount(), reason: form.optional('reason') },
      })}
      done={(result) => {
        if ('requestedBy' in result) return REQUEST.done;
        return result.status === 'DONE'
          ? t(`${amount} went back to the buyer.`, `${amount}을 돌려주었습니다.`)
          : new Setback(`${t('Not returned yet.', '아직 돌려주지 못했습니다.')} ${say(result.lastError) ?? ''}`);
      }}
    >
      <RefundAccountFields />
      <ReasonField name="reason" />
    </Action>
  );
}
