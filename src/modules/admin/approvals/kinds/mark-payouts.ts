import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Database } from '../../../../platform/database/database.js';
import type { Transaction } from '../../../../platform/database/transaction.js';
import { conflict } from '../../../../platform/errors.js';
import { sum } from '../../../../platform/money.js';
import { maskAccount, Payouts, Transfers, type Payout } from '../../../settlement/index.js';
import { reason, type Action, type ApprovalOf, type Plan } from '../action.js';
import { MAX_DESTINATIONS, type Destination, type Proposal } from '../approval.js';

export const markPaidRequest = z.strictObject({ reason: reason.describe("Such as the bank's reference.") });

export const markReturnedRequest = z.strictObject({ reason: reason.describe('What the bank said.') });

/** Records that the bank has made a payout, or all of a file's. */
@Injectable()
export class MarkPaid implements Action<'PAYOUT'> {
  constructor(
    private readonly db: Database,
    private readonly payouts: Payouts,
    private readonly transfers: Transfers,
  ) {}

  async propose(what: 'payout' | 'file', id: string, reason: string): Promise<Proposal> {
    const payouts =
      what === 'payout'
        ? [await this.payouts.get(this.db, id)]
        : await this.payouts.openIn(this.db, (await this.payouts.file(this.db, id)).id);
    if (payouts.length === 0) throw conflict('PAYOUT_NOT_OPEN', 'Every payout of this file is paid or returned.');
    const [amount, details] = [
      sum(payouts, (payout) => payout.amount),
      { payoutIds: payouts.map((payout) => payout.id) },
    ];
    return { kind: 'PAYOUT', subject: id, amount, reason, details, sealedAccount: null };
  }

  async plan({ details }: ApprovalOf<'PAYOUT'>, tx: Transaction | null): Promise<Plan> {
    const locked = tx ? await this.payouts.lock(tx, details.payoutIds) : [];
    const open = await this.payouts.openAmong(tx ?? this.db, details.payoutIds);
    if (open.length === 0) throw conflict('PAYOUT_NOT_OPEN', 'It has already been marked as paid or returned.');
    await this.transfers.requireMarkable(tx ?? this.db, open, 'PAID');
    return {
      facts: {
        amount: sum(open, ({ amount }) => amount),
        details: { payoutIds: open.map(({ id }) => id) },
        destinations: open.slice(0, MAX_DESTINATIONS).map(destinationOf),
      },
      perform: (tx) =>
        locked
          .filter(({ status }) => status === 'EXPORTED')
          .forEach((payout) => {
            this.payouts.markPaid(tx, payout);
            this.transfers.end(tx, payout);
          }),
    };
  }
}

/** Records that the bank has refused a payout or sent it back, so that the seller is paid again. */
@Injectable()
export class MarkReturned implements Action<'PAYOUT_RETURN'> {
  constructor(
    private readonly db: Database,
    private readonly payouts: Payouts,
    private readonly transfers: Transfers,
  ) {}

  async propose(id: string, reason: string): Promise<Proposal> {
    const { id: subject, amount, status } = await this.payouts.get(this.db, id);
    return {
      kind: 'PAYOUT_RETURN',
      subject,
      amount,
      reason,
      details: { wasPaid: status === 'PAID' },
      sealedAccount: null,
    };
  }

  async plan({ subject, reason }: ApprovalOf<'PAYOUT_RETURN'>, tx: Transaction | null): Promise<Plan> {
    const locked = tx ? await this.payouts.lock(tx, [subject]) : [];
    const payout = await this.payouts.get(tx ?? this.db, subject);
    if (payout.status === 'RETURNED') throw conflict('PAYOUT_NOT_OPEN', 'It has already been marked as returned.');
    await this.transfers.requireMarkable(tx ?? this.db, [payout], 'RETURNED');
    const details = { wasPaid: payout.status === 'PAID' };
    return {
      facts: { amount: payout.amount, details, destinations: [destinationOf(payout)] },
      perform: (tx) =>
        locked.forEach((one) => {
          this.payouts.markReturned(tx, one, reason);
          this.transfers.end(tx, one);
        }),
    };
  }
}

export function destinationOf({ sellerId, amount, account }: Payout): Destination {
  return { to: 'BANK_ACCOUNT', owner: sellerId, amount, bankAccount: maskAccount(account) };
}
