import { Injectable } from '@nestjs/common';
import type { Transaction } from '../../../platform/database/transaction.js';
import { conflict, notFound } from '../../../platform/errors.js';
import { stillFits, traitsOf, type RefundPlan, type RefundScope } from '../../order/index.js';
import { isInWon, Refunds, type Payment, type Refund } from '../../payment/index.js';
import { Contradictions } from '../contradictions.js';
import { paymentIn, refundIn, type LockedFile, type OrderFile } from '../order-file.js';
import { RefundBook } from './book-refund.js';
import { RefundFlow } from './refund-order.js';

export interface ManualRefund extends RefundScope {
  reason: string;
  /** What the shop's bank calls the transfer. */
  transferReference: string;
  /** In place of a scope: the refund that the gateway refused, or the compensation that Tongbo gave up on. */
  refundId?: string | undefined;
}

/** Records that the shop has sent the gateway's share of a refund from its own bank. No gateway is called. */
@Injectable()
export class ManualRefunds {
  constructor(
    private readonly refunds: Refunds,
    private readonly flow: RefundFlow,
    private readonly book: RefundBook,
    private readonly contradictions: Contradictions,
  ) {}

  /** What would be booked. Refuses whatever `record` would refuse for the state of the order. */
  plan(file: OrderFile, request: ManualRefund): { payment: Payment; plan: RefundPlan } {
    const { transferReference, refundId } = request;
    const sameTransfer = (refund: Refund): boolean =>
      refund.transferReference === transferReference || refund.transfer?.reference === transferReference;
    if (file.refunds.some(sameTransfer)) {
      throw conflict('TRANSFER_ALREADY_RECORDED', 'A refund of this order has this transfer reference already.');
    }
    const failed = refundId === undefined ? null : failedRefundIn(file, refundId);
    if (failed?.cause === 'COMPENSATION') return { payment: paymentIn(file, failed.paymentId), plan: planOf(failed) };

    const scope = failed ? { amount: failed.amount } : request;
    const planned = this.flow.plan(file, { ...request, ...scope, cause: 'OPERATOR' });
    if (failed) return { ...planned, plan: planOf(failed) };
    if (planned.plan.gatewayAmount > 0) return planned;
    throw conflict('NO_GATEWAY_SHARE', 'Points and wallet take all of this refund, so it needs no bank transfer.');
  }

  async record(tx: Transaction, file: LockedFile, request: ManualRefund): Promise<Refund> {
    const { payment, plan } = this.plan(file, request);
    const { reason, transferReference, refundId = '' } = request;
    const refund = payment.rejected
      ? refundIn(file, refundId)
      : this.refunds.open(tx, paymentIn(file, payment.id), { ...plan, cause: 'OPERATOR', reason, dueAt: null });
    if (!payment.rejected) {
      file.refunds.push(refund);
      if (traitsOf(file.order).fillsWallet) await this.flow.reserveTopUp(tx, file, refund);
    }
    this.refunds.change(tx, refund, { transferReference });
    await this.book.write(tx, file, { do: 'complete', refundId: refund.id, cancel: null });

    // The gateway lowers its own receipt only for its own cancels, and Tongbo cannot change that receipt.
    if (payment.hasCashReceipt && !payment.refundRules?.unattendedReceipt) {
      const because = `The gateway's cash receipt still counts refund ${refund.id}, sent by bank transfer. Lower it in the gateway's console.`;
      const found = { because, transactionKey: null, ours: -plan.gatewayAmount, theirs: null };
      this.contradictions.report(tx, file.order, payment, found);
    }
    return refund;
  }
}

function failedRefundIn({ order, refunds }: OrderFile, refundId: string): Refund {
  const refund = refunds.find(({ id }) => id === refundId);
  if (!refund) throw notFound('REFUND_NOT_FOUND', 'The order has no such refund or compensation.');
  const compensates = refund.cause === 'COMPENSATION';
  if (compensates ? refund.status !== 'FAILED' || !isInWon(refund) : refund.queue !== 'REFUSED') {
    throw conflict('REFUND_NOT_REFUSED', 'This is no refund in won that the gateway refused and that is still owed.');
  }
  // A reassignment or a won dispute changes the lines too, and adds no refund.
  const overtaken = refunds.some(({ id, status }) => id > refundId && status !== 'FAILED');
  if (!compensates && (overtaken || !stillFits(order, refund))) {
    throw conflict('REFUND_OUTDATED', "The order's refunds have changed since. Give the amount or the items instead.");
  }
  return refund;
}

function planOf({
  amount,
  pointAmount,
  walletAmount,
  gatewayAmount,
  taxFreeAmount,
  items,
  bearer,
}: Refund): RefundPlan {
  return { amount, pointAmount, walletAmount, gatewayAmount, taxFreeAmount, items, bearer };
}
