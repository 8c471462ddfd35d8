import type { INestApplicationContext } from '@nestjs/common';
import { Gateways } from '../../modules/payment/index.js';
import { Reconciler } from '../../modules/reconciliation/index.js';
import { describeError } from '../../platform/errors.js';
import { Jobs } from '../../platform/jobs/jobs.js';
import { addDays, datesBetween, nextSeoulHour, seoulDate } from '../../platform/seoul.js';
import { Settings } from '../../platform/settings.js';
import type { ShiftedClock } from './clock.js';
import type { DemoHome } from './home.js';

/** Renewals begin at nine. */
const HOUR = 10;

/** What a period needs to be charged on its own day. */
const DAILY_JOBS = ['renew-subscriptions', 'relay:subscription-orders', 'recover-payments'];

/** The other jobs catch up this often, as they would after downtime. Every day of them would take minutes a year. */
const CATCH_UP_DAYS = 31;

/** Moves the demo's clock forward a day at a time, since a jump would be downtime, whose periods are never charged. */
export class TimeTravel {
  private journey: Promise<void> | null = null;
  private closed = false;

  constructor(
    private readonly app: INestApplicationContext,
    private readonly clock: ShiftedClock,
    private readonly home: DemoHome,
  ) {}

  isMoving(): boolean {
    return this.journey !== null;
  }

  /** Sets out for that day in Seoul, unless it has come or a journey is under way. */
  moveTo(day: string): void {
    if (this.journey || this.closed || day <= this.today()) return;
    this.journey = this.travel(day)
      .catch((error: unknown) => console.error(`The clock stopped on ${this.today()}: ${describeError(error)}`))
      .finally(() => (this.journey = null));
  }

  async close(): Promise<void> {
    this.closed = true;
    await this.journey;
  }

  private async travel(day: string): Promise<void> {
    const jobs = this.app.get(Jobs);
    // Work that is under way would find its lease run out at every step.
    await jobs.stop();
    try {
      for (let since = this.today(); this.today() < day && !this.closed;) {
        this.step();
        await jobs.runDue(...DAILY_JOBS);
        if (this.today() < day && datesBetween(since, this.today()).length <= CATCH_UP_DAYS) continue;
        await this.reconcile(since);
        await jobs.runDue();
        since = this.today();
      }
    } finally {
      if (this.app.get(Settings).ROLE !== 'api') jobs.start();
    }
  }

  private step(): void {
    const next = nextSeoulHour(this.clock.now(), HOUR);
    // Saved first, so that a demo that is killed never starts again before what it has written.
    this.home.saveClockLead(next.getTime() - Date.now());
    this.clock.set(next);
  }

  /** The daily run looks back only a week. */
  private async reconcile(from: string): Promise<void> {
    const to = addDays(this.today(), -1);
    for (const { name: gateway } of this.app.get(Gateways).all())
      await this.app.get(Reconciler).reconcile({ gateway, from, to });
  }

  private today(): string {
    return seoulDate(this.clock.now());
  }
}
