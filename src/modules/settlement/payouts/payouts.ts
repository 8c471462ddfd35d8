import { Injectable } from '@nestjs/common';
import { Clock } from '../../../platform/clock.js';
import type { Sql, Transaction } from '../../../platform/database/transaction.js';
import { invariant, notFound } from '../../../platform/errors.js';
import { Outbox } from '../../../platform/outbox/outbox.js';
import type { StoredAccount } from '../bank-account.js';
import { PayoutPaid, PayoutReturned } from '../events.js';
import { balanceLine } from '../statement.js';

export const PAYOUT_STATUSES = ['EXPORTED', 'PAID', 'RETURNED'] as const;

/** One row of a transfer file. From its export until an operator says otherwise, the bank may have paid it. */
export interface Payout {
  id: string;
  fileId: string;
  /** The first of `settlementIds`. */
  settlementId: string;
  settlementIds: string[];
  sellerId: string;
  sellerName: string;
  account: StoredAccount;
  amount: number;
  /** What its statements add up to beyond `amount`. It was kept back for refunds made since. */
  setOffAmount: number;
  status: (typeof PAYOUT_STATUSES)[number];
  exportedAt: Date;
  paidAt: Date | null;
  returnedAt: Date | null;
  returnReason: string | null;
}

export interface PayoutFile {
  id: string;
  date: string;
  payoutCount: number;
  amount: number;
  createdBy: string;
  createdAt: Date;
}

/** Reads payouts, and records what the bank did with them. */
@Injectable()
export class Payouts {
  constructor(
    private readonly outbox: Outbox,
    private readonly clock: Clock,
  ) {}

  async get(sql: Sql, id: string): Promise<Payout> {
    return found(await sql.one('SELECT * FROM payouts WHERE id = ?', [id]));
  }

  async file(sql: Sql, id: string): Promise<PayoutFile> {
    const file = await sql.one<PayoutFile>('SELECT * FROM payout_files WHERE id = ?', [id]);
    if (!file) throw notFound('PAYOUT_FILE_NOT_FOUND', 'There is no such payout file.');
    return file;
  }

  /** The rows of a file that are neither paid nor returned. */
  openIn(sql: Sql, fileId: string): Promise<Payout[]> {
    return sql.all(`SELECT * FROM payouts WHERE fileId = ? AND status = 'EXPORTED' ORDER BY id`, [fileId]);
  }

  /** Those of these payouts that are neither paid nor returned. */
  openAmong(sql: Sql, ids: string[]): Promise<Payout[]> {
    return sql.all(`SELECT * FROM payouts WHERE id IN (?) AND status = 'EXPORTED' ORDER BY id`, [ids]);
  }

  lock(tx: Transaction, ids: string[]): void {
    tx.queue('SELECT id FROM payouts WHERE id IN (?) ORDER BY id FOR UPDATE', [ids]);
  }

  /** The payout must be locked. */
  markPaid(tx: Transaction, payout: Payout): void {
    invariant(payout.status === 'EXPORTED', `a ${payout.status} payout cannot be paid`);
    tx.change('payouts', payout, 'id', { status: 'PAID', paidAt: this.clock.now() });
    tx.queue(`UPDATE settlements SET status = 'PAID' WHERE id IN (?)`, [payout.settlementIds]);
    this.outbox.publish(tx, PayoutPaid, streamOf(payout), describe(payout));
  }

  /** The bank refused the transfer or sent it back, so its statements are due again in full. It must be locked. */
  markReturned(tx: Transaction, payout: Payout, returnReason: string): void {
    invariant(payout.status !== 'RETURNED', 'a payout is returned once');
    const { id: sourceId, sellerId, setOffAmount } = payout;
    const [wasPaid, now] = [payout.status === 'PAID', this.clock.now()];
    tx.change('payouts', payout, 'id', { status: 'RETURNED', returnedAt: now, returnReason });
    tx.queue(`UPDATE settlements SET status = 'RETURNED', payoutId = NULL WHERE id IN (?)`, [payout.settlementIds]);
    if (setOffAmount > 0) {
      const reversal = { sourceId, sellerId, amount: -setOffAmount, occurredAt: now };
      tx.insert('settlement_lines', [balanceLine('SET_OFF_REVERSED', reversal)]);
    }
    this.outbox.publish(tx, PayoutReturned, streamOf(payout), { ...describe(payout), wasPaid });
  }
}

function found(payout: Payout | null): Payout {
  if (!payout) throw notFound('PAYOUT_NOT_FOUND', 'There is no such payout.');
  return payout;
}

function streamOf({ id }: Payout): { stream: string } {
  return { stream: `payout:${id}` };
}

function describe({ id: payoutId, sellerId, amount }: Payout) {
  return { payoutId, sellerId, amount };
}
