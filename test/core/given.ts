/** Orders, payments and gateway answers for the tables of decisions. */
import { priceCart } from '../../src/modules/order/index.js';
import { afterReply, markSent, unsentCall } from '../../src/platform/outside-call.js';

export const minute = (minutes: number) => new Date(Date.UTC(2026, 0, 1, 0, minutes));

export const unknown = (cause: string) => ({ kind: 'unknown', cause, message: cause });
export const done = (value: unknown) => ({ kind: 'done', value });
export const REFUSED = { kind: 'refused', code: 'NO', message: 'No' };

/** A call that was sent at minute 0: once for each of these replies, or once with its reply still to come. */
export function sent(...replies: object[]) {
  if (replies.length === 0) return markSent(unsentCall(), minute(0));
  return replies.reduce((call, reply) => afterReply(markSent(call, minute(0)), reply), unsentCall());
}

/** An order of 30,000 won. */
export function fileOf(status: string, payments: object[] = [], refunds: object[] = []) {
  const line = { sku: 'tea', name: '녹차', unitPrice: 30_000, quantity: 1, sellerId: null, taxFree: false };
  const cart = priceCart([{ ...line, sellerDiscount: 0, platformDiscount: 0, feeBps: 0 }], 0, 0);
  const order = { ...cart, orderNo: 'order', kind: 'PURCHASE', status, gateway: 'g', expiresAt: minute(30) };
  return { order, payments, refunds, holds: [] };
}

const IDENTITY = { gateway: 'g', gatewayOrderId: 'order', paymentKey: 'key', amount: 30_000, taxFreeAmount: 0 };

export const ACCOUNT = { bank: '신한은행', number: '1', dueAt: minute(600).toISOString() };

export function payment(status: string, fields: object = {}) {
  const charged = ['DONE', 'PARTIAL_CANCELED', 'CANCELED'].includes(status);
  return {
    ...IDENTITY,
    id: 'payment',
    status,
    token: 'key',
    callState: sent(),
    rejected: false,
    method: 'CARD',
    virtualAccount: null,
    closeRequested: false,
    depositNo: charged ? 1 : 0,
    canceledAmount: 0,
    canceledTaxFreeAmount: 0,
    outsideAmount: 0,
    awaitedAmount: 0,
    disputedAmount: 0,
    transactionKey: charged ? 'charge' : null,
    hasCashReceipt: false,
    billingMethodId: null,
    version: 1,
    retryCount: 0,
    createdAt: minute(0),
    dueAt: minute(1),
    ...fields,
  };
}

export function snapshot(state: string, fields: object = {}) {
  return {
    ...IDENTITY,
    state,
    currency: 'KRW',
    wrongChannel: null,
    details: { card: null, easyPay: null, receiptUrl: null },
    virtualAccount: state === 'WAITING_FOR_DEPOSIT' ? ACCOUNT : null,
    transactionKey: state === 'CHARGED' ? 'charge' : null,
    cancels: [],
    hasCashReceipt: false,
    failure: null,
    ...fields,
  };
}

/** Reads a table: its first line names the columns, and each further line is a row's name and its cells. */
export function cellsOf(table: string): [row: string, column: string, cell: string][] {
  const [[, ...columns], ...rows] = table
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/ {2,}/));
  return rows.flatMap(([row, ...cells]) => columns.map((column, index) => [row, column, cells[index]]));
}
