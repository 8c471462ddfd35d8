import { sum } from '../../platform/money.js';
import type { Processor } from '../state/processor.js';
import { issueNumberOf, receiptBalance, refundsOf, transferOf, vatOf } from '../state/records.js';
import type { Cancel, CashReceipt, Payment, Terms } from '../state/records.js';
import type { Dated } from '../state/timeline.js';

const MERCHANT_ID = 'merchant-sandbox';
const CANCEL_STATUSES = { DONE: 'SUCCEEDED', PENDING: 'REQUESTED', FAILED: 'FAILED' };

export function portOneTime(at: number): string {
  return new Date(at).toISOString();
}

/** Records as PortOne shows them. What is absent is left out, never null. */
export class PortOneViews {
  constructor(private readonly processor: Processor) {}

  status(payment: Payment): string {
    const { switches } = this.processor;
    const refunds = refundsOf(payment);
    if (refunds.length > 0) {
      if (sum(refunds, ({ amount }) => amount) < payment.amount) return 'PARTIAL_CANCELLED';
      return refunds.length === 1 ? 'CANCELLED' : switches.portoneEmptiedStatus;
    }
    return {
      AUTHENTICATED: 'READY',
      WAITING_FOR_DEPOSIT: 'VIRTUAL_ACCOUNT_ISSUED',
      PAID: 'PAID',
      FAILED: 'FAILED',
      EXPIRED: switches.portoneAbandonedStatus,
      CLOSED: switches.portoneClosedStatus,
    }[payment.state];
  }

  payment(payment: Payment): object {
    const status = this.status(payment);
    const changedAt = portOneTime(payment.changedAt);
    const failure = payment.failureCode
      ? { reason: 'The payment was declined.', pgCode: payment.failureCode, pgMessage: 'The payment was declined.' }
      : { reason: 'The payment was not completed.' };
    return {
      status,
      id: payment.orderId,
      ...this.common(payment),
      version: 'V2',
      amount: this.amount(payment),
      customer: {},
      origin: { platformType: 'PC', ipAddress: '127.0.0.1' },
      requestedAt: portOneTime(payment.requestedAt),
      updatedAt: changedAt,
      statusChangedAt: changedAt,
      ...(payment.state === 'PAID' && this.paid(payment)),
      ...(status.endsWith('CANCELLED') && {
        cancelledAt: changedAt,
        cancellations: this.cancellations(payment) ?? [],
      }),
      ...(status === 'FAILED' && { failedAt: changedAt, failure }),
    };
  }

  approval(payment: Payment): { pgTxId: string; paidAt: string } {
    const charge = payment.chargeId === null ? undefined : this.processor.book.transactions.get(payment.chargeId);
    return { pgTxId: `pg${payment.id}`, paidAt: portOneTime(charge?.at ?? payment.changedAt) };
  }

  cancellation(cancel: Cancel): object {
    const { transactions } = this.processor.book;
    const { at } = transactions.get(cancel.transactionId);
    return {
      status: CANCEL_STATUSES[cancel.state],
      id: transactions.keyOf(cancel.transactionId),
      totalAmount: cancel.amount,
      taxFreeAmount: cancel.taxFreeAmount,
      vatAmount: vatOf(cancel),
      reason: cancel.reason,
      trigger: cancel.trigger,
      requestedAt: portOneTime(cancel.requestedAt),
      cancelledAt: at === null ? undefined : portOneTime(at),
    };
  }

  event(row: Dated): object {
    const { payments, transactions } = this.processor.book;
    const payment = payments.get(row.paymentId);
    const index = payment.cancels.findIndex(({ transactionId }) => transactionId === row.id);
    const cancel = payment.cancels[index];
    const asItWas = { ...payment, cancels: payment.cancels.slice(0, index + 1) };
    return {
      type: this.status(asItWas),
      id: transactions.keyOf(row.id),
      paymentId: payment.orderId,
      ...this.common(payment),
      createdAt: portOneTime(row.at),
      eventAmount: cancel ? -row.amount : row.amount,
      totalAmount: this.amount(asItWas),
      cancellation: cancel && this.cancellation(cancel),
    };
  }

  receiptSummary(receipt: CashReceipt): object {
    const key = this.processor.book.receipts.keyOf(receipt.id);
    return { issueNumber: issueNumberOf(receipt), url: `https://sandbox.invalid/receipts/${key}`, pgReceiptId: key };
  }

  receipt(receipt: CashReceipt): object {
    const lastCancel = receiptBalance(receipt) === 0 ? receipt.cancels.at(-1) : undefined;
    return {
      status: lastCancel ? 'CANCELLED' : 'ISSUED',
      ...this.receiptSummary(receipt),
      paymentId: receipt.orderId,
      merchantId: MERCHANT_ID,
      storeId: this.processor.credentials.portoneStoreId,
      channel: this.channel('TEST'),
      type: receipt.type === 'PERSONAL' ? 'PERSONAL' : 'CORPORATE',
      orderName: receipt.orderName,
      amount: receipt.amount,
      taxFreeAmount: receipt.taxFreeAmount,
      vatAmount: vatOf(receipt),
      currency: 'KRW',
      isManual: !receipt.byGateway,
      issuedAt: portOneTime(receipt.issuedAt),
      cancelledAt: lastCancel && portOneTime(lastCancel.at),
    };
  }

  private common(payment: Payment): object {
    const { storeId, orderName, currency, channelType } = payment.terms;
    return {
      transactionId: this.processor.book.payments.keyOf(payment.id),
      merchantId: MERCHANT_ID,
      storeId,
      orderName,
      currency,
      channel: this.channel(channelType),
      method: this.method(payment),
    };
  }

  private paid(payment: Payment): object {
    const receipt = this.processor.ownReceipt(payment);
    return {
      ...this.approval(payment),
      disputes: this.status(payment) === 'PAID' ? this.disputes(payment) : undefined,
      cancellations: this.cancellations(payment),
      cashReceipt: receipt && { ...this.receipt(receipt), totalAmount: receipt.amount },
    };
  }

  private disputes({ id, disputes = [] }: Payment): object[] {
    return disputes.map(({ reason, openedAt, resolvedAt }, index) => ({
      status: resolvedAt === undefined ? 'UNRESOLVED' : 'RESOLVED',
      pgDisputeId: `dispute-${id}-${index + 1}`,
      reason,
      createdAt: portOneTime(openedAt),
      resolvedAt: resolvedAt === undefined ? undefined : portOneTime(resolvedAt),
    }));
  }

  private cancellations({ state, cancels }: Payment): object[] | undefined {
    return state === 'PAID' && cancels.length > 0 ? cancels.map((cancel) => this.cancellation(cancel)) : undefined;
  }

  private amount(payment: Payment): object {
    const { amount, terms } = payment;
    const refunds = refundsOf(payment);
    const vat = vatOf({ amount, taxFreeAmount: terms.taxFreeAmount });
    return {
      total: amount,
      taxFree: terms.taxFreeAmount,
      vat,
      supply: amount - terms.taxFreeAmount - vat,
      discount: 0,
      paid: payment.state === 'PAID' ? amount : 0,
      cancelled: sum(refunds, (refund) => refund.amount),
      cancelledTaxFree: sum(refunds, (refund) => refund.taxFreeAmount),
    };
  }

  private channel(type: Terms['channelType']): object {
    const key = this.processor.credentials.portoneChannelKey;
    return { type, key, pgProvider: 'TOSSPAYMENTS', pgMerchantId: 'sandbox' };
  }

  private method(payment: Payment): object | undefined {
    const { id, terms, account, chargeId } = payment;
    if (account) {
      return {
        type: 'PaymentMethodVirtualAccount',
        bank: 'SHINHAN',
        accountNumber: account.number,
        accountType: 'NORMAL',
        issuedAt: portOneTime(account.issuedAt),
        expiredAt: portOneTime(account.dueAt),
        refundStatus: transferOf(payment, this.processor.now()),
      };
    }
    if (chargeId === null) return undefined;
    if (terms.method === 'TRANSFER') return { type: 'PaymentMethodTransfer', bank: 'SHINHAN' };
    return { type: 'PaymentMethodCard', approvalNumber: String(id).padStart(8, '0') };
  }
}
