/**
 * The floor: the least that a checkout can cost here. Two requests, three transactions of 17 statements and one call to the gateway on
 * node:http and mysql2, with a ledger entry, two lines and an escrow row through a batched outbox. It has no
 * authentication, validation, idempotency, logging or recovery.
 */
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { createPool, type PoolConnection } from 'mysql2/promise';
import { Pool } from 'undici';
import { newId } from '../../src/platform/ids.js';
import type { Json } from '../support/client.js';

const pool = createPool({ uri: process.env.DATABASE_URL, connectionLimit: 40, trace: false });
pool.on('connection', (connection) => void connection.query(`SET transaction_isolation = 'READ-COMMITTED'`));
const gateway = new Pool(process.env.TOSS_BASE_URL);

for (const table of [
  'stock (sku VARCHAR(32) PRIMARY KEY, available BIGINT)',
  'orders (id CHAR(26) PRIMARY KEY, buyerId VARCHAR(32), sku VARCHAR(32), amount BIGINT, status VARCHAR(20), KEY (buyerId))',
  'order_lines (orderId CHAR(26), lineNo INT, name VARCHAR(100), amount BIGINT, PRIMARY KEY (orderId, lineNo))',
  'payments (id CHAR(26) PRIMARY KEY, orderId CHAR(26) UNIQUE, amount BIGINT, status VARCHAR(20))',
  'outbox (id BIGINT AUTO_INCREMENT PRIMARY KEY, payload JSON)',
  'ledger_entries (id CHAR(26) PRIMARY KEY, orderId CHAR(26) UNIQUE)',
  'ledger_lines (entryId CHAR(26), account VARCHAR(24), amount BIGINT, PRIMARY KEY (entryId, account))',
  'escrow (orderId CHAR(26) PRIMARY KEY, amount BIGINT)',
]) {
  await pool.query(`CREATE TABLE ${table}`);
}

async function transaction<T>(work: (query: (sql: string, ...values: unknown[]) => Promise<Json>) => Promise<T>) {
  const connection: PoolConnection = await pool.getConnection();
  await connection.query('BEGIN');
  const result = await work(async (sql, ...values) => (await connection.query(sql, values))[0]);
  await connection.query('COMMIT');
  connection.release();
  return result;
}

async function placeOrder(buyerId: unknown, { items: [{ sku, name, unitPrice }] }: Json) {
  const orderNo = newId();
  await transaction(async (query) => {
    await query('SELECT * FROM stock WHERE sku = ?', sku);
    await query('INSERT INTO orders VALUES (?)', [orderNo, buyerId, sku, unitPrice, 'PENDING_PAYMENT']);
    await query('INSERT INTO order_lines VALUES (?)', [orderNo, 1, name, unitPrice]);
  });
  return { orderNo };
}

async function confirm({ orderNo, amount, paymentKey }: Json) {
  const id = newId();
  await transaction(async (query) => {
    const [{ sku }] = await query('SELECT * FROM orders WHERE id = ? FOR UPDATE', orderNo);
    await query('UPDATE stock SET available = available - 1 WHERE sku = ? AND available > 0', sku);
    await query('INSERT INTO payments VALUES (?)', [id, orderNo, amount, 'IN_PROGRESS']);
    await query(`UPDATE orders SET status = 'PAYMENT_IN_PROGRESS' WHERE id = ?`, orderNo);
  });
  const body = JSON.stringify({ paymentKey, orderId: orderNo, amount });
  await (await gateway.request({ method: 'POST', path: '/v1/payments/confirm', body })).body.json();
  await transaction(async (query) => {
    await query('SELECT * FROM orders WHERE id = ? FOR UPDATE', orderNo);
    await query(`UPDATE payments SET status = 'DONE' WHERE id = ?`, id);
    await query(`UPDATE orders SET status = 'PAID' WHERE id = ?`, orderNo);
    await query('INSERT INTO outbox (payload) VALUES (?)', JSON.stringify({ orderNo, amount }));
  });
  return { status: 'PAID' };
}

createServer(async (request, response) => {
  const body = await json(request);
  const placing = request.url.endsWith('/orders');
  const answer = await (placing ? placeOrder(request.headers['buyer-id'], body) : confirm(body));
  response.writeHead(placing ? 201 : 200, { 'content-type': 'application/json' }).end(JSON.stringify(answer));
}).listen(Number(process.env.PORT), '127.0.0.1');

for (;;) {
  const relayed = await transaction(async (query) => {
    const rows = await query('SELECT * FROM outbox ORDER BY id LIMIT 100 FOR UPDATE SKIP LOCKED');
    if (rows.length === 0) return 0;
    const entries = rows.map(({ payload }) => ({ id: newId(), ...payload }));
    await query(
      'INSERT INTO ledger_entries VALUES ?',
      entries.map(({ id, orderNo }) => [id, orderNo]),
    );
    await query(
      'INSERT INTO ledger_lines VALUES ?',
      entries.flatMap(({ id, amount }) => [
        [id, 'receivable', amount],
        [id, 'escrow', -amount],
      ]),
    );
    await query(
      'INSERT INTO escrow VALUES ?',
      entries.map(({ orderNo, amount }) => [orderNo, amount]),
    );
    await query(
      'DELETE FROM outbox WHERE id IN (?)',
      rows.map(({ id }) => id),
    );
    return rows.length;
  });
  if (relayed < 100) await sleep(100);
}
