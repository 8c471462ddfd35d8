import { Injectable } from '@nestjs/common';
import { Gauge } from 'prom-client';
import { Clock } from './clock.js';
import { Database } from './database/database.js';
import { column } from './database/table.js';
import { Refusal } from './errors.js';
import { Log } from './log.js';
import { Metrics } from './metrics.js';
import { Settings } from './settings.js';

/** How long one reading of MySQL's clock serves. */
const REREAD_MS = 5000;

/**
 * Compares this instance's clock with MySQL's. What a wrong clock expires or releases cannot be taken back, so no
 * background work runs under one. Between readings, MySQL's time is carried forward by the monotonic timer, which
 * setting the clock does not move. A jump of our clock is therefore seen at once, and without a query.
 */
@Injectable()
export class ClockCheck {
  private reading: { mysqlMs: number; at: number } | null = null;
  private asking: Promise<void> | null = null;
  private wasWrong = false;

  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly settings: Settings,
    private readonly log: Log,
    metrics: Metrics,
  ) {
    const gauge: Gauge = new Gauge({
      name: 'tongbo_clock_wrong',
      help: "1 while this instance's clock disagrees with MySQL's, so that it does no background work.",
      registers: [metrics],
      collect: async () => gauge.set((await this.problem()) ? 1 : 0),
    });
  }

  /** Says how the clock is wrong, or null if it is within the limit. */
  async problem(): Promise<string | null> {
    const limit = this.settings.CLOCK_SKEW_LIMIT_SECONDS;
    if (limit === 0) return null;
    if (!this.reading || performance.now() - this.reading.at > REREAD_MS) {
      await (this.asking ??= this.read().finally(() => (this.asking = null)));
    }
    const { mysqlMs, at } = this.reading!;
    const skewSeconds = Math.trunc((this.clock.now().getTime() - mysqlMs - (performance.now() - at)) / 1000);
    const wrong = Math.abs(skewSeconds) > limit;
    if (wrong && !this.wasWrong) this.log.error("the clock disagrees with MySQL's", { skewSeconds });
    if (!wrong && this.wasWrong) this.log.info("the clock agrees with MySQL's again");
    this.wasWrong = wrong;
    if (!wrong) return null;
    const side = skewSeconds > 0 ? 'ahead of' : 'behind';
    return `This machine's clock is ${Math.abs(skewSeconds)} seconds ${side} MySQL's, and CLOCK_SKEW_LIMIT_SECONDS is ${limit}.`;
  }

  async require(): Promise<void> {
    const problem = await this.problem();
    if (problem) throw new Refusal('unavailable', 'CLOCK_SKEWED', problem);
  }

  private async read(): Promise<void> {
    const [row] = await this.db.query({ now: column.datetime() }, 'SELECT UTC_TIMESTAMP(3) AS now');
    this.reading = { mysqlMs: row!.now.getTime(), at: performance.now() };
  }
}
