import { expect, it, jest } from '@jest/globals';
import { Database } from '../../src/platform/database/database.js';
import { GroupCommit } from '../../src/platform/database/group-commit.js';
import { Waiting } from '../../src/platform/database/waiting.js';
import { Settings } from '../../src/platform/settings.js';
import { orderBody, outcome, useStack } from '../support/index.js';

const stack = useStack({ settings: { DATABASE_POOL_SIZE: 2 } });

/** A queue's age is measured in real time, which this skips. */
function skipShareOfTimeout(share: number) {
  const [now, ms] = [performance.now.bind(performance), share * stack.service(Settings).DATABASE_TIMEOUT_MS];
  return jest.spyOn(performance, 'now').mockImplementation(() => now() + ms);
}

it('turns new work away while MySQL has a standing queue, and lets a confirm and a webhook join it', async () => {
  const [buyer, db] = [stack.shop.buyer(), stack.service(Database)];
  const order = await buyer.placeOrder();
  const paymentKey = await buyer.authorize(order);
  let free!: () => void;
  const freed = new Promise<void>((resolve) => (free = resolve));
  const hogs = [1, 2, 3, 4].map(() => db.transaction(() => freed));
  const later = skipShareOfTimeout(0.2);

  const admitted = [
    buyer.confirm(order, paymentKey),
    stack.anonymous.post('/api/v1/webhooks/toss', { orderId: order.orderNo, status: 'DONE' }),
  ];
  const refused = await buyer.post('/orders', orderBody(), { key: 'k' });
  free();
  await Promise.all(hogs);

  expect([outcome(refused), refused.headers['retry-after']]).toEqual(['503 OVERLOADED', '1']);
  expect((await Promise.all(admitted)).map(({ status }) => status)).toEqual([200, 200]);
  later.mockRestore();
  expect((await buyer.post('/orders', orderBody(), { key: 'k' })).status).toBe(201);
});

it('takes no notice of a burst that one group will serve, however long the process was busy reading it', async () => {
  const db = stack.service(Database);
  const group = new GroupCommit(db, async () => null);
  const burst = Array.from({ length: 30 }, () => group.run(null, () => null));

  const later = skipShareOfTimeout(0.2);
  const congested = db.waiting.isCongested();
  later.mockRestore();
  await Promise.all(burst);

  expect(congested).toBe(false);
});

it('tells the tail of a sale from a queue that new buyers keep as long as it was', () => {
  const waiting = new Waiting(stack.service(Settings));
  const crowd = Array.from({ length: 2000 }, () => waiting.join(true));
  const later = skipShareOfTimeout(0.6);
  for (const served of crowd.slice(0, 1600)) waiting.leave(served);
  const atTheTail = waiting.isCongested();
  for (let n = 0; n < 1600; n++) waiting.join(true);
  const keptLong = waiting.isCongested();
  later.mockRestore();

  expect({ atTheTail, keptLong }).toEqual({ atTheTail: false, keptLong: true });
});
