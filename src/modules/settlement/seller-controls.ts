import { Injectable } from '@nestjs/common';
import { Clock } from '../../platform/clock.js';
import { Database } from '../../platform/database/database.js';
import type { RowOf } from '../../platform/database/table.js';
import type { Transaction } from '../../platform/database/transaction.js';
import { Outbox } from '../../platform/outbox/outbox.js';
import { SellerAdjusted } from './events.js';
import { HolderChecks } from './holder-checks.js';
import { Recipients } from './recipients.js';
import { Sellers, type Seller } from './sellers.js';
import { balanceLine } from './statement.js';
import { sellerAdjustments, sellers, settlementLines } from './tables.js';

type Adjustment = Omit<RowOf<typeof sellerAdjustments>, 'createdAt'>;

/** What operators do to a seller's money. */
@Injectable()
export class SellerControls {
  constructor(
    private readonly db: Database,
    private readonly sellers: Sellers,
    private readonly holders: HolderChecks,
    private readonly recipients: Recipients,
    private readonly outbox: Outbox,
    private readonly clock: Clock,
  ) {}

  /** Statements are still made for a held seller. Null lifts the hold. */
  setHold(sellerId: string, holdReason: string | null): Promise<Seller> {
    return this.db.transaction(async (tx) => {
      const seller = await this.sellers.lock(tx, sellerId);
      const heldAt = holdReason === null ? null : (seller.heldAt ?? this.clock.now());
      tx.change(sellers, seller, { heldAt, holdReason });
      return seller;
    });
  }

  /** Has the bank asked for the holder again, and the payout service for the seller's status. */
  recheck(sellerId: string): Promise<Seller> {
    return this.db.transaction(async (tx) => {
      const seller = await this.sellers.lock(tx, sellerId);
      this.holders.request(tx, seller, seller.holderCheck?.holder);
      this.recipients.request(tx, [sellerId]);
      return seller;
    });
  }

  /** It counts in the balance at once, so a charge is also kept back from a payout of earlier statements. */
  async adjust(tx: Transaction, adjustment: Adjustment): Promise<void> {
    const { id, sellerId, amount } = adjustment;
    await this.sellers.lock(tx, sellerId);
    const now = this.clock.now();
    tx.insert(sellerAdjustments, [{ ...adjustment, createdAt: now }]);
    tx.insert(settlementLines, [balanceLine('ADJUSTMENT', { sourceId: id, sellerId, amount, occurredAt: now })]);
    this.outbox.publish(tx, SellerAdjusted, { stream: `seller:${sellerId}` }, { adjustmentId: id, sellerId, amount });
  }
}
