import { Injectable } from '@nestjs/common';
import { Counter } from 'prom-client';
import { ClockCheck } from '../clock-check.js';
import { Clock } from '../clock.js';
import type { RetriedRows } from '../database/data-source.js';
import { Database } from '../database/database.js';
import { DatabaseUnavailable } from '../database/errors.js';
import type { Where } from '../database/statements.js';
import type { Column, Columns, Row, Table } from '../database/table.js';
import { invariant } from '../errors.js';
import { Log } from '../log.js';
import { Metrics } from '../metrics.js';
import { Settings } from '../settings.js';
import { schedules } from '../tables.js';
import { inNewTrace } from '../tracing/spans.js';
import { backoffMs, MAX_BACKOFF_MS } from './backoff.js';
import { bringBack } from './bring-back.js';
import { Loop, type Job } from './loop.js';

/** The columns of a table that work waits in. Its primary key is one column of text. */
export type QueueColumns = Columns & { dueAt: Column<Date | null> };

/** All that a queue needs to know of its table, whatever else that holds. */
type KeyAndDue = Table<Record<string, Column<string | Date | null>>>;

/** The `dueAt` that a claim has given its row. A handler that renews the lease moves `until` too. */
interface Lease {
  until: Date;
}

/** Work that waits in a module's own table, as rows whose indexed `dueAt` column has passed. */
export interface Queue<C extends QueueColumns> {
  name: string;
  table: Table<C>;
  /** Narrows the rows. */
  where?: NoInfer<Where<C>>;
  concurrency: number;
  /** How long a claimed row stays hidden from other instances. If this one dies, the row comes due again. */
  leaseMs: number;
  /**
   * Must move or clear the row's `dueAt`, and be safe to run twice: a lease can run out under a frozen process.
   * If it throws, the row comes due again after a backoff, behind the rows that are waiting now.
   */
  handle(row: NoInfer<Row<C>>, lease: Lease): Promise<void>;
  /** The name under which a row's failure is logged and counted, if not the queue's. */
  nameOf?(row: NoInfer<Row<C>>): string;
}

/** Work that one instance does at set times, and keeps however long it takes. A run that fails or is killed is repeated. */
export interface Schedule {
  name: string;
  next(now: Date): Date;
  run(): Promise<void>;
}

const SCHEDULE_LEASE_MS = 15 * 60_000;
/** A running schedule's lease is renewed once less than this is left of it. */
const RENEW_BELOW_MS = 10 * 60_000;
const BRING_BACK_EVERY_MS = 60_000;

/** All background work runs here. Modules register theirs in `onModuleInit`. */
@Injectable()
export class Jobs {
  private readonly loops: Loop[] = [];
  private readonly schedules = new Map<string, Schedule>();
  /** Of the schedules that this instance is running, by name. */
  private readonly leases = new Map<string, Lease>();
  /** How often in a row a handler has thrown, by queue and key. A restart may bring the cure, and so resets it. */
  private readonly failures = new Map<string, number>();
  private readonly failureCount: Counter<'name'>;

  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly settings: Settings,
    private readonly log: Log,
    private readonly clockCheck: ClockCheck,
    metrics: Metrics,
  ) {
    this.failureCount = new Counter({
      name: 'tongbo_job_failures_total',
      help: 'Errors thrown by a queue, a schedule or a relay loop on this instance.',
      // Prometheus keeps the label `job` for itself.
      labelNames: ['name'],
      registers: [metrics],
    });
  }

  /** When to try again after that many failures. */
  retryAt(failures: number): Date {
    return this.clock.after(backoffMs(this.settings.RETRY_BASE_MS, failures));
  }

  loop(job: Job): Loop {
    // Prometheus sees no increase in a series that begins at its first failure.
    this.failureCount.inc({ name: job.name }, 0);
    const step = async (): Promise<number> => ((await this.clockCheck.problem()) ? 0 : job.step());
    const loop = new Loop({ ...job, step }, this.settings.JOB_POLL_MS, (error) => this.report(job.name, error));
    this.loops.push(loop);
    return loop;
  }

  /** Rows are handled side by side, and a free slot is refilled at once, so one slow row holds up no other. */
  queue<C extends QueueColumns>(queue: Queue<C>): Loop {
    const active = new Set<Promise<void>>();
    const loop = this.loop({
      name: queue.name,
      settle: async () => void (await Promise.all(active)),
      step: async () => {
        const free = queue.concurrency - active.size;
        if (free === 0) return 0;
        const leaseUntil = this.clock.after(queue.leaseMs);
        const rows = await this.claim(queue, free, leaseUntil);
        for (const row of rows) {
          const handling = this.handle(queue, row, { until: leaseUntil }).finally(() => {
            active.delete(handling);
            loop.wake(2);
          });
          active.add(handling);
        }
        return rows.length;
      },
    });
    return loop;
  }

  schedule(schedule: Schedule): void {
    this.failureCount.inc({ name: schedule.name }, 0);
    this.schedules.set(schedule.name, schedule);
  }

  /** Call once, when every module has registered its work. */
  async prepare(retried: RetriedRows[]): Promise<void> {
    this.schedule({
      name: 'bring-back-retries',
      next: (now) => new Date(now.getTime() + BRING_BACK_EVERY_MS),
      run: async () => {
        for (const rows of retried) {
          const count = await bringBack(this.db, rows, this.clock.now());
          if (count > 0) this.log.warn('retries lay too far ahead, and are due again', { table: rows.table, count });
        }
      },
    });
    const now = this.clock.now();
    const rows = [...this.schedules.values()].map((schedule) => [schedule.name, schedule.next(now)]);
    await this.db.run('INSERT IGNORE INTO schedules (name, dueAt) VALUES ?', [rows]);
    this.loop({ name: 'schedules', step: () => this.renewLeases().then(() => this.bringBackSchedules()) });
    this.queue({
      name: 'schedules',
      table: schedules,
      concurrency: rows.length,
      leaseMs: SCHEDULE_LEASE_MS,
      nameOf: ({ name }) => name,
      handle: async ({ name }, lease) => {
        // During an upgrade, a schedule may be known only to the newer instances.
        const schedule = this.schedules.get(name);
        if (!schedule) return;
        const startedAt = this.clock.now();
        this.leases.set(name, lease);
        await schedule.run().finally(() => this.leases.delete(name));
        await this.db.run('UPDATE schedules SET dueAt = ? WHERE name = ?', [schedule.next(startedAt), name]);
      },
    });
  }

  start(): void {
    for (const loop of this.loops) loop.start();
  }

  /** Takes no new work, and waits for what has begun. */
  async stop(): Promise<void> {
    await Promise.all(this.loops.map((loop) => loop.stop()));
  }

  /** Steps the named jobs, or all, until none finds work that is due. */
  async runDue(...names: string[]): Promise<void> {
    const jobs = this.loops.map((loop) => loop.job).filter((job) => names.length === 0 || names.includes(job.name));
    for (let found = true; found;) {
      found = false;
      for (const job of jobs) {
        if ((await job.step()) > 0) found = true;
        await job.settle?.();
      }
    }
  }

  /** The condition leaves alone a schedule that has ended meanwhile, or that another instance has taken over. */
  private async renewLeases(): Promise<void> {
    for (const [name, lease] of this.leases) {
      if (lease.until > this.clock.after(RENEW_BELOW_MS)) continue;
      const until = this.clock.after(SCHEDULE_LEASE_MS);
      const renew = 'UPDATE schedules SET dueAt = ? WHERE name = ? AND dueAt = ?';
      if ((await this.db.run(renew, [until, name, lease.until])) > 0) lease.until = until;
    }
  }

  /** A schedule that lies further ahead than any right clock could have put it is due at once, as it may have missed a run. */
  private async bringBackSchedules(): Promise<number> {
    const rows = await this.db.select(schedules, {});
    // A lease, the longest backoff and the lead that another instance's clock may have all end before this.
    const soon = this.clock.after(MAX_BACKOFF_MS + this.settings.CLOCK_SKEW_LIMIT_SECONDS * 1000);
    const strays = rows.filter(({ name, dueAt }) => dueAt > (this.schedules.get(name)?.next(soon) ?? dueAt));
    for (const { name, dueAt } of strays) {
      await this.db.run('UPDATE schedules SET dueAt = ? WHERE name = ? AND dueAt = ?', [this.clock.now(), name, dueAt]);
      this.log.warn('a schedule lay too far ahead, and is due again', { job: name, dueAt });
    }
    return strays.length;
  }

  private claim<C extends QueueColumns>(queue: Queue<C>, limit: number, leaseUntil: Date): Promise<Row<C>[]> {
    // This is the time that has just been checked. The clock could jump during the wait for a connection.
    const due = { dueAt: { lte: this.clock.now() }, ...queue.where } as Where<C>;
    return this.db.transaction(async (tx) => {
      const rows = (await tx.lock(queue.table, due, { orderBy: ['dueAt'], limit, ifLocked: 'skip' })) as Row<C>[];
      const { table, keyName, keyOf } = keysOf(queue);
      if (rows.length > 0) tx.update(table, { dueAt: leaseUntil }, { [keyName]: { in: rows.map(keyOf) } });
      return rows;
    });
  }

  private async handle<C extends QueueColumns>(queue: Queue<C>, row: Row<C>, lease: Lease): Promise<void> {
    const { table, keyName, keyOf } = keysOf(queue);
    const key = keyOf(row);
    const id = `${queue.name} ${key}`;
    try {
      await inNewTrace(
        () => ({ name: `job ${queue.nameOf?.(row) ?? queue.name}`, kind: 'internal' }),
        () => this.log.within({ job: queue.name }, () => queue.handle(row, lease)),
      );
      this.failures.delete(id);
    } catch (error) {
      // An outage is no fault of the row.
      const failures = error instanceof DatabaseUnavailable ? 1 : (this.failures.get(id) ?? 0) + 1;
      if (!(error instanceof DatabaseUnavailable)) this.failures.set(id, failures);
      this.report(queue.nameOf?.(row) ?? queue.name, error, key);
      const dueAt = this.retryAt(failures);
      await this.db
        .transaction(async (tx) => tx.update(table, { dueAt }, { [keyName]: key, dueAt: lease.until }))
        // The lease runs out by itself.
        .catch(() => undefined);
    }
  }

  private report(job: string, error: unknown, key?: string): void {
    // A statement that always times out looks like an outage, so those count too.
    this.failureCount.inc({ name: job });
    if (error instanceof DatabaseUnavailable)
      this.log.warn('job waits for the database', { job, reason: error.reason });
    else this.log.error('job failed', { job, key, error });
  }
}

function keysOf<C extends QueueColumns>({ table }: Queue<C>) {
  const [keyName] = table.primaryKey;
  invariant(keyName && table.primaryKey.length === 1, `the queue in ${table.name} has a key of one column`);
  return { table: table as unknown as KeyAndDue, keyName, keyOf: (row: Row<C>) => row[keyName] as string };
}
