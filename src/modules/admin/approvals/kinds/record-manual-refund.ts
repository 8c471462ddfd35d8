import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import type { Transaction } from '../../../../platform/database/transaction.js';
import { positiveWon } from '../../../../platform/money.js';
import { text } from '../../../../platform/schemas.js';
import { bearer, ManualRefunds, OrderFiles, refundItems, tenderOrder } from '../../../checkout/index.js';
import { reason, type Action, type ApprovalOf, type Plan } from '../action.js';
import type { Destination, Proposal } from '../approval.js';

export const manualRefundRequest = z
  .strictObject({
    orderNo: text(64),
    reason,
    transferReference: text(100).describe("What the shop's bank calls the transfer."),
    amount: positiveWon.optional().describe("Of all tenders. The transfer is the gateway's share of it."),
    items: refundItems.optional(),
    refundId: text(26).optional().describe('A refused refund or a failed compensation, which is booked as it stands.'),
    bearer,
    tenderOrder,
  })
  .refine(({ amount, items, refundId }) => [amount, items, refundId].filter(Boolean).length === 1, {
    path: ['amount'],
    error: 'give one of amount, items and refundId',
  })
  .refine(({ refundId, bearer, tenderOrder }) => !refundId || (!bearer && !tenderOrder), {
    path: ['refundId'],
    error: 'is booked as it stands, so give amount or items to choose a bearer or a tenderOrder',
  });
export type ManualRefundRequest = z.output<typeof manualRefundRequest>;

/** Books a refund that the shop has sent from its own bank. */
@Injectable()
export class RecordManualRefund implements Action<'MANUAL_REFUND'> {
  constructor(
    private readonly files: OrderFiles,
    private readonly manualRefunds: ManualRefunds,
  ) {}

  propose({ orderNo: subject, reason, ...details }: ManualRefundRequest): Proposal {
    return { kind: 'MANUAL_REFUND', subject, amount: 0, reason, details, sealedAccount: null };
  }

  async plan(
    { subject: orderNo, reason, details }: ApprovalOf<'MANUAL_REFUND'>,
    tx: Transaction | null,
  ): Promise<Plan> {
    const file = await (tx ? this.files.lock(tx, orderNo) : this.files.read(orderNo));
    const request = { ...details, reason };
    const { plan } = this.manualRefunds.plan(file, request);
    const buyer = { owner: file.order.buyerId, bankAccount: null };
    const shares: Destination[] = [
      { to: 'BANK_ACCOUNT', amount: plan.gatewayAmount, ...buyer },
      { to: 'WALLET', amount: plan.walletAmount, ...buyer },
      { to: 'POINTS', amount: plan.pointAmount, ...buyer },
    ];
    return {
      facts: { amount: plan.amount, details, destinations: shares.filter((share) => share.amount > 0) },
      perform: async (tx) => this.manualRefunds.record(tx, await this.files.lock(tx, orderNo), request),
    };
  }
}
