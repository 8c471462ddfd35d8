import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Query, QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import { Clock } from '../../../platform/clock.js';
import { Database } from '../../../platform/database/database.js';
import type { Sql } from '../../../platform/database/transaction.js';
import { Jobs } from '../../../platform/jobs/jobs.js';
import { Log } from '../../../platform/log.js';
import { Outbox } from '../../../platform/outbox/outbox.js';
import { nextSeoulHour } from '../../../platform/seoul.js';
import { PaymentFigures } from '../../payment/index.js';
import { lastAudit } from '../tables.js';
import { Checks } from './checks.js';
import { MAX_VIOLATIONS, type AuditReport, type Violation } from './report.js';

const DAILY_HOUR = 5;
/** Some checks read a whole table in one statement. */
const WHOLE_TABLES = { timeoutMs: 600_000 };

/** Audits the books, and keeps the latest result for the overview and the metrics. */
@Injectable()
export class Auditor implements OnModuleInit {
  private running: Promise<unknown> = Promise.resolve();
  private waiting: Promise<AuditReport> | null = null;

  constructor(
    private readonly db: Database,
    private readonly checks: Checks,
    private readonly payments: PaymentFigures,
    private readonly outbox: Outbox,
    private readonly jobs: Jobs,
    private readonly clock: Clock,
    private readonly log: Log,
  ) {}

  onModuleInit(): void {
    this.jobs.schedule({
      name: 'audit',
      next: (now) => nextSeoulHour(now, DAILY_HOUR),
      run: async () => void (await this.audit()),
    });
  }

  /** One at a time, so that audits cannot take the pool. Callers who come meanwhile share the next one. */
  audit(): Promise<AuditReport> {
    this.waiting ??= this.running.then(() => {
      const report = this.run();
      this.waiting = null;
      this.running = report.catch(() => undefined);
      return report;
    });
    return this.waiting;
  }

  async latest(sql: Sql): Promise<AuditReport | null> {
    const [last] = await sql.select(lastAudit, {});
    return last?.report ?? null;
  }

  private async run(): Promise<AuditReport> {
    const checkedAt = this.clock.now();
    const report = await this.db.snapshot(async (tx): Promise<AuditReport> => {
      const pendingWork = (await this.outbox.countUndelivered(tx)) + (await this.payments.countUnresolved(tx));
      const violations: Violation[] = [];
      for await (const violation of this.checks.violations(tx)) {
        if (violations.push(violation) === MAX_VIOLATIONS) break;
      }
      return { ok: violations.length === 0, pendingWork, violations, checkedAt: checkedAt.toISOString() };
    }, WHOLE_TABLES);

    if (!report.ok) this.log.error('the audit found violations', { count: report.violations.length });
    await this.db.run('REPLACE INTO last_audit VALUES (1, ?)', [JSON.stringify(report)]);
    return report;
  }
}

export class AuditBooks extends Query<AuditReport> {}

@QueryHandler(AuditBooks)
export class AuditBooksHandler implements IQueryHandler<AuditBooks> {
  constructor(private readonly auditor: Auditor) {}

  execute(): Promise<AuditReport> {
    return this.auditor.audit();
  }
}
