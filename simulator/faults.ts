import type { World } from './world.js';

/** Every fault, with the percentage of its chances that it takes in an average seed. */
const RATES = {
  // For each round trip to MySQL, and each request to a gateway.
  crash: 0.02,
  freeze: 0.02,
  'clock jump': 0.02,
  'connection to MySQL cut': 0.08,
  'MySQL slow': 0.1,
  // For each COMMIT.
  'COMMIT reply lost': 0.25,
  'crash after COMMIT': 0.08,
  // For each request to a gateway.
  'request lost': 0.7,
  'request late': 0.7,
  'request held at the gateway': 0.5,
  'reply lost': 1,
  'reply late': 0.7,
  'error before acting': 0.7,
  'error after acting': 0.5,
  'errors in a row': 0.5,
  'breaker open': 0.3,
  // For each cancel.
  'cancel refused': 3,
  'cancel pending': 4,
  'cancel failed': 2,
  'cancel short': 1,
  // For each webhook.
  'webhook lost': 25,
  'webhook late': 10,
  'webhook repeated': 3,
  // For each request of the storefront.
  'answer lost': 1,
  'request sent twice': 1.5,
};

export type FaultName = keyof typeof RATES;
export const FAULT_NAMES = Object.keys(RATES) as FaultName[];

/** These come at set times, and only in the seeds of subscriptions, which last long enough. */
export const OUTAGES = ['gateway down for days', 'charges lost for days', 'server down for months'] as const;

/** Each seed leaves some faults out and brings others far more often, which reaches more than one even mix would. */
const INTENSITIES = [0, 0, 0.5, 0.5, 1, 1, 4];

export class Faults {
  private readonly rates: Record<FaultName, number>;
  stopped = false;

  constructor(private readonly world: World) {
    this.rates = { ...RATES };
    for (const name of FAULT_NAMES) this.rates[name] *= world.dice.pick(INTENSITIES);
  }

  /** Whether the fault strikes now. `victim` is for the trace. */
  strikes(name: FaultName, victim: string): boolean {
    if (this.stopped || !this.world.dice.percent(this.rates[name])) return false;
    this.world.tally.count('faults', name);
    this.world.trace?.add(`FAULT ${name}: ${victim}`);
    return true;
  }
}
