import type { Keys } from '../../platform/database/key-ranges.js';
import type { Sql } from '../../platform/database/transaction.js';
import { payments, refunds, type Payment, type Refund } from './tables.js';

/** A full audit reads every payment, and its time goes by the number of columns. */
const COLUMNS = [
  ...(['id', 'orderNo', 'status', 'rejected', 'currency', 'reviewReason', 'amount', 'taxFreeAmount'] as const),
  ...(['canceledAmount', 'outsideAmount', 'disputedAmount', 'disputeFeeAmount'] as const),
];
export type AuditedPayment = Pick<Payment, (typeof COLUMNS)[number]>;

export function paymentsForAudit(sql: Sql, orderNos: Keys): Promise<AuditedPayment[]> {
  return sql.select(payments, { orderNo: orderNos }, { columns: COLUMNS, index: 'one_live_per_order' });
}

export function refundsForAudit(sql: Sql, orderNos: Keys): Promise<Refund[]> {
  return sql.select(refunds, { orderNo: orderNos }, { index: 'by_order' });
}
