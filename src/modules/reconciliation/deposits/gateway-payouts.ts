import { Injectable } from '@nestjs/common';
import { Database } from '../../../platform/database/database.js';
import { keysSql, type Keys } from '../../../platform/database/key-ranges.js';
import type { Sql, Transaction } from '../../../platform/database/transaction.js';
import { sum } from '../../../platform/money.js';
import { Outbox } from '../../../platform/outbox/outbox.js';
import { existingOrderNos, parseGatewayOrderId } from '../../order/index.js';
import { GatewayPaidOut } from '../../payment/events.js';
import type { Gateway, GatewayName, GatewayPayout } from '../../payment/index.js';
import { BULK } from '../bulk.js';
import { gatewayPayouts } from '../tables.js';
import { Overdue } from './overdue.js';

export type OwnPayout = Omit<GatewayPayout, 'gatewayOrderId'> & { orderNo: string };

/** Books what a gateway has paid the shop, once for each of its transactions, and adds up each day's deposit. */
@Injectable()
export class GatewayPayouts {
  constructor(
    private readonly db: Database,
    private readonly overdue: Overdue,
    private readonly outbox: Outbox,
  ) {}

  /** `foreign` counts rows for orders that are not ours. No receivable stands against those, so they are not booked. */
  async pull(gateway: Gateway, dates: string[]): Promise<{ booked: number; foreign: number }> {
    const counts = { booked: 0, foreign: 0 };
    for (const date of dates) {
      let [listed, foreignAmount] = [0, 0];
      for await (const rows of gateway.payouts(date)) {
        const { ours, foreign } = await this.sortOut(rows);
        listed += rows.length;
        foreignAmount += sum(foreign, ({ payoutAmount }) => payoutAmount);
        counts.foreign += foreign.length;
        counts.booked += await this.book(gateway.name, ours);
      }
      if (listed > 0) await this.addUp(gateway.name, date, foreignAmount);
    }
    return counts;
  }

  async sortOut<Row extends { gatewayOrderId: string }>(
    rows: Row[],
  ): Promise<Record<'ours' | 'foreign', (Row & { orderNo: string })[]>> {
    const named = rows.map((row) => ({ ...row, orderNo: parseGatewayOrderId(row.gatewayOrderId)?.orderNo ?? '' }));
    const known = await existingOrderNos(
      this.db,
      named.map(({ orderNo }) => orderNo),
    );
    return {
      ours: named.filter(({ orderNo }) => known.has(orderNo)),
      foreign: named.filter(({ orderNo }) => !known.has(orderNo)),
    };
  }

  /** Returns how many of them were new. */
  async book(gateway: GatewayName, rows: OwnPayout[]): Promise<number> {
    if (rows.length === 0) return 0;
    const booked = await this.db.transaction((tx) => this.bookNew(tx, gateway, rows), BULK);
    await this.overdue.recheck(
      gateway,
      rows.map(({ orderNo }) => orderNo),
    );
    return booked;
  }

  /** From the rows and never by adding to a sum, so that a run which was cut short is put right by the next. */
  async addUp(gateway: GatewayName, date: string, foreignAmount: number): Promise<void> {
    await this.db.run(
      `REPLACE INTO gateway_deposits (date, gateway, count, grossAmount, feeAmount, feeVatAmount, foreignAmount)
       SELECT ?, ?, COUNT(*), COALESCE(SUM(amount), 0), COALESCE(SUM(feeAmount), 0), COALESCE(SUM(feeVatAmount), 0), ?
       FROM gateway_payouts FORCE INDEX (by_deposit) WHERE paidOutDate = ? AND gateway = ?`,
      [date, gateway, foreignAmount, date, gateway],
      BULK,
    );
  }

  /** Gross of fees. */
  async paidFor(sql: Sql, orderNos: Keys): Promise<Map<string, number>> {
    const [chosen, params] = keysSql('orderNo', orderNos);
    const rows = await sql.query(
      gatewayPayouts.pick('orderNo', 'amount'),
      `SELECT orderNo, SUM(amount) AS amount FROM gateway_payouts WHERE ${chosen} GROUP BY orderNo`,
      params,
    );
    return new Map(rows.map(({ orderNo, amount }) => [orderNo, amount]));
  }

  private async bookNew(tx: Transaction, gateway: GatewayName, rows: OwnPayout[]): Promise<number> {
    const unbooked = new Map(rows.map((row) => [row.transactionKey, row]));
    const booked = await tx.select(
      gatewayPayouts,
      { gateway, transactionKey: { in: [...unbooked.keys()] } },
      { columns: ['transactionKey'] },
    );
    for (const { transactionKey } of booked) unbooked.delete(transactionKey);

    const fresh = [...unbooked.values()].map(
      ({ transactionKey, orderNo, amount, feeVatAmount, payoutAmount, paidOutDate }) => {
        // Whatever the gateway kept is a fee, also what it lists apart, such as the cost of interest-free instalments.
        const payout = { gateway, transactionKey, amount, feeAmount: amount - payoutAmount, paidOutDate };
        this.outbox.publish(
          tx,
          GatewayPaidOut,
          { stream: `paid-out:${orderNo}`, orderNo },
          { ...payout, payoutAmount },
        );
        return { ...payout, orderNo, feeVatAmount };
      },
    );
    // If two runs meet here, both announce the row, and the ledger posts it once.
    tx.insert(gatewayPayouts, fresh, 'keep');
    return fresh.length;
  }
}
