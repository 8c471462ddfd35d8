import { column, Table } from '../../platform/database/table.js';

/** Each seller's number as it was when a month was closed. */
export const closedBusinessNumbers = new Table('closed_business_numbers', ['month', 'sellerId'], {
  month: column.char(7),
  sellerId: column.varchar(128),
  businessNumber: column.varchar(12),
});
