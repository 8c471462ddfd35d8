import { randomBytes } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, it } from '@jest/globals';
import { createConnection } from 'mysql2/promise';
import { sandboxControl } from '../../src/sandbox/index.js';
import { demoEnv, tongbo } from '../support/cli.js';
import { Client, ok, Shop } from '../support/index.js';

let cwd, database, demo;

beforeEach(async () => {
  cwd = await mkdtemp(join(tmpdir(), 'tongbo-sample-'));
  database = `tongbo_test_${randomBytes(6).toString('hex')}`;
});

afterEach(async () => {
  await demo.stop();
  const connection = await createConnection(process.env.TEST_DATABASE_URL);
  await connection.query('DROP DATABASE IF EXISTS ??', [database]);
  await connection.end();
  await rm(cwd, { recursive: true });
});

async function start(settings = {}) {
  const DATABASE_URL = new URL(`/${database}`, process.env.TEST_DATABASE_URL).href;
  const env = {
    DATABASE_URL,
    DATABASE_TIMEOUT_MS: '30000',
    REDIS_URL: process.env.TEST_REDIS_URL,
    PORT: '0',
    ...settings,
  };
  demo = tongbo(['demo'], { cwd, env });
  await demo.prints(/Ctrl-C/);
  const { TONGBO_URL, SANDBOX_URL, STORE_API_KEY, OPERATOR_TOKEN } = demoEnv(cwd);
  return {
    shop: new Shop(
      () => `${TONGBO_URL}/api/v1`,
      STORE_API_KEY,
      () => sandboxControl(SANDBOX_URL),
    ),
    operator: new Client(() => `${TONGBO_URL}/api/v1/admin`, { authorization: `Bearer ${OPERATOR_TOKEN}` }),
  };
}

it('leaves work in the everyday queues, clean books and a clear way for other orders, and is made once', async () => {
  const { shop, operator } = await start();
  const { queues, volume } = await ok(operator.get('/overview'));
  // Whether a payout is due yet depends on the holidays around today.
  const { payoutsDue, failedCashReceipts, bouncedRefunds, stuckPayouts, postponedRenewals, ...waiting } = queues;
  expect(Object.keys(waiting).filter((queue) => waiting[queue] === 0)).toEqual([]);
  expect(await operator.list('/payouts?status=RETURNED')).toHaveLength(1);
  expect(volume.filter((day) => day.paidAmount > 0).length).toBeGreaterThan(11);
  const statuses = new Set((await operator.list('/subscriptions')).map(({ status }) => status));
  expect(statuses).toEqual(new Set(['TRIALING', 'ACTIVE', 'PAST_DUE', 'PAUSED', 'CANCELED']));
  const orders = await operator.list('/orders');
  expect(orders.filter(({ buyerId }) => !buyerId.startsWith('sample-'))).toEqual([]);

  // What was left stuck can be put right, so no fault has stayed behind.
  const [compensation] = await operator.list('/compensations?status=FAILED');
  expect(await ok(operator.post(`/compensations/${compensation.id}/retry`, {}))).toMatchObject({ status: 'DONE' });
  expect(await ok(operator.post('/payments/recover'))).toEqual({ checked: 3, resolved: 2, failed: 0 });
  const own = await shop.buyer('u1').paidOrder({ amount: 5_000_000 });
  expect(own.escrow).toMatchObject([{ frozen: false }]);
  expect((await ok(operator.get('/audit'))).violations).toEqual([]);

  expect((await demo.stop()).stderr).toBe('');
  expect(await (await start()).operator.list('/orders')).toHaveLength(orders.length + 1);
}, 120_000);

it('is left out with DEMO_SAMPLE_DATA=false', async () => {
  const { operator } = await start({ DEMO_SAMPLE_DATA: 'false' });

  expect(await operator.list('/orders')).toEqual([]);
});

it('refuses a setting that is neither true nor false', async () => {
  await expect(start({ DEMO_SAMPLE_DATA: 'some' })).rejects.toThrow('DEMO_SAMPLE_DATA: must be true or false');
});
