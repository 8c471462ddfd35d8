import { z } from 'zod';
import { sum, won } from '../../platform/money.js';
import { calendarDate, text } from '../../platform/schemas.js';
import { seoulDay } from '../../platform/seoul.js';
import { ACCOUNTS, postingsOf, type Account, type Entry, type Moves } from './rules.js';
import { manualLines } from './tax-lines.js';

const MAX_LINES = 50;

/**
 * The audit sets each of these against the records of an order, a buyer or a seller. Of `sales`, `refunds_overpaid`
 * and `withholding_payable` it checks only what orders and payouts post, because correcting VAT, writing off and paying
 * the tax office are manual entries.
 */
const TIED_ACCOUNTS: Account[] = [
  'gateway_receivable',
  'buyer_receivable',
  'escrow_held',
  'seller_payable',
  'seller_adjustments',
  'dispute_reserve',
  'refunds_payable',
  'points_outstanding',
  'wallet_outstanding',
  'goodwill_expense',
  'dispute_losses',
];

const side = won.default(0);

const line = z
  .strictObject({
    account: z
      .enum(ACCOUNTS)
      .refine(
        (account) => !TIED_ACCOUNTS.includes(account),
        'is tied to orders, buyers or sellers, and changes only with their records',
      ),
    debit: side,
    credit: side,
  })
  .refine(({ debit, credit }) => debit > 0 !== credit > 0, 'must have either a debit or a credit');

export const manualEntryRequest = z.strictObject({
  date: calendarDate.describe('When it happened. If that month is closed, it counts on the first open day.'),
  note: text(200),
  lines: z
    .array(line)
    .min(2)
    .max(MAX_LINES)
    .refine((lines) => sum(lines, ({ debit, credit }) => debit - credit) === 0, 'debits and credits must be equal')
    .refine((lines) => postingsOf(movesOf(lines)).length > 0, 'must change the balance of an account'),
});
export type ManualEntry = z.output<typeof manualEntryRequest>;

/** `factId` names the approval, so that one approval is posted once. */
export function manualEntry(factId: string, { date, note, lines }: ManualEntry): Entry {
  const moves = movesOf(lines);
  return {
    type: 'manual',
    factId,
    orderNo: null,
    sellerId: null,
    buyerId: null,
    note,
    occurredAt: seoulDay(date).from,
    postings: postingsOf(moves),
    taxLines: manualLines(moves),
  };
}

/** An entry has one posting for an account, so lines of one account are netted. */
function movesOf(lines: z.output<typeof line>[]): Moves {
  const moves: Moves = {};
  for (const { account, debit, credit } of lines) moves[account] = (moves[account] ?? 0) + debit - credit;
  return moves;
}
