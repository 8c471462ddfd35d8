import { Injectable } from '@nestjs/common';
import { Clock } from '../../platform/clock.js';
import type { Transaction } from '../../platform/database/transaction.js';
import { conflict, invariant } from '../../platform/errors.js';
import { Outbox } from '../../platform/outbox/outbox.js';
import { DisputedMoney, OrderFiles, planAsLoss, Reassignments, type OrderFile } from '../checkout/index.js';
import type { Bearer } from '../order/index.js';
import { Disputes } from './disputes.js';
import { earlierCancelFor } from './earlier-cancel.js';
import { DisputeClosed } from './events.js';
import type { Dispute } from './tables.js';

export interface Verdict {
  disputeId: string;
  outcome: 'WON' | 'LOST';
  bearer: Bearer;
  /** What was lost, if that is less than was disputed. */
  lostAmount: number | null;
  /** All that the gateway charges for this dispute. Null leaves what is booked. */
  fee: number | null;
  /** An earlier cancel of the same amount was something else. */
  separate: boolean;
}

export interface Consequence {
  /** What goes to the buyer, or with a minus, comes back from them. */
  amount: number;
  /** The refund that holds the loss already. */
  bookedAs: string | null;
}

/** Ends a dispute. One that was lost can still be won, and one that was won is final. */
@Injectable()
export class DisputeClosing {
  constructor(
    private readonly files: OrderFiles,
    private readonly money: DisputedMoney,
    private readonly reassignments: Reassignments,
    private readonly disputes: Disputes,
    private readonly outbox: Outbox,
    private readonly clock: Clock,
  ) {}

  /** Refuses whatever `close` would refuse for the state of the order. `all` are the order's disputes. */
  consequenceOf(file: OrderFile, all: Dispute[], verdict: Verdict): Consequence {
    const dispute = disputeIn(all, verdict.disputeId);
    if (dispute.status === 'WON' || dispute.status === verdict.outcome) {
      throw conflict('DISPUTE_CLOSED', `This dispute is ${dispute.status} already.`);
    }
    if (verdict.outcome === 'WON') return { amount: dispute.refundId ? -dispute.amount : 0, bookedAs: null };

    const amount = verdict.lostAmount ?? dispute.amount;
    if (amount > dispute.amount) throw conflict('DISPUTE_EXCEEDS_BALANCE', `Only ${dispute.amount} won is disputed.`);
    const bookedAs = verdict.separate ? null : earlierCancelFor(file, all, amount);
    const booked = file.refunds.find(({ id }) => id === bookedAs);
    if (!booked) {
      this.money.checkLoss(file, amount);
      return { amount, bookedAs: null };
    }
    if (planAsLoss(file, booked, verdict.bearer) || booked.bearer === verdict.bearer) return { amount: 0, bookedAs };
    const message = `The gateway's cancel ${booked.id} holds this loss, and was reassigned for good with the bearer ${booked.bearer}. Close it with that bearer, or as separate.`;
    throw conflict('DISPUTE_ALREADY_BOOKED', message);
  }

  async close(tx: Transaction, orderNo: string, verdict: Verdict, note: string): Promise<void> {
    const file = await this.files.lock(tx, orderNo);
    const all = await this.disputes.lockAll(tx, file);
    const { amount, bookedAs } = this.consequenceOf(file, all, verdict);
    const dispute = disputeIn(all, verdict.disputeId);
    const { id: disputeId, reason } = dispute;
    const { outcome } = verdict;

    let refundId = bookedAs ?? dispute.refundId;
    if (amount > 0) refundId = (await this.money.lose(tx, file, { amount, bearer: verdict.bearer, reason })).id;
    else if (bookedAs) await this.reassignments.bookAsLoss(tx, file, bookedAs, verdict.bearer);
    else if (amount < 0 && refundId) await this.money.reinstate(tx, file, refundId);
    const fee = verdict.fee ?? dispute.fee;
    this.money.chargeFee(tx, file, `${disputeId}:${outcome}`, fee - dispute.fee);

    const lost = outcome === 'LOST';
    const ending = { amount: (lost && verdict.lostAmount) || dispute.amount, bearer: lost ? verdict.bearer : null };
    const closed = { ...ending, fee, refundId };
    await this.disputes.change(tx, file, dispute, { ...closed, status: outcome, note, closedAt: this.clock.now() });
    this.outbox.publish(tx, DisputeClosed, file.order, { disputeId, buyerId: file.order.buyerId, outcome, ...closed });
  }
}

function disputeIn<D extends Dispute>(all: D[], id: string): D {
  const dispute = all.find((one) => one.id === id);
  invariant(dispute, 'a dispute stays with its order');
  return dispute;
}
