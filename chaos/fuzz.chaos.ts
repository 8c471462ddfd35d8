import { randomUUID } from 'node:crypto';
import { afterEach, beforeAll, expect, jest, test } from '@jest/globals';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { Webhook } from 'standardwebhooks';
import writeXlsx from 'write-excel-file/node';
import { Client, ok, outcome, type Json, type Reply } from '../test/support/client.js';
import { Values } from './fuzz/values.js';
import { useCluster } from './support/cluster.js';
import { Dice } from './support/dice.js';
import { quiesce } from './support/settle.js';
import { REFUND_ACCOUNT } from './support/storefront.js';
import { until } from './support/until.js';

const SEED = Number(process.env.FUZZ_SEED ?? 1);
const ROUNDS = Number(process.env.FUZZ_ROUNDS ?? 20);
jest.setTimeout(ROUNDS * 30_000);

const BOOKS =
  'escrow_holds, stock, value_accounts, value_lots, ledger_postings, settlements, settlement_lines, payouts';
const RECORDS = `${BOOKS}, orders, payments, refunds, sellers, outbox_events`;

const cluster = useCluster({
  instances: 1,
  settings: { DATABASE_TIMEOUT_MS: 60_000, PUBLIC_REQUESTS_PER_MINUTE: 1_000_000 },
});
const { shop, clock } = cluster;
const anyone = new Client(() => cluster.instances[0]!.url);
const orders: Json[] = [];
const operatorTokens: string[] = [];
let document: Json;
let problems: string[] = [];

/** Gives the routes something to find, then stops the background work, so that only a request can change a table. */
beforeAll(async () => {
  for (const gateway of ['toss', 'portone', 'toss', 'portone']) {
    const [unpaid, paid, released] = [
      await shop.usualOrder(gateway),
      await shop.paidOrder(gateway),
      await shop.paidOrder(gateway),
    ];
    await ok(shop.insist(shop.refund(released, { amount: 5000 })));
    await ok(shop.insist(shop.confirmPurchase(released)));
    orders.push(unpaid, paid, released);
  }
  await ok(cluster.operator.post('/settlements/run', { date: clock.today() }));
  operatorTokens.push(cluster.operatorToken, await cluster.addOperator('approver'));
  await cluster.replace(0, { ROLE: 'api' });
  document = await ok(anyone.get('/openapi.json'));
});

afterEach(async () => {
  const found = [...problems, ...(await cluster.loggedErrors())];
  problems = [];
  expect(found).toEqual([]);
});

const checksums = async () => (await cluster.sql(`CHECKSUM TABLE ${RECORDS}`)).map((row) => row.Checksum);
let lastChecksums: unknown[] | undefined;

/** Sends one request, and notes a 5xx or a refusal that has changed something. A hang runs into the test's limit. */
async function probe(method: string, path: string, body: unknown, headers: Client['headers']): Promise<Reply> {
  const before = lastChecksums ?? (await checksums());
  const reply = await anyone.call(method, path, body, { headers });
  const note = (problem: string) => {
    const sent = Buffer.isBuffer(body) ? body.toString('base64') : JSON.stringify(body);
    problems.push(`${problem}: ${method} ${path.slice(0, 300)} ${sent?.slice(0, 600)}`);
  };
  if (reply.status >= 500) note(outcome(reply));
  // The list of events gives each new event its place in the list, which is the one read that writes.
  if (path.startsWith('/api/v1/events?')) lastChecksums = undefined;
  if (method === 'GET') return reply;

  const after = (lastChecksums = await checksums());
  // An attempt that the gateway declines is recorded, but moves nothing.
  const tables = reply.body?.declineCode ? BOOKS : RECORDS;
  // A payout file first hands the releases of earlier requests to settlement, as the relay would have.
  const relayed = reply.body?.code === 'NOTHING_TO_PAY' ? ['settlement_lines', 'outbox_events'] : [];
  const changed = tables.split(', ').filter((name, index) => before[index] !== after[index] && !relayed.includes(name));
  if (reply.status >= 400 && changed.length > 0) note(`${outcome(reply)} changed ${changed}`);
  return reply;
}

/** Text as a URL can carry it. */
const encode = (value: unknown) =>
  encodeURIComponent((typeof value === 'string' ? value : JSON.stringify(value)).toWellFormed());

test(`every route of the OpenAPI document, seed ${SEED}`, async () => {
  const routes = Object.entries<Json>(document.paths).flatMap(([path, methods]) =>
    Object.entries<Json>(methods).map(([method, operation]) => ({ ...operation, path, method: method.toUpperCase() })),
  );
  /** The ids that answers have shown, by the resource that they belong to. */
  const ids = new Map<string, string[]>();
  const resourceOf = (path: string) => path.replace(/\/\{(id|name)\}.*|\?.*/, '');
  const succeeded = new Set<Json>();

  for (let round = 0; round < ROUNDS; round++) {
    for (const route of routes) {
      const dice = new Dice(SEED, `${round} ${route.method} ${route.path}`);
      const order = dice.pick(orders);
      const { orderNo, buyerId, gatewayAmount } = order;
      const seen = ids.get(resourceOf(route.path)) ?? [];
      const [today, tomorrow] = [clock.today(), new Date(clock.now().getTime() + 86_400_000).toISOString()];
      const known: Record<string, unknown[]> = {
        ...{ orderNo: [orderNo], q: [orderNo], buyerId: [buyerId], sellerId: [buyerId], sku: [buyerId], id: seen },
        ...{ amount: [gatewayAmount, 1000], lineNo: [1], date: [today], 'date-time': [tomorrow] },
        ...{ name: ['newcomer'], password: ['a long enough passphrase'], returnUrl: ['https://shop.invalid/thanks'] },
        ...{ bank: [REFUND_ACCOUNT.bank], number: [REFUND_ACCOUNT.number], identityNumber: ['010-1234-5678'] },
        ...{ cursor: [orderNo], month: [today.slice(0, 7)] },
      };
      const values = new Values(dice, document, (name) => known[name] ?? []);
      values.oddness = dice.pick([0, 0, 10, 30]);

      let path: string = route.path;
      const query: string[] = [];
      for (const { in: place, name, schema, required } of route.parameters ?? []) {
        if (place === 'path') path = path.replace(`{${name}}`, () => encode(values.of(schema, name)));
        if (place === 'query' && (required || dice.percent(40)))
          query.push(`${name}=${encode(values.of(schema, name))}`);
      }
      const schema = route.requestBody?.content['application/json']?.schema;
      const body = schema && Buffer.from(JSON.stringify(values.of(schema, 'body')));
      const header = (usual: string) => (dice.percent(values.oddness) ? encode(values.odd()).slice(0, 400) : usual);
      const reply = await probe(route.method, `${path}?${query.join('&')}`, body, {
        authorization: `Bearer ${route.security?.[0]?.operator ? dice.pick(operatorTokens) : cluster.storeKey}`,
        'buyer-id': header(buyerId),
        'idempotency-key': header(randomUUID()),
      });

      if (reply.status >= 300) continue;
      succeeded.add(route);
      const shown = (reply.body.data ?? [reply.body]).flatMap((item: Json) => item?.id ?? []);
      ids.set(resourceOf(route.path), [...shown, ...seen].slice(0, 20));
    }
  }
  // A fuzzer that is turned away at the door finds nothing.
  expect(succeeded.size).toBeGreaterThan(0.7 * routes.length);
  process.stderr.write(`${routes.length} routes, of which ${succeeded.size} also succeeded\n`);
});

test(`webhooks that are bent or damaged, seed ${SEED}`, async () => {
  const signer = new Webhook(String(cluster.env.PORTONE_WEBHOOK_SECRET));
  const samples = await cluster.gateway.webhooks();
  expect(new Set(samples.map((sample) => sample.gateway))).toEqual(new Set(['toss', 'portone']));
  const before = await checksums();

  for (let round = 0; round < 15 * ROUNDS; round++) {
    const dice = new Dice(SEED, `webhook ${round}`);
    const values = new Values(dice, document, () => []);
    const { gateway, id, body: text, headers } = dice.pick(samples);
    const body = dice.percent(60)
      ? Buffer.from(JSON.stringify(values.bend(JSON.parse(text))))
      : values.damage(Buffer.from(text));
    // Signed anew, or the parser would never see it.
    const now = new Date();
    const signed = {
      'webhook-timestamp': String(Math.floor(+now / 1000)),
      'webhook-signature': signer.sign(id, now, body),
    };
    const bent = dice.percent(15) && { [dice.pick(Object.keys(signed))]: encode(values.odd()).slice(0, 400) };
    await probe('POST', `/api/v1/webhooks/${gateway}`, body, { ...headers, ...signed, ...bent });
  }
  // Nothing has happened at the gateway, so no webhook may change anything, however it is answered.
  expect(await checksums()).toEqual(before);
});

test(`reconciliation files that are bent or damaged, seed ${SEED}`, async () => {
  const at = clock.now().toISOString();
  const plain = [
    ['orderId', 'transactionKey', 'amount', 'transactionAt'],
    ...orders.map(({ orderNo, gatewayAmount }, index) => [orderNo, `key-${index}`, gatewayAmount, at]),
  ];
  const toss = [
    ['주문번호', '결제·취소액', '결제·취소일시', '결제상태'],
    ...orders.map(({ orderNo }) => [orderNo, '27,000', `${clock.today()} 09:00:00`, '완료']),
  ];
  const csv = (rows: unknown[]) =>
    Buffer.from(rows.map((row) => [row].flat().map((cell) => JSON.stringify(cell))).join('\r\n'));
  const workbook = await writeXlsx(plain.map((row) => row.map((value) => ({ value })))).toBuffer();
  const parts = unzipSync(workbook);
  const statuses = new Set<number>();

  // Each upload starts a process, so these rounds cost the most.
  for (let round = 0; round < 3 * ROUNDS; round++) {
    const dice = new Dice(SEED, `file ${round}`);
    const values = new Values(dice, document, () => []);
    const part = dice.pick(Object.keys(parts).filter((name) => /sheet|Strings|workbook|styles/.test(name)));
    // An attribute or a cell of the XML gets an odd value, in an archive that is sound.
    const spots = [...strFromU8(parts[part]!).matchAll(/(?<=[">])[^"<>= ]+(?=["<])/g)];
    const bendXml = (xml: string, spot = dice.pick(spots)) =>
      spot
        ? xml.slice(0, spot.index) +
          JSON.stringify(values.odd()).replaceAll('"', '') +
          xml.slice(spot.index + spot[0].length)
        : xml;
    const file = dice.pick([
      () => csv([values.bend(dice.pick([plain, toss]))].flat()),
      () => values.damage(csv(dice.pick([plain, toss]))),
      () => values.damage(workbook),
      () => Buffer.from(zipSync({ ...parts, [part]: values.damage(Buffer.from(parts[part]!)) })),
      () => Buffer.from(zipSync({ ...parts, [part]: strToU8(bendXml(strFromU8(parts[part]!))) })),
    ])();
    const reply = await probe('POST', `/api/v1/admin/reconciliations/import?gateway=toss&date=${clock.today()}`, file, {
      authorization: `Bearer ${cluster.operatorToken}`,
      'content-type': 'application/octet-stream',
    });
    statuses.add(Math.floor(reply.status / 100));
  }
  expect(statuses).toEqual(new Set([2, 4]));
});

test('all that was accepted can be finished, and the books are right', async () => {
  await cluster.replace(0);
  await quiesce(cluster);
  const audit = () => ok(cluster.operator.get('/audit'));
  // Moving the clock may have set off more, such as the expiry of points.
  await until('no work is pending', async () => (await audit()).pendingWork === 0);
  expect(await audit()).toMatchObject({ ok: true, violations: [] });
});
