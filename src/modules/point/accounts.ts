import { Injectable } from '@nestjs/common';
import { Clock } from '../../platform/clock.js';
import type { Transaction } from '../../platform/database/transaction.js';
import { newId } from '../../platform/ids.js';
import { Outbox } from '../../platform/outbox/outbox.js';
import { Account } from './account.js';
import { balancesOf, KINDS, readBalances, type Kind } from './balances.js';
import { DebtChanged, ValueIssued } from './events.js';
import { takeHoldings } from './locked-ahead.js';
import { valueAccounts, valueHistory, type ChangeType } from './tables.js';

const TOTALS = ['balance', 'reserved', 'expected', 'debt'] as const;

/** The other changes reach the ledger in a payment's own events. */
const ISSUING = ['GRANTED', 'EARNED', 'EXPIRED', 'TAKEN_BACK', 'ADJUSTED'] as const satisfies ChangeType[];

interface Owner {
  buyerId: string;
  orderNo?: string | null;
}

/** The one way to change stored value. */
@Injectable()
export class Accounts {
  constructor(
    private readonly outbox: Outbox,
    private readonly clock: Clock,
  ) {}

  /** Locks the buyer's accounts, runs `work`, and queues their new totals, history and events. */
  async change<T>(
    tx: Transaction,
    { buyerId, orderNo = null }: Owner,
    work: (accounts: Record<Kind, Account>) => T | Promise<T>,
  ): Promise<T> {
    const ahead = takeHoldings(tx, buyerId);
    // An upsert locks the rows whether or not they existed. Always both, so that no two callers order them differently.
    const keys = KINDS.map((kind) => ({ buyerId, kind }));
    if (!ahead) tx.insert(valueAccounts, keys, 'keep');
    const now = this.clock.now();
    const balances = ahead ? balancesOf(ahead.rows, ahead.openLots, now) : await readBalances(tx, buyerId, now);
    const open = (kind: Kind): Account => new Account(tx, buyerId, kind, balances[kind], now, ahead?.openLots);
    const accounts = { POINTS: open('POINTS'), WALLET: open('WALLET') };

    const result = await work(accounts);
    for (const kind of KINDS) this.save(tx, accounts[kind], orderNo, now);
    return result;
  }

  private save(tx: Transaction, account: Account, orderNo: string | null, createdAt: Date): void {
    const { buyerId, kind, opening, totals, changes } = account;
    const changed = TOTALS.filter((name) => totals[name] !== opening[name]).map(
      (name) => [name, totals[name]] as const,
    );
    if (changed.length > 0) tx.update(valueAccounts, Object.fromEntries(changed), { buyerId, kind });
    const lines = changes.map((change) => ({ ...change, buyerId, kind, orderNo, createdAt }));
    tx.insert(valueHistory, lines);

    const subject = { stream: `buyer:${buyerId}`, orderNo };
    for (const { id: changeId, type, amount } of changes) {
      const cause = ISSUING.find((issuing) => issuing === type);
      if (cause) this.outbox.publish(tx, ValueIssued, subject, { changeId, buyerId, kind, cause, amount });
    }
    const amount = totals.debt - opening.debt;
    if (amount !== 0) this.outbox.publish(tx, DebtChanged, subject, { changeId: newId(), buyerId, kind, amount });
  }
}
