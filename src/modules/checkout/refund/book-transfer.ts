import { Injectable } from '@nestjs/common';
import { Clock } from '../../../platform/clock.js';
import type { Locked } from '../../../platform/database/locked.js';
import type { Transaction } from '../../../platform/database/transaction.js';
import { conflict, invariant, unreachable } from '../../../platform/errors.js';
import { withStep } from '../../../platform/history.js';
import { Outbox } from '../../../platform/outbox/outbox.js';
import { RefundTransferFailed, RefundTransferResent } from '../../payment/events.js';
import { Payments, Refunds, type Payment, type Refund, type Snapshot, type Transfer } from '../../payment/index.js';
import { Contradictions } from '../contradictions.js';
import { DecisionLog } from '../decision-log.js';
import { paymentIn, refundIn, refundsOf, type LockedFile, type OrderFile } from '../order-file.js';
import { decideTransfer, type TransferDecision } from './decide-transfer.js';

const FIRST_LOOK_MS = 3_600_000;

export function bouncedRefundIn(file: OrderFile, refundId: string): Refund {
  const refund = refundIn(file, refundId);
  if (refund.transfer?.status === 'BOUNCED') return refund;
  throw conflict('REFUND_NOT_BOUNCED', 'The bank has not bounced this refund, or it has been sent again.');
}

/** Writes what `decide-transfer.ts` has decided. The refund stays done throughout: only who holds its money changes. */
@Injectable()
export class TransferBook {
  constructor(
    private readonly payments: Payments,
    private readonly refunds: Refunds,
    private readonly outbox: Outbox,
    private readonly contradictions: Contradictions,
    private readonly decisions: DecisionLog,
    private readonly clock: Clock,
  ) {}

  /** No webhook tells how a transfer ends, so the payment is watched until it has. */
  follow(tx: Transaction, file: LockedFile, refund: Locked<Refund>): void {
    const since = this.clock.now().toISOString();
    this.change(tx, file, refund, { status: 'PENDING', since, tries: (refund.transfer?.tries ?? 0) + 1 });
    const payment = paymentIn(file, refund.paymentId);
    if (!payment.dueAt) this.payments.schedule(tx, payment, { dueAt: this.clock.after(FIRST_LOOK_MS) });
  }

  /** Books what a lookup of the payment shows. */
  review(tx: Transaction, file: LockedFile, payment: Payment, { refundTransfer }: Snapshot): void {
    const refunds = refundsOf(file, payment);
    const decided = refunds.map((refund) => decideTransfer(refund, refunds, refundTransfer, this.clock.now()));
    for (const decision of decided) this.write(tx, file, decision);
  }

  /** A bounced refund was sent again: from the shop's own bank under that reference, or with null, by the gateway. */
  resend(tx: Transaction, file: LockedFile, refundId: string, reference: string | null): void {
    bouncedRefundIn(file, refundId);
    const refund = refundIn(file, refundId);
    const paidFrom = reference === null ? 'GATEWAY' : 'BANK';
    this.outbox.publish(tx, RefundTransferResent, file.order, { ...describe(refund), paidFrom });
    if (reference === null) this.follow(tx, file, refund);
    else this.change(tx, file, refund, { status: 'SENT_BY_SHOP', reference });
  }

  private write(tx: Transaction, file: LockedFile, decision: TransferDecision): void {
    if (decision.do === 'nothing') return;
    const refund = refundIn(file, decision.refundId);
    if (decision.do !== 'report-contradiction') this.decisions.note(tx, 'refund', file.order.orderNo, decision);
    switch (decision.do) {
      case 'arrive':
        return this.change(tx, file, refund, { status: 'ARRIVED' });
      case 'stop-following':
        return this.change(tx, file, refund, { status: 'UNCONFIRMED' });
      case 'bounce':
        this.change(tx, file, refund, { status: 'BOUNCED', bouncedAt: this.clock.now().toISOString() });
        return this.outbox.publish(tx, RefundTransferFailed, file.order, describe(refund));
      case 'follow-again':
        return this.resend(tx, file, refund.id, null);
      case 'report-contradiction': {
        const { transactionKey, gatewayAmount } = refund;
        const found = { because: decision.because, transactionKey, ours: -gatewayAmount, theirs: null };
        return this.contradictions.report(tx, file.order, paymentIn(file, refund.paymentId), found);
      }
      default:
        return unreachable(decision);
    }
  }

  private change(
    tx: Transaction,
    file: LockedFile,
    refund: Locked<Refund>,
    changes: Pick<Transfer, 'status'> & Partial<Transfer>,
  ): void {
    const step = {
      status: changes.status,
      amount: refund.gatewayAmount,
      facts: { transferReference: changes.reference ?? null },
    };
    const history = withStep(refund.transfer?.history ?? null, this.clock.now(), step);
    const transfer = { ...refund.transfer, ...changes, history } as Transfer;
    this.refunds.note(tx, refund, { transfer, queue: transfer.status === 'BOUNCED' ? 'BOUNCED' : null });
    // This raises the payment's version, so that a lookup which began earlier is made again.
    this.payments.change(tx, paymentIn(file, refund.paymentId), {});
  }
}

function describe({ id: refundId, paymentId, gatewayAmount: amount, transfer }: Refund) {
  invariant(transfer, 'only a refund with a transfer bounces');
  return { paymentId, refundId, amount, transferNo: transfer.tries };
}
