import { Query, QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import { z } from 'zod';
import { Database } from '../../../platform/database/database.js';
import { column, type Row } from '../../../platform/database/table.js';
import { ROLES } from '../../../platform/http/operator.js';
import { Outbox } from '../../../platform/outbox/outbox.js';
import { daysQuery, NEWEST, pageQuery, text, toPage, type Page } from '../../../platform/schemas.js';
import { periodOf } from '../../../platform/seoul.js';
import { Payouts } from '../../settlement/index.js';
import { approvals, auditLog, auditLogOutcomes } from '../tables.js';
import { ACCOUNT_CHANGES_LISTENER } from './account-changes.js';

export const entriesQuery = daysQuery.extend({
  ...pageQuery.shape,
  operator: text(64).optional(),
  action: text(200).optional().describe('As an entry has it, such as `POST /payout-files`.'),
  target: text(200).optional(),
  about: text(200)
    .optional()
    .describe(
      'Traces an id: the entries that made it or name it, and the decisions on requests about it. ' +
        'A transfer file brings its payouts with it.',
    ),
});
export type EntriesQuery = z.output<typeof entriesQuery>;

export const entryView = z
  .object({
    id: z.string(),
    operator: z.string(),
    role: z.enum(ROLES).nullable(),
    action: z.string().describe('The method and route, such as `POST /approvals/:id/approve`, or the command.'),
    target: z.string().nullable().describe("The route's parameters, or the order, buyer or name in the body."),
    approval: z
      .object({ kind: z.string(), subject: z.string() })
      .nullable()
      .describe('The request that is the target, as of a decision.'),
    details: z.record(z.string(), z.unknown()),
    reason: z
      .string()
      .nullable()
      .describe("The body's `reason` or `note`, or the percent-encoded `Audit-Reason` header."),
    outcome: z.enum(['SUCCEEDED', 'FAILED', 'UNKNOWN']).describe('`UNKNOWN` while it runs, or if the server stopped.'),
    status: z.int().nullable().describe('The HTTP status of the answer.'),
    code: z.string().nullable().describe('Why it failed.'),
    resultId: z.string().nullable().describe('The `id` in the answer.'),
    address: z.string().nullable(),
    requestId: z.string().nullable(),
    createdAt: z.iso.datetime(),
  })
  .meta({ id: 'AuditLogEntry' });
export type EntryView = z.infer<typeof entryView>;

const entryColumns = {
  ...auditLog.columns,
  ...auditLogOutcomes.pick('status', 'code', 'resultId'),
  outcome: column.varchar<EntryView['outcome']>(9),
  kind: approvals.columns.kind.orNull(),
  subject: approvals.columns.subject.orNull(),
};

export class ListEntries extends Query<Page<EntryView>> {
  constructor(readonly filter: EntriesQuery) {
    super();
  }
}

@QueryHandler(ListEntries)
export class ListEntriesHandler implements IQueryHandler<ListEntries> {
  constructor(
    private readonly db: Database,
    private readonly outbox: Outbox,
    private readonly payouts: Payouts,
  ) {}

  async execute({ filter }: ListEntries): Promise<Page<EntryView>> {
    const { operator = '', action = '', target = '', about, cursor = NEWEST, limit } = filter;
    await this.outbox.catchUp(ACCOUNT_CHANGES_LISTENER);
    const { from, until } = periodOf(filter);
    const traced = about === undefined ? [] : await this.trace(about, cursor);
    // The driver puts the values into the text, so MySQL drops an empty filter before it picks the index.
    const rows = await this.db.query(
      entryColumns,
      `SELECT e.*, o.status, o.code, o.resultId, a.kind, a.subject,
         CASE WHEN o.id IS NULL THEN 'UNKNOWN' WHEN o.code IS NULL THEN 'SUCCEEDED' ELSE 'FAILED' END AS outcome
       FROM audit_log e LEFT JOIN audit_log_outcomes o USING (id) LEFT JOIN approvals a ON a.id = e.target
       WHERE e.id < ? AND e.createdAt >= ? AND e.createdAt < ?
         AND (? OR e.operator = ?) AND (? OR e.action = ?) AND (? OR e.target = ?) AND (? OR e.id IN (?))
       ORDER BY e.id DESC LIMIT ?`,
      [cursor, from, until, !operator, operator, !action, action, !target, target, !about, ['', ...traced], limit + 1],
    );
    return toPage(rows, limit, (row) => row.id, toView);
  }

  /** The ids of the entries. A decision has only its request as its target, so the requests are found first. */
  private async trace(id: string, cursor: string): Promise<string[]> {
    const subjects = [id, ...(await this.payouts.idsIn(this.db, id))];
    const requests = await this.db.select(approvals, { subject: { in: subjects } }, { columns: ['id'] });
    const ids = [...subjects, ...requests.map((request) => request.id)];
    const entries = await this.db.query(
      auditLog.pick('id'),
      `SELECT id FROM audit_log WHERE target IN (?) AND id < ?
       UNION SELECT id FROM audit_log_outcomes WHERE resultId IN (?) AND id < ?`,
      [ids, cursor, ids, cursor],
    );
    return entries.map((entry) => entry.id);
  }
}

function toView({ kind, subject, createdAt, ...row }: Row<typeof entryColumns>): EntryView {
  return entryView.parse({ ...row, approval: kind && { kind, subject }, createdAt: createdAt.toISOString() });
}
