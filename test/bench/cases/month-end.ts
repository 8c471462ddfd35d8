import { setTimeout as sleep } from 'node:timers/promises';
import { addDays } from '../../../src/platform/seoul.js';
import { ok } from '../../support/client.js';
import { median, megabytes, report, seconds } from '../figures.js';
import { Storefront } from '../load.js';
import type { Rig, Target } from '../rig.js';
import { STORED_DAY, storeOrders } from '../stored-orders.js';

const ORDERS = Number(process.env.BENCH_ORDERS ?? 1_000_000);
const SELLERS = 10_000;
const DAYS = `from=${addDays(STORED_DAY, -30)}&to=${STORED_DAY}`;
const REPORTS = ['balances', 'vat', 'commission', 'seller-sales', 'withholding'];
const [ROUNDS, ROUND_SECONDS] = [3, 6];

export async function monthEnd(rig: Rig) {
  const installation = await rig.install();
  const server = await installation.serve();
  const storefront = new Storefront(server);
  await storefront.checkout();
  await sleep(1000);
  await storeOrders(installation.sql, ORDERS);
  await registerSales(installation.sql);
  const admin = await installation.admin(server);

  for (const name of REPORTS) {
    const elapsed = await seconds(() => ok(admin.get(`/reports/${name}?${DAYS}`)));
    report(`Report ${name}, s`, elapsed, { atMost: 5 });
  }

  const download = async (format: string, signal?: AbortSignal) => {
    const url = `${server.url}/api/v1/admin/payments?${DAYS}&format=${format}`;
    const response = await fetch(url, { headers: admin['headers'] as Record<string, string>, signal });
    if (!response.ok) throw new Error(`The download answered ${response.status}`);
    await response.body.pipeTo(new WritableStream());
  };
  for (const format of ['csv', 'xlsx']) {
    report(`${ORDERS.toLocaleString('en-US')} payments as ${format}, s`, await seconds(() => download(format)));
  }
  report('Peak memory, MB', megabytes(server.pid), { atMost: 400 });

  await storefront.measure(ROUND_SECONDS);
  const ratios = [];
  for (let round = 0; round < ROUNDS; round++) {
    const alone = await storefront.measure(ROUND_SECONDS);
    const stop = new AbortController();
    const downloading = (async () => {
      while (!stop.signal.aborted) await download('xlsx', stop.signal);
    })().catch((error) => stop.signal.aborted || Promise.reject(error));
    ratios.push((await storefront.measure(ROUND_SECONDS)).rate / alone.rate);
    stop.abort();
    await downloading;
  }
  report('Checkouts/s during a download, against without', median(ratios), { atLeast: 0.9 });
}

/** One released line for each order, over 31 days, 10,000 sellers and the three tenders. A tenth are the shop's own. */
async function registerSales(sql: Target['sql']) {
  await sql(
    `INSERT INTO ledger_tax_lines (id, type, orderNo, occurredAt, countsAt, kind, sellerId, tender, count, amount,
       supplyAmount, vatAmount, taxFreeAmount, feeAmount, feeVatAmount, incomeTax, localTax)
     SELECT orderNo, 'sale.accrued', orderNo, at, at, IF(own, 'OWN_SALE', 'SELLER_SALE'), IF(own, '', CONCAT('seller-', CRC32(n) % ?)),
       CASE WHEN n % 7 < 5 THEN 'CARD' WHEN n % 7 = 5 THEN 'CASH_RECEIPT' ELSE 'OTHER' END,
       1, 11000, own * 10000, own * 1000, 0, (1 - own) * 297, (1 - own) * 29, 0, 0
     FROM (SELECT orderNo, orderNo + 0 AS n, orderNo % 10 = 0 AS own, createdAt - INTERVAL orderNo % 31 DAY AS at
           FROM orders WHERE orderNo < '01') stored_orders`,
    [SELLERS],
  );
  await sql(
    `INSERT INTO ledger_tax_days
     SELECT LEFT(countsAt + INTERVAL 9 HOUR, 7) AS month, DATE(countsAt + INTERVAL 9 HOUR) AS day,
       kind, sellerId, tender, SUM(count), SUM(amount), SUM(supplyAmount),
       SUM(vatAmount), 0, SUM(feeAmount), SUM(feeVatAmount), 0, 0
     FROM ledger_tax_lines GROUP BY month, day, kind, sellerId, tender`,
  );
}
