import { median, report, reportRatio } from '../figures.js';
import { interleave, Storefront } from '../load.js';
import { MixedStorefront } from '../mixed-load.js';
import type { Rig } from '../rig.js';
import { reportWork } from '../work.js';

export async function mix(rig: Rig) {
  const [plain, mixed] = [new Storefront(await rig.tongbo()), await MixedStorefront.open(rig)];
  const rounds = await interleave([plain, mixed, new MixedStorefront(mixed.target, mixed.inbox, true)]);

  report('Plain: checkouts/s that reach the ledger', median(rounds.map(([one]) => one.rate)));
  report('Mix: checkouts/s that reach the ledger and the storefront', median(rounds.map(([, one]) => one.rate)));
  report('Mix: p99, ms', median(rounds.map(([, one]) => one.p99)));
  reportRatio('The mix against plain', rounds, 1, 0, { atLeast: 0.5 });
  reportRatio("With the gateway's webhooks too, against plain", rounds, 2, 0);
  await reportWork(mixed);
}
