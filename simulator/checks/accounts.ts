/** What each order should have come to, from what its buyer asked and was told, and what the gateways did. */
import { orders, type Order } from '../../src/modules/order/tables.js';
import { payments } from '../../src/modules/payment/tables.js';
import type { Cancel, Payment as Attempt } from '../../src/sandbox/state/records.js';
import { totalOf, type Line } from '../shop/cart.js';
import type { Purchase } from '../shop/purchase.js';
import { total } from './check.js';

export interface Account {
  purchase: Purchase;
  orderNo: string;
  /** As Tongbo has it. */
  order: Order;
  attempts: Attempt[];
  /** Whether the order was paid in the end. A race may go either way, so Tongbo says which, and the rest must follow. */
  sold: boolean;
  /** The attempt that paid it, if a gateway had a share. */
  charge: Attempt | undefined;
  /** What the buyer is out of pocket, over all tenders. */
  outlay: number;
  /** False once money has come off that names no line, since Tongbo is free to choose how to spread that. */
  itemised: boolean;
  /** With the units that the buyer still has, and what the seller keeps for those that came back. */
  lines: (Line & { unitsLeft: number; kept: number })[];
}

export const doneCancels = ({ state, cancels }: Attempt): Cancel[] =>
  state === 'PAID' ? cancels.filter((cancel) => cancel.state === 'DONE') : [];

/** What the gateway holds of the buyer's money. */
export function heldOf(attempt: Attempt | undefined): number {
  return attempt?.state === 'PAID' ? attempt.amount - total(doneCancels(attempt), ({ amount }) => amount) : 0;
}

export function accountOf(purchase: Purchase): Account {
  const { orderNo, cart, toldCanceled, toldRefunded } = purchase;
  const { store, gateways, network } = purchase.world;
  const order = store.rows(orders, { orderNo })[0]!;
  const sold = order.status === 'PAID' || (order.status === 'CANCELED' && order.closedAt === null);
  const [paid] = store.rows(payments, { orderNo, rejected: false, approvedAt: { not: null } });
  const charge = paid && gateways.chargeUnder(paid.gateway, paid.paymentKey);

  const byHand = charge ? doneCancels(charge).filter(({ trigger }) => trigger === 'CONSOLE') : [];
  const spread = toldRefunded.some(({ asked }) => !asked.item) || byHand.length > 0;
  const itemised = !spread && !network.shortCancels.has(orderNo);
  const lines = cart.lines.map((line, index) => {
    const returns = toldRefunded.filter(({ asked }) => asked.item?.lineNo === index + 1);
    const returned = total(returns, ({ asked }) => asked.item!.quantity);
    const kept = returned * line.price - total(returns, ({ amount }) => amount);
    const unitsLeft = sold && !toldCanceled ? line.quantity - returned : 0;
    // A top-up has no seller, so its cancel returns everything.
    return { ...line, unitsLeft, kept: !sold || (toldCanceled && cart.kind === 'TOP_UP') ? 0 : kept };
  });

  let outlay = totalOf(cart) - total(toldRefunded, ({ amount }) => amount) - total(byHand, ({ amount }) => amount);
  // What a cancel leaves is what sellers kept. Spread money may have come out of that, which `buyers.ts` bounds.
  if (toldCanceled) outlay = itemised ? total(lines, ({ kept }) => kept) : totalOf(cart) - order.refundedAmount;
  const attempts = gateways.attemptsOf(orderNo);
  return { purchase, orderNo, order, attempts, sold, charge, outlay: sold ? outlay : 0, itemised, lines };
}
