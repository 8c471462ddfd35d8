import { setTimeout as sleep } from 'node:timers/promises';
import type { Cluster } from '../support/cluster.js';
import type { Heal } from '../support/toxiproxy.js';
import { until } from '../support/until.js';
import type { Dice } from '../support/dice.js';

type Strike = (cluster: Cluster, dice: Dice) => Promise<unknown>;

/** Faults of one front follow one another. The fronts run side by side, so their faults overlap. */
interface Front {
  calmMs: [min: number, max: number];
  faults: Record<string, Strike>;
}

function lasting(min: number, max: number, begin: (cluster: Cluster, dice: Dice) => Promise<Heal>): Strike {
  return async (cluster, dice) => {
    const heal = await begin(cluster, dice);
    await sleep(dice.int(min, max));
    await heal();
  };
}

/** As a process manager would: a server refuses to start while MySQL is down. */
async function revive(cluster: Cluster, index: number): Promise<void> {
  await until(
    'an instance starts',
    () =>
      cluster.replace(index).then(
        () => true,
        () => false,
      ),
    300_000,
  );
}

const gatewayFault = (
  kind: 'hang' | 'badGateway' | 'actAfterLookup' | 'decline',
  operation: 'approve' | 'cancel' | 'payout',
) => (({ gateway }) => gateway.addFault({ kind, operation, times: 2 })) satisfies Strike;

const FRONTS: Record<string, Front> = {
  mysql: {
    calmMs: [5000, 15_000],
    faults: {
      slow: lasting(300, 2000, ({ links }, dice) => links.mysql.slow(dice.pick([30, 300, 5000]))),
      cut: lasting(50, 800, ({ links }) => links.mysql.cut()),
      'replies reset': lasting(50, 500, ({ links }) => links.mysql.resetOnReply()),
      'black hole': lasting(300, 2000, ({ links }) => links.mysql.blackHole()),
      'read-only': lasting(200, 1000, (cluster) => cluster.makeReadOnly()),
      SIGKILL: ({ mysql }) => mysql.stop('SIGKILL').then(() => mysql.restart()),
    },
  },
  redis: {
    calmMs: [1000, 5000],
    faults: {
      slow: lasting(300, 2000, ({ links }) => links.redis.slow(500)),
      cut: lasting(300, 2000, ({ links }) => links.redis.cut()),
      flushed: (cluster) => cluster.askRedis('FLUSHALL'),
    },
  },
  gateway: {
    calmMs: [1000, 5000],
    faults: {
      slow: lasting(300, 1500, ({ links }, dice) => links.gateway.slow(dice.pick([200, 3000]))),
      cut: lasting(100, 1000, ({ links }) => links.gateway.cut()),
      'replies reset': lasting(100, 600, ({ links }) => links.gateway.resetOnReply()),
      'approves and hangs': gatewayFault('hang', 'approve'),
      'approves after our lookup': gatewayFault('actAfterLookup', 'approve'),
      'cancels and hangs': gatewayFault('hang', 'cancel'),
      'cancels and answers 502': gatewayFault('badGateway', 'cancel'),
      'cancels after our lookup': gatewayFault('actAfterLookup', 'cancel'),
      'pays out and hangs': gatewayFault('hang', 'payout'),
      'refuses cancels': gatewayFault('decline', 'cancel'),
    },
  },
  instance: {
    calmMs: [4000, 14_000],
    faults: {
      SIGKILL: (cluster, dice) => revive(cluster, dice.int(0, 2)),
      // From less than the buyer's lock to more than a job's lease.
      SIGSTOP: lasting(500, 7000, async (cluster, dice) => {
        const index = dice.int(0, 2);
        cluster.signal(index, 'SIGSTOP');
        return async () => cluster.signal(index, 'SIGCONT');
      }),
      async SIGTERM(cluster, dice) {
        const index = dice.int(0, 2);
        await cluster.instances[index]!.drain();
        await revive(cluster, index);
      },
    },
  },
};

/** Injects faults until `signal` is aborted, and resolves once the last has healed. `calm` stretches the pauses. */
export async function rage(
  cluster: Cluster,
  diceFor: (name: string) => Dice,
  calm: number,
  signal: AbortSignal,
): Promise<void> {
  const { history } = cluster;
  await Promise.all(
    Object.entries(FRONTS).map(async ([name, { calmMs, faults }]) => {
      const dice = diceFor(name);
      // In turn from a random start, so that a short storm has as many kinds as it has room for.
      const kinds = Object.entries(faults);
      for (let turn = dice.int(0, kinds.length); ; turn++) {
        await sleep(calm * dice.int(...calmMs), null, { signal }).catch(() => undefined);
        if (signal.aborted) return;
        const [kind, strike] = kinds[turn % kinds.length]!;
        history.faults.push(history.stamp(`${name} ${kind}`));
        await strike(cluster, dice);
      }
    }),
  );
}
