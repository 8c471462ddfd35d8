/** What each order should have come to, from what its buyer asked and was told, and what the gateways did. */
import { orders, type Order } from '../../src/modules/order/tables.js';
import { payments, refunds } from '../../src/modules/payment/tables.js';
import type { Cancel, Payment as Attempt } from '../../src/sandbox/state/records.js';
import { totalOf, type Line } from '../shop/cart.js';
import type { Asked, Purchase } from '../shop/purchase.js';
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
  /** The refunds that the platform has borne. Returns may have given some of that back. */
  borne: number;
  /** False once money has come off without units, since what they are worth afterwards depends on the order of events. */
  itemised: boolean;
  /**
   * With the units that the buyer still has, those that the platform has paid for as lost, those that were refunded and
   * not restocked, and what the seller keeps for those that came back. Unless `itemised`, that is the most it can be.
   */
  lines: (Line & { unitsLeft: number; lost: number; unstocked: number; kept: number })[];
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
  const spread = toldRefunded.some(({ asked }) => !asked.item?.quantity) || byHand.length > 0;
  const itemised = !spread && !network.shortCancels.has(orderNo);
  // Operators hear no answer in these stories, so Tongbo says which of the console's cancels they have moved.
  const moved = store.rows(refunds, { orderNo, cause: 'GATEWAY' });
  const lines = cart.lines.map((line, index) => {
    const returns = toldRefunded.filter(({ asked }) => asked.item?.lineNo === index + 1 && asked.item.quantity > 0);
    const unitsOf = (counts: (asked: Asked) => boolean): number =>
      total(returns, ({ asked }) => (counts(asked) ? asked.item!.quantity : 0));
    const named = total(
      moved.flatMap(({ items }) => items),
      ({ lineNo, quantity }) => (lineNo === index + 1 ? quantity : 0),
    );
    const [returned, lost] = [unitsOf(() => true) + named, unitsOf(({ bearer }) => bearer === 'PLATFORM')];
    const unstocked = lost + unitsOf(({ item }) => item!.restock === false);
    const kept = total(returns, ({ asked: { item } }) =>
      item!.amount === undefined ? 0 : item!.quantity * line.price - item!.amount,
    );
    const unitsLeft = sold && !toldCanceled ? line.quantity - returned : 0;
    // A top-up has no seller, so its cancel returns everything.
    return { ...line, unitsLeft, lost, unstocked, kept: !sold || (toldCanceled && cart.kind === 'TOP_UP') ? 0 : kept };
  });

  let outlay = totalOf(cart) - total(toldRefunded, ({ amount }) => amount) - total(byHand, ({ amount }) => amount);
  outlay -= total(moved, ({ pointAmount, walletAmount }) => pointAmount + walletAmount);
  // What a cancel leaves is what sellers kept. Spread money may have come out of that, which `buyers.ts` bounds.
  if (toldCanceled) outlay = itemised ? total(lines, ({ kept }) => kept) : totalOf(cart) - order.refundedAmount;
  const borne = total(toldRefunded, ({ asked, amount }) => (asked.bearer === 'PLATFORM' ? amount : 0));
  const attempts = gateways.attemptsOf(orderNo);
  return { purchase, orderNo, order, attempts, sold, charge, outlay: sold ? outlay : 0, borne, itemised, lines };
}
