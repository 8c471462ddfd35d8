import type { Sql } from '../../../platform/database/transaction.js';
import { groupBy } from '../../../platform/group-by.js';
import { sum } from '../../../platform/money.js';
import { balancesBy, buyersPostedFor, type Entry } from '../../ledger/index.js';
import { buyersWithAccounts, endOfAccountsPage, holdingsOf, type Holding } from '../../point/index.js';
import type { Check, Finding } from './check.js';
import { Subledger, type Position } from './subledger.js';

const ACCOUNTS = ['points_outstanding', 'wallet_outstanding', 'buyer_receivable'] as const;

/**
 * Most buyers have no points and no wallet, so the journal is read only for those who have an account. The second
 * check comes from the other side, and finds value in the journal whose account is gone.
 */
export function buyerChecks(sql: Sql, unposted: Entry[]): Check[] {
  const subledger = new Subledger('buyerId', ACCOUNTS, unposted);
  const compare = async (buyerIds: string[], positions: Position[]): Promise<Finding[]> =>
    buyerIds.length === 0
      ? []
      : [...subledger.compare(positions, await balancesBy(sql, 'buyerId', ACCOUNTS, { in: buyerIds }))];
  return [
    {
      name: 'buyers',
      endOfPage: (page) => endOfAccountsPage(sql, page),
      touched: async (recent) => (await buyersPostedFor(sql, recent, ACCOUNTS)).map(({ buyerId }) => buyerId),
      inspect: async (keys) => {
        const byBuyer = groupBy(await holdingsOf(sql, keys), ({ buyerId }) => buyerId);
        return compare([...byBuyer.keys()], [...byBuyer].map(positionOf));
      },
    },
    {
      name: 'buyers without an account',
      inspect: async (ids) => {
        const entryOf = new Map((await buyersPostedFor(sql, ids, ACCOUNTS)).map((row) => [row.buyerId, row.entryId]));
        for (const buyerId of await buyersWithAccounts(sql, [...entryOf.keys()])) entryOf.delete(buyerId);
        const findings = await compare([...entryOf.keys()], []);
        return findings.map((finding) => ({ ...finding, key: entryOf.get(finding.key)! }));
      },
    },
  ];
}

function positionOf([key, holdings]: [string, Holding[]]): Position {
  const held = (kind: Holding['kind']): number =>
    sum(holdings, (holding) => (holding.kind === kind ? holding.balance + holding.reserved : 0));
  const balances = {
    points_outstanding: -held('POINTS'),
    wallet_outstanding: -held('WALLET'),
    buyer_receivable: sum(holdings, ({ debt }) => debt),
  };
  return { key, balances, faults: holdings.flatMap(faultsOf) };
}

function faultsOf({ kind, balance, reserved, debt, inLots, inHistory }: Holding): Position['faults'] {
  const messages = [
    Math.min(balance, reserved, debt) < 0 && `the ${kind} account is negative`,
    balance !== inLots && `the ${kind} balance is ${balance}, but its lots hold ${inLots}`,
    balance + reserved - debt !== inHistory &&
      `the ${kind} history adds up to ${inHistory}, not ${balance + reserved - debt}`,
  ];
  return messages.flatMap((message) => (message ? [{ check: 'balance', message }] : []));
}
