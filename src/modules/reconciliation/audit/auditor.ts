import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Query, QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import { Clock, SystemClock } from '../../../platform/clock.js';
import { Database } from '../../../platform/database/database.js';
import { Replica } from '../../../platform/database/replica.js';
import type { Sql } from '../../../platform/database/transaction.js';
import { invariant, notFound } from '../../../platform/errors.js';
import { idAt } from '../../../platform/ids.js';
import { Jobs } from '../../../platform/jobs/jobs.js';
import { Log } from '../../../platform/log.js';
import { Outbox } from '../../../platform/outbox/outbox.js';
import { DAY_MS, nextSeoulHour } from '../../../platform/seoul.js';
import { Settings } from '../../../platform/settings.js';
import { keptSums, Ledger } from '../../ledger/index.js';
import { PaymentFigures } from '../../payment/index.js';
import { auditCheckpoint, lastAudit } from '../tables.js';
import { coveredSince, merge, readCheckpoint, type Checkpoint } from './checkpoint.js';
import { Checks } from './checks.js';
import { Pass } from './pass.js';
import type { AuditReport } from './report.js';

const ROUTINE_EVERY_MS = 3_600_000;
const FULL_HOUR = 5;
/** Longer than a transaction lasts plus the lag that another instance's clock may have. A later commit costs a full audit. */
const SETTLED_AFTER_MS = 10 * 60_000;
/** One page of a check may hold a day of a gateway's payouts, or the lines of many statements. */
const LONG_READS = { timeoutMs: 600_000 };

/** Audits the books, and keeps the latest result for the overview and the metrics. */
@Injectable()
export class Auditor implements OnModuleInit {
  /** The routine audit, whose time goes by what has happened since the last one. */
  readonly audit: () => Promise<AuditReport> = oneAtATime(() => this.run(this.settings.AUDIT_REREAD_ORDERS, null));

  /**
   * Reads every record, from the replica if there is one. The primary has the last word: it proves the checkpoint, looks
   * at each finding again, and checks what has happened meanwhile.
   */
  readonly auditAll: () => Promise<AuditReport> = oneAtATime(async () => {
    const now = this.clock.now();
    const { checkpoint } = await this.replica.snapshot(
      async (sql) => (await this.passOver(sql, now)).full(),
      LONG_READS,
    );
    return this.run(0, checkpoint);
  });

  constructor(
    private readonly db: Database,
    private readonly replica: Replica,
    private readonly checks: Checks,
    private readonly ledger: Ledger,
    private readonly payments: PaymentFigures,
    private readonly outbox: Outbox,
    private readonly jobs: Jobs,
    private readonly clock: Clock,
    private readonly settings: Settings,
    private readonly log: Log,
  ) {}

  onModuleInit(): void {
    this.jobs.schedule({
      name: 'audit',
      next: (now) => new Date(now.getTime() + ROUTINE_EVERY_MS),
      run: async () => void (await this.audit()),
    });
    this.jobs.schedule({
      name: 'full-audit',
      next: (now) => nextSeoulHour(now, FULL_HOUR),
      run: async () => {
        if (await this.fullIsDue()) await this.auditAll();
      },
    });
  }

  async latest(sql: Sql): Promise<AuditReport | null> {
    const [last] = await sql.select(lastAudit, {});
    // Version 0.1 read every record each time, and stored no `coveredSince`.
    return last ? { coveredSince: last.report.checkedAt, ...last.report } : null;
  }

  private async fullIsDue(): Promise<boolean> {
    const { checkpoint } = await this.stored(this.db);
    const days = Math.abs(this.clock.now().getTime() - Date.parse(checkpoint?.fullAt ?? '1970-01-01')) / DAY_MS;
    // Rounded, because the last one began a moment after the hour.
    return Math.round(days) >= this.settings.AUDIT_FULL_EVERY_DAYS;
  }

  /** `learned` comes from an audit whose result is not stored yet. */
  private async run(reread: number, learned: Checkpoint | null): Promise<AuditReport> {
    const now = this.clock.now();
    const { version, pendingWork, outcome } = await this.db.snapshot(async (sql) => {
      const stored = await this.stored(sql);
      const pendingWork = (await this.outbox.countUndelivered(sql)) + (await this.payments.countUnresolved(sql));
      const pass = await this.passOver(sql, now);
      // The primary itself reads everything only if it cannot even trust what an audit has just learned.
      const outcome =
        (await pass.routine(merge(stored.checkpoint, learned), reread)) ?? (learned && (await pass.full()));
      return { version: stored.version, pendingWork, outcome };
    }, LONG_READS);
    if (!outcome) return this.auditAll();

    const { violations, checkpoint } = outcome;
    const ok = violations.length === 0;
    const report = {
      ok,
      pendingWork,
      violations,
      checkedAt: now.toISOString(),
      coveredSince: coveredSince(checkpoint),
    };

    // If another audit has ended meanwhile, a short further run joins the two, so that neither's findings are lost.
    if (!(await this.save(version, checkpoint, report))) return this.run(0, checkpoint);
    if (!ok) this.log.error('the audit found violations', { count: violations.length });
    return report;
  }

  private async passOver(sql: Sql, now: Date): Promise<Pass> {
    return new Pass({
      sql,
      checklist: await this.checks.on(sql),
      kept: await keptSums(sql, await this.ledger.totals(sql)),
      now: now.toISOString(),
      // Ids carry the machine's time, and not that of `Clock`.
      settled: idAt(new SystemClock().now().getTime() - SETTLED_AFTER_MS),
    });
  }

  private async stored(sql: Sql): Promise<{ version: number; checkpoint: Checkpoint | null }> {
    const [row] = await sql.select(auditCheckpoint, { id: 1 });
    const checkpoint = readCheckpoint(row?.checkpoint);
    // One that a wrong clock has dated ahead would outrank every later full audit.
    const isAhead = checkpoint !== null && new Date(checkpoint.fullAt) > this.clock.after(SETTLED_AFTER_MS);
    return { version: row?.version ?? 0, checkpoint: isAhead ? null : checkpoint };
  }

  /** Returns false, and stores nothing, unless the stored checkpoint still has that version. */
  private save(version: number, checkpoint: Checkpoint, report: AuditReport): Promise<boolean> {
    return this.db.transaction(async (tx) => {
      tx.insert(auditCheckpoint, [{ id: 1, version: 0, checkpoint: null }], 'keep');
      const [row] = await tx.lock(auditCheckpoint, { id: 1 }, { columns: ['version'] });
      invariant(row, 'the row has just been made');
      if (row.version !== version) return false;
      tx.update(auditCheckpoint, { version: version + 1, checkpoint }, { id: 1 });
      tx.insert(lastAudit, [{ id: 1, report }], { set: ['report'] });
      return true;
    });
  }
}

/** So that audits cannot take the pool. Callers who come while one runs share the next. */
function oneAtATime<T>(work: () => Promise<T>): () => Promise<T> {
  let running: Promise<unknown> = Promise.resolve();
  let waiting: Promise<T> | null = null;
  return () =>
    (waiting ??= running.then(() => {
      const result = work();
      waiting = null;
      running = result.catch(() => undefined);
      return result;
    }));
}

export class AuditBooks extends Query<AuditReport> {
  /** `latest` starts no audit. */
  constructor(readonly kind: 'latest' | 'routine' | 'full') {
    super();
  }
}

@QueryHandler(AuditBooks)
export class AuditBooksHandler implements IQueryHandler<AuditBooks> {
  constructor(
    private readonly auditor: Auditor,
    private readonly db: Database,
  ) {}

  async execute({ kind }: AuditBooks): Promise<AuditReport> {
    if (kind !== 'latest') return kind === 'full' ? this.auditor.auditAll() : this.auditor.audit();
    const report = await this.auditor.latest(this.db);
    if (!report) throw notFound('AUDIT_NOT_FOUND', 'No audit has run yet, and a viewer cannot start one.');
    return report;
  }
}
