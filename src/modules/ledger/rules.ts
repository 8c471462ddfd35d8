import { invariant } from '../../platform/errors.js';
import { sum } from '../../platform/money.js';
import type { Envelope } from '../../platform/outbox/event.js';
import { seoulDay } from '../../platform/seoul.js';
import {
  ChargeRejected,
  ChargeReturned,
  DisputeFeeCharged,
  GatewayPaidOut,
  PaymentCanceled,
  PaymentConfirmed,
  PaymentReversed,
  RefundReassigned,
  RefundOverpaid,
  RefundReversed,
  RefundTransferFailed,
  RefundTransferResent,
} from '../payment/events.js';
import { DebtChanged, ValueIssued } from '../point/events.js';
import {
  PayoutPaid,
  PayoutReturned,
  SaleAccrued,
  SaleReclaimed,
  SaleReserved,
  SellerAdjusted,
} from '../settlement/events.js';
import { saleLines, withheldLines, type TaxLine } from './tax-lines.js';

/** In the order of a trial balance: assets, liabilities, equity, revenue, expenses. */
export const ACCOUNTS = [
  'cash',
  'gateway_receivable',
  'buyer_receivable',
  'vat_receivable',
  'refunds_overpaid',
  'escrow_held',
  'seller_payable',
  'dispute_reserve',
  'refunds_payable',
  'points_outstanding',
  'wallet_outstanding',
  'vat_payable',
  'withholding_payable',
  'opening_equity',
  'sales',
  'commission',
  'gateway_fees',
  'bank_fees',
  'write_offs',
  'point_expense',
  'promotion_expense',
  'seller_adjustments',
  'goodwill_expense',
  'dispute_losses',
] as const;
export type Account = (typeof ACCOUNTS)[number];

export const BOOKED_EVENTS = [
  PaymentConfirmed,
  PaymentCanceled,
  PaymentReversed,
  RefundReassigned,
  ChargeRejected,
  ChargeReturned,
  RefundOverpaid,
  RefundReversed,
  RefundTransferFailed,
  RefundTransferResent,
  DisputeFeeCharged,
  GatewayPaidOut,
  ValueIssued,
  DebtChanged,
  SaleAccrued,
  SaleReclaimed,
  SellerAdjusted,
  SaleReserved,
  PayoutPaid,
  PayoutReturned,
];
export type BookedEvent = Envelope<(typeof BOOKED_EVENTS)[number]>;

/** A debit is positive and a credit negative. */
export interface Posting {
  account: Account;
  amount: number;
}

export interface Entry {
  type: BookedEvent['type'] | 'manual';
  /** With the type, it names the business fact, however many events announce it. */
  factId: string;
  orderNo: string | null;
  sellerId: string | null;
  buyerId: string | null;
  note: string | null;
  occurredAt: Date;
  /** Empty for a fact that moves no money, which is not posted. */
  postings: Posting[];
  taxLines: TaxLine[];
}

export type Moves = Partial<Record<Account, number>>;
type DataOf<Type extends BookedEvent['type']> = Extract<BookedEvent, { type: Type }>['data'];

type PaymentData = DataOf<'payment.reversed' | 'payment.canceled' | 'refund.reassigned' | 'refund.reversed'>;

/** `at` is when it happened, if that was not when it was announced. */
interface Booking {
  factId: string;
  moves: Moves;
  at?: string | Date;
  taxLines?: TaxLine[];
}

const PAYER = { GATEWAY: 'gateway_receivable', BANK: 'cash' } as const;
const HELD_IN: Record<PaymentData['kind'], Account> = {
  PURCHASE: 'escrow_held',
  SUBSCRIPTION: 'escrow_held',
  TOP_UP: 'wallet_outstanding',
};
const OUTSTANDING = { POINTS: 'points_outstanding', WALLET: 'wallet_outstanding' } as const;

export function entryFor(event: BookedEvent): Entry {
  const { type, orderNo, data } = event;
  const { factId, moves, at = event.occurredAt, taxLines = [] } = book(event);
  const postings = postingsOf(moves);
  invariant(sum(postings, ({ amount }) => amount) === 0, `the entry for ${type} ${factId} does not balance`);
  const sellerId = 'sellerId' in data ? data.sellerId : null;
  const buyerId = 'buyerId' in data ? data.buyerId : null;
  return { type, factId, orderNo, sellerId, buyerId, note: null, occurredAt: new Date(at), postings, taxLines };
}

export function postingsOf(moves: Moves): Posting[] {
  return ACCOUNTS.flatMap((account) => (moves[account] ? [{ account, amount: moves[account] }] : []));
}

function book({ type, data }: BookedEvent): Booking {
  switch (type) {
    case 'payment.confirmed':
      return {
        factId: `${data.paymentId}:${data.depositNo}`,
        at: data.approvedAt,
        moves: withBorne(payment(data), data),
      };
    case 'payment.reversed':
      return { factId: `${data.paymentId}:${data.depositNo}`, moves: reversed(withBorne(payment(data), data)) };
    case 'payment.canceled':
      return {
        factId: data.refundId,
        at: data.canceledAt,
        moves: withBorne(reversed(payment(data, PAYER[data.paidFrom])), data),
      };
    case 'refund.reassigned':
      return { factId: data.reassignmentId, moves: withBorne(reversed(payment(data)), data) };
    case 'refund.reversed':
      return { factId: data.refundId, moves: reversed(withBorne(reversed(payment(data)), data)) };
    case 'refund.overpaid':
      return {
        factId: data.refundId,
        at: data.canceledAt,
        moves: transfer('refunds_overpaid', 'gateway_receivable', data.amount),
      };
    case 'refund.transfer_failed':
      return {
        factId: `${data.refundId}:${data.transferNo}`,
        moves: transfer('gateway_receivable', 'refunds_payable', data.amount),
      };
    case 'refund.transfer_resent':
      return {
        factId: `${data.refundId}:${data.transferNo}`,
        moves: transfer('refunds_payable', PAYER[data.paidFrom], data.amount),
      };
    case 'charge.dispute_fee':
      return {
        factId: data.feeId,
        at: data.chargedAt,
        moves: transfer('dispute_losses', 'gateway_receivable', data.amount),
      };
    case 'charge.rejected':
      return {
        factId: `${data.paymentId}:${data.depositNo}`,
        at: data.chargedAt,
        moves: transfer('gateway_receivable', 'refunds_payable', data.amount),
      };
    case 'charge.returned':
      return {
        factId: data.returnId,
        at: data.returnedAt,
        moves: transfer('refunds_payable', PAYER[data.paidFrom], data.amount),
      };
    case 'gateway.paid_out':
      return {
        factId: `${data.gateway}:${data.transactionKey}`,
        at: seoulDay(data.paidOutDate).from,
        moves: { cash: data.payoutAmount, gateway_fees: data.feeAmount, gateway_receivable: -data.amount },
      };
    case 'value.issued':
      return { factId: data.changeId, moves: transfer('point_expense', OUTSTANDING[data.kind], data.amount) };
    case 'value.debt_changed':
      return { factId: data.changeId, moves: transfer('buyer_receivable', OUTSTANDING[data.kind], data.amount) };
    case 'sale.accrued':
      return { factId: data.holdId, at: data.releasedAt, moves: sale(data), taxLines: saleLines(data, 1) };
    case 'sale.reclaimed':
      return {
        factId: data.reclaimId,
        at: data.reclaimedAt,
        moves: reversed(sale(data)),
        taxLines: saleLines(data, -1),
      };
    case 'seller.adjusted':
      return { factId: data.adjustmentId, moves: transfer('seller_adjustments', 'seller_payable', data.amount) };
    case 'sale.reserved':
      return { factId: data.reserveId, moves: transfer('seller_payable', 'dispute_reserve', data.amount) };
    case 'payout.paid':
      return { factId: data.payoutId, moves: payout(data), taxLines: withheldLines(data, 1) };
    case 'payout.returned':
      if (!data.wasPaid) return { factId: data.payoutId, moves: {} };
      return { factId: data.payoutId, moves: reversed(payout(data)), taxLines: withheldLines(data, -1) };
  }
}

/** `gatewayShare` is the account that the gateway's share of the money goes through. */
function payment(data: PaymentData, gatewayShare: Account = 'gateway_receivable'): Moves {
  switch (data.kind) {
    case 'TOP_UP':
      return { [gatewayShare]: data.gatewayAmount, wallet_outstanding: -data.amount };
    case 'PURCHASE':
    case 'SUBSCRIPTION':
      return {
        [gatewayShare]: data.gatewayAmount,
        points_outstanding: data.pointAmount,
        wallet_outstanding: data.walletAmount,
        promotion_expense: data.platformDiscount,
        escrow_held: -(data.amount + data.platformDiscount),
      };
  }
}

/** What the platform bears goes into escrow, or the wallet, in the place of the buyer's money. */
function withBorne(moves: Moves, { kind, goodwillAmount, disputeLossAmount }: PaymentData): Moves {
  const held = HELD_IN[kind];
  return {
    ...moves,
    [held]: (moves[held] ?? 0) - goodwillAmount - disputeLossAmount,
    goodwill_expense: goodwillAmount,
    dispute_losses: disputeLossAmount,
  };
}

function sale({
  sellerId,
  amount,
  feeAmount,
  feeVatAmount,
  tenders,
}: DataOf<'sale.accrued' | 'sale.reclaimed'>): Moves {
  const vatAmount = feeVatAmount + sum(tenders ?? [], (tender) => tender.vatAmount);
  return {
    escrow_held: amount,
    [sellerId === null ? 'sales' : 'seller_payable']: -(amount - feeAmount - vatAmount),
    commission: -feeAmount,
    vat_payable: -vatAmount,
  };
}

/** An event that 0.1.0 stored has no taxes. */
function payout({ amount, incomeTax = 0, localTax = 0 }: DataOf<'payout.paid'>): Moves {
  const withheld = incomeTax + localTax;
  return { seller_payable: amount + withheld, cash: -amount, withholding_payable: -withheld };
}

function transfer(debited: Account, credited: Account, amount: number): Moves {
  return { [debited]: amount, [credited]: -amount };
}

function reversed(moves: Moves): Moves {
  return Object.fromEntries(Object.entries(moves).map(([account, amount]) => [account, -amount]));
}
