import { randomBytes } from 'node:crypto';
import { addDays, seoulDate } from '../../../src/platform/seoul.js';
import { Client, ok } from '../../support/client.js';
import { megabytes, percentile, report, seconds } from '../figures.js';
import { SKUS, type Installation, type Rig, type Target } from '../rig.js';

/** `BENCH_SHARE=0.1` tries these cases at a tenth of their size. */
const SHARE = Number(process.env.BENCH_SHARE ?? 1);
const SELLERS = 10_000 * SHARE;
const LINES = 1_000_000 * SHARE;
/** What is left of a sale of 30,000 won at 270 bps. */
const NET = 29_109;

const storeOf = ({ url, storeKey }: Target) =>
  new Client(() => `${url}/api/v1`, { authorization: `Bearer ${storeKey}` });

/** Runs an `INSERT … SELECT` whose `numbers` go from 0 to `count` - 1. */
async function insertEach({ sql }: Installation, count: number, into: string, select: string) {
  await sql('SET cte_max_recursion_depth = ?', [count]);
  await sql(
    `INSERT INTO ${into} WITH RECURSIVE numbers (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM numbers WHERE n < ${count - 1}) ${select}`,
  );
}

/** Ten sales for each seller, settled, and put into as many batches as they take. */
export async function payouts(rig: Rig) {
  const installation = await rig.install();
  const server = await installation.serve({ ENCRYPTION_KEY: randomBytes(32).toString('base64') });
  const admin = await installation.admin(server);
  const bankAccount = { bank: '088', number: '110-123-456789', holder: '판매자' };
  await ok(storeOf(server).put('/sellers/model', { name: '판매자', feeBps: 270, bankAccount }));
  await insertEach(
    installation,
    SELLERS,
    'sellers (id, name, feeBps, account, accountVersion, createdAt, updatedAt)',
    `SELECT CONCAT('payee-', n), name, feeBps, account, 1, createdAt, updatedAt FROM numbers, sellers WHERE id = 'model'`,
  );
  await insertEach(
    installation,
    10 * SELLERS,
    'settlement_lines',
    `SELECT LPAD(n, 26, '0'), 'SALE', n, CONCAT('payee-', n % ${SELLERS}), LPAD(n, 26, '0'), 1, 270, 30000, 810, 81, NOW(3), NULL FROM numbers`,
  );

  const today = seoulDate(new Date());
  let paid = 0;
  const settling = await seconds(() => ok(admin.post('/settlements/run', { date: today })));
  const batching = await seconds(async () => {
    for (let more = true; more;) {
      const batch = await ok(admin.post('/payout-files', { date: addDays(today, 14) }));
      paid += batch.amount / (10 * NET);
      more = batch.leftOut.length > 0;
    }
  });

  report('Sellers in payouts', paid, { atLeast: SELLERS });
  report('Settling them, s', settling);
  report('Settling them and making the payouts, s', settling + batching, { atMost: 30 });
  report('Peak memory, MB', megabytes(server.pid), { atMost: 400 });
}

/** One seller has a tenth of all lines, and each seller has 50 statements. */
export async function sellerPage(rig: Rig) {
  const installation = await rig.install();
  await insertEach(
    installation,
    LINES,
    'settlement_lines',
    `SELECT LPAD(n, 26, '0'), 'SALE', n, CONCAT('seller-', seller), LPAD(n, 26, '0'), 1, 270, 30000, 810, 81, NOW(3),
       IF(day < 50, LPAD(day * ${SKUS} + seller, 26, '0'), NULL)
     FROM (SELECT n, IF(n % 10 = 0, 0, n % ${SKUS}) AS seller, n * 51 DIV ${LINES} AS day FROM numbers) sales`,
  );
  await installation.sql(
    `INSERT INTO settlements (id, sellerId, periodEnd, lineCount, grossAmount, feeAmount, feeVatAmount, adjustmentAmount,
       returnedFeeAmount, returnedFeeVatAmount, netAmount, payoutDate, status, createdAt)
     SELECT settlementId, sellerId, CURDATE(), COUNT(*), SUM(amount), SUM(feeAmount), SUM(feeVatAmount), 0, 0, 0, COUNT(*) * ${NET},
       CURDATE(), 'PENDING', NOW(3)
     FROM settlement_lines WHERE settlementId IS NOT NULL GROUP BY settlementId, sellerId`,
  );
  const server = await installation.serve({ PUBLIC_REQUESTS_PER_MINUTE: 100_000 });
  const store = storeOf(server);
  const page = new Client(() => '');
  const { url } = await ok(store.post('/sellers/seller-0/portal-links'));
  const [statement] = (await ok(store.get('/sellers/seller-0/statements'))).data;

  report('Lines in the table', LINES);
  for (const [name, path] of [
    ["The largest seller's page", ''],
    ['One of its statements', `/statements/${statement.id}`],
  ]) {
    const times = [];
    for (let count = 0; count < 200; count++) times.push(1000 * (await seconds(() => ok(page.get(url + path)))));
    report(`${name}: p95, ms`, percentile(times, 0.95), { atMost: 100 });
  }
}
