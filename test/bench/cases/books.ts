import { setTimeout as sleep } from 'node:timers/promises';
import { ok } from '../../support/client.js';
import { megabytes, report, seconds } from '../figures.js';
import { Storefront } from '../load.js';
import type { Rig } from '../rig.js';
import { STORED_DAY, storeOrders } from '../stored-orders.js';

const SIZES = [100_000, 1_000_000];

export async function books(rig: Rig) {
  const sides = [];
  for (const size of SIZES) {
    const installation = await rig.install();
    const server = await installation.serve();
    await new Storefront(server).checkout();
    await sleep(1000);
    await storeOrders(installation.sql, size);
    sides.push({ size, server, admin: await installation.admin(server) });
  }

  const elapsed = [];
  for (const { size, admin } of sides) {
    rig.gateway.listed = size;
    let run;
    elapsed.push(
      await seconds(
        async () => (run = await ok(admin.post('/reconciliations/run', { gateway: 'toss', date: STORED_DAY }))),
      ),
    );
    report('Transactions matched', run.matched, { atLeast: size });
    report('  in s', elapsed.at(-1), { atMost: 90 });
    // Its rows are removed in the background, which must not weigh on the next run.
    if (size === SIZES[0]) await sleep(3000);
  }
  report('Time for ten times the rows', elapsed[1] / elapsed[0], { atMost: 12 });
  report('Peak memory, MB', megabytes(sides[1].server.pid), { atMost: 500 });

  let audit;
  report(
    'Audit of the smaller database, s',
    await seconds(async () => (audit = await ok(sides[0].admin.get('/audit')))),
  );
  report('  violations', audit.violations.length, { atMost: 0 });
}
