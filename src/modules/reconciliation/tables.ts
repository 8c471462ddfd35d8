import { column, Table } from '../../platform/database/table.js';

export const reconciliationRuns = new Table('reconciliation_runs', ['id'], {
  id: column.char(26),
  gateway: column.varchar(10),
  source: column.varchar<'GATEWAY' | 'FILE'>(7),
  firstDay: column.date(),
  lastDay: column.date(),
  status: column.varchar<'RUNNING' | 'DONE' | 'FAILED'>(7),
  matched: column.int(),
  mismatched: column.int(),
  repaired: column.int(),
  healed: column.int(),
  payoutsBooked: column.int().orNull(),
  notes: column.json<string[]>(),
  error: column.varchar(500).orNull(),
  startedAt: column.datetime(),
  finishedAt: column.datetime().orNull(),
  /** When to remove its staged rows. */
  dueAt: column.datetime().orNull(),
});
