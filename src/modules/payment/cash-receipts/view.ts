import { z } from 'zod';
import { GATEWAY_NAMES } from '../gateway/list.js';
import { CASH_RECEIPT_STATUSES, type CashReceipt } from './cash-receipt.js';

export const cashReceiptView = z
  .object({
    orderNo: z.string(),
    status: z.enum(CASH_RECEIPT_STATUSES),
    type: z.enum(['PERSONAL', 'BUSINESS']),
    identityLast4: z.string(),
    amount: z.int().describe('Of the receipt that Tongbo issued and that stands now. Zero while there is none.'),
    taxFreeAmount: z.int(),
    issueNumber: z.string().nullable(),
    url: z.string().nullable(),
    issuedAt: z.iso.datetime().nullable(),
    createdAt: z.iso.datetime(),
  })
  .meta({ id: 'CashReceipt' });
export type CashReceiptView = z.output<typeof cashReceiptView>;

export const operatorView = cashReceiptView.extend({
  gateway: z.enum(GATEWAY_NAMES),
  retryCount: z.int(),
  lastError: z.string().nullable(),
  nextAttemptAt: z.iso.datetime().nullable(),
});
export type OperatorView = z.output<typeof operatorView>;

export function toCashReceiptView(receipt: CashReceipt): CashReceiptView {
  const { orderNo, status, type, identityLast4, amount, taxFreeAmount, issueNumber, url } = receipt;
  const times = { issuedAt: receipt.issuedAt?.toISOString() ?? null, createdAt: receipt.createdAt.toISOString() };
  return { orderNo, status, type, identityLast4, amount, taxFreeAmount, issueNumber, url, ...times };
}

export function toOperatorView(receipt: CashReceipt): OperatorView {
  const { gateway, retryCount, lastError, status, dueAt } = receipt;
  const nextAttemptAt = status === 'PENDING' ? (dueAt?.toISOString() ?? null) : null;
  return { ...toCashReceiptView(receipt), gateway, retryCount, lastError, nextAttemptAt };
}
