import { Injectable } from '@nestjs/common';
import { Database } from '../../../platform/database/database.js';
import { groupBy } from '../../../platform/group-by.js';
import { Escrow } from '../../escrow/index.js';
import { applyRefund, Orders } from '../../order/index.js';
import { Refunds } from '../../payment/index.js';
import { splitOf } from '../sale.js';
import { netOf } from '../statement.js';

const PAGE_SIZE = 500;

/** A refund is pending until we hear of it, and the gateway may have paid the buyer long before that. */
@Injectable()
export class PendingRefunds {
  constructor(
    private readonly db: Database,
    private readonly refunds: Refunds,
    private readonly orders: Orders,
    private readonly escrow: Escrow,
  ) {}

  /** What they would take back from each seller, net of the fees that they return. Money still in escrow is left out. */
  bySeller(): Promise<Map<string, number>> {
    // One snapshot, so that no refund is applied to an order that has it already.
    return this.db.snapshot(async (sql) => {
      const taken = new Map<string, number>();
      for (let cursor: string | undefined = ''; cursor !== undefined;) {
        const page = await this.refunds.pending(sql, { cursor, limit: PAGE_SIZE });
        if (page.length === 0) break;
        const holds = await this.escrow.ofOrders(
          sql,
          page.map(({ orderNo }) => orderNo),
        );
        const released = groupBy(
          holds.filter(({ status }) => status === 'RELEASED'),
          ({ orderNo }) => orderNo,
        );
        for (const refund of page.filter(({ orderNo }) => released.has(orderNo))) {
          const { holdChanges } = applyRefund(await this.orders.get(sql, refund.orderNo), refund);
          for (const { sellerId, lineNo, amount, feeBps, keptAmount } of released.get(refund.orderNo) ?? []) {
            const change = holdChanges[lineNo - 1];
            if (sellerId === null || !change) continue;
            const before = netOf(splitOf(amount, feeBps, keptAmount));
            const after = netOf(splitOf(amount - change.amount, feeBps, change.keptAmount));
            // A return can also leave the seller more, when fees come back. That is paid only once it has happened.
            taken.set(sellerId, (taken.get(sellerId) ?? 0) + Math.max(before - after, 0));
          }
        }
        cursor = page.at(-1)?.id;
      }
      return taken;
    });
  }
}
