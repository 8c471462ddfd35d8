import { expect, it, jest } from '@jest/globals';
import { until } from '../../chaos/support/until.js';
import { withApp } from '../../src/app.js';
import { SystemClock } from '../../src/platform/clock.js';
import { column, Table } from '../../src/platform/database/table.js';
import { Jobs } from '../../src/platform/jobs/jobs.js';
import { loadSettings } from '../../src/settings.js';
import { ok, outcome, useStack } from '../support/index.js';

const stack = useStack({ settings: { RETRY_BASE_MS: 1000 } });

const metrics = async () =>
  ok(stack.anonymous.get('/metrics', { headers: { authorization: `Bearer ${(await stack.operator()).token}` } }));

it('waits longer each time that a row throws, and handles the others meanwhile', async () => {
  await stack.sql('CREATE TABLE chores (id VARCHAR(10) PRIMARY KEY, dueAt DATETIME(3))');
  await stack.sql(`INSERT INTO chores VALUES ('broken', ?), ('sound', ?)`, [stack.clock.now(), stack.clock.now()]);
  stack.service(Jobs).queue({
    name: 'chores',
    table: new Table('chores', ['id'], { id: column.varchar(10), dueAt: column.datetime().orNull() }),
    concurrency: 1,
    leaseMs: 600_000,
    async handle({ id }) {
      if (id === 'broken') throw new Error('The handler broke');
      await stack.sql('DELETE FROM chores WHERE id = ?', [id]);
    },
  });

  for (const seconds of [1, 6, 36]) {
    await stack.runDueWork('chores');
    expect(await stack.sql('SELECT * FROM chores')).toEqual([
      { id: 'broken', dueAt: stack.clock.after(seconds * 1000) },
    ]);
    stack.clock.advance({ seconds });
  }
  expect(await metrics()).toContain('tongbo_job_failures_total{name="chores"} 3');
  await stack.sql('DELETE FROM chores');
});

it('counts the failures of a schedule under its own name', async () => {
  await stack.sql('RENAME TABLE sign_in_attempts TO gone');
  await stack.pass({ hours: 1 });
  await stack.sql('RENAME TABLE gone TO sign_in_attempts');

  expect(await metrics()).toContain('tongbo_job_failures_total{name="purge-sign-in-attempts"} 1');
  expect(await metrics()).toContain('tongbo_job_failures_total{name="settle"} 0');
});

it('keeps a schedule from the other instances for as long as it runs', async () => {
  const [begun, finish] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
  const next = (now: Date) => new Date(now.getTime() + 86_400_000);
  stack.service(Jobs).schedule({ name: 'long', next, run: () => (begun.resolve(), finish.promise) });
  await stack.sql(`INSERT INTO schedules VALUES ('long', ?)`, [stack.clock.now()]);
  const dueAt = async () => (await stack.sql(`SELECT dueAt FROM schedules WHERE name = 'long'`))[0].dueAt;
  const [startedAt, polls] = [stack.clock.now(), [stack.runDueWork('schedules')]];
  await begun.promise;

  for (let round = 0; round < 3; round++) {
    stack.clock.advance({ minutes: 10 });
    polls.push(stack.runDueWork('schedules'));
    await until('the lease is renewed', async () => (await dueAt()) >= stack.clock.after(15 * 60_000));
  }
  finish.resolve();
  await Promise.all(polls);

  expect(await dueAt()).toEqual(next(startedAt));
  await stack.sql(`DELETE FROM schedules WHERE name = 'long'`);
});

it("is not ready and does no work while its clock disagrees with MySQL's, and then catches up", async () => {
  stack.clock.set(new Date());
  await stack.restart({ CLOCK_SKEW_LIMIT_SECONDS: 300 });
  const buyer = stack.shop.buyer();
  await ok(buyer.post('/points/grants', { amount: 500, reason: 'Welcome', expiresAt: stack.clock.after(86_400_000) }));
  await stack.runDueWork();
  const schedules = await stack.sql('SELECT * FROM schedules');

  for (const days of [-30, 60]) {
    await stack.pass({ days });
    expect(outcome(await stack.anonymous.get('/health/ready'))).toBe('503 CLOCK_SKEWED');
  }
  expect(await metrics()).toContain('tongbo_clock_wrong 1');
  expect(await stack.sql('SELECT * FROM schedules')).toEqual(schedules);
  await buyer.grantPoints(7);

  stack.clock.set(new Date());
  await stack.pass({ minutes: 2 });
  expect(outcome(await stack.anonymous.get('/health/ready'))).toBe('200 ok');
  expect(await buyer.points()).toBe(507);
  expect(await stack.audit()).toMatchObject({ pendingWork: 0 });
});

it('refuses a command under a wrong clock', async () => {
  const settings = loadSettings({ ...stack.env, CLOCK_SKEW_LIMIT_SECONDS: '300' });
  const wrong = jest.spyOn(SystemClock.prototype, 'now').mockReturnValue(new Date(Date.now() + 3_600_000));
  await expect(withApp(settings, async () => 'ran')).rejects.toThrow("seconds ahead of MySQL's");
  wrong.mockRestore();
});

it('brings back schedules that a wrong clock has put far ahead, and leaves the others alone', async () => {
  await stack.pass({ days: 30 });
  stack.clock.advance({ days: -30 });

  await stack.runDueWork();

  const schedules = await stack.sql('SELECT * FROM schedules');
  expect(schedules.filter(({ dueAt }) => dueAt > stack.clock.after(86_400_000))).toEqual([]);
  expect(await metrics()).toContain(`tongbo_audit_timestamp_seconds ${stack.clock.now().getTime() / 1000}`);
  await stack.pass({ ms: 1 });
  expect(await stack.sql('SELECT * FROM schedules')).toEqual(schedules);
});
