import { setTimeout as sleep } from 'node:timers/promises';
import { cpuSeconds, median, megabytes, percentile, report, seconds } from '../figures.js';
import { openLoop, SATURATING_CLIENTS, Storefront } from '../load.js';
import type { Rig } from '../rig.js';

export async function slowGateway(rig: Rig) {
  const storefront = new Storefront(await rig.tongbo());
  const [{ orderNo, buyerId }] = await storefront.closedLoop(3);
  rig.gateway.delayMs = 3000;

  const [checkouts, reads] = await Promise.all([
    openLoop(50, 20, () => storefront.checkout()),
    openLoop(20, 20, () => seconds(() => storefront.call('GET', `/orders/${orderNo}`, buyerId))),
  ]);

  report(`Refused, of ${checkouts.length} checkouts`, checkouts.filter(({ status }) => status !== 200).length, {
    atMost: 0,
  });
  report('Reading an order meanwhile: p99, ms', percentile(reads, 0.99) * 1000, { atMost: 100 });
}

export async function overload(rig: Rig) {
  const storefront = new Storefront(await rig.tongbo());
  await storefront.measure(15, SATURATING_CLIENTS);
  const rounds = [];
  for (let round = 0; round < 5; round++) {
    const { rate: peak } = await storefront.measure(6, SATURATING_CLIENTS);
    const flood = await storefront.booked(() => openLoop(3 * peak, 10, () => storefront.checkout()));
    rounds.push({ peak, ratio: flood.rate / peak, refused: flood.outcomes.filter(({ status }) => status !== 200) });
  }

  const refused = rounds.flatMap((round) => round.refused);
  report('Peak, checkouts/s', median(rounds.map(({ peak }) => peak)));
  report('Completed at three times that, against the peak', median(rounds.map(({ ratio }) => ratio)), { atLeast: 0.8 });
  console.log(`  by round: ${rounds.map(({ ratio }) => ratio.toFixed(2)).join(' ')}`);
  report('Peak memory, MB', megabytes(storefront.target.pid));
  report('Time to a refusal: median, ms', median(refused.map(({ ms }) => ms)));
  report(
    'Time to a refusal: p99, ms',
    percentile(
      refused.map(({ ms }) => ms),
      0.99,
    ),
  );
  report(
    'Refusals other than 503 with Retry-After',
    refused.filter((one) => one.status !== 503 || !one.retryAfter).length,
    { atMost: 0 },
  );
  report('Confirms that were refused', refused.filter(({ confirmed }) => confirmed).length, { atMost: 0 });
}

export async function idle(rig: Rig) {
  const installation = await rig.install();
  let server;
  const starts = [];
  for (let start = 0; start < 3; start++) {
    await server?.close();
    starts.push(await seconds(async () => (server = await installation.serve({ NODE_COMPILE_CACHE: '' }))));
  }
  await sleep(15_000);
  const before = cpuSeconds(server.pid);
  await sleep(20_000);

  report('From start to ready, s', median(starts), { atMost: 3 });
  report('Idle, % of a core', ((cpuSeconds(server.pid) - before) / 20) * 100, { atMost: 2 });
}
