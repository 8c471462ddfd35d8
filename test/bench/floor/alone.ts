/** The floor: the least that a checkout can cost if it commits by itself, in three transactions of 17 statements. */
import { serve, transaction } from './server.js';

await serve({
  place: ({ orderNo, buyerId, sku, name, unitPrice }) =>
    transaction(async (query) => {
      await query('SELECT * FROM stock WHERE sku = ?', sku);
      await query('INSERT INTO orders VALUES (?)', [orderNo, buyerId, sku, unitPrice, 'PENDING_PAYMENT']);
      await query('INSERT INTO order_lines VALUES (?)', [orderNo, 1, name, unitPrice]);
    }),

  intend: ({ id, orderNo, amount }) =>
    transaction(async (query) => {
      const [{ sku }] = await query('SELECT * FROM orders WHERE id = ? FOR UPDATE', orderNo);
      await query('UPDATE stock SET available = available - 1 WHERE sku = ? AND available > 0', sku);
      await query('INSERT INTO payments VALUES (?)', [id, orderNo, amount, 'IN_PROGRESS']);
      await query(`UPDATE orders SET status = 'PAYMENT_IN_PROGRESS' WHERE id = ?`, orderNo);
    }),

  charge: ({ id, orderNo, amount }) =>
    transaction(async (query) => {
      await query('SELECT * FROM orders WHERE id = ? FOR UPDATE', orderNo);
      await query(`UPDATE payments SET status = 'DONE' WHERE id = ?`, id);
      await query(`UPDATE orders SET status = 'PAID' WHERE id = ?`, orderNo);
      await query('INSERT INTO outbox (payload) VALUES (?)', JSON.stringify({ orderNo, amount }));
    }),
});
