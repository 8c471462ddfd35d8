import type { SelectedChannel } from '@portone/server-sdk/common';
import type * as Sdk from '@portone/server-sdk/payment';
import type { BillingKeyInfo } from '@portone/server-sdk/payment/billingKey';
import type {
  CashReceiptSummary,
  CancelledCashReceipt,
  IssuedCashReceipt,
} from '@portone/server-sdk/payment/cashReceipt';
import { sum } from '../../platform/money.js';
import { billingKeyOf } from '../state/cards.js';
import type { Processor } from '../state/processor.js';
import { issueNumberOf, receiptBalance, refundsOf, transferOf, vatOf } from '../state/records.js';
import type { Cancel, Card, CashReceipt, Payment, Terms } from '../state/records.js';
import { TEST_CARD_NUMBER } from '../state/terms.js';
import type { Dated } from '../state/timeline.js';
import { PG_PROVIDERS } from './providers.js';

const MERCHANT_ID = 'merchant-sandbox';
const TEST_CARD = { publisher: 'SHINHAN_CARD', issuer: 'SHINHAN_CARD', number: TEST_CARD_NUMBER };
const CANCEL_STATUSES = { DONE: 'SUCCEEDED', PENDING: 'REQUESTED', FAILED: 'FAILED' } as const;

type Status = Exclude<Extract<Sdk.Payment['status'], string>, 'PAY_PENDING'>;

export function portOneTime(at: number): string {
  return new Date(at).toISOString();
}

/** Records as PortOne shows them, in the types of its own SDK. What is absent is left out, never null. */
export class PortOneViews {
  constructor(private readonly processor: Processor) {}

  status(payment: Payment): Status {
    const { switches } = this.processor;
    const refunds = refundsOf(payment);
    if (refunds.length > 0) {
      if (sum(refunds, ({ amount }) => amount) < payment.amount) return 'PARTIAL_CANCELLED';
      return refunds.length === 1 ? 'CANCELLED' : switches.portoneEmptiedStatus;
    }
    const statuses: Record<Payment['state'], Status> = {
      AUTHENTICATED: 'READY',
      WAITING_FOR_DEPOSIT: 'VIRTUAL_ACCOUNT_ISSUED',
      PAID: 'PAID',
      FAILED: 'FAILED',
      EXPIRED: switches.portoneAbandonedStatus,
      CLOSED: switches.portoneClosedStatus,
    };
    return statuses[payment.state];
  }

  payment(payment: Payment): Sdk.Payment {
    const status = this.status(payment);
    const changedAt = portOneTime(payment.changedAt);
    const { book } = this.processor;
    const { cardId } = payment.terms;
    const base = {
      id: payment.orderId,
      billingKey: cardId === undefined ? undefined : billingKeyOf(book, book.cards.get(cardId)),
      ...this.common(payment),
      version: 'V2',
      amount: this.amount(payment),
      customer: { phoneNumber: payment.terms.phone },
      origin: { platformType: 'PC', ipAddress: '127.0.0.1' },
      requestedAt: portOneTime(payment.requestedAt),
      updatedAt: changedAt,
      statusChangedAt: changedAt,
    };
    switch (status) {
      case 'READY':
      case 'VIRTUAL_ACCOUNT_ISSUED':
        return { status, ...base };
      case 'PAID':
        return { status, ...base, ...this.paid(payment), disputes: this.disputes(payment) };
      case 'PARTIAL_CANCELLED':
      case 'CANCELLED': {
        const paid = payment.state === 'PAID' ? this.paid(payment) : undefined;
        return { status, ...base, ...paid, cancelledAt: changedAt, cancellations: paid?.cancellations ?? [] };
      }
      case 'FAILED': {
        const failure = payment.failureCode
          ? { reason: 'The payment was declined.', pgCode: payment.failureCode, pgMessage: 'The payment was declined.' }
          : { reason: 'The payment was not completed.' };
        return { status, ...base, failedAt: changedAt, failure };
      }
    }
  }

  billingKey(card: Card): BillingKeyInfo {
    const { storeId, customerKey, deletedAt } = card;
    const base = {
      billingKey: billingKeyOf(this.processor.book, card),
      merchantId: MERCHANT_ID,
      storeId,
      methods: [{ type: 'BillingKeyPaymentMethodCard' as const, card: TEST_CARD }],
      channels: [this.channel({ ...card, cardId: card.id })],
      customer: { id: customerKey },
      issuedAt: portOneTime(card.registeredAt),
    };
    return deletedAt === undefined
      ? { status: 'ISSUED', ...base }
      : { status: 'DELETED', ...base, deletedAt: portOneTime(deletedAt) };
  }

  approval(payment: Payment): { pgTxId: string; paidAt: string } {
    const charge = payment.chargeId === null ? undefined : this.processor.book.transactions.get(payment.chargeId);
    return { pgTxId: `pg${payment.id}`, paidAt: portOneTime(charge?.at ?? payment.changedAt) };
  }

  cancellation(cancel: Cancel): Sdk.PaymentCancellation {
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

  event(row: Dated): Sdk.PaymentEvent {
    const { payments, transactions } = this.processor.book;
    const payment = payments.get(row.paymentId);
    const index = payment.cancels.findIndex(({ transactionId }) => transactionId === row.id);
    const cancel = payment.cancels[index];
    const asItWas = { ...payment, cancels: payment.cancels.slice(0, index + 1) };
    const base = {
      id: transactions.keyOf(row.id),
      paymentId: payment.orderId,
      ...this.common(payment),
      version: 'V2',
      customer: {},
      requestedAt: portOneTime(payment.requestedAt),
      createdAt: portOneTime(row.at),
      totalAmount: this.amount(asItWas),
    };
    if (!cancel) return { type: 'PAID', ...base, eventAmount: row.amount, disputes: [] };
    const type = this.status(asItWas) === 'CANCELLED' ? 'CANCELLED' : 'PARTIAL_CANCELLED';
    return { type, ...base, eventAmount: -row.amount, cancellation: this.cancellation(cancel) };
  }

  receiptSummary(receipt: CashReceipt): CashReceiptSummary {
    const key = this.processor.book.receipts.keyOf(receipt.id);
    return { issueNumber: issueNumberOf(receipt), url: `https://sandbox.invalid/receipts/${key}`, pgReceiptId: key };
  }

  receipt(receipt: CashReceipt): IssuedCashReceipt | CancelledCashReceipt {
    const lastCancel = receiptBalance(receipt) === 0 ? receipt.cancels.at(-1) : undefined;
    const base = {
      ...this.receiptSummary(receipt),
      paymentId: receipt.orderId,
      merchantId: MERCHANT_ID,
      storeId: this.processor.credentials.portoneStoreId,
      channel: this.channel({ channelType: 'TEST', provider: this.processor.switches.portoneProvider }),
      type: receipt.type === 'PERSONAL' ? 'PERSONAL' : 'CORPORATE',
      orderName: receipt.orderName,
      amount: receipt.amount,
      taxFreeAmount: receipt.taxFreeAmount,
      vatAmount: vatOf(receipt),
      currency: 'KRW',
      isManual: !receipt.byGateway,
      issuedAt: portOneTime(receipt.issuedAt),
    };
    return lastCancel
      ? { status: 'CANCELLED', ...base, cancelledAt: portOneTime(lastCancel.at) }
      : { status: 'ISSUED', ...base };
  }

  private common(payment: Payment) {
    const { storeId, orderName, currency } = payment.terms;
    return {
      transactionId: this.processor.book.payments.keyOf(payment.id),
      merchantId: MERCHANT_ID,
      storeId,
      orderName,
      currency,
      channel: this.channel(payment.terms),
      method: this.method(payment),
    };
  }

  private paid(payment: Payment) {
    const receipt = this.processor.ownReceipt(payment);
    const numbered = this.processor.switches.portoneNumbersReceipts ? receipt : undefined;
    return {
      ...this.approval(payment),
      cancellations: this.cancellations(payment),
      receiptUrl: `https://sandbox.invalid/sales/${this.processor.book.payments.keyOf(payment.id)}`,
      cashReceipt: numbered && { ...this.receipt(numbered), totalAmount: numbered.amount },
      cashReceiptIssuanceStatus: receipt && 'ISSUED',
    };
  }

  private disputes({ id, disputes = [] }: Payment): Sdk.Dispute[] {
    return disputes.map(({ reason, openedAt, resolvedAt }, index) => ({
      status: resolvedAt === undefined ? 'UNRESOLVED' : 'RESOLVED',
      pgDisputeId: `dispute-${id}-${index + 1}`,
      reason,
      createdAt: portOneTime(openedAt),
      resolvedAt: resolvedAt === undefined ? undefined : portOneTime(resolvedAt),
    }));
  }

  private cancellations({ state, cancels }: Payment): Sdk.PaymentCancellation[] | undefined {
    return state === 'PAID' && cancels.length > 0 ? cancels.map((cancel) => this.cancellation(cancel)) : undefined;
  }

  private amount(payment: Payment): Sdk.PaymentAmount {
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

  private channel(terms: Pick<Terms, 'channelType' | 'provider' | 'cardId'>): SelectedChannel {
    const { channelType: type, provider = 'toss', cardId } = terms;
    const { portoneChannelKey, portoneBillingChannelKey = portoneChannelKey } = this.processor.credentials;
    const key = cardId === undefined ? portoneChannelKey : portoneBillingChannelKey;
    return { type, key, pgProvider: PG_PROVIDERS[provider], pgMerchantId: 'sandbox' };
  }

  private method(payment: Payment): Sdk.PaymentMethod | undefined {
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
    if (terms.method === 'MOBILE') return { type: 'PaymentMethodMobile', phoneNumber: '01000000000' };
    const byCard: Sdk.PaymentMethodCard = {
      type: 'PaymentMethodCard',
      card: TEST_CARD,
      approvalNumber: String(id).padStart(8, '0'),
      installment: { month: terms.installmentMonths ?? 0, isInterestFree: false },
    };
    if (terms.method === 'CARD') return byCard;
    return { type: 'PaymentMethodEasyPay', provider: terms.easyPayProvider, easyPayMethod: byCard };
  }
}
