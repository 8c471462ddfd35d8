/** Faults that the chaos suite has found, each in its shortest form. */
import { randomBytes } from 'node:crypto';
import { expect, it } from '@jest/globals';
import { migrate, startServer } from '../../src/app.js';
import { loadSettings } from '../../src/settings.js';
import { Shop, unique, useStack } from '../support/index.js';

const stack = useStack();

it('signs in with a password that MySQL has not seen since it started', async () => {
  const url = new URL(stack.databaseUrl);
  [url.username, url.password] = [unique('user'), randomBytes(16).toString('hex')];
  await stack.sql('CREATE USER ? IDENTIFIED BY ?', [url.username, url.password]);
  try {
    await stack.sql('GRANT ALL ON ??.* TO ?', [url.pathname.slice(1), url.username]);
    expect(await migrate(loadSettings({ ...stack.env, DATABASE_URL: url.href }))).toEqual([]);
  } finally {
    await stack.sql('DROP USER ?', [url.username]);
  }
});

// Left open, the connection would be kept alive for 72 s, and the test would run out of time.
it('ends a drain once the requests that were under way are answered', async () => {
  const server = await startServer(loadSettings(stack.env), { clock: stack.clock });
  const buyer = new Shop(
    () => `${server.url}/api/v1`,
    stack.storeKey,
    () => stack.gateway,
  ).buyer();
  await stack.gateway.addFault({ kind: 'hold', operation: 'approve' });
  const paying = buyer.pay(await buyer.placeOrder());
  await stack.gateway.waitForHeld();

  const draining = server.close();
  await stack.gateway.release();
  expect((await paying).status).toBe(200);
  await draining;
});
