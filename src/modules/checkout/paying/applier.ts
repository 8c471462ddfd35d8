import { Injectable } from '@nestjs/common';
import { Clock } from '../../../platform/clock.js';
import type { Transaction } from '../../../platform/database/transaction.js';
import { invariant } from '../../../platform/errors.js';
import { isClosed, Orders } from '../../order/index.js';
import {
  Gateways,
  isCharged,
  isOpen,
  isUndecided,
  Payments,
  type Payment,
  type Snapshot,
} from '../../payment/index.js';
import { livePayment, type OrderFile } from '../order-file.js';
import { GatewayCancels } from '../refunding/gateway-cancels.js';
import { Attempts, failureFields, type Failure } from './attempts.js';
import { Charges } from './charges.js';
import { ALREADY_PAID, NOT_PAID, objectionTo } from './objections.js';
import { VirtualAccounts } from './virtual-accounts.js';

export function describes(snapshot: Snapshot, payment: Payment): boolean {
  return (
    snapshot.gateway === payment.gateway &&
    snapshot.gatewayOrderId === payment.gatewayOrderId &&
    snapshot.paymentKey === payment.paymentKey
  );
}

/**
 * The one function that applies what a gateway says, whichever way we heard it: a confirm, a webhook, recovery,
 * the check before expiry, an operator or reconciliation. Applying a snapshot twice changes nothing.
 */
@Injectable()
export class Applier {
  constructor(
    private readonly orders: Orders,
    private readonly payments: Payments,
    private readonly gateways: Gateways,
    private readonly attempts: Attempts,
    private readonly charges: Charges,
    private readonly accounts: VirtualAccounts,
    private readonly cancels: GatewayCancels,
    private readonly clock: Clock,
  ) {}

  /** The snapshot must name the file's order, and be no older than the file. */
  async apply(tx: Transaction, file: OrderFile, snapshot: Snapshot): Promise<void> {
    const known = file.payments.filter((payment) => describes(snapshot, payment));
    const charged = known.find(isCharged);
    if (charged) return this.revisit(tx, file, charged, snapshot);

    const open = known.find(isOpen);
    switch (snapshot.state) {
      case 'CHARGED':
        return this.takeCharge(tx, file, await this.admit(tx, file, open, snapshot), snapshot);
      case 'WAITING_FOR_DEPOSIT': {
        const { virtualAccount } = snapshot;
        // A gateway may go on showing an account that we have ended.
        const seen = known.some((payment) => payment.virtualAccount?.number === virtualAccount?.number);
        if (!virtualAccount || seen) return;
        return this.accounts.wait(tx, file, await this.admit(tx, file, open, snapshot), virtualAccount);
      }
      case 'FAILED':
      case 'EXPIRED':
      case 'CLOSED':
        // While our approval is on its way, this may be about the buyer's previous try under the same id.
        if (open && open.status !== 'IN_PROGRESS') await this.end(tx, file, open, snapshot);
        return;
      case 'OPEN':
      case 'PROCESSING':
        return;
    }
  }

  /** For an open payment that the snapshot shows to have taken no money. */
  async end(tx: Transaction, file: OrderFile, payment: Payment, { state, failure }: Snapshot): Promise<void> {
    if (payment.status === 'WAITING_FOR_DEPOSIT') return this.accounts.end(tx, file, payment);
    const sequel = state === 'CLOSED' ? 'REOPEN_UNDER_NEW_ID' : 'REOPEN';
    return this.attempts.abort(tx, file, payment, failure ?? NOT_PAID, sequel);
  }

  private async takeCharge(tx: Transaction, file: OrderFile, payment: Payment, snapshot: Snapshot): Promise<void> {
    if (payment.rejected) this.charges.oweBack(tx, file, payment, snapshot);
    else await this.charges.accept(tx, file, payment, snapshot);
    await this.cancels.adopt(tx, file, payment, snapshot.cancels);
  }

  /** A charge that is in the books is never judged again. */
  private async revisit(tx: Transaction, file: OrderFile, payment: Payment, snapshot: Snapshot): Promise<void> {
    if (snapshot.state === 'CHARGED') {
      this.charges.refresh(tx, payment, snapshot);
      return this.cancels.adopt(tx, file, payment, snapshot.cancels);
    }
    const ended = snapshot.state === 'EXPIRED' || snapshot.state === 'CLOSED';
    const emptied = ended || snapshot.state === 'WAITING_FOR_DEPOSIT';
    if (!emptied || !payment.virtualAccount || payment.canceledAmount > 0) return;
    await this.charges.reverse(tx, file, payment);
    if (ended) await this.accounts.end(tx, file, payment);
  }

  /** The payment that stands for a charge or an account: either the order's live one, or marked as rejected. */
  private async admit(
    tx: Transaction,
    file: OrderFile,
    open: Payment | undefined,
    snapshot: Snapshot,
  ): Promise<Payment> {
    const mismatch = objectionTo(snapshot, file.order);
    if (open) {
      if (mismatch && !open.rejected) await this.reject(tx, file, open, mismatch, 'FAILED');
      return open;
    }

    // The gateway has a payment that we never asked for, or had given up on.
    const { gateway, gatewayOrderId, paymentKey, amount, taxFreeAmount } = snapshot;
    const identity = { gateway, gatewayOrderId, paymentKey };
    const objection = mismatch ?? (await this.makeRoom(tx, file, snapshot));
    const begun = objection ?? (await this.attempts.begin(tx, file, identity));
    if ('id' in begun) return begun;

    const { order } = file;
    const stray = this.payments.open(tx, {
      orderNo: order.orderNo,
      ...identity,
      amount,
      taxFreeAmount,
      rejected: true,
    });
    this.payments.change(tx, stray, failureFields(begun));
    this.orders.noteAttempt(tx, order);
    file.payments.push(stray);
    if (order.status === 'PENDING_PAYMENT') await this.attempts.letGo(tx, file, stray, begun, 'FAILED');
    return stray;
  }

  /** Money that has arrived goes before an attempt that may still come to nothing. */
  private async makeRoom(tx: Transaction, file: OrderFile, snapshot: Snapshot): Promise<Failure | null> {
    const { status } = file.order;
    if (isClosed(status)) return { code: 'ORDER_NOT_PAYABLE', message: `The order is ${status}.` };
    const live = livePayment(file);
    if (!live) return null;
    if (live.depositNo > 0 || live.closeRequested || snapshot.state !== 'CHARGED') return ALREADY_PAID;

    if (isUndecided(live)) {
      await this.attempts.abort(tx, file, live, ALREADY_PAID, 'REOPEN');
      // It may still be approved, and is then compensated as a second payment.
      const dueAt = this.clock.after(this.gateways.get(live.gateway).approvalWindowMs);
      this.payments.schedule(tx, live, { dueAt });
    } else {
      await this.reject(tx, file, live, ALREADY_PAID, 'REOPEN');
      this.payments.schedule(tx, live, { dueAt: this.clock.now() });
    }
    return null;
  }

  private async reject(
    tx: Transaction,
    file: OrderFile,
    payment: Payment,
    failure: Failure,
    sequel: 'FAILED' | 'REOPEN',
  ): Promise<void> {
    invariant(isOpen(payment), 'an accepted charge is never rejected');
    this.payments.change(tx, payment, { rejected: true, ...failureFields(failure) });
    await this.attempts.letGo(tx, file, payment, failure, sequel);
  }
}
