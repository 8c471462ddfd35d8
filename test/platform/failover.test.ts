/** What one MySQL can show. chaos/failover.chaos.ts has a real group, and a replica that falls behind. */
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { migrate } from '../../src/app.js';
import { judgeGroup } from '../../src/cli/doctor/replication.js';
import { freePort, LOOPBACK } from '../../src/cli/launcher/ports.js';
import { urlPerHost } from '../../src/platform/database/hosts.js';
import { onlyWritable } from '../../src/platform/database/primary.js';
import { Replica } from '../../src/platform/database/replica.js';
import { Metrics } from '../../src/platform/metrics.js';
import { loadSettings } from '../../src/settings.js';
import { ok, unique, useStack } from '../support/index.js';

const stack = useStack();

async function sell(): Promise<void> {
  const buyer = stack.shop.buyer();
  await ok(buyer.pay(await buyer.placeOrder()));
  await stack.relayEvents();
}

describe('several hosts', () => {
  const { host } = new URL(stack.databaseUrl);
  const withHosts = (...hosts: string[]) => stack.databaseUrl.replace(host, hosts.join());

  it.each([
    ['mysql://u:a,b%40c@one,[::1]:3307/db', ['mysql://u:a,b%40c@one/db', 'mysql://u:a,b%40c@[::1]:3307/db']],
    ['mysql://u:a@b@one:1,two:2/db', ['mysql://u:a@b@one:1/db', 'mysql://u:a@b@two:2/db']],
    ['mysql://one/db', ['mysql://one/db']],
  ])('are read from %s', (DATABASE_URL, urls) => {
    expect(urlPerHost(loadSettings({ ...stack.env, DATABASE_URL }).DATABASE_URL)).toEqual(urls);
  });

  it.each(['mysql://u:p@one,/db', 'mysql://one,,two/db', 'mysql://one, two/db', 'mysql://one:1,two:x/db'])(
    'are not read from %s',
    (DATABASE_URL) => expect(() => loadSettings({ ...stack.env, DATABASE_URL })).toThrow('commas between'),
  );

  it('lead past one that is down and one that is frozen, and may lead twice to the same server', async () => {
    const frozen = createServer((socket) => socket.resume());
    await once(frozen.listen(0, LOOPBACK), 'listening');
    const [down, silent] = [await freePort(), frozen.address().port].map((port) => `${LOOPBACK}:${port}`);
    try {
      await stack.restart({ DATABASE_URL: withHosts(down, silent, host, host) });
      await sell();
    } finally {
      frozen.close();
    }
  });

  it('are each named, without the password, when none takes writes', async () => {
    const hosts = [await freePort(), await freePort()].map((port) => `${LOOPBACK}:${port}`);
    const settings = loadSettings({ ...stack.env, DATABASE_URL: withHosts(...hosts) });

    const { message } = await migrate(settings).catch((error) => error);

    expect(message).toContain('no host takes writes');
    for (const one of hosts) expect(message).toContain(`${one} does not answer`);
    expect(message).not.toContain(new URL(stack.databaseUrl).password);
  });

  it('are refused when two servers take writes', () => {
    const answers = ['one', 'two'].map((server) => ({
      url: `mysql://${server}/db`,
      role: 'writable' as const,
      server,
    }));

    expect(() => onlyWritable(answers)).toThrow('more than one server takes writes');
  });
});

it.each([
  [{}, 'ok'],
  [{ single_primary_mode: 'OFF' }, 'failed'],
  [{ unreachable_majority_timeout: '0' }, 'warning'],
  [{ unreachable_majority_timeout: '5' }, 'warning'],
  [{ start_on_boot: 'OFF' }, 'warning'],
])('the doctor finds a group with %j %s', (changed, status) => {
  const timeouts = { unreachable_majority_timeout: '1', member_expel_timeout: '0' };

  expect(judgeGroup({ single_primary_mode: 'ON', start_on_boot: 'ON', ...timeouts, ...changed }).status).toBe(status);
});

describe('a replica', () => {
  const READS = ['/reports/vat', '/reports/balances', '/tax-lines?kind=OWN_SALE', '/payments', '/ledger/trial-balance'];
  const reader = new URL(stack.databaseUrl);
  [reader.username, reader.password] = [unique('reader'), randomBytes(16).toString('hex')];

  beforeAll(async () => {
    await stack.sql('CREATE USER ? IDENTIFIED BY ?', [reader.username, reader.password]);
    await stack.sql('GRANT SELECT ON ??.* TO ?', [reader.pathname.slice(1), reader.username]);
  });
  afterAll(() => stack.sql('DROP USER ?', [reader.username]));

  async function readAll() {
    const operator = await stack.operator();
    const answers = [];
    for (const path of READS) answers.push(await ok(operator.get(path)));
    const { values } = await stack.service(Metrics).getSingleMetric('tongbo_replica_reads_total').get();
    return { answers, servedBy: Object.fromEntries(values.map(({ labels, value }) => [labels.served_by, value])) };
  }

  it('serves the reports with the right to read alone, and the primary does while it is down', async () => {
    await sell();
    const { answers } = await readAll();

    await stack.restart({ DATABASE_REPLICA_URL: reader.href });
    expect(await readAll()).toEqual({ answers, servedBy: { replica: READS.length, primary: 0 } });

    const down = Object.assign(new URL(reader), { port: await freePort() });
    await stack.restart({ DATABASE_REPLICA_URL: down.href });
    expect(await readAll()).toEqual({ answers, servedBy: { replica: 0, primary: READS.length } });
    expect(await stack.service(Replica).problem()).toContain('ECONNREFUSED');
  });

  it('serves the full audit, whose report the primary stores', async () => {
    await stack.restart({ DATABASE_REPLICA_URL: reader.href });

    expect(await ok((await stack.operator()).post('/audit/full'))).toMatchObject({ ok: true });
    expect((await readAll()).servedBy).toEqual({ replica: READS.length + 1, primary: 0 });
  });

  it('cannot write, even where the primary stands in for it', async () => {
    await expect(stack.service(Replica).reader().run('DELETE FROM workers')).rejects.toMatchObject({
      reason: expect.stringContaining('READ ONLY'),
    });
  });

  it('must be a copy of the same database', () => {
    expect(() => loadSettings({ ...stack.env, DATABASE_REPLICA_URL: `${reader.href}_old` })).toThrow('same database');
  });
});
