import { column, Table } from '../../platform/database/table.js';

/** The last order that each sweep has passed. */
export const sweeps = new Table('privacy_sweeps', ['name'], {
  name: column.varchar<'unpaid' | 'all'>(16),
  createdAt: column.datetime(),
  orderNo: column.char(26),
});

/** Orders that a sweep passed before their time was up, as after a late refund. */
export const postponedPurges = new Table('postponed_purges', ['orderNo'], {
  orderNo: column.char(26),
  dueAt: column.datetime(),
});
