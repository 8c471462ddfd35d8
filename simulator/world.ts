import { Faults } from './faults.js';
import { GatewayModel } from './gateway/gateways.js';
import { Network } from './gateway/network.js';
import { Webhooks } from './gateway/webhooks.js';
import { Cluster } from './server/cluster.js';
import { Store } from './storage/store.js';
import { Tally } from './tally.js';
import { VirtualClock } from './time/clock.js';
import { Dice } from './time/dice.js';
import { Scheduler } from './time/scheduler.js';
import { Trace } from './trace.js';

/** Some seeds run at night, when banks are closed, and into a new month. */
const STARTS = ['2027-03-02T10:00', '2027-03-06T15:00', '2027-03-31T23:50'].map((time) => Date.parse(`${time}+09:00`));

export interface Finding {
  rule: string;
  text: string;
}

/** All that exists in one seed, apart from the shop and its buyers. */
export class World {
  readonly store = new Store();
  readonly tally = new Tally();
  readonly findings: Finding[] = [];
  /** The orders about which Tongbo has raised the alarm that a gateway contradicts its books. */
  readonly contradicted = new Set<string>();
  /** When the latest long outage ends, or has ended. */
  outagesEndAt = 0;
  readonly dice: Dice;
  readonly scheduler: Scheduler;
  readonly clock: VirtualClock;
  readonly trace: Trace | null;
  readonly faults: Faults;
  readonly gateways: GatewayModel;
  readonly network: Network;
  readonly webhooks: Webhooks;
  readonly cluster: Cluster;

  constructor(seed: number, { traced }: { traced: boolean }) {
    this.dice = new Dice(seed);
    this.scheduler = new Scheduler(this.dice.pick(STARTS));
    this.clock = new VirtualClock(this.scheduler);
    this.trace = traced ? new Trace(this.scheduler) : null;
    this.faults = new Faults(this);
    this.gateways = new GatewayModel(this);
    this.network = new Network(this);
    this.webhooks = new Webhooks(this);
    this.cluster = new Cluster(this);
  }

  /** The run ends after the step that makes the first finding. */
  report(rule: string, text: string): void {
    this.findings.push({ rule, text });
    this.trace?.add(`FINDING ${rule}: ${text}`);
  }

  /** For what would be a 500, or a job's failure. */
  reportError(during: string, error: unknown): void {
    this.report('error', `${during} threw ${error instanceof Error ? error.stack : String(error)}`);
  }
}
