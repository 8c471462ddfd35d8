import type { CancelRecord, CardRecord, PaymentState } from '../control/api.js';
import type { GatewayName, Parsed, Switches } from '../control/inputs.js';
import { sum } from '../../platform/money.js';
import { DAY_MS, seoulDate } from '../../platform/seoul.js';

// Records are plain data and never change in place, so a queued webhook can keep the version that it announces.
// Times are epoch milliseconds.

/** What the buyer chose in the window. Seeded payments share one. */
export interface Terms
  extends
    Pick<
      Parsed<'pay'>,
      | 'method'
      | 'taxFreeAmount'
      | 'orderName'
      | 'currency'
      | 'channelType'
      | 'cashReceipt'
      | 'validHours'
      | 'webhookDelayMs'
    >,
    Partial<Pick<Parsed<'pay'>, 'installmentMonths' | 'easyPayProvider' | 'escrow' | 'phone'>> {
  /** Under PortOne, the provider that the channel led to at the time. */
  provider?: Switches['portoneProvider'];
  storeId: string;
  declineCode: string | null;
  /** Set for a charge of a registered card. */
  cardId?: number;
}

/** A card from the window in which cards are registered. It has a billing key once it is `ISSUED`. */
export interface Card extends Pick<Terms, 'storeId' | 'channelType' | 'provider' | 'declineCode'> {
  id: number;
  gateway: GatewayName;
  customerKey: string;
  state: CardRecord['state'];
  registeredAt: number;
  deletedAt?: number;
}

/** One attempt to pay an order. */
export interface Payment {
  id: number;
  key?: string;
  gateway: GatewayName;
  orderId: string;
  amount: number;
  terms: Terms;
  /** The attempt before this one under the same order id. */
  previousId: number | null;
  state: PaymentState;
  requestedAt: number;
  changedAt: number;
  /** The transaction of the approval or deposit that stands. */
  chargeId: number | null;
  lastTransactionId: number | null;
  cancels: readonly Cancel[];
  account?: { number: string; issuedAt: number; dueAt: number };
  failureCode?: string;
  /** What the bank was made to say of the transfer for a cancel. It stands until the next cancel. */
  transfer?: { transactionId: number; state: TransferState };
  disputes?: readonly { reason: string; openedAt: number; resolvedAt?: number }[];
  escrowConfirmed?: boolean;
}

export type TransferState = Parsed<'setRefundTransfer'>['state'];

export interface Cancel extends Omit<CancelRecord, 'transactionKey'> {
  transactionId: number;
  trigger: 'API' | 'CONSOLE' | 'CHARGEBACK';
  requestedAt: number;
}

export interface Transaction {
  id: number;
  key?: string;
  paymentId: number;
  /** Only a charge and a cancel move money. The others happen to a virtual account. */
  kind: 'CHARGE' | 'CANCEL' | 'ISSUE' | 'CLOSE' | 'REVERSAL';
  amount: number;
  /** Null for a cancel that is pending or failed. */
  at: number | null;
}

export interface CashReceipt {
  id: number;
  gateway: GatewayName;
  orderId: string;
  orderName: string;
  type: 'PERSONAL' | 'BUSINESS';
  identityNumber: string;
  amount: number;
  taxFreeAmount: number;
  byGateway: boolean;
  rejected?: boolean;
  issuedAt: number;
  cancels: readonly { amount: number; at: number }[];
}

/** What the shop told PortOne to expect from the browser. */
export interface Registration {
  orderId: string;
  totalAmount?: number;
  taxFreeAmount?: number;
  currency?: string;
}

export interface Amounts {
  amount: number;
  taxFreeAmount: number;
}

/** What can still be canceled. A pending cancel holds its amount. */
export function balanceOf({ amount, terms, cancels }: Payment): Amounts {
  const counted = cancels.filter(({ state }) => state !== 'FAILED');
  return {
    amount: amount - sum(counted, (cancel) => cancel.amount),
    taxFreeAmount: terms.taxFreeAmount - sum(counted, (cancel) => cancel.taxFreeAmount),
  };
}

/** The cancels that gave money back. Withdrawing an unpaid account is not one. */
export function refundsOf({ state, cancels }: Payment): Cancel[] {
  return state === 'PAID' ? cancels.filter((cancel) => cancel.state === 'DONE') : [];
}

/** How the transfer for a virtual account's latest refund is going. Left alone, it arrives after two days. */
export function transferOf(payment: Payment, now: number): TransferState | undefined {
  const latest = refundsOf(payment).at(-1);
  if (!payment.account || !latest) return undefined;
  if (payment.transfer?.transactionId === latest.transactionId) return payment.transfer.state;
  return now < latest.requestedAt + 2 * DAY_MS ? 'PENDING' : 'COMPLETED';
}

export function vatOf({ amount, taxFreeAmount }: Amounts): number {
  return Math.round((amount - taxFreeAmount) / 11);
}

export function receiptBalance({ amount, cancels }: CashReceipt): number {
  return amount - sum(cancels, (cancel) => cancel.amount);
}

export function issueNumberOf({ id }: CashReceipt): string {
  return String(700_000_000 + id);
}

export function wentThrough({ state }: Payment): boolean {
  return state === 'PAID' || state === 'WAITING_FOR_DEPOSIT';
}

export function isHeldInEscrow({ terms, escrowConfirmed }: Payment): boolean {
  return terms.escrow === true && !escrowConfirmed;
}

/** A carrier cancels a phone payment only until the month ends, when it goes on the bill. */
export function isOnPhoneBill({ terms, requestedAt }: Payment, now: number): boolean {
  const monthOf = (at: number): string => seoulDate(new Date(at)).slice(0, 7);
  return terms.method === 'MOBILE' && monthOf(requestedAt) !== monthOf(now);
}
