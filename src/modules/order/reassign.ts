/** Moves a cancel that was made in the gateway's console from the lines that it was spread over to those it was for. */
import { conflict, type Refusal } from '../../platform/errors.js';
import { sum } from '../../platform/money.js';
import { keptAmountOf } from './line.js';
import type { Cart } from './order.js';
import { applyRefund, effectsOf, itemsFor } from './refund-plan.js';
import type { AppliedRefund, Bearer, RefundPlan, RequestedItem } from './refund-plan.js';
import { remainingTenders } from './tenders.js';
import { undoRefund } from './undo-refund.js';

export interface ReassignScope {
  items: RequestedItem[];
  bearer?: Bearer | undefined;
  /** Set where the cancel turns out to be a lost dispute, which the platform does not bear as goodwill. */
  cause?: 'DISPUTE';
}

/** Its effects are the difference that the move makes, so a hold's change may be negative. */
export interface Reassignment extends AppliedRefund {
  /** The cancel as it is to be recorded. */
  plan: RefundPlan;
}

/**
 * `cancel` has named no units, and its sellers have borne it. With `completes`, the items may be worth more than the
 * gateway returned, and points and then the wallet make up the rest.
 */
export function reassign(
  before: Cart,
  cancel: RefundPlan,
  { items: requested, bearer = 'SELLER', cause }: ReassignScope,
  { completes }: { completes: boolean },
): Reassignment {
  const without = undoRefund(before, cancel).cart;
  const items = itemsFor(without, { items: requested, bearer });
  const amount = sum(items, (item) => item.amount);
  const left = remainingTenders(before);
  const [rest, mostRest] = [amount - cancel.amount, completes ? left.pointAmount + left.walletAmount : 0];
  if (rest < 0 || rest > mostRest) {
    const beside = mostRest > 0 ? `, and up to ${mostRest} more can go back as points and wallet` : '';
    throw mismatch(`The items come to ${amount} won, but the cancel is of ${cancel.amount}${beside}.`);
  }

  const points = Math.min(rest, left.pointAmount);
  const { gatewayAmount, taxFreeAmount } = cancel;
  const [pointAmount, walletAmount] = [cancel.pointAmount + points, cancel.walletAmount + rest - points];
  const plan = { amount, pointAmount, walletAmount, gatewayAmount, taxFreeAmount, items, bearer };
  const { cart } = applyRefund(without, { ...plan, cause });
  checkNothingIsKept(before, cart, plan);
  return { plan, cart, items, ...effectsOf(before, cart) };
}

/** Units that came back after the cancel were refunded less by its share. Moving that share would pay their seller. */
function checkNothingIsKept(before: Cart, after: Cart, plan: RefundPlan): void {
  const meant = new Map(plan.items.map(({ lineNo, keptAmount = 0 }) => [lineNo, keptAmount]));
  for (const [index, line] of after.items.entries()) {
    const gained = keptAmountOf(line) - keptAmountOf(before.items[index] ?? line) - (meant.get(line.lineNo) ?? 0);
    if (gained <= 0) continue;
    throw mismatch(
      `The cancel has paid for units of line ${line.lineNo} that are back. Leave ${gained} won more on that line, borne by its seller.`,
    );
  }
}

function mismatch(message: string): Refusal {
  return conflict('REASSIGNMENT_MISMATCH', message);
}
