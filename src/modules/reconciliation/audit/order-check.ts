import type { Keys } from '../../../platform/database/key-ranges.js';
import type { Sql } from '../../../platform/database/transaction.js';
import { groupBy } from '../../../platform/group-by.js';
import type { Outbox } from '../../../platform/outbox/outbox.js';
import type { Disputes } from '../../dispute/index.js';
import { holdsForAudit } from '../../escrow/index.js';
import { balancesBy, namedByEntries, type Entry } from '../../ledger/index.js';
import { ordersForAudit, traitsOf, type Stock } from '../../order/index.js';
import { paymentsForAudit, refundsForAudit } from '../../payment/index.js';
import { frozenTopUps } from '../../point/index.js';
import { chargesForAudit } from '../../subscription/index.js';
import type { GatewayPayouts } from '../deposits/gateway-payouts.js';
import type { Check } from './check.js';
import { disputeContradictions } from './dispute-rules.js';
import { balancesOf, contradictionsIn, ORDER_ACCOUNTS, reservationContradictions } from './order-rules.js';
import { Subledger, type Position } from './subledger.js';
import { chargeContradictions } from './subscription-check.js';

interface Sources {
  disputes: Disputes;
  stock: Stock;
  gatewayPayouts: GatewayPayouts;
  outbox: Outbox;
}

/** Each order against its payments, refunds, holds, disputes, stock and subscription, and all of them against the ledger. */
export function orderCheck(sql: Sql, sources: Sources, unposted: Entry[]): Check {
  const subledger = new Subledger('orderNo', ORDER_ACCOUNTS, unposted);
  return {
    name: 'orders',
    // An event may move no money, and an entry may be posted long after its event.
    touched: async (recent) => [
      ...(await sources.outbox.orderNosSince(sql, recent.gt)),
      ...(await namedByEntries(sql, recent, 'orderNo')),
    ],
    inspect: async (orderNos) => {
      const [positions, posted] = await Promise.all([
        positionsOf(sql, sources, orderNos),
        balancesBy(sql, 'orderNo', ORDER_ACCOUNTS, orderNos),
      ]);
      return subledger.compare(positions, posted);
    },
  };
}

async function positionsOf(sql: Sql, sources: Sources, orderNos: Keys): Promise<Position[]> {
  const [orders, paidOut, paymentsOf, refundsOf, holdsOf, disputesOf, reservedFor, chargesOf] = await Promise.all([
    ordersForAudit(sql, orderNos),
    sources.gatewayPayouts.paidFor(sql, orderNos),
    paymentsForAudit(sql, orderNos).then(byOrder),
    refundsForAudit(sql, orderNos).then(byOrder),
    holdsForAudit(sql, orderNos).then(byOrder),
    sources.disputes.among(sql, orderNos).then(byOrder),
    sources.stock.reservedFor(sql, orderNos).then(byOrder),
    chargesForAudit(sql, orderNos).then(byOrder),
  ]);
  const topUps = orders.filter((order) => traitsOf(order).fillsWallet);
  const frozen = await frozenTopUps(
    sql,
    topUps.map(({ buyerId }) => buyerId),
  );
  return orders.map((order) => {
    const key = order.orderNo;
    const file = { order, payments: paymentsOf(key), refunds: refundsOf(key), holds: holdsOf(key) };
    const messages = [
      ...contradictionsIn(file, frozen),
      ...disputeContradictions(file, disputesOf(key)),
      ...reservationContradictions(order, reservedFor(key)),
      ...chargeContradictions(file, chargesOf(key)[0]),
    ];
    const faults = messages.map((message) => ({ check: 'order', message }));
    return { key, balances: balancesOf(file, paidOut.get(key) ?? 0), faults };
  });
}

function byOrder<Row extends { orderNo: string }>(rows: Row[]): (orderNo: string) => Row[] {
  const groups = groupBy(rows, ({ orderNo }) => orderNo);
  return (orderNo) => groups.get(orderNo) ?? [];
}
