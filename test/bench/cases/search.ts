import { setTimeout as sleep } from 'node:timers/promises';
import { addDays } from '../../../src/platform/seoul.js';
import { ok, type Client } from '../../support/client.js';
import { median, percentile, report, seconds } from '../figures.js';
import { Storefront } from '../load.js';
import type { Rig, Target } from '../rig.js';
import { copyRow, STORED_DAY, storedOrder } from '../stored-orders.js';

const ORDERS = 1_000_000;

/** A number below `sides` that depends on the order and on `name` alone, so that the filters are independent. */
const roll = (name: string, sides: number) => `CONV(LEFT(MD5(CONCAT('${name}', n)), 8), 16, 10) % ${sides}`;
const pick = (name: string, shares: Record<string, number>) => {
  let sum = 0;
  const bounds = Object.values(shares).map((share) => (sum += share));
  return `ELT(1 + INTERVAL(${roll(name, sum)}, ${bounds.join()}), '${Object.keys(shares).join("', '")}')`;
};

const AT = `@start - INTERVAL (${ORDERS} - n) * 30 SECOND`;
const STATUS = pick('status', { PAID: 7200, EXPIRED: 2000, CANCELED: 790, WAITING_FOR_DEPOSIT: 9, FAILED: 1 });
const METHOD = pick('method', { CARD: 60, EASY_PAY: 25, TRANSFER: 8, VIRTUAL_ACCOUNT: 6, MOBILE: 1 });
const AMOUNT = `IF(${roll('common', 10)} < 3, 9900, 1000 + ${roll('amount', 5000)} * 100)`;

const day = (daysAgo: number) => addDays(STORED_DAY, -daysAgo);

/** Of each filter: values that many orders pass, that few do, and that none does. Every mix of them is searched for. */
const FILTERS = [
  [`from=${day(200)}&to=${day(200)}`, `from=${day(300)}&to=${day(270)}`, `to=${day(100)}`],
  [
    'minAmount=42000&maxAmount=42000',
    'minAmount=9900&maxAmount=9900',
    'minAmount=40000&maxAmount=50000',
    'minAmount=100000',
  ],
  ['status=PAID', 'status=EXPIRED', 'status=CANCELED', 'status=FAILED', 'status=PENDING_PAYMENT'],
  ['method=CARD', 'method=TRANSFER', 'method=MOBILE', 'method=GIFT_CERTIFICATE'],
  ['sellerId=seller-0', 'sellerId=seller-7'],
];

const startOfNumber = (digitsLeftOut: number) => storedOrder(123_456).orderNo.slice(0, -digitsLeftOut);
/** Each matches at most 10,000 orders. */
const TERMS = [startOfNumber(2), startOfNumber(4), `ORD-${day(200)}`, 'buyer-7', '00123456', 'no-such-order'];
/** Each is the start of a month's orders, or of all. */
const VAGUE_TERMS = [startOfNumber(5), startOfNumber(22), `ORD-${day(200).slice(0, 7)}`, 'ORD-'];
const WITH_TERMS = ['', ...FILTERS.flat(), `${FILTERS[0][1]}&status=CANCELED&sellerId=seller-0`];

export async function search(rig: Rig) {
  const installation = await rig.install();
  const server = await installation.serve();
  await new Storefront(server).checkout();
  await sleep(1000);
  await storeVariedOrders(installation.sql);
  await reportSearches(await installation.admin(server));
}

/** A year of orders. Three in ten have one price, and one seller has a tenth of them. */
async function storeVariedOrders(sql: Target['sql']) {
  await copyRow(sql, 'orders', ORDERS, {
    createdAt: AT,
    reference: `CONCAT('ORD-', DATE(${AT}), '-', n)`,
    status: STATUS,
    method: `IF(${STATUS} IN ('EXPIRED', 'FAILED'), NULL, ${METHOD})`,
    totalAmount: AMOUNT,
    gatewayAmount: AMOUNT,
  });
  await copyRow(sql, 'order_sellers', ORDERS, {
    sellerId: `CONCAT('seller-', IF(${roll('large', 10)} = 0, 0, ${roll('seller', 1000)}))`,
    createdAt: AT,
  });
  await copyRow(sql, 'payments', ORDERS, {
    details: `JSON_OBJECT('card', JSON_OBJECT('approvalNo', LPAD(n, 8, '0')))`,
  });
}

async function reportSearches(admin: Client) {
  const mixes = FILTERS.reduce(
    (some, values) => some.flatMap((mix) => [mix, ...values.map((one) => `${mix}&${one}`)]),
    [''],
  );
  const withFilters = (terms: string[]) => terms.flatMap((term) => WITH_TERMS.map((filter) => `&q=${term}&${filter}`));
  const groups = {
    'mixes of filters': mixes,
    searches: withFilters(TERMS),
    'vague searches': withFilters(VAGUE_TERMS),
  };
  const time = async (query: string) => 1000 * (await seconds(() => ok(admin.get(`/orders?limit=25${query}`))));
  for (const [name, queries] of Object.entries(groups)) {
    const timed = [];
    for (const query of queries) timed.push({ query, ms: await time(query) });
    const times = timed.map(({ ms }) => ms);
    report(`${queries.length} ${name}: median, ms`, median(times));
    report('  p99, ms', percentile(times, 0.99), { atMost: 200 });
    report('  Slowest, ms', Math.max(...times), { atMost: 200 });
    for (const { query, ms } of timed.sort((a, b) => b.ms - a.ms).slice(0, 5))
      console.log(`  ${Math.round(ms)} ${query}`);
  }
}
