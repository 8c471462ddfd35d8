/**
 * For the audit: the journal added up from its own rows, to set against the totals that are kept for the reports.
 * The journal only grows, so the sums of one stretch of it can be stored, and those of the next added to them.
 */
import { keysSql, type KeyRange } from '../../platform/database/key-ranges.js';
import { column } from '../../platform/database/table.js';
import type { Param, Sql } from '../../platform/database/transaction.js';
import { sum } from '../../platform/money.js';
import type { SubjectBalance } from './checks.js';
import { ACCOUNTS, type Account } from './rules.js';
import { ledgerPostings, ledgerTaxDays } from './tables.js';
import { FIGURES, TAX_KINDS } from './tax-lines.js';
import { sumsOf } from './tax-register.js';
import { ACCOUNT_TOTAL, type AccountTotal } from './totals.js';

/** By names such as `debit cash`, `tax OWN_SALE amount` and `seller seller_payable acme`. A zero is left out. */
export type Sums = Record<string, number>;

export const SELLER_ACCOUNTS = ['seller_payable', 'seller_adjustments', 'withholding_payable'] as const;

export function addSums(...parts: Sums[]): Sums {
  const total = new Map<string, number>();
  for (const [name, amount] of parts.flatMap((part) => Object.entries(part))) {
    total.set(name, (total.get(name) ?? 0) + amount);
  }
  return Object.fromEntries([...total].filter(([, amount]) => amount !== 0));
}

export function sameSums(one: Sums, other: Sums): boolean {
  return Object.keys({ ...one, ...other }).every((name) => one[name] === other[name]);
}

/** Of the entries and the tax lines that have these ids. */
export async function addUpJournal(sql: Sql, ids: KeyRange): Promise<Sums> {
  const [[postings, params], [lines]] = [keysSql('entryId', ids), keysSql('id', ids)];
  const accounts = await sql.query(
    ACCOUNT_TOTAL,
    `SELECT account, SUM(GREATEST(amount, 0)) AS debit, SUM(GREATEST(-amount, 0)) AS credit
     FROM ledger_postings FORCE INDEX (PRIMARY) WHERE ${postings} GROUP BY account`,
    params,
  );
  const sellers = await sql.query(
    { sellerId: column.text(), ...ledgerPostings.pick('account', 'amount') },
    `SELECT e.sellerId, p.account, SUM(p.amount) AS amount
     FROM ledger_postings p FORCE INDEX (PRIMARY) STRAIGHT_JOIN ledger_entries e ON e.id = p.entryId
     WHERE ${postings} AND p.account IN (?) AND e.sellerId IS NOT NULL GROUP BY e.sellerId, p.account`,
    [...params, SELLER_ACCOUNTS],
  );
  return addSums(
    sumsOfAccounts(accounts),
    Object.fromEntries(sellers.map(({ sellerId, account, amount }) => [`seller ${account} ${sellerId}`, amount])),
    await taxSums(sql, `ledger_tax_lines FORCE INDEX (PRIMARY) WHERE ${lines}`, params),
  );
}

/** What the reports show for the whole journal. No total is kept for a seller. */
export async function keptSums(sql: Sql, trialBalance: AccountTotal[]): Promise<Sums> {
  return addSums(sumsOfAccounts(trialBalance), await taxSums(sql, 'ledger_tax_days'));
}

/** By how much the kept sums exceed the journal's. It is empty while the books are right. */
export function excessOf(kept: Sums, added: Sums): Sums {
  const comparable = Object.entries(added).filter(([name]) => !name.startsWith('seller '));
  return addSums(kept, Object.fromEntries(comparable.map(([name, amount]) => [name, -amount])));
}

export function sellerBalancesIn(added: Sums): SubjectBalance[] {
  return Object.entries(added).flatMap(([name, balance]) => {
    const [, account, key] = /^seller (\S+) (.*)$/s.exec(name) ?? [];
    return key === undefined ? [] : { key, account: account as Account, balance };
  });
}

/** The kept totals must equal the journal, and the tax lines its sales and commission. */
export function* sumFaults(kept: Sums, added: Sums): Generator<string> {
  if (Object.keys(excessOf(kept, added)).some((name) => name.startsWith('tax '))) {
    yield 'The sums behind the tax reports differ from their lines.';
  }
  const of = (name: string): number => added[name] ?? 0;
  const reported = {
    sales: of('tax OWN_SALE amount') - of('tax OWN_SALE vatAmount'),
    commission: sum(TAX_KINDS, (kind) => of(`tax ${kind} feeAmount`)),
  };
  for (const [account, amount] of Object.entries(reported)) {
    const booked = of(`credit ${account}`) - of(`debit ${account}`);
    if (booked !== amount) yield `The tax reports show ${amount} of ${account}, and the journal ${booked}.`;
  }
  for (const account of ACCOUNTS) {
    const [shown, booked] = [kept, added].map(
      (sums) => `${sums[`debit ${account}`] ?? 0} debit and ${sums[`credit ${account}`] ?? 0} credit`,
    );
    if (shown !== booked) yield `The trial balance shows ${shown} for ${account}, and the journal ${booked}.`;
  }
}

function sumsOfAccounts(totals: AccountTotal[]): Sums {
  return Object.fromEntries(
    totals.flatMap(({ account, debit, credit }) => [
      [`debit ${account}`, debit],
      [`credit ${account}`, credit],
    ]),
  );
}

async function taxSums(sql: Sql, source: string, params: Param[] = []): Promise<Sums> {
  const kinds = await sql.query(
    ledgerTaxDays.pick('kind', ...FIGURES),
    `SELECT kind, ${sumsOf(FIGURES)} FROM ${source} GROUP BY kind`,
    params,
  );
  return Object.fromEntries(kinds.flatMap((row) => FIGURES.map((name) => [`tax ${row.kind} ${name}`, row[name]])));
}
