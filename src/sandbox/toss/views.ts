import { DAY_MS, seoulDateTime } from '../../platform/seoul.js';
import type { PaymentMethod } from '../control/inputs.js';
import type { Processor } from '../state/processor.js';
import {
  balanceOf,
  isHeldInEscrow,
  issueNumberOf,
  receiptBalance,
  refundsOf,
  transferOf,
  vatOf,
} from '../state/records.js';
import type { Cancel, CashReceipt, Payment } from '../state/records.js';
import { drawsOnCard, TEST_CARD_NUMBER } from '../state/terms.js';
import type { WireRequest } from '../wire/protocol.js';

export const MERCHANT_ID: string = 'tsandbox';
export const RECEIPT_TYPES = { PERSONAL: '소득공제', BUSINESS: '지출증빙' } as const;

const SHINHAN = '88';
const KOREAN_METHODS = {
  CARD: '카드',
  TRANSFER: '계좌이체',
  VIRTUAL_ACCOUNT: '가상계좌',
  EASY_PAY: '간편결제',
  MOBILE: '휴대폰',
};
const KOREAN_EASY_PAY = { NAVERPAY: '네이버페이', KAKAOPAY: '카카오페이', TOSSPAY: '토스페이' };
const CANCEL_STATUSES = { DONE: 'DONE', PENDING: 'IN_PROGRESS', FAILED: 'ABORTED' };
const STATUSES = {
  AUTHENTICATED: 'IN_PROGRESS',
  WAITING_FOR_DEPOSIT: 'WAITING_FOR_DEPOSIT',
  PAID: 'DONE',
  FAILED: 'ABORTED',
  EXPIRED: 'EXPIRED',
  CLOSED: 'CANCELED',
};

export function tossTime(at: number): string {
  return `${seoulDateTime(new Date(at))}+09:00`;
}

/** Partial cancels that leave nothing still read `PARTIAL_CANCELED`. */
export function tossStatus(payment: Payment): string {
  const [first] = refundsOf(payment);
  if (!first) return STATUSES[payment.state];
  return first.amount === payment.amount ? 'CANCELED' : 'PARTIAL_CANCELED';
}

/** Records as Toss shows them, in the language that the request asks for. */
export class TossViews {
  private readonly english: boolean;
  private readonly oldVersion: boolean;

  constructor(
    private readonly processor: Processor,
    request?: WireRequest,
  ) {
    const language = processor.switches.tossLanguage;
    const asked = request?.headers['accept-language']?.startsWith('en') ?? false;
    this.english = language === 'header' ? asked : language === 'english';
    this.oldVersion = processor.switches.tossApiVersion === '2022-06-08';
  }

  method(method: PaymentMethod): string {
    if (!this.english) return KOREAN_METHODS[method];
    return method === 'MOBILE' ? 'MOBILE_PHONE' : method;
  }

  payment(payment: Payment): object {
    const { payments, transactions } = this.processor.book;
    const { terms, chargeId, lastTransactionId, failureCode } = payment;
    const balance = balanceOf(payment);
    const vat = vatOf(balance);
    const approvedAt = chargeId === null ? null : transactions.get(chargeId).at;
    return {
      version: this.processor.switches.tossApiVersion,
      mId: MERCHANT_ID,
      paymentKey: payments.keyOf(payment.id),
      orderId: payment.orderId,
      orderName: terms.orderName,
      type: terms.cardId === undefined ? 'NORMAL' : 'BILLING',
      status: tossStatus(payment),
      method: this.method(terms.method),
      currency: terms.currency,
      country: 'KR',
      totalAmount: payment.amount,
      balanceAmount: balance.amount,
      suppliedAmount: balance.amount - balance.taxFreeAmount - vat,
      vat,
      taxFreeAmount: balance.taxFreeAmount,
      taxExemptionAmount: 0,
      requestedAt: tossTime(payment.requestedAt),
      approvedAt: approvedAt === null ? null : tossTime(approvedAt),
      lastTransactionKey: lastTransactionId === null ? null : transactions.keyOf(lastTransactionId),
      secret: this.secret(payment),
      isPartialCancelable: !(isHeldInEscrow(payment) && this.processor.switches.tossFlagsEscrow),
      cultureExpense: false,
      useEscrow: terms.escrow ?? false,
      ...this.instruments(payment),
      cancels: payment.cancels.length === 0 ? null : payment.cancels.map((cancel) => this.cancel(payment, cancel)),
      cashReceipt: this.ownReceipt(payment),
      cashReceipts: null,
      discount: null,
      receipt: chargeId === null ? null : { url: `https://sandbox.invalid/sales/${payments.keyOf(payment.id)}` },
      checkout: null,
      failure: failureCode ? { code: failureCode, message: 'The payment was declined.' } : null,
      metadata: null,
    };
  }

  /** What a `DEPOSIT_CALLBACK` repeats to show where it comes from. */
  secret({ id, account }: Payment): string | null {
    return account ? `ps_${this.processor.book.identity.tag}${id}` : null;
  }

  instruments(payment: Payment): object {
    const { id, amount, terms, account, chargeId } = payment;
    const card = {
      amount,
      ...(this.oldVersion ? { company: '신한' } : { issuerCode: '41', acquirerCode: '41' }),
      number: TEST_CARD_NUMBER,
      installmentPlanMonths: terms.installmentMonths ?? 0,
      approveNo: String(id).padStart(8, '0'),
      useCardPoint: false,
      isInterestFree: false,
      interestPayer: null,
      cardType: this.english ? 'CREDIT' : '신용',
      ownerType: this.english ? 'PERSONAL' : '개인',
      acquireStatus: 'READY',
    };
    const virtualAccount = account && {
      accountType: this.english ? 'NORMAL' : '일반',
      accountNumber: account.number,
      ...(this.oldVersion ? { bank: '신한' } : { bankCode: SHINHAN }),
      customerName: 'Sandbox',
      dueDate: tossTime(account.dueAt),
      expired: this.processor.now() > account.dueAt,
      settlementStatus: 'INCOMPLETED',
      refundStatus: transferOf(payment, this.processor.now()) ?? 'NONE',
      refundReceiveAccount: null,
    };
    const charged = chargeId === null ? null : terms.method;
    const app = terms.easyPayProvider ?? 'NAVERPAY';
    const easyPay = { provider: this.english ? app : KOREAN_EASY_PAY[app], amount: 0, discountAmount: 0 };
    return {
      card: charged && drawsOnCard(charged) ? card : null,
      transfer: charged === 'TRANSFER' ? { bankCode: SHINHAN, settlementStatus: 'INCOMPLETED' } : null,
      virtualAccount: virtualAccount ?? null,
      mobilePhone:
        charged === 'MOBILE' ? { customerMobilePhone: '01000000000', settlementStatus: 'INCOMPLETED' } : null,
      giftCertificate: null,
      easyPay: charged === 'EASY_PAY' ? easyPay : null,
    };
  }

  cancel(payment: Payment, cancel: Cancel): object {
    const { transactions } = this.processor.book;
    const upToThis = payment.cancels.slice(0, payment.cancels.indexOf(cancel) + 1);
    return {
      transactionKey: transactions.keyOf(cancel.transactionId),
      cancelStatus: CANCEL_STATUSES[cancel.state],
      cancelReason: cancel.reason,
      cancelAmount: cancel.amount,
      taxFreeAmount: cancel.taxFreeAmount,
      taxExemptionAmount: 0,
      refundableAmount: balanceOf({ ...payment, cancels: upToThis }).amount,
      easyPayDiscountAmount: 0,
      transferDiscountAmount: 0,
      cardDiscountAmount: 0,
      canceledAt: tossTime(transactions.get(cancel.transactionId).at ?? cancel.requestedAt),
      receiptKey: null,
      cancelRequestId: null,
    };
  }

  /** The issue of a receipt, or one of its cancels. */
  receipt(receipt: CashReceipt, cancel?: CashReceipt['cancels'][number]): object {
    const rejected = receipt.rejected && !cancel;
    const decided = this.processor.now() >= (cancel?.at ?? receipt.issuedAt) + DAY_MS;
    return {
      ...this.receiptSummary(receipt),
      amount: cancel?.amount ?? receipt.amount,
      transactionType: cancel ? 'CANCEL' : 'CONFIRM',
      // The tax office takes a day or two over every receipt.
      issueStatus: rejected ? 'FAILED' : decided ? 'COMPLETED' : 'IN_PROGRESS',
      orderId: receipt.orderId,
      orderName: receipt.orderName,
      businessNumber: '0000000000',
      customerIdentityNumber: receipt.identityNumber,
      requestedAt: tossTime(cancel?.at ?? receipt.issuedAt),
      failure: rejected ? { code: 'REJECTED_BY_TAX_OFFICE', message: 'The identity number is not valid.' } : null,
    };
  }

  private ownReceipt(payment: Payment): object | null {
    const receipt = payment.state === 'PAID' ? this.processor.ownReceipt(payment) : undefined;
    return receipt ? { ...this.receiptSummary(receipt), amount: receiptBalance(receipt) } : null;
  }

  private receiptSummary(receipt: CashReceipt): object {
    const receiptKey = this.processor.book.receipts.keyOf(receipt.id);
    return {
      receiptKey,
      type: RECEIPT_TYPES[receipt.type],
      issueNumber: issueNumberOf(receipt),
      receiptUrl: `https://sandbox.invalid/receipts/${receiptKey}`,
      taxFreeAmount: receipt.taxFreeAmount,
    };
  }
}
