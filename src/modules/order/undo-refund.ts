import { keptPrice, platformShareOf, unrefundLine } from './line.js';
import type { Cart, Line } from './order.js';
import { effectsOf, type AppliedRefund, type RefundPlan } from './refund-plan.js';

/** The order without a refund that named no units, whatever has been refunded since. */
export function undoRefund(before: Cart, plan: RefundPlan): AppliedRefund {
  const amounts = new Map(plan.items.map(({ lineNo, amount }) => [lineNo, amount]));
  const cart: Cart = {
    ...before,
    items: before.items.map((line) => {
      const amount = amounts.get(line.lineNo);
      if (!amount) return line;
      return plan.bearer === 'PLATFORM' ? withoutPlatformsLoss(line, amount) : unrefundLine(line, amount);
    }),
    refundedAmount: before.refundedAmount - plan.amount,
    refundedPointAmount: before.refundedPointAmount - plan.pointAmount,
    refundedWalletAmount: before.refundedWalletAmount - plan.walletAmount,
    refundedGatewayAmount: before.refundedGatewayAmount - plan.gatewayAmount,
    refundedTaxFreeAmount: before.refundedTaxFreeAmount - plan.taxFreeAmount,
  };
  return { cart, items: plan.items, ...effectsOf(before, cart) };
}

/** The buyer's money pays the seller again in the platform's place, unless a return has repaid the platform since. */
function withoutPlatformsLoss(line: Line, amount: number): Line {
  const before = platformShareOf(line);
  const repaid = Math.min(amount, before.disputed);
  const returnable = Math.min(repaid, before.returnable);
  const kept = Math.min(repaid - returnable, before.kept);
  const platformShare = {
    ...before,
    amount: before.amount - repaid,
    disputed: before.disputed - repaid,
    returnable: before.returnable - returnable,
    kept: before.kept - kept,
  };
  const paidAgain = { refundedAmount: line.refundedAmount - repaid, keptAmount: keptPrice(line) + kept, platformShare };
  return unrefundLine({ ...line, ...paidAgain }, amount - repaid);
}
