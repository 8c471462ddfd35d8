import type { ReactNode } from 'react';
import type { Schemas } from '../../api.js';
import { won } from '../../format.js';
import { L } from '../../labels.js';
import { t } from '../../language.js';
import { SECTIONS } from '../../shell/sections.js';
import { GATEWAYS, METHODS, term } from '../../terms.js';
import { Dropdown, PageTabs, TextFilter, unlessAll, useChoice, useFilter, usePeriod } from '../../ui/filters.js';
import { List, type Column } from '../../ui/list.js';
import { Page, Panel } from '../../ui/page.js';
import { orderLink, stacked, Status, time } from '../../ui/values.js';

const PAYMENT_STATUSES = [
  'DONE',
  'PARTIAL_CANCELED',
  'CANCELED',
  'WAITING_FOR_DEPOSIT',
  'IN_PROGRESS',
  'UNKNOWN',
  'ABORTED',
  'EXPIRED',
] as const;

const SHARED: Column<Schemas['PaymentSummary'] | Schemas['RefundSummary']>[] = [
  { title: L.order, cell: ({ orderNo }) => orderLink(orderNo) },
  {
    title: L.amount,
    kind: 'number',
    cell: ({ amount, currency }) => <b>{currency === 'KRW' ? won(amount) : `${amount} ${currency}`}</b>,
  },
  { title: L.status, cell: ({ status }) => <Status of={status} /> },
  { title: L.method, cell: ({ method, gateway }) => gateway && stacked(method && term(method), term(gateway)) },
];

export function Payments(): ReactNode {
  const view = useChoice('view', ['payments', 'refunds']);
  const { days, fields } = usePeriod();
  const gateway = useChoice('gateway', ['ALL', ...GATEWAYS]);
  const method = useChoice('method', ['ALL', ...METHODS]);
  const sellerId = useFilter('sellerId');
  const paymentStatus = useChoice('status', ['ALL', ...PAYMENT_STATUSES]);
  const refundStatus = useChoice('status', ['DONE', 'PENDING', 'FAILED']);
  const query = { ...days, gateway: unlessAll(gateway), method: unlessAll(method), sellerId: sellerId.value };
  const refunds = view.value === 'refunds';
  return (
    <Page
      title={SECTIONS.payments.title}
      about={t(
        'Charges and refunds by the day on which the money moved. Choose a status to see attempts that moved none.',
        '돈이 움직인 날짜 기준의 승인과 환불 내역입니다. 승인되지 않은 시도는 상태를 골라 확인하세요.',
      )}
      actions={fields}
    >
      <PageTabs choice={view} />
      <Panel
        tools={
          <>
            <Dropdown choice={gateway} label={L.gateway} />
            <Dropdown choice={method} label={L.method} />
            <Dropdown choice={refunds ? refundStatus : paymentStatus} label={L.status} />
            <TextFilter filter={sellerId} label={L.sellerId} />
          </>
        }
      >
        {refunds ? (
          <List
            route="GET /refunds"
            query={{ ...query, status: refundStatus.value }}
            columns={[
              ...SHARED,
              { title: L.reason, kind: 'prose', cell: ({ reason, cause }) => stacked(reason, term(cause)) },
              { title: L.time, cell: (row) => time(row.completedAt ?? row.createdAt) },
            ]}
          />
        ) : (
          <List
            route="GET /payments"
            query={{ ...query, status: unlessAll(paymentStatus) }}
            columns={[
              ...SHARED,
              {
                title: L.refunded,
                kind: 'number',
                cell: (row) => (row.canceledAmount ? won(row.canceledAmount) : null),
              },
              { title: L.time, cell: (row) => time(row.approvedAt ?? row.createdAt) },
            ]}
          />
        )}
      </Panel>
    </Page>
  );
}
