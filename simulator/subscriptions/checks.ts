import { escrowHolds } from '../../src/modules/escrow/tables.js';
import { orders } from '../../src/modules/order/tables.js';
import { billingMethods } from '../../src/modules/payment/billing/tables.js';
import { refunds } from '../../src/modules/payment/tables.js';
import { history, subscriptions, type HistoryEntry } from '../../src/modules/subscription/tables.js';
import { doneCancels, heldOf } from '../checks/accounts.js';
import { expectEqual, expectWithin, total, type Check, type Expect } from '../checks/check.js';
import { releasedOf } from '../checks/sellers.js';
import { postedEntries } from '../server/ledger.js';
import type { Shop } from '../shop/shop.js';
import type { World } from '../world.js';
import { Contract } from './contract.js';
import type { Bill } from './deal.js';
import { GOODWILL } from './subscriber.js';

function billsOf({ subscribers }: Shop): Bill[] {
  return [...subscribers.values()].flatMap(({ contracts }) => contracts.flatMap(({ bills }) => bills));
}

/** Each step of a subscription keeps its contract, and the gateways keep one charge for each period served. */
export const SUBSCRIPTIONS: Check = {
  rule: 'subscription',
  watch({ world: { store, tally }, subscribers }, expect) {
    store.watchers.push((changed) => {
      for (const { table, committed } of changed) {
        if (table.description !== history) continue;
        const entry = committed as HistoryEntry;
        const { subscriptionId: id, step, facts } = entry;
        const { buyerId, createdAt } = store.rows(subscriptions, { id })[0]!;
        const one = subscribers.get(buyerId)!;
        one.note(`${id} is ${step} ${JSON.stringify(facts)}`);
        tally.count('branches', `subscription ${step}${step === 'CANCELED' ? ` ${facts.code}` : ''}`);
        if (step === 'SUBSCRIBED') {
          expect(one.contracts.at(-1)?.ended ?? true, () => `${buyerId} is subscribed twice`);
          one.contracts.push(new Contract(id, one, createdAt, expect));
        }
        one.contracts.find((contract) => contract.id === id)!.hear(entry);
      }
    });
  },

  atRest(shop, _, expect) {
    const { store, gateways } = shop.world;
    const bills = billsOf(shop);
    expectEqual(expect, 'The number of orders', store.rows(orders).length, bills.length);
    const receivable = new Map<string | null, number>();
    for (const { orderNo, postings } of postedEntries(store)) {
      const posted = total(postings, ({ account, amount }) => (account === 'gateway_receivable' ? amount : 0));
      receivable.set(orderNo, (receivable.get(orderNo) ?? 0) + posted);
    }
    for (const bill of bills) checkBill(shop.world, bill, receivable.get(bill.orderNo) ?? 0, expect);

    for (const { buyerId, cards } of shop.subscribers.values()) {
      for (const { id } of store.rows(billingMethods, { buyerId, status: 'REMOVED' })) {
        const [card] = gateways.book.cardsOf(cards.get(id)!.customerKey);
        expectEqual(expect, `The key of the removed card ${id}`, card!.state, 'DELETED');
      }
    }
  },
};

function checkBill({ store, gateways, network }: World, bill: Bill, receivable: number, expect: Expect): void {
  const { orderNo, net, paid } = bill;
  const { sellerId, taxFree } = bill.deal.offer;
  const attempts = gateways.attemptsOf(orderNo);
  const held = total(attempts, heldOf);
  // What the gateway has refused to give back waits in the operators' queue.
  const refused = store.rows(refunds, { orderNo, queue: 'REFUSED' }).filter(({ reason }) => reason !== GOODWILL);
  const kept = held - total(refused, ({ amount }) => amount);
  expectWithin(expect, `What ${orderNo} has cost its buyer`, kept, net, net + (network.shortCancels.get(orderNo) ?? 0));
  expectEqual(expect, `gateway_receivable of ${orderNo}`, receivable, held);

  const taxFreeHeld = total(attempts, (attempt) =>
    heldOf(attempt) ? attempt.terms.taxFreeAmount - total(doneCancels(attempt), (one) => one.taxFreeAmount) : 0,
  );
  expectEqual(expect, `What the gateway holds as tax-free for ${orderNo}`, taxFreeHeld, taxFree ? held : 0);

  const holds = store.rows(escrowHolds, { orderNo });
  expectEqual(expect, `The number of holds of ${orderNo}`, holds.length, paid ? 1 : 0);
  for (const hold of holds) {
    expectEqual(expect, `The seller of ${orderNo}`, hold.sellerId, sellerId);
    // A fraud review, which nobody decides here, keeps the money from the seller.
    expectEqual(expect, `What was released of ${orderNo}`, releasedOf(store, orderNo), hold.frozen ? 0 : held);
  }
}
