/** What one MySQL can show. chaos/failover.chaos.ts has a real group, and a replica that falls behind. */
import { randomBytes } from 'node:crypto';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { freePort } from '../../src/cli/launcher/ports.js';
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

  it('cannot write, even where the primary stands in for it', async () => {
    await expect(stack.service(Replica).reader().run('DELETE FROM workers')).rejects.toMatchObject({
      reason: expect.stringContaining('READ ONLY'),
    });
  });

  it('must be a copy of the same database', () => {
    expect(() => loadSettings({ ...stack.env, DATABASE_REPLICA_URL: `${reader.href}_old` })).toThrow('same database');
  });
});
