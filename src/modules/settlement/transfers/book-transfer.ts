import { Injectable } from '@nestjs/common';
import { Clock } from '../../../platform/clock.js';
import type { Locked } from '../../../platform/database/locked.js';
import type { RowOf } from '../../../platform/database/table.js';
import type { Transaction } from '../../../platform/database/transaction.js';
import { clip, invariant } from '../../../platform/errors.js';
import { Log } from '../../../platform/log.js';
import { backOff, markSent, unsentCall, type Failure } from '../../../platform/outside-call.js';
import { DAY_MS } from '../../../platform/seoul.js';
import { Settings } from '../../../platform/settings.js';
import { Payouts, type Payout } from '../payouts/payouts.js';
import { payoutSenders, payoutTransfers } from '../tables.js';
import type { TransferDecision } from './decide-transfer.js';

export type Transfer = RowOf<typeof payoutTransfers>;

export interface LockedTransfer {
  payout: Locked<Payout>;
  transfer: Locked<Transfer>;
}

/** Tongbo keeps trying after this many tries, but an operator is told. */
const TRIES_BEFORE_ALERT = 5;
/** No row is due further ahead than this, which lets a wrong clock be told from a long weekend. */
export const LONGEST_WAIT_MS = DAY_MS / 2;
const FIRST_POLL_MS = 30_000;
const LONGEST_POLL_MS = 3_600_000;
/** A bank can send a completed transfer back. After this long, an operator must record that. */
const WATCH_FOR_RETURN_MS = 7 * DAY_MS;

const UNTROUBLED = { retryCount: 0, lastError: null, needsOperator: false };

/** Writes a decision about a transfer, and what follows for its payout. */
@Injectable()
export class TransferBook {
  constructor(
    private readonly payouts: Payouts,
    private readonly clock: Clock,
    private readonly settings: Settings,
    private readonly log: Log,
  ) {}

  /** How long one instance has for a transfer before another takes it up. */
  get leaseMs(): number {
    return 5 * this.settings.GATEWAY_TIMEOUT_MS;
  }

  async lock(tx: Transaction, payoutId: string): Promise<LockedTransfer> {
    const [payout] = await this.payouts.lock(tx, [payoutId]);
    const [transfer] = await tx.lock(payoutTransfers, { payoutId });
    invariant(payout && transfer, `the payout ${payoutId} has a transfer`);
    return { payout, transfer };
  }

  /** Makes sure that somebody sends the provider's queued transfers. A sender who is at work or waiting is left alone. */
  callSender(tx: Transaction, provider: string, dueAt: Date = this.clock.now()): void {
    tx.insert(payoutSenders, [{ provider, dueAt }], { fill: ['dueAt'] });
  }

  book(tx: Transaction, locked: LockedTransfer, made: TransferDecision): void {
    const { payout, transfer } = locked;
    // One in doubt is looked up again and again, and is news only the first time.
    const level = made.do === 'ask-operator' && transfer.state !== 'IN_DOUBT' ? 'error' : 'info';
    tx.change(payoutTransfers, transfer, this.changesFor(locked, made));
    if (made.do === 'pay' && payout.status === 'EXPORTED') this.payouts.markPaid(tx, payout);
    if (made.do === 'return') this.payouts.markReturned(tx, payout, inWords(made.failure, 200));
    if (made.do === 'requeue') this.callSender(tx, transfer.provider);
    tx.afterCommit(() => this.log[level]('transfer decided', { payoutId: payout.id, decision: made.do }));
  }

  private changesFor({ payout, transfer }: LockedTransfer, made: TransferDecision): Partial<Transfer> {
    const now = this.clock.now();
    const ageMs = now.getTime() - transfer.callState.sentAt;
    const watched = now.getTime() < (payout.paidAt ?? now).getTime() + WATCH_FOR_RETURN_MS;
    switch (made.do) {
      case 'follow': {
        // A slow lookup may bring this after another has seen it paid.
        if (payout.status === 'PAID') return { dueAt: this.clock.after(LONGEST_POLL_MS) };
        const dueAt = this.clock.after(Math.min(Math.max(ageMs / 2, FIRST_POLL_MS), LONGEST_POLL_MS));
        const overdue = ageMs > DAY_MS && {
          needsOperator: true,
          lastError: 'The service has not finished it within a day.',
        };
        return { state: 'ACCEPTED', transferId: made.transferId, ...UNTROUBLED, ...overdue, dueAt };
      }
      case 'pay': {
        const dueAt = watched ? this.clock.after(LONGEST_WAIT_MS) : null;
        return { state: watched ? 'COMPLETED' : 'ENDED', transferId: made.transferId, ...UNTROUBLED, dueAt };
      }
      case 'return':
        return { state: 'ENDED', ...UNTROUBLED, dueAt: null };
      case 'requeue':
        return {
          state: 'QUEUED',
          callState: unsentCall(transfer.callState.keyNo + 1),
          ...troubled(transfer, inWords(made.failure, 500)),
          dueAt: null,
        };
      case 'send':
        return { state: 'SENT', callState: markSent(made.call, now), dueAt: this.clock.after(this.leaseMs) };
      case 'look-up':
        return { dueAt: this.clock.after(this.leaseMs) };
      case 'wait': {
        if (!watched) return { state: 'ENDED', ...UNTROUBLED, dueAt: null };
        if (made.until) return { dueAt: new Date(Math.min(made.until.getTime(), now.getTime() + LONGEST_WAIT_MS)) };
        const next = backOff(transfer.retryCount, made.trouble, { now, baseMs: this.settings.RETRY_BASE_MS });
        return { ...next, needsOperator: transfer.needsOperator || next.retryCount >= TRIES_BEFORE_ALERT };
      }
      case 'ask-operator':
        // It is still looked up, because the list may yet come to show it. As taken, it is never sent again.
        return {
          state: 'IN_DOUBT',
          callState: { ...transfer.callState, taken: true },
          needsOperator: true,
          lastError: clip(made.because, 500),
          dueAt: this.clock.after(LONGEST_POLL_MS),
        };
    }
  }
}

/** One more try that came to nothing. */
export function troubled({ retryCount }: Transfer, lastError: string): Partial<Transfer> {
  return {
    retryCount: retryCount + 1,
    lastError: clip(lastError, 500),
    needsOperator: retryCount + 1 >= TRIES_BEFORE_ALERT,
  };
}

function inWords({ code, message }: Failure, maxLength: number): string {
  return clip(`${code}: ${message}`, maxLength);
}
