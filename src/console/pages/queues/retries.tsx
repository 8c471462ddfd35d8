import { dateTime, won } from '../../format.js';
import { L } from '../../labels.js';
import { t } from '../../language.js';
import { term } from '../../terms.js';
import type { Column, RowOf } from '../../ui/list.js';
import { orderLink, stacked, Status, time } from '../../ui/values.js';

type Retried = RowOf<'GET /payments/unknown'> | RowOf<'GET /refunds/pending'>;

/** For the payments, refunds and compensations that the server keeps asking a gateway about. */
export const RETRY_COLUMNS: Column<Retried>[] = [
  { title: L.order, cell: ({ orderNo, createdAt }) => stacked(orderLink(orderNo), time(createdAt)) },
  {
    title: L.amount,
    kind: 'number',
    cell: ({ amount, gateway }) => stacked(<b>{won(amount)}</b>, gateway && term(gateway)),
  },
  { title: L.status, cell: ({ status }) => <Status of={status} /> },
  {
    title: L.tries,
    cell: ({ retryCount, nextAttemptAt }) =>
      stacked(retryCount, nextAttemptAt && `${t('Next', '다음')} ${dateTime(nextAttemptAt)}`),
  },
  { title: L.lastError, kind: 'prose', cell: ({ lastError }) => lastError },
];

export const REFUND_COLUMNS: Column<RowOf<'GET /refunds/pending'>>[] = [
  ...RETRY_COLUMNS,
  { title: L.reason, kind: 'prose', cell: ({ reason }) => reason },
];
