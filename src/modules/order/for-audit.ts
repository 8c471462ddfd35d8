import { endOfPage, type Keys, type PageRequest } from '../../platform/database/key-ranges.js';
import type { Sql } from '../../platform/database/transaction.js';
import { orders, type Order } from './tables.js';

/** A full audit reads every order, and its time goes by the number of columns. */
const COLUMNS = [
  ...(['orderNo', 'kind', 'buyerId', 'status', 'stockedSkus', 'closedAt', 'items'] as const),
  ...(['totalAmount', 'pointAmount', 'walletAmount', 'gatewayAmount', 'taxFreeAmount', 'refundedAmount'] as const),
  ...(['refundedPointAmount', 'refundedWalletAmount', 'refundedGatewayAmount', 'refundedTaxFreeAmount'] as const),
];
export type AuditedOrder = Pick<Order, (typeof COLUMNS)[number]>;

export function ordersForAudit(sql: Sql, orderNos: Keys): Promise<AuditedOrder[]> {
  return sql.select(orders, { orderNo: orderNos }, { columns: COLUMNS, orderBy: ['orderNo'] });
}

export function endOfOrdersPage(sql: Sql, page: PageRequest): Promise<string | null> {
  return endOfPage(sql, orders, 'orderNo', page);
}
