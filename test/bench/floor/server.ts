/**
 * What the two floors have in common: the tables, two routes on node:http, the call to the gateway, and a batched outbox
 * that writes a ledger entry, two lines and an escrow row. There is no authentication, validation, idempotency, logging
 * or recovery.
 */
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { createPool } from 'mysql2/promise';
import { Pool } from 'undici';
import { newId } from '../../../src/platform/ids.js';
import type { Json } from '../../support/client.js';

const TABLES = [
  'stock (sku VARCHAR(32) PRIMARY KEY, available BIGINT CHECK (available >= 0))',
  'orders (id CHAR(26) PRIMARY KEY, buyerId VARCHAR(32), sku VARCHAR(32), amount BIGINT, status VARCHAR(20), KEY (buyerId))',
  'order_lines (orderId CHAR(26), lineNo INT, name VARCHAR(100), amount BIGINT, PRIMARY KEY (orderId, lineNo))',
  'payments (id CHAR(26) PRIMARY KEY, orderId CHAR(26) UNIQUE, amount BIGINT, status VARCHAR(20))',
  'outbox (id BIGINT AUTO_INCREMENT PRIMARY KEY, payload JSON)',
  'ledger_entries (id CHAR(26) PRIMARY KEY, orderId CHAR(26) UNIQUE)',
  'ledger_lines (entryId CHAR(26), account VARCHAR(24), amount BIGINT, PRIMARY KEY (entryId, account))',
  'escrow (orderId CHAR(26) PRIMARY KEY, amount BIGINT)',
];

const pool = createPool({
  uri: process.env.DATABASE_URL,
  connectionLimit: 40,
  trace: false,
  multipleStatements: true,
});
pool.on('connection', (connection) => void connection.query(`SET transaction_isolation = 'READ-COMMITTED'`));
const gateway = new Pool(process.env.TOSS_BASE_URL);

export type Query = (sql: string, ...values: unknown[]) => Promise<Json>;

export async function withConnection<T>(work: (query: Query) => Promise<T>): Promise<T> {
  const connection = await pool.getConnection();
  const result = await work(async (sql, ...values) => (await connection.query(sql, values))[0]);
  connection.release();
  return result;
}

export function transaction<T>(work: (query: Query) => Promise<T>): Promise<T> {
  return withConnection(async (query) => {
    await query('BEGIN');
    const result = await work(query);
    await query('COMMIT');
    return result;
  });
}

export interface Order {
  orderNo: string;
  buyerId: unknown;
  sku: string;
  name: string;
  unitPrice: number;
}

export interface Payment {
  id: string;
  orderNo: string;
  amount: number;
}

/** The three transactions of a checkout. Each resolves once it is committed. */
interface Steps {
  place(order: Order): Promise<unknown>;
  intend(payment: Payment): Promise<unknown>;
  charge(payment: Payment): Promise<unknown>;
}

export async function serve({ place, intend, charge }: Steps): Promise<never> {
  async function placeOrder(buyerId: unknown, { items: [{ sku, name, unitPrice }] }: Json) {
    const orderNo = newId();
    await place({ orderNo, buyerId, sku, name, unitPrice });
    return { orderNo };
  }

  async function confirm({ orderNo, amount, paymentKey }: Json) {
    const payment = { id: newId(), orderNo, amount };
    await intend(payment);
    const body = JSON.stringify({ paymentKey, orderId: orderNo, amount });
    await (await gateway.request({ method: 'POST', path: '/v1/payments/confirm', body })).body.json();
    await charge(payment);
    return { status: 'PAID' };
  }

  for (const table of TABLES) await pool.query(`CREATE TABLE ${table}`);
  createServer(async (request, response) => {
    const body = await json(request);
    const placing = request.url.endsWith('/orders');
    const answer = await (placing ? placeOrder(request.headers['buyer-id'], body) : confirm(body));
    response.writeHead(placing ? 201 : 200, { 'content-type': 'application/json' }).end(JSON.stringify(answer));
  }).listen(Number(process.env.PORT), '127.0.0.1');

  for (;;) if ((await transaction(relay)) < 100) await sleep(100);
}

async function relay(query: Query): Promise<number> {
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
}
