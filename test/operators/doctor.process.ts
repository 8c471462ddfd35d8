import { tmpdir } from 'node:os';
import { beforeAll, expect, it } from '@jest/globals';
import { examine } from '../../src/cli/doctor/index.js';
import { Operators } from '../../src/modules/admin/index.js';
import { tongbo } from '../support/cli.js';
import { TestClock } from '../support/clock.js';
import { ok, useStack, type Json } from '../support/index.js';

const stack = useStack();
beforeAll(() => Promise.all([stack.operator('admin'), stack.operator('finance')]));

const doctor = (settings = {}, clock = stack.clock) =>
  examine({ ...stack.env, PUBLIC_URL: stack.url(), ...settings }, clock);

/** What each failed check found, by its name. The worker has a story of its own. */
async function failures(settings = {}, clock = stack.clock) {
  const failed = (await doctor(settings, clock)).filter(({ name, status }) => status === 'failed' && name !== 'worker');
  return Object.fromEntries(failed.map(({ name, found, advice }) => [name, `${found} ${advice}`]));
}

const statusOf = async (name: string, settings = {}) =>
  (await doctor(settings)).find((check) => check.name === name).status;
const saying = (text: string) => expect.stringContaining(text);

it('counts two people only if neither could be the other', async () => {
  await stack.sql('UPDATE operators SET disabled = TRUE');
  const operators = stack.service(Operators);
  const { operator } = await operators.add('first', 'admin');
  await operators.add('watcher', 'viewer');
  await operators.add('alias', 'finance', undefined, { ...operator, holders: ['first'] });
  expect(await statusOf('operators')).toBe('failed');

  await operators.add('helpdesk', 'support');
  expect(await statusOf('operators')).toBe('warning');

  await operators.add('second', 'finance');
  expect(await statusOf('operators')).toBe('ok');
  await stack.sql('UPDATE operators SET disabled = FALSE');
});

it('names who has yet to set up an authenticator, and finds an issuer that is no provider', async () => {
  await stack.service(Operators).add('newcomer', 'support', 'a long enough password');
  const settings = { OIDC_ISSUER: stack.sandbox.url, OIDC_CLIENT_ID: 'tongbo', OIDC_CLIENT_SECRET: 'unused' };
  const live = { PAYMENT_MODE: 'live', TOSS_SECRET_KEY: '', TOSS_CLIENT_KEY: '', PORTONE_API_SECRET: '' };
  await stack.sql(`UPDATE installation SET paymentMode = 'live'`);
  const checks = await doctor({ ...settings, ...live });
  await stack.sql(`UPDATE installation SET paymentMode = 'test'`);

  expect(checks.filter(({ name }) => name === 'second-factor' || name === 'single-sign-on')).toMatchObject([
    { status: 'warning', found: saying('newcomer') },
    { status: 'failed', advice: saying('Set OIDC_ISSUER') },
  ]);
});

it('passes a sound installation, only reads at the gateways, and sees a worker come and go', async () => {
  const buyer = stack.shop.buyer();
  for (const gateway of ['toss', 'portone']) await ok(buyer.pay(await buyer.placeOrder({ gateway })));
  await stack.gateway.reset();
  await stack.restart({ ROLE: 'all' });
  await stack.runDueWork('heartbeat');

  const checks = await doctor({ PORTONE_PROVIDER: 'toss' });

  expect(checks.filter(({ status }) => status === 'failed')).toEqual([]);
  expect(checks.filter(({ status }) => status === 'ok').map(({ name }) => name)).toEqual(
    expect.arrayContaining([
      'worker',
      'hosted-page',
      'webhook-routes',
      'toss.version',
      'toss.cards',
      'removed-cards',
      'toss.lookups',
      'portone.channel',
    ]),
  );
  expect(new Set((await stack.gateway.calls()).map(({ operation }) => operation))).toEqual(new Set(['lookup', 'list']));
  for (const secret of [stack.storeKey, stack.env.TOSS_SECRET_KEY, stack.env.PORTONE_API_SECRET]) {
    expect(JSON.stringify(checks)).not.toContain(secret);
  }

  await stack.restart();
  await stack.sql(`INSERT INTO workers VALUES ('killed', 'elsewhere', UTC_TIMESTAMP(3) - INTERVAL 1 SECOND)`);
  expect(await statusOf('worker')).toBe('failed');
});

it.each<[Json, Json]>([
  [{ TOSS_SECRET_KEY: 'test_sk_wrong' }, { 'toss.key': saying('UNAUTHORIZED_KEY. Copy TOSS_SECRET_KEY') }],
  [{ TOSS_CLIENT_KEY: 'test_sk_swapped' }, { 'toss.mode': saying('have that key reissued') }],
  [
    { TOSS_BILLING_SECRET_KEY: 'test_sk_wrong' },
    { 'toss.cards': saying('Set TOSS_BILLING_SECRET_KEY'), 'toss.transactions': saying('UNAUTHORIZED_KEY') },
  ],
  [{ PORTONE_API_SECRET: 'wrong' }, { 'portone.key': saying('UNAUTHORIZED. Copy PORTONE_API_SECRET') }],
  [{ PORTONE_PROVIDER: 'nice' }, { 'portone.channel': saying('Set PORTONE_PROVIDER=toss') }],
  [{ TOSS_SECRET_KEY: '', PORTONE_API_SECRET: '' }, { gateways: saying("No gateway's secret") }],
  [{ ENCRYPTION_KEY: Buffer.alloc(32).toString('base64') }, { encryption: saying('Set the right key') }],
  [{ PORTONE_WEBHOOK_SECRET: 'not base64!' }, { settings: saying('webhook secret 1') }],
])('with %j fails only the check at fault', async (settings, expected) => {
  expect(await failures(settings)).toEqual(expected);
});

it('refuses in live mode what it only warns of in test mode', async () => {
  const live = { PAYMENT_MODE: 'live', TOSS_SECRET_KEY: '', TOSS_CLIENT_KEY: '' };

  expect(await failures(live)).toMatchObject({
    migrations: saying('stamped test'),
    'public-url': saying('not https'),
    'portone.address': saying('Unset PORTONE_BASE_URL'),
    'portone.channel': saying('The channel is TEST'),
  });
});

it('finds a public URL that leads to something else, and a key that may not look up or list', async () => {
  await stack.gateway.addFault({ gateway: 'toss', operation: 'list', kind: 'refuse', times: 'always' });
  await stack.gateway.addFault({
    gateway: 'toss',
    operation: 'lookup',
    orderId: 'tongbodoctor0000000000',
    kind: 'refuse',
    times: 'always',
  });

  expect(await failures({ PUBLIC_URL: stack.sandbox.url })).toEqual({
    'hosted-page': saying('HTTP 404'),
    'webhook-routes': saying('HTTP 404'),
    'toss.lookups': saying('FORBIDDEN_REQUEST'),
    'toss.transactions': saying('FORBIDDEN_REQUEST'),
  });
});

it('goes on under a wrong clock, a pending migration, or without a database', async () => {
  const [last] = await stack.sql('SELECT * FROM migrations ORDER BY id DESC LIMIT 1');
  await stack.sql('DELETE FROM migrations WHERE id = ?', [last.id]);
  const behind = await failures({ CLOCK_SKEW_LIMIT_SECONDS: '300' }, new TestClock('2060-01-01'));
  await stack.sql('INSERT INTO migrations SET ?', [last]);

  expect(behind).toEqual({
    migrations: 'Pending migrations: 1. Run `tongbo migrate`.',
    clock: saying("ahead of MySQL's"),
    holidays: saying('does not reach 2060-07-03'),
  });
  expect(await failures({ DATABASE_URL: `${stack.databaseUrl}_missing` })).toEqual({
    database: saying('does not exist. Run `tongbo migrate`'),
  });
});

it('as a command, names each invalid setting and exits 1', async () => {
  const env = { ...stack.env, STORE_API_KEY: 'short', ROLE: 'boss' };

  const { code, stdout } = await tongbo(['doctor', '--json'], { cwd: tmpdir(), env }).exited;

  const report = JSON.parse(stdout);
  expect([code, report.ok]).toEqual([1, false]);
  expect(report.checks.filter(({ status }) => status !== 'skipped')).toMatchObject([
    { name: 'settings', status: 'failed', found: saying('ROLE'), advice: saying('.env') },
    { name: 'settings', status: 'failed', found: saying('STORE_API_KEY') },
  ]);
});
