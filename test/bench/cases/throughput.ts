import { median, megabytes, percentile, report } from '../figures.js';
import { interleave, Storefront } from '../load.js';
import { SKUS, STOCK, type Rig, type Target } from '../rig.js';

export async function checkout(rig: Rig) {
  const [floor, tongbo] = [await rig.floor(), await rig.tongbo()];
  const rounds = await interleave([new Storefront(floor), new Storefront(tongbo), new Storefront(tongbo, true)]);
  const across = (figure: (round: (typeof rounds)[0]) => number) => median(rounds.map(figure));

  report(
    'Floor: checkouts/s that reach the ledger',
    across(([one]) => one.rate),
  );
  report(
    'Floor: p99, ms',
    across(([one]) => one.p99),
  );
  report(
    'Tongbo: checkouts/s that reach the ledger',
    across(([, one]) => one.rate),
  );
  report(
    'Tongbo: p99, ms',
    across(([, one]) => one.p99),
  );
  report('Tongbo: peak memory, MB', megabytes(tongbo.pid), { atMost: 350 });
  report(
    'Ratio of rates',
    across(([base, one]) => one.rate / base.rate),
    { atLeast: 0.7 },
  );
  console.log(`  by round: ${rounds.map(([base, one]) => (one.rate / base.rate).toFixed(2)).join(' ')}`);
  report(
    'Ratio of p99s',
    across(([base, one]) => one.p99 / base.p99),
    { atMost: 2 },
  );
  report(
    'One hot sku and seller, against spread out',
    across(([, one, hot]) => hot.rate / one.rate),
    { atLeast: 0.6 },
  );

  const [{ left, paid }] = await tongbo.sql(
    `SELECT SUM(available) AS \`left\`, (SELECT COUNT(*) FROM payments) AS paid FROM stock`,
  );
  report('Units of stock unaccounted for', Math.abs(SKUS * STOCK - left - paid), { atMost: 0 });
  await reportWork(tongbo);
}

/** What MySQL is asked to do for one checkout, with its share of the relay. */
async function reportWork(target: Target) {
  const counters = async (): Promise<Record<string, number>> =>
    Object.fromEntries((await target.sql('SHOW GLOBAL STATUS')).map((row) => [row.Variable_name, Number(row.Value)]));
  const before = await counters();
  const { count } = await new Storefront(target).measure(5);
  const after = await counters();
  report('Statements per checkout', (after.Questions - before.Questions) / count);
  report('Commits per checkout', (after.Com_commit - before.Com_commit) / count);
}

export async function roles(rig: Rig) {
  const [whole, split] = [await rig.tongbo(), await rig.install()];
  const api = await split.serve({ ROLE: 'api' });
  await new Storefront(api).closedLoop(2);
  report('Entries booked by an instance that is API only', (await split.sql('SELECT id FROM ledger_entries')).length, {
    atMost: 0,
  });

  await split.serve({ ROLE: 'worker' });
  const rounds = await interleave([new Storefront(whole), new Storefront(api)], 3);
  report('API and worker apart: checkouts/s', median(rounds.map(([, apart]) => apart.rate)));
  report('Against one instance that does both', median(rounds.map(([one, apart]) => apart.rate / one.rate)));
}

export async function soak(rig: Rig) {
  const tongbo = await rig.tongbo();
  const storefront = new Storefront(tongbo);
  const minutes = [];
  for (let minute = 0; minute < 10; minute++) {
    minutes.push({ ...(await storefront.measure(60)), memory: megabytes(tongbo.pid, 'VmRSS') });
  }
  const lags = await tongbo.sql(
    'SELECT TIMESTAMPDIFF(MICROSECOND, occurredAt, postedAt) AS micros FROM ledger_entries',
  );

  console.log(`Checkouts/s by minute: ${minutes.map(({ rate }) => Math.round(rate)).join(' ')}`);
  console.log(`Memory by minute, MB: ${minutes.map(({ memory }) => Math.round(memory)).join(' ')}`);
  report('Peak memory, MB', megabytes(tongbo.pid), { atMost: 350 });
  report(
    'From approval to ledger entry: p99, ms',
    percentile(
      lags.map(({ micros }) => micros / 1000),
      0.99,
    ),
    { atMost: 1000 },
  );
}
