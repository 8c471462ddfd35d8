import { Injectable } from '@nestjs/common';
import { Cipher } from '../../platform/cipher.js';
import type { Transaction } from '../../platform/database/transaction.js';
import { BillingMethods } from './billing/billing-methods.js';
import { billingMethods, billingSetups } from './billing/tables.js';
import { UNKNOWN_BUYER } from './cash-receipts/cash-receipts.js';
import { cashReceipts } from './cash-receipts/tables.js';
import { payments } from './tables.js';

/** Takes personal data out of payments, cash receipts and registered cards. The privacy module decides which, and when. */
@Injectable()
export class PaymentErasure {
  constructor(
    private readonly cipher: Cipher,
    private readonly methods: BillingMethods,
  ) {}

  /** Closes the buyer's pages for registering a card. False, and nothing changes, while the gateway is registering one. */
  async closeSetups(tx: Transaction, buyerId: string): Promise<boolean> {
    const setups = await tx.lock(billingSetups, { buyerId }, { index: 'by_buyer' });
    if (setups.some(({ sealedProof }) => sealedProof !== null)) return false;
    for (const { id } of setups) tx.deleteWhere(billingSetups, { id });
    return true;
  }

  /** Returns how many it removed. The contact that is sealed with a billing key goes when the gateway has deleted the key. */
  async removeCards(tx: Transaction, buyerId: string): Promise<number> {
    const cards = await tx.lock(billingMethods, { buyerId }, { index: 'by_buyer' });
    const count = cards.filter(({ status }) => status !== 'REMOVED').length;
    for (const card of cards) {
      this.methods.remove(tx, card);
      tx.change(billingMethods, card, { card: { issuer: null, number: null } });
    }
    return count;
  }

  /** Expects the orders to be locked. Amounts and the gateway's ids stay, because the books rest on them. */
  async forgetPayers(tx: Transaction, orderNos: string[]): Promise<void> {
    const where = { orderNo: { in: orderNos } };
    for (const { id, details } of await tx.select(payments, where, { columns: ['id', 'details'] })) {
      if (!details) continue;
      const card = details.card && { ...details.card, number: null };
      tx.update(payments, { details: { ...details, card, receiptUrl: null } }, { id });
    }
    for (const receipt of await tx.lock(cashReceipts, where)) {
      // A receipt that still has a number may have to be issued again, as after a refund. It is then an unknown buyer's.
      const sealedIdentityNumber = receipt.sealedIdentityNumber && this.cipher.seal(UNKNOWN_BUYER);
      tx.change(cashReceipts, receipt, { sealedIdentityNumber, identityLast4: UNKNOWN_BUYER.slice(-4), url: null });
    }
  }
}
