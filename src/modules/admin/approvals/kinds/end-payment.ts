import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Database } from '../../../../platform/database/database.js';
import type { Transaction } from '../../../../platform/database/transaction.js';
import { OrderFiles, PaymentEnding } from '../../../checkout/index.js';
import { PAYMENT_METHODS, Payments } from '../../../payment/index.js';
import { reason, type Action, type ApprovalOf, type Plan } from '../action.js';
import type { Proposal } from '../approval.js';

export const endPaymentRequest = z
  .strictObject({
    outcome: z.enum(['CHARGED', 'NOT_CHARGED']),
    method: z.enum(PAYMENT_METHODS).optional().describe('How the buyer paid. Required for `CHARGED`.'),
    reason: reason.describe("What the gateway's support said."),
  })
  .refine(({ outcome, method }) => outcome === 'NOT_CHARGED' || method, {
    path: ['method'],
    error: 'is required for a payment that was charged',
  });
export type EndPaymentRequest = z.output<typeof endPaymentRequest>;

/** Says how a payment ended that no lookup decides. A wrong word ships goods that nobody has paid for. */
@Injectable()
export class EndPayment implements Action<'PAYMENT_END'> {
  constructor(
    private readonly db: Database,
    private readonly files: OrderFiles,
    private readonly payments: Payments,
    private readonly ending: PaymentEnding,
  ) {}

  async propose(paymentId: string, { outcome, method, reason }: EndPaymentRequest): Promise<Proposal> {
    const { orderNo: subject, amount } = await this.payments.get(this.db, paymentId);
    const details = { paymentId, chargedBy: (outcome === 'CHARGED' && method) || null };
    return { kind: 'PAYMENT_END', subject, amount, reason, details, sealedAccount: null };
  }

  async plan({ subject: orderNo, details }: ApprovalOf<'PAYMENT_END'>, tx: Transaction | null): Promise<Plan> {
    const { paymentId, chargedBy } = details;
    const file = await (tx ? this.files.lock(tx, orderNo) : this.files.read(orderNo));
    const { amount } = this.ending.check(file, paymentId);
    return {
      facts: { amount, details, destinations: [] },
      perform: async (tx) => this.ending.end(tx, await this.files.lock(tx, orderNo), paymentId, chargedBy),
    };
  }
}
