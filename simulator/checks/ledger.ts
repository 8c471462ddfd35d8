import { escrowHolds } from '../../src/modules/escrow/tables.js';
import { valueAccounts } from '../../src/modules/point/tables.js';
import { postedEntries } from '../server/ledger.js';
import { heldOf } from './accounts.js';
import { expectEqual, total, type Check } from './check.js';

/** The ledger's accounts say what the gateways, the buyers and the sellers hold. A credit is negative. */
export const LEDGER: Check = {
  rule: 'ledger',
  atRest({ world: { store } }, accounts, expect) {
    const entries = postedEntries(store);
    const facts = new Set(entries.map(({ type, factId }) => type + factId));
    expectEqual(expect, 'The number of facts that were announced twice', entries.length - facts.size, 0);

    const ofOrders = new Map<string | null, Record<string, number>>();
    let owedToBuyers = 0;
    for (const { orderNo, postings } of entries) {
      const balances = ofOrders.get(orderNo) ?? {};
      ofOrders.set(orderNo, balances);
      for (const { account, amount } of postings) {
        balances[account] = (balances[account] ?? 0) + amount;
        if (account.endsWith('_outstanding') || account === 'buyer_receivable') owedToBuyers -= amount;
      }
    }
    const owned = total(store.rows(valueAccounts), ({ balance, debt }) => balance - debt);
    expectEqual(expect, 'What the ledger owes in points and wallets', owedToBuyers, owned);

    for (const { purchase, orderNo, charge } of accounts) {
      const { gateway_receivable = 0, refunds_payable = 0, escrow_held = 0 } = ofOrders.get(orderNo) ?? {};
      // Settlement, which moves released money on to the seller, is not simulated.
      const inHolds = total(store.rows(escrowHolds, { orderNo }), ({ amount }) => amount);
      expectEqual(expect, `gateway_receivable of ${orderNo}`, gateway_receivable, heldOf(charge));
      const { cash = 0, dispute_losses = 0 } = ofOrders.get(orderNo) ?? {};
      expectEqual(expect, `cash of ${orderNo}`, cash + purchase.sentByBank, 0);
      // No story leaves a loss with the platform.
      expectEqual(expect, `dispute_losses of ${orderNo}`, dispute_losses, 0);
      expectEqual(expect, `refunds_payable of ${orderNo}`, refunds_payable, 0);
      expectEqual(expect, `escrow_held of ${orderNo}`, escrow_held, -inHolds);
    }
  },
};
