import { expect, it, jest } from '@jest/globals';
import { Database } from '../../src/platform/database/database.js';
import { orderBody, outcome, useStack } from '../support/index.js';

const stack = useStack({ settings: { DATABASE_POOL_SIZE: 2 } });

it('turns new work away while MySQL has a standing queue, and lets a confirm and a webhook join it', async () => {
  const [buyer, db] = [stack.shop.buyer(), stack.service(Database)];
  const order = await buyer.placeOrder();
  const paymentKey = await buyer.authorize(order);
  let free!: () => void;
  const freed = new Promise<void>((resolve) => (free = resolve));
  const hogs = [1, 2, 3, 4].map(() => db.transaction(() => freed));
  // The queue's age is measured in real time, which this skips.
  const now = performance.now.bind(performance);
  const later = jest.spyOn(performance, 'now').mockImplementation(() => now() + 5000);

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
