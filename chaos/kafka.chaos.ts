import { afterAll, beforeAll, expect, test } from '@jest/globals';
import type { PrivateService } from '../src/cli/launcher/index.js';
import { KafkaTopics } from '../src/modules/notification/kafka-topics.js';
import type { Settings } from '../src/platform/settings.js';
import type { Json } from '../test/support/client.js';
import { useCluster } from './support/cluster.js';
import { kafkaClient, startKafka } from './support/kafka.js';
import { settleAndCheck } from './support/settle.js';
import { until } from './support/until.js';

const TOPICS = ['payment.confirmed', 'payment.canceled', 'escrow.released'];
const ORDERS_PER_PHASE = 25;

let broker: PrivateService;
beforeAll(async () => {
  broker = await startKafka();
}, 600_000);
const cluster = useCluster({
  instances: 2,
  settings: () => ({ KAFKA_ENABLED: true, KAFKA_BROKERS: broker.url, DATABASE_TIMEOUT_MS: 30_000 }),
});
afterAll(() => broker?.close());
const { shop } = cluster;

async function readTopics(): Promise<{ topic: string; key: string; event: Json }[]> {
  const kafka = kafkaClient(broker.url);
  const [admin, consumer] = [kafka.admin(), kafka.consumer({ groupId: 'counter', maxWaitTimeInMs: 100 })];
  const messages: Awaited<ReturnType<typeof readTopics>> = [];
  try {
    const partitions = (await Promise.all(TOPICS.map((topic) => admin.fetchTopicOffsets(topic)))).flat();
    const stored = partitions.reduce((sum, { high }) => sum + Number(high), 0);
    await consumer.subscribe({ topics: TOPICS, fromBeginning: true });
    await consumer.run({
      async eachMessage({ topic, message }) {
        messages.push({ topic, key: String(message.key), event: JSON.parse(String(message.value)) });
      },
    });
    await until('the topics are read', () => messages.length >= stored);
    return messages;
  } finally {
    await Promise.all([admin.disconnect(), consumer.disconnect()]);
  }
}

test('events with much metadata are taken, although together they pass the size of a batch', async () => {
  const topics = new KafkaTopics({ KAFKA_BROKERS: [broker.url] } as Settings, 60_000);
  const admin = kafkaClient(broker.url).admin();
  const message = { key: 'one partition', value: '값'.repeat(50 * 500) };
  try {
    await admin.createTopics({ topics: [{ topic: 'large', numPartitions: 1 }], waitForLeaders: false });
    await until('the topic has a leader', () => admin.fetchTopicOffsets('large').then(Boolean, () => false));
    await Promise.all(Array.from({ length: 40 }, () => topics.send('large', message)));

    expect(await admin.fetchTopicOffsets('large')).toMatchObject([{ high: '40' }]);
  } finally {
    await Promise.all([topics.close(), admin.disconnect()]);
  }
}, 120_000);

test('every event reaches a broker that is killed under load and comes back much later', async () => {
  let [sold, open] = [0, true];
  const load = Promise.all(
    ['toss', 'portone'].map(async (gateway) => {
      for (; open; sold++) {
        const order = await shop.paidOrder(gateway);
        for (const amount of [1000, 9000]) await shop.insist(shop.refund(order, { amount }));
        await shop.insist(shop.confirmPurchase(order));
      }
    }),
  );
  const sellMore = (target = sold + ORDERS_PER_PHASE) =>
    Promise.race([load, until('more is sold', () => sold >= target)]);
  const backlog = async () => {
    const query =
      "SELECT COUNT(*) AS events, COALESCE(MAX(attempts), 0) AS tries FROM outbox_deliveries WHERE listener = 'kafka'";
    return (await cluster.sql(query))[0];
  };

  await sellMore();
  await until('the broker keeps up', async () => (await backlog()).events < 2 * sold);
  await broker.stop('SIGKILL');
  await sellMore();
  open = false;
  await load;
  expect((await backlog()).events).toBeGreaterThanOrEqual(4 * (ORDERS_PER_PHASE - 2));

  // A server starts and takes payments without the broker, and no event is given up on.
  await cluster.replace(0);
  await until(
    'a webhook would be a dead letter',
    async () => (cluster.clock.skip(60_000), (await backlog()).tries > 10),
  );
  const last = await shop.usualOrder();
  expect((await shop.send(await shop.authorize(last), 0)).status).toBe(200);

  await broker.restart();
  expect(await settleAndCheck(cluster)).toEqual([]);

  const messages = await readTopics();
  const events = new Map(messages.map(({ event }) => [event.id, event]));
  expect(events.size).toBe(4 * sold + 1);
  // The checker has just compared the storefront's webhooks with the books.
  expect(events).toEqual(new Map(cluster.history.events.map((event) => [event.id, event])));
  expect(messages.filter(({ topic, key, event }) => topic !== event.type || key !== event.orderNo)).toEqual([]);
  for (const ofOrder of Map.groupBy(events.values(), ({ type, orderNo }) => type + orderNo).values()) {
    const sequences = ofOrder.map((event) => event.sequence);
    expect(sequences).toEqual(sequences.toSorted((a, b) => a - b));
  }
}, 600_000);
