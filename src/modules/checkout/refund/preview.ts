import { z } from 'zod';
import { BEARERS, type AppliedRefund, type RefundPlan } from '../../order/index.js';
import { refundView } from '../order-view.js';

export const refundPreview = refundView
  .pick({ amount: true, pointAmount: true, walletAmount: true, gatewayAmount: true, taxFreeAmount: true, items: true })
  .extend({
    bearer: z.enum(BEARERS),
    platformAmount: z.int().describe('What the platform would bear. Negative where a return gives it back.'),
    lines: z
      .array(
        z.object({
          lineNo: z.int(),
          name: z.string(),
          sellerId: z.string().nullable(),
          sellerAmount: z.int().describe("What the line's seller would lose, before fees."),
        }),
      )
      .describe('The lines that it touches.'),
  })
  .meta({ id: 'RefundPreview' });
export type RefundPreview = z.output<typeof refundPreview>;

export function previewOf(plan: RefundPlan, { cart, items, borne, holdChanges }: AppliedRefund): RefundPreview {
  const { amount, pointAmount, walletAmount, gatewayAmount, taxFreeAmount, bearer = 'SELLER' } = plan;
  const named = new Set(items.map(({ lineNo }) => lineNo));
  const lines = cart.items.map(({ lineNo, name, sellerId }, index) => ({
    lineNo,
    name,
    sellerId,
    sellerAmount: holdChanges[index]?.amount ?? 0,
  }));
  return {
    amount,
    pointAmount,
    walletAmount,
    gatewayAmount,
    taxFreeAmount,
    items,
    bearer,
    platformAmount: borne.goodwillAmount + borne.disputeLossAmount,
    lines: lines.filter(({ lineNo, sellerAmount }) => named.has(lineNo) || sellerAmount !== 0),
  };
}
