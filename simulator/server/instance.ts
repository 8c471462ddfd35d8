import 'reflect-metadata';
import type { OnModuleInit, Type } from '@nestjs/common';
import { DecisionLog } from '../../src/modules/checkout/decision-log.js';
import { CheckoutModule } from '../../src/modules/checkout/index.js';
import { DisputeModule } from '../../src/modules/dispute/index.js';
import { EscrowModule } from '../../src/modules/escrow/index.js';
import { FraudModule } from '../../src/modules/fraud/index.js';
import { OrderModule } from '../../src/modules/order/index.js';
import { Gateways, PaymentModule } from '../../src/modules/payment/index.js';
import { PointModule } from '../../src/modules/point/index.js';
import { Sellers } from '../../src/modules/settlement/index.js';
import { Sender } from '../../src/modules/settlement/transfers/sender.js';
import { TransferFlow } from '../../src/modules/settlement/transfers/transfer-flow.js';
import { SubscriptionModule } from '../../src/modules/subscription/index.js';
import { ClockCheck } from '../../src/platform/clock-check.js';
import { Clock } from '../../src/platform/clock.js';
import { Database } from '../../src/platform/database/database.js';
import { NoAnswer } from '../../src/platform/database/errors.js';
import type { Transaction } from '../../src/platform/database/transaction.js';
import { Jobs } from '../../src/platform/jobs/jobs.js';
import { Log } from '../../src/platform/log.js';
import { Metrics } from '../../src/platform/metrics.js';
import { Outbox } from '../../src/platform/outbox/outbox.js';
import { Settings } from '../../src/platform/settings.js';
import { branchOf } from '../coverage.js';
import { ModelDatabase, type Link } from '../storage/database.js';
import { VirtualClock } from '../time/clock.js';
import { MINUTE, SECOND, type Owner } from '../time/scheduler.js';
import type { World } from '../world.js';
import { simulatedGateways } from './adapters.js';
import { PolledJobs } from './jobs.js';
import { ModelOutbox } from './outbox.js';

/** The modules whose jobs and listeners run. Any other service is made when something asks for it. */
const MODULES = [
  OrderModule,
  PaymentModule,
  PointModule,
  EscrowModule,
  FraudModule,
  CheckoutModule,
  DisputeModule,
  SubscriptionModule,
];
const STARTED = MODULES.flatMap((module) => Reflect.getMetadata('providers', module) as Type<OnModuleInit>[]).filter(
  (provider) => typeof provider === 'function' && 'onModuleInit' in provider.prototype,
);

/** MySQL drops a silent connection, and its locks, after this long. */
const SILENT_CONNECTION_MS = 30 * SECOND;
/** Well inside `CLOCK_SKEW_LIMIT_SECONDS`. Past that limit, an instance takes itself out of service. */
const MAX_SKEW_MS = MINUTE;
const MAX_FREEZE_MS = 2 * MINUTE;
const SELLERS_FEE_BPS = 1000;

/** One process of Tongbo: its real services, on the models of MySQL, the gateways and the clock. */
export class Instance implements Owner {
  dead = false;
  frozenUntil = 0;
  readonly clock: VirtualClock;
  readonly jobs: PolledJobs;
  private readonly db: ModelDatabase;
  private readonly services = new Map<unknown, unknown>();

  constructor(
    private readonly world: World,
    readonly name: string,
    settings: Settings,
    private readonly onDeath: () => void,
  ) {
    const reached = (branch: string) => () => world.tally.count('branches', branch);
    this.clock = new VirtualClock(world.scheduler);
    this.db = new ModelDatabase(world.store, this.link(settings), {
      committed: reached('group committed'),
      fellBack: reached('group fell back'),
      unanswered: reached('group unanswered'),
    });
    const [db, log] = [this.db.asDatabase(), this.log()];
    this.jobs = new PolledJobs(db, this.clock, settings, log, {} as ClockCheck, this.get(Metrics));
    const feeRates: Sellers['feeRates'] = async (_, ids) => new Map(ids.map((id) => [id, SELLERS_FEE_BPS]));
    this.services
      .set(Settings, settings)
      .set(Clock, this.clock)
      .set(Database, db)
      .set(Log, log)
      .set(Jobs, this.jobs)
      .set(Outbox, new ModelOutbox(db, this.jobs, this.clock))
      .set(Gateways, simulatedGateways(world, this, settings, log))
      .set(DecisionLog, this.decisionLog())
      .set(Sellers, Object.assign(new Sellers(), { feeRates }));
    for (const provider of [...STARTED, Sender, TransferFlow]) void this.get(provider).onModuleInit();
  }

  /** Injects by the constructor's types, as Nest does, but fast enough to restart thousands of times a minute. */
  get<Service>(type: Type<Service> | (abstract new (...needs: never[]) => Service)): Service {
    if (!this.services.has(type)) {
      const needs = (Reflect.getMetadata('design:paramtypes', type) ?? []) as Type[];
      this.services.set(
        type,
        Reflect.construct(
          type,
          needs.map((need) => this.get(need)),
        ),
      );
    }
    return this.services.get(type) as Service;
  }

  /** Gives the faults of a process their chance. Returns whether it has stopped, for good or for a while. */
  meetsFate(): boolean {
    const { faults, dice, scheduler } = this.world;
    if (this.dead) return true;
    if (faults.strikes('clock jump', this.name)) this.clock.skewMs = dice.int(-MAX_SKEW_MS, MAX_SKEW_MS);
    if (faults.strikes('crash', this.name)) this.crash();
    else if (faults.strikes('freeze', this.name)) this.freeze(dice.int(SECOND, MAX_FREEZE_MS));
    return this.dead || this.frozenUntil > scheduler.now;
  }

  whenAwake(run: () => void): void {
    if (this.frozenUntil > this.world.scheduler.now) this.world.scheduler.after(0, run, this);
    else if (!this.dead) run();
  }

  /** Its code never runs again, not even a `finally`. */
  crash(): void {
    this.dead = true;
    this.db.dropConnections();
    this.onDeath();
  }

  private freeze(forMs: number): void {
    const { scheduler } = this.world;
    this.frozenUntil = scheduler.now + forMs;
    if (forMs > SILENT_CONNECTION_MS) scheduler.after(SILENT_CONNECTION_MS, () => this.db.dropConnections());
  }

  private link({ DATABASE_TIMEOUT_MS }: Settings): Link {
    const { scheduler, faults, dice } = this.world;
    const fail = async (reason: string): Promise<never> => {
      await scheduler.sleep(dice.pick([1, DATABASE_TIMEOUT_MS]), this);
      throw new NoAnswer(reason);
    };
    return {
      lockWaitMs: DATABASE_TIMEOUT_MS,
      after: (delayMs, run) => {
        const step = scheduler.after(delayMs, run, this);
        return () => (step.run = null);
      },
      travel: () => {
        this.meetsFate();
        if (faults.strikes('connection to MySQL cut', this.name)) return fail('the connection was cut');
        return scheduler.sleep(dice.int(1, faults.strikes('MySQL slow', this.name) ? DATABASE_TIMEOUT_MS : 8), this);
      },
      acknowledge: () => {
        if (faults.strikes('COMMIT reply lost', this.name)) return fail('the reply to COMMIT was lost');
        if (faults.strikes('crash after COMMIT', this.name)) this.crash();
        return this.dead ? scheduler.sleep(0, this) : undefined;
      },
    };
  }

  /** A job reports a fault of the product by logging it, since it has no caller to throw to. */
  private log(): Log {
    const { world, name } = this;
    const log: Pick<Log, 'within' | 'info' | 'warn' | 'error'> = {
      within: (_, work) => work(),
      info(message, { payoutId, decision } = {}) {
        if (message !== 'transfer decided') return;
        world.tally.count('branches', `transfer ${String(decision)}`);
        world.trace?.add(`${name} decides on ${String(payoutId)}: ${String(decision)}`);
      },
      warn() {},
      error: (_, { job, error, key } = {}) => error && this.world.reportError(`the job ${job} on ${key}`, error),
    };
    return log as Log;
  }

  private decisionLog(): Pick<DecisionLog, 'note'> {
    const { world, name } = this;
    return {
      note(tx: Transaction, about, orderNo, made) {
        if (made.do === 'nothing') return;
        const branch = branchOf(about, made as Parameters<typeof branchOf>[1]);
        tx.afterCommit(() => {
          world.tally.count('branches', branch);
          world.trace?.add(`${name} decides on ${orderNo}: ${branch}`);
          if (made.do === 'report-contradiction') world.contradicted.add(orderNo);
        });
      },
    };
  }
}
