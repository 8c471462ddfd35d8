import { Query, QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import { z } from 'zod';
import { Database } from '../../../platform/database/database.js';
import { column, type Row } from '../../../platform/database/table.js';
import { ROLES } from '../../../platform/http/operator.js';
import { Outbox } from '../../../platform/outbox/outbox.js';
import { NEWEST, pageQuery, text, toPage, type Page } from '../../../platform/schemas.js';
import { auditLog, auditLogOutcomes } from '../tables.js';
import { ACCOUNT_CHANGES_LISTENER } from './account-changes.js';

export const entriesQuery = pageQuery.extend({ operator: text(64).optional(), target: text(200).optional() });
export type EntriesQuery = z.output<typeof entriesQuery>;

export const entryView = z
  .object({
    id: z.string(),
    operator: z.string(),
    role: z.enum(ROLES).nullable(),
    action: z.string().describe('The method and route, such as `POST /approvals/:id/approve`, or the command.'),
    target: z.string().nullable().describe("The route's parameters, or the order, buyer or name in the body."),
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
  ) {}

  async execute({
    filter: { operator = '', target = '', cursor = NEWEST, limit },
  }: ListEntries): Promise<Page<EntryView>> {
    await this.outbox.catchUp(ACCOUNT_CHANGES_LISTENER);
    // The driver puts the values into the text, so MySQL drops an empty filter before it picks the index.
    const rows = await this.db.query(
      entryColumns,
      `SELECT e.*, o.status, o.code, o.resultId,
         CASE WHEN o.id IS NULL THEN 'UNKNOWN' WHEN o.code IS NULL THEN 'SUCCEEDED' ELSE 'FAILED' END AS outcome
       FROM audit_log e LEFT JOIN audit_log_outcomes o USING (id)
       WHERE e.id < ? AND (? OR e.operator = ?) AND (? OR e.target = ?) ORDER BY e.id DESC LIMIT ?`,
      [cursor, !operator, operator, !target, target, limit + 1],
    );
    const view = (row: Row<typeof entryColumns>): EntryView =>
      entryView.parse({ ...row, createdAt: row.createdAt.toISOString() });
    return toPage(rows, limit, (row) => row.id, view);
  }
}
