import { Injectable } from '@nestjs/common';
import type { Transaction } from '../../../platform/database/transaction.js';
import { clip } from '../../../platform/errors.js';
import { applyRefund, fitTaxFree, planGatewayCancel, type RefundPlan } from '../../order/index.js';
import { balanceOf, madeCancel, Refunds, type GatewayCancel, type Payment, type Refund } from '../../payment/index.js';
import type { OrderFile } from '../order-file.js';
import { openRefundOf, RefundOutcomes } from './refund-outcomes.js';

export const BALANCE_CHANGED = 'BALANCE_CHANGED';

/** The tax-free part of a cancel, as near to `wanted` as what the gateway holds of the payment allows. */
function taxFreePartOf(payment: Payment, amount: number, wanted: number): number {
  const taxFreeAmount = payment.taxFreeAmount - payment.canceledTaxFreeAmount;
  return fitTaxFree(wanted, amount, { gatewayAmount: balanceOf(payment), taxFreeAmount });
}

/** Brings the cancels that a gateway shows into our records, once for each of its transactions. */
@Injectable()
export class GatewayCancels {
  constructor(
    private readonly refunds: Refunds,
    private readonly outcomes: RefundOutcomes,
  ) {}

  async adopt(tx: Transaction, file: OrderFile, payment: Payment, cancels: GatewayCancel[]): Promise<void> {
    const recorded = new Set(file.refunds.map((refund) => refund.transactionKey));
    const unseen = cancels.filter(({ state, transactionKey }) => state === 'DONE' && !recorded.has(transactionKey));

    // Ours first: taken for somebody else's, it would be sent a second time.
    const open = openRefundOf(file, payment);
    const own = open && unseen.find((cancel) => madeCancel(open, cancel) && cancel.amount === open.gatewayAmount);
    if (open && own) await this.outcomes.complete(tx, file, open, own);

    for (const cancel of unseen) {
      if (cancel === own || cancel.amount === 0) continue;
      if (payment.rejected) await this.adoptReturn(tx, file, payment, cancel);
      else await this.adoptRefund(tx, file, payment, cancel);
    }
  }

  /** A cancel made outside Tongbo, of a payment that an order accepted. */
  private async adoptRefund(tx: Transaction, file: OrderFile, payment: Payment, cancel: GatewayCancel): Promise<void> {
    const ours = openRefundOf(file, payment);
    if (ours && ours.gatewayAmount > balanceOf(payment) - cancel.amount) {
      const message = 'A cancel made at the gateway left too little for this refund.';
      await this.outcomes.fail(tx, file, ours, { code: BALANCE_CHANGED, message });
    }
    // It must leave the lines that our own refund is still to take.
    const cart = ours?.status === 'PENDING' ? applyRefund(file.order, ours).cart : file.order;
    const plan = planGatewayCancel(cart, cancel.amount, cancel.taxFreeAmount);
    await this.record(tx, file, payment, cancel, plan);
  }

  /** Somebody returned a rejected charge by hand, wholly or in part. */
  private async adoptReturn(tx: Transaction, file: OrderFile, payment: Payment, cancel: GatewayCancel): Promise<void> {
    const compensation = openRefundOf(file, payment);
    if (compensation?.gatewayAmount === cancel.amount) return this.outcomes.complete(tx, file, compensation, cancel);

    const { amount } = cancel;
    const plan = { amount, pointAmount: 0, walletAmount: 0, gatewayAmount: amount, items: [] };
    await this.record(tx, file, payment, cancel, plan);
    if (!compensation) return;
    const left = balanceOf(payment);
    this.refunds.change(tx, compensation, { amount: left, gatewayAmount: left });
    this.rekey(tx, payment, compensation);
  }

  /** A new request for the same refund. The balance guard lets at most one of its requests through. */
  rekey(tx: Transaction, payment: Payment, refund: Refund): void {
    this.refunds.change(tx, refund, {
      keyNo: refund.keyNo + 1,
      keyErrors: 0,
      failureCode: null,
      expectedBalance: balanceOf(payment),
      taxFreeAmount: taxFreePartOf(payment, refund.gatewayAmount, refund.taxFreeAmount),
    });
  }

  private async record(
    tx: Transaction,
    file: OrderFile,
    payment: Payment,
    cancel: GatewayCancel,
    plan: Omit<RefundPlan, 'taxFreeAmount'>,
  ): Promise<void> {
    const refund = this.refunds.open(tx, payment, {
      ...plan,
      taxFreeAmount: taxFreePartOf(payment, cancel.amount, cancel.taxFreeAmount),
      cause: 'GATEWAY',
      reason: clip(cancel.reason, 500),
      dueAt: null,
      made: cancel,
    });
    file.refunds.push(refund);
    await this.outcomes.book(tx, file, refund);
  }
}
