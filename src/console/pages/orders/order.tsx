import { Anchor, Group, Stack } from '@mantine/core';
import { RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useRead } from '../../api.js';
import { L } from '../../labels.js';
import { t } from '../../language.js';
import { term } from '../../terms.js';
import { Action } from '../../ui/action.js';
import { Page, Panel } from '../../ui/page.js';
import { Loaded } from '../../ui/states.js';
import { copyable } from '../../ui/values.js';
import { WaitingRequests } from '../../ui/waiting.js';
import { OpenDispute } from '../disputes/dispute-actions.js';
import { RecordTransfer } from '../queues/unpaid-refunds.js';
import {
  Amounts,
  CashReceipt,
  Coupons,
  Customer,
  Details,
  Items,
  Metadata,
  PaidWith,
  RefundLimits,
  VirtualAccount,
} from './order-panels.js';
import { OrderStatus } from './orders.js';
import { RetainedCustomer } from './personal-data.js';
import { ConsoleCancels, ForceCancel } from './refund-requests.js';
import { Timeline } from './timeline.js';

export function Order({ orderNo }: { orderNo: string }): ReactNode {
  const read = useRead('GET /orders/{orderNo}/timeline', { path: { orderNo } });
  const order = read.data?.order;
  return (
    <Page
      title={order?.checkout.orderName ?? L.order}
      badge={order && <OrderStatus order={order} />}
      about={
        <Group>
          {copyable(orderNo)}
          {order?.subscriptionId && (
            <Anchor component={Link} href={`/subscriptions/${order.subscriptionId}`} inherit>
              {t('Its subscription', '구독 보기')}
            </Anchor>
          )}
        </Group>
      }
      actions={
        order && (
          <>
            {read.data?.customerRetained && <RetainedCustomer orderNo={orderNo} />}
            {order.gateway && <Sync order={order} />}
            {order.status === 'PAID' && order.gatewayAmount > 0 && (
              <>
                <OpenDispute orderNo={orderNo} />
                <RecordTransfer orderNo={orderNo} />
              </>
            )}
            {order.status === 'PAID' && <ForceCancel order={order} />}
          </>
        )
      }
    >
      <WaitingRequests subject={orderNo} />
      <Loaded read={read}>
        {({ order, cashReceipt, data: timeline }) => (
          <div className="columns">
            <Stack gap="lg">
              <Items order={order} />
              <ConsoleCancels order={order} />
              <Coupons order={order} />
              <Panel title={t('Timeline', '타임라인')}>
                <Timeline items={timeline} />
              </Panel>
              <Metadata order={order} />
            </Stack>
            <Stack gap="lg">
              <Amounts order={order} />
              <VirtualAccount order={order} />
              <RefundLimits order={order} />
              <PaidWith order={order} />
              <Customer order={order} />
              <Details order={order} />
              <CashReceipt receipt={cashReceipt} />
            </Stack>
          </div>
        )}
      </Loaded>
    </Page>
  );
}

export function Sync({ order: { orderNo } }: { order: { orderNo: string } }): ReactNode {
  return (
    <Action
      route="POST /orders/{orderNo}/sync"
      icon={RefreshCw}
      label={t('Look up', 'PG 조회')}
      title={t('Look this payment up at the gateway?', 'PG사에서 이 결제를 조회할까요?')}
      effect={t(
        'The order follows what the gateway answers. A charge that it cannot accept is refunded.',
        'PG사의 응답을 주문에 반영합니다. 주문이 받을 수 없는 결제는 취소됩니다.',
      )}
      facts={[[L.order, orderNo]]}
      input={() => ({ path: { orderNo } })}
      done={({ status }) => t(`The order stands as: ${term(status)}`, `현재 주문 상태: ${term(status)}`)}
    />
  );
}
