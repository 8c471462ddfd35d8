import { Injectable } from '@nestjs/common';
import { Database } from '../../../platform/database/database.js';
import type { Sql, Transaction } from '../../../platform/database/transaction.js';
import { Outbox } from '../../../platform/outbox/outbox.js';
import { existingOrderNos, parseGatewayOrderId } from '../../order/index.js';
import { GatewayPaidOut } from '../../payment/events.js';
import type { Gateway, GatewayName, GatewayPayout } from '../../payment/index.js';
import { gatewayPayouts } from '../tables.js';
import { BULK } from './staging.js';

/** Books what a gateway has paid the shop, once for each of its transactions. */
@Injectable()
export class GatewayPayouts {
  constructor(
    private readonly db: Database,
    private readonly outbox: Outbox,
  ) {}

  /** `foreign` counts rows for orders that are not ours. No receivable stands against those, so they are left out. */
  async book(gateway: Gateway, dates: string[]): Promise<{ booked: number; foreign: number }> {
    const counts = { booked: 0, foreign: 0 };
    for (const date of dates) {
      for await (const rows of gateway.payouts(date)) {
        const named = rows.map((row) => ({ ...row, orderNo: parseGatewayOrderId(row.gatewayOrderId)?.orderNo ?? '' }));
        const known = await existingOrderNos(
          this.db,
          named.map(({ orderNo }) => orderNo),
        );
        const ours = named.filter(({ orderNo }) => known.has(orderNo));
        counts.foreign += rows.length - ours.length;
        if (ours.length > 0)
          counts.booked += await this.db.transaction((tx) => this.bookNew(tx, gateway.name, ours), BULK);
      }
    }
    return counts;
  }

  /** Gross of fees. */
  async paidFor(sql: Sql, orderNos: string[]): Promise<Map<string, number>> {
    const rows = await sql.query(
      gatewayPayouts.pick('orderNo', 'amount'),
      'SELECT orderNo, SUM(amount) AS amount FROM gateway_payouts WHERE orderNo IN (?) GROUP BY orderNo',
      [orderNos],
    );
    return new Map(rows.map(({ orderNo, amount }) => [orderNo, amount]));
  }

  private async bookNew(
    tx: Transaction,
    gateway: GatewayName,
    rows: (GatewayPayout & { orderNo: string })[],
  ): Promise<number> {
    const unbooked = new Map(rows.map((row) => [row.transactionKey, row]));
    const booked = await tx.select(
      gatewayPayouts,
      { gateway, transactionKey: { in: [...unbooked.keys()] } },
      { columns: ['transactionKey'] },
    );
    for (const { transactionKey } of booked) unbooked.delete(transactionKey);

    const fresh = [...unbooked.values()].map(({ transactionKey, orderNo, amount, payoutAmount, paidOutDate }) => {
      // Whatever the gateway kept is a fee, also what it lists apart, such as the cost of interest-free instalments.
      const payout = { gateway, transactionKey, amount, feeAmount: amount - payoutAmount, paidOutDate };
      this.outbox.publish(tx, GatewayPaidOut, { stream: `paid-out:${orderNo}`, orderNo }, { ...payout, payoutAmount });
      return { ...payout, orderNo };
    });
    // If two runs meet here, both announce the row, and the ledger posts it once.
    tx.insert(gatewayPayouts, fresh, 'keep');
    return fresh.length;
  }
}
