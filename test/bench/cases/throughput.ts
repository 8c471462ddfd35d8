import { median, megabytes, percentile, report, reportRatio } from '../figures.js';
import { interleave, SATURATING_CLIENTS, Storefront } from '../load.js';
import { SKUS, STOCK, type Rig } from '../rig.js';
import { reportWork } from '../work.js';

export async function checkout(rig: Rig) {
  const [floor, sharing, tongbo] = [await rig.floor('alone'), await rig.floor('sharing'), await rig.tongbo()];
  const spread = [floor, tongbo, sharing].map((target) => new Storefront(target));
  const rounds = await interleave([...spread, new Storefront(tongbo, true)]);
  const [FLOOR, TONGBO, SHARING, HOT] = [0, 1, 2, 3];

  for (const [side, name] of ['Floor', 'Tongbo', 'Sharing floor'].entries()) {
    report(`${name}: checkouts/s that reach the ledger`, median(rounds.map((round) => round[side].rate)));
    report(`${name}: p99, ms`, median(rounds.map((round) => round[side].p99)));
  }
  report('Tongbo: peak memory, MB', megabytes(tongbo.pid), { atMost: 350 });
  reportRatio('Rate against the floor', rounds, TONGBO, FLOOR, { atLeast: 1.5 });
  reportRatio('Rate against the sharing floor', rounds, TONGBO, SHARING);
  report('p99 against the floor', median(rounds.map((round) => round[TONGBO].p99 / round[FLOOR].p99)), { atMost: 2 });
  reportRatio('One hot sku and seller, against spread out', rounds, HOT, TONGBO, { atLeast: 0.6 });

  const [{ left, paid }] = await tongbo.sql(
    `SELECT SUM(available) AS \`left\`, (SELECT COUNT(*) FROM payments) AS paid FROM stock`,
  );
  report('Units of stock unaccounted for', Math.abs(SKUS * STOCK - left - paid), { atMost: 0 });
  await reportWork(spread[TONGBO]);

  const crowded = await interleave(spread, { clients: SATURATING_CLIENTS, warm: true });
  report(`With ${SATURATING_CLIENTS} clients: checkouts/s`, median(crowded.map((round) => round[TONGBO].rate)));
  reportRatio('  against the floor', crowded, TONGBO, FLOOR);
  reportRatio('  against the sharing floor', crowded, TONGBO, SHARING);
  await reportWork(spread[TONGBO], SATURATING_CLIENTS);
}

export async function roles(rig: Rig) {
  const [whole, split] = [await rig.tongbo(), await rig.install()];
  const api = await split.serve({ ROLE: 'api' });
  await new Storefront(api).closedLoop(2);
  report('Entries booked by an instance that is API only', (await split.sql('SELECT id FROM ledger_entries')).length, {
    atMost: 0,
  });

  await split.serve({ ROLE: 'worker' });
  const rounds = await interleave([new Storefront(whole), new Storefront(api)], { rounds: 3 });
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
