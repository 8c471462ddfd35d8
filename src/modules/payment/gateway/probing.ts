import {
  failed,
  failedIfLive,
  passed,
  runChecks,
  skipped,
  type Check,
  type CheckResult,
} from '../../../platform/checks.js';
import { describeError, invariant } from '../../../platform/errors.js';
import type { Settings } from '../../../platform/settings.js';
import type { GatewayDescriptor } from './descriptor.js';
import { GatewayClient } from './gateway-client.js';
import type { GatewayOptions } from './port.js';
import { NO_SUCH_PAYMENT, type Probe } from './probe.js';

const MINUTE_MS = 60_000;

/** Lends `work` a probe with connections of its own. The gateway must be one that is set up. */
export async function withProbe<T>(
  descriptor: GatewayDescriptor,
  settings: Settings,
  options: Omit<GatewayOptions, 'baseUrl'>,
  work: (probe: Probe) => Promise<T>,
): Promise<T> {
  const { baseUrl, realUrl, protocol } = descriptor.probes.endpoint(settings);
  const opened: { close(): Promise<void> }[] = [];
  const open = (headers: Record<string, string>): Probe => {
    const gateway = descriptor.connect(settings, { ...options, headers });
    invariant(gateway, `the gateway ${descriptor.name} is set up`);
    const client = new GatewayClient(protocol, { ...options, headers, baseUrl });
    opened.push(gateway, client);
    return {
      settings,
      clock: options.clock,
      gateway,
      isReal: baseUrl === realUrl,
      read: (reply, path, query) =>
        client.get({ lane: 'other', operation: 'probe', gatewayOrderId: null, path, query, reply }),
      withHeaders: open,
    };
  };
  try {
    return await work(open({}));
  } finally {
    await Promise.all(opened.map((connection) => connection.close()));
  }
}

/** Runs the checks that every gateway gets, around those of its descriptor. */
export async function checkGateway({ name, probes }: GatewayDescriptor, probe: Probe): Promise<CheckResult[]> {
  const address: Check<Probe> = {
    name: 'address',
    run({ isReal, settings }) {
      if (isReal) return passed("It is the gateway's own.");
      const { setting } = probes.endpoint(settings);
      const found = `${setting} is set, so the checks below reach the sandbox or another stand-in.`;
      return failedIfLive(settings.PAYMENT_MODE, found, `Unset ${setting} to reach the real gateway.`);
    },
  };
  const results = await runChecks([address, ...probes.checks, lookups, transactions], probe);
  return results.map((result) => ({ ...result, name: `${name}.${result.name}` }));
}

const lookups: Check<Probe> = {
  name: 'lookups',
  needs: 'key',
  async run({ gateway }) {
    if (!gateway.findsByOrderId)
      return skipped('This kind of key looks a payment up only by its payment key, which Tongbo keeps.');
    const found = await gateway.lookUp({ gatewayOrderId: NO_SUCH_PAYMENT, paymentKey: null });
    if (found.kind === 'done') return passed('The key may look a payment up by its order id.');
    return failed(
      `A lookup by order id failed: ${found.message}`,
      'Ask the gateway to allow lookups for this key. Without them, a payment whose reply is lost stays unknown.',
    );
  },
};

const transactions: Check<Probe> = {
  name: 'transactions',
  needs: 'key',
  async run({ gateway, clock }) {
    try {
      // A short list is read to its end, because it may be made of several, each under a key of its own.
      let count = 0;
      for await (const page of gateway.transactions({ from: clock.after(-MINUTE_MS), until: clock.now() })) {
        count += page.length;
      }
      return passed(`The list of transactions can be read, and has ${count} in the last minute.`);
    } catch (error) {
      return failed(
        describeError(error),
        'Ask the gateway to allow that list for this key. Until then, reconcile from the files that its console exports.',
      );
    }
  },
};
