import type { IncomingHttpHeaders } from 'node:http';
import type { Clock } from '../../../platform/clock.js';
import type { Customer } from '../../../platform/customer.js';
import type { Done, Outcome, Refused, Unknown } from '../../../platform/outside-call.js';
import type { Period } from '../../../platform/seoul.js';

/** The `name` of a descriptor in `list.ts`. */
export type GatewayName = string;

export const PAYMENT_METHODS = [
  'CARD',
  'EASY_PAY',
  'TRANSFER',
  'VIRTUAL_ACCOUNT',
  'MOBILE',
  'GIFT_CERTIFICATE',
  'OTHER',
] as const;
export type PaymentMethod = (typeof PAYMENT_METHODS)[number];

export type { Done, Outcome, Refused, Unknown };

export interface PaymentRef {
  gatewayOrderId: string;
  /** The key that the gateway files one payment under. Null asks by order id. */
  paymentKey: string | null;
}

export interface BankAccount {
  bank: string;
  number: string;
  holder: string;
}

export interface RefundAccount extends BankAccount {
  /** The holder's. Some gateways refund no virtual account without it. */
  phone?: string | undefined;
}

export interface VirtualAccount {
  bank: string;
  number: string;
  /** RFC 3339. */
  dueAt: string;
}

export interface GatewayCancel {
  transactionKey: string;
  state: 'DONE' | 'PENDING' | 'FAILED';
  amount: number;
  taxFreeAmount: number;
  reason: string;
  at: Date;
  /** The gateway says that the card's issuer forced it. Most gateways do not say. */
  chargeback?: true;
}

/** A dispute as a gateway reports it, which is with no amount, deadline or winner. */
export interface GatewayDispute {
  reference: string | null;
  reason: string;
  openedAt: Date;
  resolved: boolean;
}

/** How the bank transfer that returns a virtual account's money is going. */
export type RefundTransfer = 'PENDING' | 'COMPLETED' | 'FAILED';

/** What a buyer or a support desk recognises a payment by. It is only shown: no decision rests on it. */
export interface PaymentDetails {
  /** Also set for easy pay that drew on a card. A gateway may leave any part out. */
  card: {
    /** The issuer's name in Korean, or the gateway's code for one that we do not know. */
    issuer: string | null;
    /** As the gateway masked it. */
    number: string | null;
    /** 0 for a single payment. */
    installmentMonths: number;
    approvalNo: string | null;
  } | null;
  easyPay: { provider: string } | null;
  /** The gateway's own receipt. Always an http or https address. */
  receiptUrl: string | null;
}

/** What the gateway allows and expects when money of one payment goes back. */
export interface RefundRules {
  /** The gateway holds the money in an escrow of its own, which has nothing to do with Tongbo's. */
  gatewayEscrow: boolean;
  /** It can turn true later, as when the purchase is confirmed in the gateway's escrow. */
  partlyCancelable: boolean;
  /** A cash receipt from the window that the gateway leaves standing after a refund, so that we must correct it. */
  unattendedReceipt: { receiptKey: string; orderName: string } | null;
}

/** One payment as the gateway saw it at some moment. */
export interface Snapshot {
  gateway: GatewayName;
  gatewayOrderId: string;
  paymentKey: string;
  /**
   * - `OPEN`: the payment window is open, or the buyer has authenticated and our approval is awaited.
   * - `PROCESSING`: the gateway is still deciding, or reports a status that we do not know.
   * - `CHARGED`: money was taken, whatever has been canceled since.
   * - `CLOSED`: a virtual account that was withdrawn with no money in it.
   */
  state: 'OPEN' | 'PROCESSING' | 'WAITING_FOR_DEPOSIT' | 'CHARGED' | 'FAILED' | 'EXPIRED' | 'CLOSED';
  /** As charged, before any cancel. So is `taxFreeAmount`. */
  amount: number;
  taxFreeAmount: number;
  currency: string;
  /** Why this is not a payment to our store in our mode, such as a test channel on a live server. */
  wrongChannel: string | null;
  method: PaymentMethod | null;
  details: PaymentDetails;
  approvedAt: Date | null;
  /** The id of the approval or deposit in the gateway's transaction list, where the reply shows it. */
  transactionKey: string | null;
  virtualAccount: VirtualAccount | null;
  /** Oldest first. Empty unless the state is `CHARGED`. */
  cancels: GatewayCancel[];
  /** One word for the whole payment, however many cancels it has. Absent where the gateway says nothing. */
  refundTransfer?: RefundTransfer | undefined;
  /** A gateway may stop listing a dispute, so a missing one has not ended. */
  disputes?: GatewayDispute[] | undefined;
  /** Null unless the state is `CHARGED`. */
  refundRules: RefundRules | null;
  /** The gateway issued a cash receipt with the payment. It looks after that itself, unless `refundRules` says not. */
  hasCashReceipt: boolean;
  failure: { code: string; message: string } | null;
}

export interface Charge {
  gatewayOrderId: string;
  amount: number;
  taxFreeAmount: number;
}

export interface ApproveRequest extends Charge {
  idempotencyKey: string;
  /** What the browser brought back from the window. Null where the window itself charges the buyer. */
  token: string | null;
}

export interface CancelRequest extends PaymentRef {
  idempotencyKey: string;
  amount: number;
  taxFreeAmount: number;
  /** The balance that we expect before this cancel. The gateway refuses on any other. */
  expectedBalance: number;
  /** At most 200 characters. Comes back in `GatewayCancel.reason`. */
  reason: string;
  refundAccount: RefundAccount | null;
}

export interface CashReceiptRequest extends Charge {
  /** The payment's order id, where the receipt is filed under another. */
  paidAs?: string;
  idempotencyKey: string;
  orderName: string;
  type: 'PERSONAL' | 'BUSINESS';
  identityNumber: string;
}

export interface FiledCashReceipt {
  gatewayOrderId: string;
  receiptKey: string;
  /** When we learned that it was issued. */
  issuedAt: Date;
}

export interface ReceiptSearch extends Omit<Charge, 'taxFreeAmount'> {
  /** A gateway that lists its receipts by day searches the last few days, and with this, all days since then. */
  since?: Date;
}

export interface IssuedCashReceipt {
  receiptKey: string;
  issueNumber: string;
  url: string | null;
}

/** One movement of money in the gateway's own list. */
export interface GatewayTransaction extends PaymentRef {
  transactionKey: string;
  /** Negative for a cancel. */
  amount: number;
  at: Date;
}

/** What the gateway paid the shop for one transaction. Both amounts are negative for a cancel. */
export interface GatewayPayout {
  transactionKey: string;
  gatewayOrderId: string;
  amount: number;
  /** The VAT on the gateway's fee. */
  feeVatAmount: number;
  /** What is left after the gateway's fee and its VAT. */
  payoutAmount: number;
  paidOutDate: string;
}

/** What a buyer recognises a registered card by. A gateway may leave either part out. */
export interface StoredCard {
  issuer: string | null;
  /** As the gateway masked it. */
  number: string | null;
}

/** What the browser brought back from the window in which a card is registered. One of the two is set. */
export interface BillingProof {
  /** A token that the gateway exchanges for a billing key, once. */
  authKey?: string | undefined;
  billingKey?: string | undefined;
}

export interface BillingKeyRequest extends BillingProof {
  idempotencyKey: string;
  customerKey: string;
}

export interface IssuedBillingKey {
  billingKey: string;
  card: StoredCard;
}

/** All that a charge needs to know of a registered card. */
export interface BillingCredentials {
  billingKey: string;
  customerKey: string;
  customer: Customer;
}

export interface BillingCharge extends Charge, BillingCredentials {
  idempotencyKey: string;
  orderName: string;
}

/**
 * - `SOFT`: the card may pass on another day, as when its limit is used up.
 * - `HARD`: the buyer must register another card.
 * - `NOT_THE_BUYERS`: the shop's contract or settings are at fault, or the gateway or the issuer is out of service.
 */
export type ChargeFault = 'SOFT' | 'HARD' | 'NOT_THE_BUYERS';

/** Charging a registered card while its buyer is away. No outcome's message holds a billing key. */
export interface Billing {
  /** The adapter through which these charges are looked up and canceled. It can always find one by its order id. */
  readonly gateway: Gateway;
  /** The most charges to begin in a second, over all instances. */
  readonly chargesPerSecond: number;
  /** Its window can hand the browser the billing key itself. Otherwise only an `authKey` registers a card. */
  readonly issuesInWindow: boolean;

  /** The gateway's form of an id of 20 letters and digits. */
  customerKeyFor(customerId: string): string;
  /** Done only with a key that was made for this customer key, in our store and mode. Safe to send again. */
  issue(request: BillingKeyRequest): Promise<Outcome<IssuedBillingKey>>;
  /**
   * Sent once, never retried. It is answered like an approval. The payment's key is known beforehand only where
   * `paymentKeyFor(gatewayOrderId, null)` gives one.
   */
  charge(request: BillingCharge): Promise<Outcome<Snapshot>>;
  /** A key that is already gone is done. */
  delete(billingKey: string): Promise<Outcome<void>>;
  /** Whose fault a failed charge is, by the code of a refusal, of a snapshot's failure or of a stored payment. */
  faultOf(code: string): ChargeFault;
}

export type WebhookReading =
  | { kind: 'key_deleted'; billingKey: string }
  | { kind: 'hint'; ref: PaymentRef; eventType: string }
  | { kind: 'ignored'; reason: string }
  | { kind: 'forged'; reason: string };

/** Only the two lists throw. Every other call reports trouble as an outcome. */
export interface Gateway {
  readonly name: GatewayName;
  /** The buyer can be charged before we ask, so a confirm needs no token and a refused one may leave money behind. */
  readonly chargesUnasked: boolean;
  /**
   * False if our key may look a payment up only by its payment key. A lookup without one is then unknown. Only a
   * gateway that never charges unasked may say so, because then we hold the key of every payment that took money.
   */
  readonly findsByOrderId: boolean;
  /** How long after we sent an approval the gateway could still act on it. */
  readonly approvalWindowMs: number;
  /** Null if its settings allow no charges of registered cards. */
  readonly billing: Billing | null;

  /** The key that the payment will be filed under, known before it is approved. */
  paymentKeyFor(gatewayOrderId: string, token: string | null): string | null;
  /** Tells the gateway the amount before the browser can name another. Does nothing where there is no such call. */
  preRegister(charge: Charge): Promise<Outcome<void>>;
  /** Sent once, never retried. */
  approve(request: ApproveRequest): Promise<Outcome<Snapshot>>;
  /** Tried 3 times. Null means that the gateway has no such payment. A lookup is never refused: a bad key is unknown. */
  lookUp(ref: PaymentRef): Promise<Done<Snapshot | null> | Unknown>;
  /** Sent once, never retried. Done carries this request's own cancel, which may still be pending or have failed. */
  cancel(request: CancelRequest): Promise<Outcome<GatewayCancel>>;
  /** Withdraws an account that awaits its deposit. Never refunds one that has just been paid. */
  closeVirtualAccount(ref: PaymentRef, idempotencyKey: string): Promise<Outcome<void>>;

  issueCashReceipt(request: CashReceiptRequest): Promise<Outcome<IssuedCashReceipt>>;
  /** The receipt for that amount which stands under the id, if one does. */
  findCashReceipt(request: ReceiptSearch): Promise<Done<IssuedCashReceipt | null> | Unknown>;
  /**
   * What the tax office made of a receipt. Refused means that it was rejected, and stands no more. A gateway whose
   * first answer is final has no such call.
   */
  checkCashReceipt?(receipt: FiledCashReceipt): Promise<Outcome<'ACCEPTED' | 'UNDECIDED'>>;
  /** Cancels the whole receipt. One that is already canceled is done. */
  cancelCashReceipt(request: {
    gatewayOrderId: string;
    receiptKey: string;
    idempotencyKey: string;
  }): Promise<Outcome<void>>;

  /** Every approval and cancel of the period, a page at a time. */
  transactions(period: Period): AsyncIterable<GatewayTransaction[]>;
  /** What was paid out to the shop on that day in Seoul. Yields nothing where the gateway has no such list. */
  payouts(date: string): AsyncIterable<GatewayPayout[]>;

  readWebhook(rawBody: Buffer, headers: IncomingHttpHeaders): WebhookReading;
  /** Lets go of the connections. Calls that are still in flight end as unknown. */
  close(): Promise<void>;
}

export interface GatewayOptions {
  baseUrl: string;
  mode: 'test' | 'live';
  timeoutMs: number;
  /** How long an open breaker waits before it lets a call through. */
  breakerResetMs: number;
  clock: Clock;
  observer: GatewayObserver;
  /** Sent with every request. The rehearsal uses them to make a gateway's test mode fail. */
  headers?: Record<string, string>;
}

/** Where adapters report for logs and metrics. */
export interface GatewayObserver {
  called(call: {
    gateway: GatewayName;
    operation: string;
    gatewayOrderId: string | null;
    durationMs: number;
    /** The HTTP status, or null when no answer came. */
    status: number | null;
    code: string | null;
    traceId: string | null;
  }): void;
  /** The gateway's answers show something that the shop should put right in its console. */
  warned(warning: { gateway: GatewayName; advice: string }): void;
  breakerChanged(change: { gateway: GatewayName; breaker: string; open: boolean }): void;
}
