import { count, dateTime, won } from '../../format.js';
import { L } from '../../labels.js';
import { t } from '../../language.js';
import { say } from '../../say.js';
import { term } from '../../terms.js';
import type { Column, RowOf } from '../../ui/list.js';
import { orderLink, stacked, Status, time } from '../../ui/values.js';

type Retried = RowOf<'GET /payments/unknown'> | RowOf<'GET /refunds/pending'>;

/** A compensation may be of a charge in another currency. */
export function amountOf(row: Retried): string {
  return 'currency' in row && row.currency !== 'KRW' ? `${count(row.amount)} ${row.currency}` : won(row.amount);
}

/** For the payments, refunds and compensations that the server keeps asking a gateway about. */
export const RETRY_COLUMNS: Column<Retried>[] = [
  { title: L.order, cell: ({ orderNo, createdAt }) => stacked(orderLink(orderNo), time(createdAt)) },
  {
    title: L.amount,
    kind: 'number',
    cell: (row) => stacked(<b>{amountOf(row)}</b>, row.gateway && term(row.gateway)),
  },
  { title: L.status, cell: ({ status }) => <Status of={status} /> },
  {
    title: L.tries,
    cell: ({ retryCount, nextAttemptAt }) =>
      stacked(retryCount, nextAttemptAt && `${t('Next', '다음')} ${dateTime(nextAttemptAt)}`),
  },
  { title: L.lastError, kind: 'prose', cell: ({ lastError }) => say(lastError) },
];

export const REFUND_COLUMNS: Column<RowOf<'GET /refunds/pending'>>[] = [
  ...RETRY_COLUMNS,
  { title: L.reason, kind: 'prose', cell: ({ reason }) => reason },
];
