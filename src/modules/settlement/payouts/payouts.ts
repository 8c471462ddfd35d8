import { Injectable } from '@nestjs/common';
import { Clock } from '../../../platform/clock.js';
import type { Locked } from '../../../platform/database/locked.js';
import type { RowOf } from '../../../platform/database/table.js';
import type { Sql, Transaction } from '../../../platform/database/transaction.js';
import { invariant, notFound } from '../../../platform/errors.js';
import { Outbox } from '../../../platform/outbox/outbox.js';
import { PayoutPaid, PayoutReturned } from '../events.js';
import { balanceLine } from '../statement.js';
import { payoutFiles, payouts, settlementLines, settlements } from '../tables.js';

export type Payout = RowOf<typeof payouts>;
export type PayoutFile = RowOf<typeof payoutFiles>;

/** Reads payouts, and records what the bank did with them. */
@Injectable()
export class Payouts {
  constructor(
    private readonly outbox: Outbox,
    private readonly clock: Clock,
  ) {}

  /** With a `sellerId`, another seller's payout is not found. */
  async get(sql: Sql, id: string, sellerId?: string): Promise<Payout> {
    return found(await sql.select(payouts, { id, ...(sellerId !== undefined && { sellerId }) }));
  }

  async file(sql: Sql, id: string): Promise<PayoutFile> {
    const [file] = await sql.select(payoutFiles, { id });
    if (!file) throw notFound('PAYOUT_FILE_NOT_FOUND', 'There is no such payout file.');
    return file;
  }

  /** For an id that is a payout's or a file's. */
  async locate(sql: Sql, id: string): Promise<{ file: PayoutFile; payout: Payout | null }> {
    const [payout = null] = await sql.select(payouts, { id });
    return { file: await this.file(sql, payout?.fileId ?? id), payout };
  }

  async idsIn(sql: Sql, fileId: string): Promise<string[]> {
    return (await sql.select(payouts, { fileId }, { columns: ['id'] })).map(({ id }) => id);
  }

  /** The rows of a file that are neither paid nor returned. */
  openIn(sql: Sql, fileId: string): Promise<Payout[]> {
    return sql.select(payouts, { fileId, status: 'EXPORTED' }, { orderBy: ['id'] });
  }

  /** Those of these payouts that are neither paid nor returned. */
  openAmong(sql: Sql, ids: string[]): Promise<Payout[]> {
    return sql.select(payouts, { id: { in: ids }, status: 'EXPORTED' }, { orderBy: ['id'] });
  }

  lock(tx: Transaction, ids: string[]): Promise<Locked<Payout>[]> {
    return tx.lock(payouts, { id: { in: ids } }, { orderBy: ['id'] });
  }

  markPaid(tx: Transaction, payout: Locked<Payout>): void {
    invariant(payout.status === 'EXPORTED', `a ${payout.status} payout cannot be paid`);
    tx.change(payouts, payout, { status: 'PAID', paidAt: this.clock.now() });
    tx.update(settlements, { status: 'PAID' }, { id: { in: payout.settlementIds } });
    this.outbox.publish(tx, PayoutPaid, streamOf(payout), describe(payout));
  }

  /** The bank refused the transfer or sent it back, so its statements are due again in full. */
  markReturned(tx: Transaction, payout: Locked<Payout>, returnReason: string): void {
    invariant(payout.status !== 'RETURNED', 'a payout is returned once');
    const { id: sourceId, sellerId, setOffAmount } = payout;
    const [wasPaid, now] = [payout.status === 'PAID', this.clock.now()];
    tx.change(payouts, payout, { status: 'RETURNED', returnedAt: now, returnReason });
    tx.update(settlements, { status: 'RETURNED', payoutId: null }, { id: { in: payout.settlementIds } });
    if (setOffAmount > 0) {
      const reversal = { sourceId, sellerId, amount: -setOffAmount, occurredAt: now };
      tx.insert(settlementLines, [balanceLine('SET_OFF_REVERSED', reversal)]);
    }
    this.outbox.publish(tx, PayoutReturned, streamOf(payout), { ...describe(payout), wasPaid });
  }
}

function found([payout]: Payout[]): Payout {
  if (!payout) throw notFound('PAYOUT_NOT_FOUND', 'There is no such payout.');
  return payout;
}

function streamOf({ id }: Payout): { stream: string } {
  return { stream: `payout:${id}` };
}

function describe({ id: payoutId, sellerId, amount, incomeTax, localTax }: Payout) {
  return { payoutId, sellerId, amount, incomeTax, localTax };
}
