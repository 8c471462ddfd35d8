/**
 * The sharing floor, which stands for the physical limit. It reads, locks and writes the same rows as the other floor,
 * but all checkouts that wait for the same step share each statement, two round trips and one COMMIT.
 */
import { serve, withConnection, type Order, type Payment, type Query } from './server.js';

/** One that finds nobody ahead runs at once, and all that arrive meanwhile run next. */
function shared<Item>(work: (query: Query, items: Item[]) => Promise<unknown>): (item: Item) => Promise<unknown> {
  let waiting: Item[] = [];
  let last: Promise<unknown> = Promise.resolve();
  const run = () => {
    const items = waiting;
    waiting = [];
    return withConnection((query) => work(query, items));
  };
  return (item) => (waiting.push(item) === 1 ? (last = last.then(run)) : last);
}

const LOCK_ORDERS = 'BEGIN; SELECT * FROM orders FORCE INDEX (PRIMARY) WHERE id IN (?) FOR UPDATE';

await serve({
  place: shared<Order>(async (query, orders) => {
    await query(
      'BEGIN; SELECT * FROM stock WHERE sku IN (?)',
      orders.map(({ sku }) => sku),
    );
    await query(
      'INSERT INTO orders VALUES ?; INSERT INTO order_lines VALUES ?; COMMIT',
      orders.map(({ orderNo, buyerId, sku, unitPrice }) => [orderNo, buyerId, sku, unitPrice, 'PENDING_PAYMENT']),
      orders.map(({ orderNo, name, unitPrice }) => [orderNo, 1, name, unitPrice]),
    );
  }),

  intend: shared<Payment>(async (query, payments) => {
    const orderNos = payments.map(({ orderNo }) => orderNo);
    const [, orders] = await query(LOCK_ORDERS, orderNos);
    const bySku = [...Map.groupBy(orders, ({ sku }) => sku)];
    await query(
      `UPDATE stock SET available = available - CASE sku ${'WHEN ? THEN ? '.repeat(bySku.length)} END WHERE sku IN (?);
       INSERT INTO payments VALUES ?;
       UPDATE orders FORCE INDEX (PRIMARY) SET status = 'PAYMENT_IN_PROGRESS' WHERE id IN (?);
       COMMIT`,
      ...bySku.flatMap(([sku, same]) => [sku, same.length]),
      bySku.map(([sku]) => sku),
      payments.map(({ id, orderNo, amount }) => [id, orderNo, amount, 'IN_PROGRESS']),
      orderNos,
    );
  }),

  charge: shared<Payment>(async (query, payments) => {
    const orderNos = payments.map(({ orderNo }) => orderNo);
    await query(LOCK_ORDERS, orderNos);
    await query(
      `UPDATE payments FORCE INDEX (PRIMARY) SET status = 'DONE' WHERE id IN (?);
       UPDATE orders FORCE INDEX (PRIMARY) SET status = 'PAID' WHERE id IN (?);
       INSERT INTO outbox (payload) VALUES ?;
       COMMIT`,
      payments.map(({ id }) => id),
      orderNos,
      payments.map(({ orderNo, amount }) => [JSON.stringify({ orderNo, amount })]),
    );
  }),
});
