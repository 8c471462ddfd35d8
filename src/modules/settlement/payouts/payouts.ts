import { Injectable } from '@nestjs/common';
import { Clock } from '../../../platform/clock.js';
import type { Sql, Transaction } from '../../../platform/database/transaction.js';
import { conflict, notFound, Refusal } from '../../../platform/errors.js';
import { newId } from '../../../platform/ids.js';
import { sum } from '../../../platform/money.js';
import { Outbox } from '../../../platform/outbox/outbox.js';
import type { StoredAccount } from '../bank-account.js';
import { PayoutPaid, PayoutReturned } from '../events.js';
import { NET } from '../statement.js';

export const PAYOUT_STATUSES = ['EXPORTED', 'PAID', 'RETURNED'] as const;

/** One row of a transfer file. From its export until an operator says otherwise, the bank may have paid it. */
export interface Payout {
  id: string;
  fileId: string;
  settlementId: string;
  sellerId: string;
  sellerName: string;
  account: StoredAccount;
  amount: number;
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

/** Banks cap a bulk transfer at a few thousand rows. What does not fit goes into the next file. */
export const MAX_ROWS_PER_FILE = 2000;

export interface ExportTerms {
  date: string;
  includeIndebted: boolean;
}

type LeftOut = Record<'withoutAccount' | 'indebted', string[]>;
type Due = Pick<Payout, 'settlementId' | 'sellerId' | 'sellerName' | 'account' | 'amount'>;

@Injectable()
export class Payouts {
  constructor(
    private readonly outbox: Outbox,
    private readonly clock: Clock,
  ) {}

  /** Takes the statements that are due by `date`. A unique key keeps each in one file. */
  async export(
    tx: Transaction,
    { date, includeIndebted }: ExportTerms,
    createdBy: string,
  ): Promise<PayoutFile & LeftOut> {
    const dueBy = `settlements s JOIN sellers ON sellers.id = s.sellerId
       WHERE s.status IN ('PENDING', 'RETURNED') AND s.payoutDate <= ?`;
    const sellersWho = async (condition: string): Promise<string[]> => {
      const rows = await tx.all<Due>(`SELECT DISTINCT s.sellerId FROM ${dueBy} AND ${condition}`, [date]);
      return rows.map(({ sellerId }) => sellerId);
    };
    const withoutAccount = await sellersWho('sellers.account IS NULL');
    // Refunds since the statement have taken back more than was released since. Paid now, that might never return.
    const indebted = includeIndebted
      ? []
      : await sellersWho(
          `(SELECT SUM(${NET}) FROM settlement_lines l WHERE l.settlementId IS NULL AND l.sellerId = s.sellerId) < 0`,
        );
    const due = await tx.all<Due>(
      `SELECT s.id AS settlementId, s.sellerId, sellers.name AS sellerName, sellers.account, s.netAmount AS amount
       FROM ${dueBy} AND sellers.account IS NOT NULL AND s.sellerId NOT IN (?) ORDER BY s.id LIMIT ? FOR UPDATE OF s`,
      [date, ['', ...indebted], MAX_ROWS_PER_FILE],
    );
    if (due.length === 0) {
      const message = `No statement can be paid out by ${date}. Sellers without an account: ${withoutAccount.length}. In debt: ${indebted.length}.`;
      throw new Refusal('conflict', 'NOTHING_TO_PAY', message, { withoutAccount, indebted });
    }

    const createdAt = this.clock.now();
    const file = {
      id: newId(),
      date,
      payoutCount: due.length,
      amount: sum(due, (one) => one.amount),
      createdBy,
      createdAt,
    };
    tx.insert('payout_files', [file]);
    const rows = due.map((one) => ({
      id: newId(),
      fileId: file.id,
      ...one,
      status: 'EXPORTED',
      exportedAt: createdAt,
    }));
    tx.insert('payouts', rows);
    tx.queue(`UPDATE settlements SET status = 'EXPORTED' WHERE id IN (?)`, [due.map((one) => one.settlementId)]);
    return { ...file, withoutAccount, indebted };
  }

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

  /** Passes over those that have been paid or returned since, and refuses if that leaves none. */
  async markPaid(tx: Transaction, ids: string[]): Promise<void> {
    const payouts = await tx.all<Payout>(`SELECT * FROM payouts WHERE id IN (?) ORDER BY id FOR UPDATE`, [ids]);
    const open = payouts.filter(({ status }) => status === 'EXPORTED');
    if (open.length === 0) throw conflict('PAYOUT_NOT_OPEN', 'It has already been marked as paid or returned.');
    for (const payout of open) {
      this.move(tx, payout, { status: 'PAID', paidAt: this.clock.now() });
      this.outbox.publish(tx, PayoutPaid, streamOf(payout), describe(payout));
    }
  }

  /** The bank refused the transfer or sent it back. Saying so twice changes nothing. */
  async markReturned(tx: Transaction, id: string, returnReason: string): Promise<Payout> {
    const payout = found(await tx.one('SELECT * FROM payouts WHERE id = ? FOR UPDATE', [id]));
    if (payout.status === 'RETURNED') return payout;
    const wasPaid = payout.status === 'PAID';
    this.move(tx, payout, { status: 'RETURNED', returnedAt: this.clock.now(), returnReason });
    this.outbox.publish(tx, PayoutReturned, streamOf(payout), { ...describe(payout), wasPaid });
    return payout;
  }

  private move(tx: Transaction, payout: Payout, changes: Partial<Payout> & Pick<Payout, 'status'>): void {
    tx.change('payouts', payout, 'id', changes);
    tx.update('settlements', { status: changes.status }, { id: payout.settlementId });
  }
}

function found(payout: Payout | null): Payout {
  if (!payout) throw notFound('PAYOUT_NOT_FOUND', 'There is no such payout.');
  return payout;
}

function streamOf({ id }: Payout): { stream: string } {
  return { stream: `payout:${id}` };
}

function describe({ id: payoutId, settlementId, sellerId, amount }: Payout) {
  return { payoutId, settlementId, sellerId, amount };
}
