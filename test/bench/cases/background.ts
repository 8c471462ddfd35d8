import { setTimeout as sleep } from 'node:timers/promises';
import pMap from 'p-map';
import { kafkaClient, startKafka } from '../../../chaos/support/kafka.js';
import { seoulDate } from '../../../src/platform/seoul.js';
import { ok } from '../../support/client.js';
import { median, megabytes, percentile, report, seconds } from '../figures.js';
import { Storefront } from '../load.js';
import { SKUS, type Rig } from '../rig.js';

const times = <T>(count: number, work: () => Promise<T>, concurrency = 32) =>
  pMap(Array(count).keys(), work, { concurrency });

/** With the default backoff. The outage lasts through the first retry of every payment. */
export async function recovery(rig: Rig) {
  const tongbo = await rig.tongbo();
  const storefront = new Storefront(tongbo);
  rig.gateway.down = true;
  for (const { orderNo } of await times(100, () => storefront.checkout())) rig.gateway.undecided.add(orderNo);
  await times(1000, () => storefront.checkout());
  await sleep(20_000);
  const unknown = async () =>
    (await tongbo.sql(`SELECT COUNT(*) AS count FROM payments WHERE status <> 'DONE'`))[0].count;
  report('Unknown when the gateway returns, 100 of them for good', await unknown());

  rig.gateway.down = false;
  const elapsed = await seconds(async () => {
    while ((await unknown()) > 100) await sleep(200);
  });
  report('Until the others are resolved, s', elapsed, { atMost: 30 });
}

export async function settlement(rig: Rig) {
  const installation = await rig.install();
  await installation.sql('SET cte_max_recursion_depth = 100000');
  await installation.sql(
    `INSERT INTO settlement_lines WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 100000)
     SELECT LPAD(n, 26, '0'), 'SALE', n, CONCAT('seller-', n % ?), LPAD(n, 26, '0'), 1, 270, 30000, 810, 81, NOW(3), NULL FROM numbers`,
    [SKUS],
  );
  const server = await installation.serve();
  const admin = await installation.admin(server);

  let run;
  const elapsed = await seconds(
    async () => (run = await ok(admin.post('/settlements/run', { date: seoulDate(new Date()) }))),
  );

  report('Items settled', run.netAmount / 29_109, { atLeast: 100_000 });
  report(`Into ${run.statements} statements, s`, elapsed, { atMost: 20 });
  report('Peak memory, MB', megabytes(server.pid), { atMost: 400 });
}

export async function balance(rig: Rig) {
  const storefront = new Storefront(await rig.tongbo());
  const grant = (buyerId: string) =>
    storefront.call('POST', '/points/grants', buyerId, { amount: 10, reason: 'Bench' });
  await grant('new');
  await times(2000, () => grant('old'), 1);

  const read = (buyerId: string) => seconds(() => storefront.call('GET', '/points', buyerId));
  const pairs = await times(1000, async () => [await read('new'), await read('old')], 1);

  const [short, long] = [0, 1].map((side) => median(pairs.map((pair) => pair[side])) * 1000);
  report('Reading a balance after one grant, ms', short);
  report('After 2,000 grants, against that', long / short, { atMost: 1.2 });
}

export async function kafka(rig: Rig) {
  const broker = await startKafka();
  rig.own(() => broker.close());
  const storefront = new Storefront(await rig.tongbo({ KAFKA_ENABLED: true, KAFKA_BROKERS: broker.url }));
  await storefront.measure(10);

  const consumer = kafkaClient(broker.url).consumer({ groupId: 'bench', maxWaitTimeInMs: 100 });
  rig.own(() => consumer.disconnect());
  const lags: number[] = [];
  await consumer.subscribe({ topic: 'payment.confirmed' });
  await consumer.run({
    eachMessage: async ({ message }) =>
      void lags.push(Date.now() - Date.parse(JSON.parse(String(message.value)).occurredAt)),
  });
  await sleep(3000);
  const { rate, count } = await storefront.measure(20);
  await sleep(1500);

  report('Checkouts/s with Kafka on', rate);
  report('Share of their events that a consumer has 2 s later', lags.length / count, { atLeast: 1 });
  report('From commit to consumer: p99, ms', percentile(lags, 0.99), { atMost: 2000 });
}
