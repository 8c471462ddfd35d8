import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import type { RowOf } from '../../platform/database/table.js';
import type { Param, Sql } from '../../platform/database/transaction.js';
import { invalid } from '../../platform/errors.js';
import { everyItem, toPage, type Page } from '../../platform/schemas.js';
import { seoulDate, seoulDay, type Days } from '../../platform/seoul.js';
import { ACCOUNTS, BOOKED_EVENTS, type Account, type Posting } from './rules.js';
import { ledgerEntries, ledgerPostings } from './tables.js';
import { sides, Totals, type AccountTotal } from './totals.js';

const SCAN_PAGE_SIZE = 1000;

export const accountTotalView = z
  .object({ account: z.enum(ACCOUNTS), debit: z.int(), credit: z.int() })
  .meta({ id: 'LedgerLine' });

export const ledgerEntryView = z
  .object({
    id: z.string(),
    type: z.enum([...BOOKED_EVENTS.map(({ type }) => type), 'manual']),
    factId: z
      .string()
      .describe('The payment, refund, hold, payout or approval behind it. A type and fact have one entry.'),
    orderNo: z.string().nullable(),
    sellerId: z.string().nullable(),
    buyerId: z.string().nullable(),
    note: z.string().nullable().describe('Of a manual entry.'),
    occurredAt: z.iso.datetime().describe('When the fact happened.'),
    countsOn: z.iso
      .date()
      .describe('Periods go by this: the day of the fact, or the first open day if that was closed.'),
    postedAt: z.iso.datetime(),
    lines: z.array(accountTotalView),
  })
  .meta({ id: 'LedgerEntry' });
export type LedgerEntryView = z.output<typeof ledgerEntryView>;

export interface EntryFilter extends Days {
  orderNo?: string | undefined;
  sellerId?: string | undefined;
  buyerId?: string | undefined;
  account?: Account | undefined;
}

interface Paging {
  direction: 'ASC' | 'DESC';
  limit: number;
  cursor?: string | undefined;
}

type EntryRow = RowOf<typeof ledgerEntries>;

/** Reads the journal. */
@Injectable()
export class Ledger {
  constructor(private readonly kept: Totals) {}

  /** Each account's debits and credits in the period. An account without any has no row. */
  totals(sql: Sql, days: Days = {}): Promise<AccountTotal[]> {
    return this.kept.read(sql, days);
  }

  /** Oldest first. */
  async ofOrder(sql: Sql, orderNo: string): Promise<LedgerEntryView[]> {
    const entries: LedgerEntryView[] = [];
    for await (const entry of this.scan(sql, { orderNo })) entries.push(entry);
    return entries;
  }

  /** Every matching entry, oldest first, with one page in memory at a time. */
  scan(sql: Sql, filter: EntryFilter): AsyncIterable<LedgerEntryView> {
    return everyItem((cursor) => this.page(sql, filter, { direction: 'ASC', limit: SCAN_PAGE_SIZE, cursor }));
  }

  async page(sql: Sql, filter: EntryFilter, paging: Paging): Promise<Page<LedgerEntryView>> {
    const rows = await findEntries(sql, filter, paging);
    const postings = new Map(rows.map(({ id }): [string, Posting[]] => [id, []]));
    if (rows.length > 0) {
      const found = await sql.query(
        ledgerPostings.pick('entryId', 'account', 'amount'),
        'SELECT entryId, account, amount FROM ledger_postings WHERE entryId IN (?) ORDER BY amount < 0, account',
        [[...postings.keys()]],
      );
      for (const posting of found) postings.get(posting.entryId)?.push(posting);
    }
    return toPage(
      rows,
      paging.limit,
      ({ id }) => id,
      ({ countsAt, ...row }) => ({
        ...row,
        countsOn: seoulDate(countsAt),
        occurredAt: row.occurredAt.toISOString(),
        postedAt: row.postedAt.toISOString(),
        lines: (postings.get(row.id) ?? []).map(({ account, amount }) => ({ account, ...sides(amount) })),
      }),
    );
  }
}

/** Walks the index of the narrowest filter in order of time, so that no page needs a sort. */
async function findEntries(sql: Sql, filter: EntryFilter, { direction, limit, cursor }: Paging): Promise<EntryRow[]> {
  const { orderNo, buyerId, sellerId, account, from, to } = filter;
  const index = orderNo ? 'by_order' : buyerId ? 'by_buyer' : sellerId ? 'by_seller' : 'by_time';
  const [tables, time, id] =
    account && index === 'by_time'
      ? [
          'ledger_postings p FORCE INDEX (by_account) STRAIGHT_JOIN ledger_entries e ON e.id = p.entryId',
          'p.countsAt',
          'p.entryId',
        ]
      : [
          `ledger_entries e FORCE INDEX (${index}) ${account ? 'STRAIGHT_JOIN ledger_postings p ON p.entryId = e.id' : ''}`,
          'e.countsAt',
          'e.id',
        ];

  const conditions: [string, ...Param[]][] = [['TRUE']];
  if (orderNo) conditions.push(['e.orderNo = ?', orderNo]);
  if (buyerId) conditions.push(['e.buyerId = ?', buyerId]);
  if (sellerId) conditions.push(['e.sellerId = ?', sellerId]);
  if (account) conditions.push(['p.account = ?', account]);
  if (from) conditions.push([`${time} >= ?`, seoulDay(from).from]);
  if (to) conditions.push([`${time} < ?`, seoulDay(to).until]);
  if (cursor) {
    const [last] = await sql.select(ledgerEntries, { id: cursor }, { columns: ['countsAt'] });
    if (!last) throw invalid('cursor', 'is not the nextCursor of this list');
    const past = direction === 'ASC' ? '>' : '<';
    conditions.push([`(${time} ${past} ? OR (${time} = ? AND ${id} ${past} ?))`, last.countsAt, last.countsAt, cursor]);
  }
  return sql.query(
    ledgerEntries.columns,
    `SELECT e.* FROM ${tables} WHERE ${conditions.map(([condition]) => condition).join(' AND ')}
     ORDER BY ${time} ${direction}, ${id} ${direction} LIMIT ?`,
    [...conditions.flatMap(([, ...params]) => params), limit + 1],
  );
}
