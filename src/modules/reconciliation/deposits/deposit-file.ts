import type { Readable } from 'node:stream';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Clock } from '../../../platform/clock.js';
import { Database } from '../../../platform/database/database.js';
import { invalid } from '../../../platform/errors.js';
import { groupBy } from '../../../platform/group-by.js';
import { calendarDate } from '../../../platform/schemas.js';
import { periodOf, seoulDate } from '../../../platform/seoul.js';
import {
  chargesAndCancelsOf,
  descriptorOf,
  GATEWAY_NAMES,
  type GatewayName,
  type RecordedMovement,
} from '../../payment/index.js';
import { BULK } from '../bulk.js';
import { columnMapJson, mappedLayout } from '../files/column-map.js';
import { FileReader } from '../files/file-reader.js';
import { tooLarge } from '../files/limits.js';
import { unreadable } from '../files/sheet.js';
import { Uploads } from '../files/uploads.js';
import type { Movement } from '../matching/matching.js';
import { gatewayPayouts } from '../tables.js';
import { GatewayPayouts, type OwnPayout } from './gateway-payouts.js';

/** The whole file is read before anything is booked, so its rows are held in memory. */
const MAX_ROWS = 200_000;
const ORDERS_AT_ONCE = 1000;
const ROWS_NAMED = 20;

export const depositFileQuery = z.strictObject({
  gateway: z.enum(GATEWAY_NAMES),
  date: calendarDate.optional().describe('The day of the deposit, for a file that has no column for it.'),
  columns: columnMapJson
    .optional()
    .describe("A column map, as JSON, where the transaction's labels are not the usual."),
});
export type DepositFileQuery = z.output<typeof depositFileQuery>;

export const depositFileView = z
  .object({
    booked: z.int(),
    alreadyBooked: z.int(),
    foreign: z.int().describe('Rows of orders that are not ours. They count toward `foreignAmount`.'),
    unmatched: z.int().describe('Rows of our orders that fit no charge or cancel on record. They are not booked.'),
    notes: z.array(z.string()),
  })
  .meta({ id: 'DepositImport' });
export type DepositFileView = z.output<typeof depositFileView>;

type FileRow = Movement & Pick<OwnPayout, 'payoutAmount' | 'feeVatAmount' | 'paidOutDate'>;

/**
 * Books the deposits of a gateway whose API does not list them. A row is booked under the charge or cancel of ours
 * that it pays for, so no file, however often it is sent, clears more than the gateway owes.
 */
@Injectable()
export class DepositFile {
  constructor(
    private readonly db: Database,
    private readonly uploads: Uploads,
    private readonly reader: FileReader,
    private readonly payouts: GatewayPayouts,
    private readonly clock: Clock,
  ) {}

  async import(query: DepositFileQuery, upload: Readable): Promise<DepositFileView> {
    const { gateway } = query;
    const result: DepositFileView = { booked: 0, alreadyBooked: 0, foreign: 0, unmatched: 0, notes: [] };
    const rows = await this.read(query, upload, result.notes);
    const foreignAmounts = new Map(rows.map(({ paidOutDate }) => [paidOutDate, 0]));
    const byOrder = [...groupBy(rows, (row) => row.gatewayOrderId).values()];
    for (let start = 0; start < byOrder.length; start += ORDERS_AT_ONCE) {
      const { ours, foreign } = await this.payouts.sortOut(byOrder.slice(start, start + ORDERS_AT_ONCE).flat());
      for (const { paidOutDate, payoutAmount } of foreign) {
        foreignAmounts.set(paidOutDate, (foreignAmounts.get(paidOutDate) ?? 0) + payoutAmount);
      }
      const matched = await this.match(gateway, ours, (row) => {
        if (++result.unmatched > ROWS_NAMED) return;
        result.notes.push(`Row ${row.row}: ${row.gatewayOrderId} has no further charge or cancel of ${row.amount}.`);
      });
      const booked = await this.payouts.book(gateway, matched);
      result.booked += booked;
      result.alreadyBooked += matched.length - booked;
      result.foreign += foreign.length;
    }
    for (const [date, foreignAmount] of foreignAmounts) await this.payouts.addUp(gateway, date, foreignAmount);
    return result;
  }

  private read({ gateway, date, columns }: DepositFileQuery, upload: Readable, notes: string[]): Promise<FileRow[]> {
    const { depositLayout: own, title } = descriptorOf(gateway);
    if (!own)
      throw invalid('gateway', `the deposits of ${title} are pulled with each reconciliation, and need no file`);
    const mapped = columns && mappedLayout(columns);
    const layout = mapped
      ? { ...own, ...mapped, labels: { ...own.labels, ...mapped.labels }, optional: own.optional }
      : own;
    const today = seoulDate(this.clock.now());
    const period = periodOf({ from: date ?? today, to: date ?? today });

    return this.uploads.hold(upload, async (file) => {
      const rows: FileRow[] = [];
      for await (const page of this.reader.read(file, { layouts: [layout], period }, notes)) {
        for (const { payout, ...movement } of page) {
          const paidOutDate = payout?.paidOutDate ?? date;
          if (!payout || !paidOutDate)
            throw invalid('date', 'is required, because the file does not give the day of the deposit');
          if (paidOutDate > today)
            throw unreadable(`its deposit on ${paidOutDate} is yet to come.`, { row: movement.row ?? 0 });
          rows.push({ ...movement, ...payout, paidOutDate });
        }
        if (rows.length > MAX_ROWS) throw tooLarge(`The file has more than ${MAX_ROWS} transactions.`);
      }
      return rows;
    });
  }

  /** Files give a charge and its cancels one id, so rows are matched by order and amount. */
  private async match(
    gateway: GatewayName,
    rows: (FileRow & { orderNo: string })[],
    onUnmatched: (row: FileRow) => void,
  ): Promise<OwnPayout[]> {
    const sql = this.db.within(BULK);
    const orderNos = [...new Set(rows.map(({ orderNo }) => orderNo))];
    const recorded = groupBy(keyed(await chargesAndCancelsOf(sql, gateway, orderNos)), (one) => one.gatewayOrderId);
    const booked = await sql.select(gatewayPayouts, { gateway, orderNo: { in: orderNos } }, { index: 'by_order' });
    const paidOn = new Map(booked.map(({ transactionKey, paidOutDate }) => [transactionKey, paidOutDate]));
    const taken = new Set<string>();

    return rows.flatMap((row) => {
      const equal = (recorded.get(row.gatewayOrderId) ?? []).filter(
        ({ key, amount }) => amount === row.amount && !taken.has(key),
      );
      const sameDay = equal.filter(({ at }) => seoulDate(at) === seoulDate(row.at));
      const likely = sameDay.length > 0 ? sameDay : equal;
      // Among equal cancels, the one that this deposit has paid already comes first, so that a file can be repeated.
      const own =
        likely.find(({ key }) => paidOn.get(key) === row.paidOutDate) ??
        likely.find(({ key }) => !paidOn.has(key)) ??
        likely[0];
      if (own) taken.add(own.key);
      else onUnmatched(row);
      return own ? [{ ...row, transactionKey: own.key }] : [];
    });
  }
}

/** A lookup may bring a transaction's own key later, so ours is made of what never changes: its place among its equals. */
function keyed(movements: RecordedMovement[]): (RecordedMovement & { key: string })[] {
  const standing = movements.filter(({ deposit }) => deposit !== 'REVERSED').sort((a, b) => +a.at - +b.at);
  return [...groupBy(standing, ({ gatewayOrderId, amount }) => `${gatewayOrderId}:${amount}`)].flatMap(
    ([name, equal]) => equal.map((movement, index) => ({ ...movement, key: `${name}:${index + 1}` })),
  );
}
