import type { Json } from '../../test/support/client.js';
import type { Call, History } from '../support/history.js';

export interface Witnesses {
  history: History;
  gateway: { orders(page: { cursor: number }): Promise<{ data: Json[]; nextCursor: number | null }> };
  sql(statement: string): Promise<Json[]>;
}

export interface Findings {
  report(rule: string, subject: string, problem: string): void;
  equal(rule: string, subject: string, what: string, actual: unknown, expected: unknown): void;
}

/** An order's row, with all that any witness knows of it. */
export interface Dossier {
  row: Json;
  payments: Json[];
  refunds: Json[];
  holds: Json[];
  /** The charge that paid the order, if one did. */
  accepted: Json | undefined;
  /** The finished refunds of that charge. */
  refunded: Json[];
  /** Debits less credits, by account. */
  ledger: Record<string, number>;
  /** One record for each id that the order has had at the gateway. */
  atGateway: Json[];
  calls: Call[];
  events: Json[];
}

export type Evidence = Awaited<ReturnType<typeof gather>>;

export function total<Item>(items: Item[], amount: (item: Item) => number): number {
  return items.reduce((sum, item) => sum + amount(item), 0);
}

/** What the order still holds of one tender. */
export function kept({ row, accepted, refunded }: Dossier, tender: string): number {
  return accepted ? row[tender] - total(refunded, (refund) => refund[tender]) : 0;
}

/** What the buyer paid for a line. */
export function priceOf({ unitPrice, quantity, sellerDiscount, platformDiscount }: Json): number {
  return unitPrice * quantity - sellerDiscount - platformDiscount;
}

export function floorShare(amount: number, numerator: number, denominator: number): number {
  return amount === 0 ? 0 : Number((BigInt(amount) * BigInt(numerator)) / BigInt(denominator));
}

export async function gather({ history, gateway, sql }: Witnesses) {
  const records: Json[] = [];
  for (let cursor: number | null = 0; cursor !== null;) {
    const page = await gateway.orders({ cursor });
    records.push(...page.data);
    cursor = page.nextCursor;
  }
  const orderNoOf = (record: Json): string => record.orderId.slice(0, 26);

  const atGateway = byOrder(records, orderNoOf);
  const calls = byOrder(history.calls);
  const events = byOrder(history.events);
  const payments = byOrder(await sql('SELECT * FROM payments'));
  const refunds = byOrder(await sql('SELECT * FROM refunds'));
  const holds = byOrder(await sql('SELECT * FROM escrow_holds'));
  const postings = byOrder(
    await sql(`SELECT orderNo, account, SUM(amount) AS amount FROM ledger_entries JOIN ledger_postings ON entryId = id
               WHERE type <> 'gateway.paid_out' GROUP BY orderNo, account`),
  );

  const orders = new Map<string, Dossier>();
  for (const row of await sql('SELECT * FROM orders')) {
    const { orderNo } = row;
    const accepted = payments(orderNo).find((payment) => !payment.rejected && payment.approvedAt !== null);
    orders.set(orderNo, {
      ...{ row, accepted, payments: payments(orderNo), refunds: refunds(orderNo), holds: holds(orderNo) },
      refunded: refunds(orderNo).filter(({ paymentId, status }) => paymentId === accepted?.id && status === 'DONE'),
      ledger: Object.fromEntries(postings(orderNo).map(({ account, amount }) => [account, amount])),
      ...{ atGateway: atGateway(orderNo), calls: calls(orderNo), events: events(orderNo) },
    });
  }
  return {
    history,
    orders,
    strays: records.filter((record) => !orders.has(orderNoOf(record))),
    unbalanced: await sql('SELECT entryId AS id FROM ledger_postings GROUP BY entryId HAVING SUM(amount) <> 0'),
    undelivered: await sql('SELECT listener, stream FROM outbox_deliveries'),
    accountTotals: await sql('SELECT account, SUM(amount) AS amount FROM ledger_postings GROUP BY account'),
    balances: await sql('SELECT * FROM value_accounts'),
    stock: await sql('SELECT * FROM stock'),
    statements: await sql('SELECT * FROM settlements'),
    payouts: await sql('SELECT * FROM payouts'),
    transfers: await gateway.payouts(),
    unsettled: await sql('SELECT * FROM settlement_lines WHERE settlementId IS NULL'),
  };
}

function byOrder<Item extends Json>(items: Item[], key = (item: Json): string => item.orderNo) {
  const groups = Map.groupBy(items, key);
  return (orderNo: string): Item[] => groups.get(orderNo) ?? [];
}
