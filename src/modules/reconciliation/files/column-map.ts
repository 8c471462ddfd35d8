import { z } from 'zod';
import { text } from '../../../platform/schemas.js';
import type { Layout } from './layouts.js';

const label = text(100);
const statuses = z.array(label).max(50).default([]);

/** Which column holds what, by the labels of the header row. */
const columnMap = z.strictObject({
  orderId: label,
  transactionKey: label.optional(),
  amount: label,
  transactionAt: label,
  time: label.optional().describe('The time of day, where `transactionAt` holds only the date.'),
  canceledAt: label.optional().describe("A cancel's own time, where `transactionAt` holds that of the sale."),
  status: z
    .strictObject({
      column: label,
      asWritten: statuses.describe('The amount counts with the sign that it has.'),
      cancels: statuses.describe('The amount is a cancel, whatever its sign.'),
      ignored: statuses.describe('No money moved.'),
    })
    .optional(),
});
export type ColumnMap = z.output<typeof columnMap>;

/** A column map as the text of a query parameter or a file. */
export const columnMapJson = z
  .string()
  .max(8000)
  .transform((json, context): unknown => {
    try {
      return JSON.parse(json.trim());
    } catch {
      context.addIssue('must be JSON, such as {"orderId":"주문번호","amount":"금액","transactionAt":"거래일시"}');
      return z.NEVER;
    }
  })
  .pipe(columnMap);

export function mappedLayout({ status, ...columns }: ColumnMap): Layout {
  const { column, ...statuses } = status ?? { column: undefined };
  const named = Object.entries({ ...columns, status: column }).filter(([, name]) => name !== undefined);
  return {
    name: 'column map',
    labels: Object.fromEntries(named.map(([field, name]) => [field, [name]])),
    optional: [],
    ...(status && { statuses }),
  };
}
