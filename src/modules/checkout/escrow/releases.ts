import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Clock } from '../../../platform/clock.js';
import { Database } from '../../../platform/database/database.js';
import type { Transaction } from '../../../platform/database/transaction.js';
import { conflict, invalid } from '../../../platform/errors.js';
import { Jobs } from '../../../platform/jobs/jobs.js';
import { share } from '../../../platform/money.js';
import { Settings } from '../../../platform/settings.js';
import { Escrow, type Hold } from '../../escrow/index.js';
import { remainingPrice, remainingTenders, type Order } from '../../order/index.js';
import { Payments } from '../../payment/index.js';
import { livePayment, OrderFiles, refundInFlight, type OrderFile } from '../order-file.js';

/** The holds of those lines, or of all, that are still held. */
export function heldLines({ order, holds }: OrderFile, lineNos?: number[]): Hold[] {
  if (order.status !== 'PAID') throw conflict('ORDER_NOT_PAID', `The order is ${order.status}.`);
  const unknown = lineNos?.find((lineNo) => lineNo > order.items.length);
  if (unknown) throw invalid('lineNos', `the order has no line ${unknown}`);
  return holds.filter(({ status, lineNo }) => status === 'HELD' && (lineNos?.includes(lineNo) ?? true));
}

/** Points are earned on money alone, so that paying with points makes none. */
function pointsEarnedOn(order: Order, { lineNo }: Hold, earnBps: number): number {
  const line = order.items[lineNo - 1];
  if (!line || order.buyerId.startsWith('guest:')) return 0;
  const left = remainingTenders(order);
  return share(share(remainingPrice(line), left.amount - left.pointAmount, left.amount), earnBps, 10_000);
}

/** Hands escrow over to the sellers: when the buyer says so, or by itself after the holding period. */
@Injectable()
export class Releases implements OnModuleInit {
  constructor(
    private readonly db: Database,
    private readonly escrow: Escrow,
    private readonly payments: Payments,
    private readonly files: OrderFiles,
    private readonly jobs: Jobs,
    private readonly clock: Clock,
    private readonly settings: Settings,
  ) {}

  onModuleInit(): void {
    if (!this.settings.ESCROW_AUTO_RELEASE_ENABLED) return;
    this.jobs.queue<Hold>({
      name: 'auto-release',
      ...this.escrow.due,
      concurrency: 4,
      leaseMs: 60_000,
      handle: (hold) => this.db.transaction((tx) => this.releaseIfDue(tx, hold)),
    });
  }

  release(tx: Transaction, { order }: OrderFile, hold: Hold, automatic: boolean): void {
    const earnedPoints = pointsEarnedOn(order, hold, this.settings.POINT_EARN_BPS);
    this.escrow.release(tx, order, hold, { earnedPoints, automatic });
  }

  /** The payment's fraud review has ended in its favour. */
  unfreeze(tx: Transaction, file: OrderFile): void {
    for (const hold of file.holds) if (hold.frozen) this.escrow.unfreeze(tx, hold);
    const payment = livePayment(file);
    if (payment) this.payments.change(tx, payment, { reviewReason: null });
  }

  private async releaseIfDue(tx: Transaction, { id, orderNo }: Hold): Promise<void> {
    const file = await this.files.lock(tx, orderNo);
    const hold = file.holds.find((candidate) => candidate.id === id);
    // Whatever changed it since it was claimed has also moved its `dueAt`.
    if (hold?.status !== 'HELD' || hold.frozen || !hold.autoReleaseAt || hold.autoReleaseAt > this.clock.now()) return;
    if (refundInFlight(file)) this.escrow.postpone(tx, hold, this.jobs.retryAt(2));
    else this.release(tx, file, hold, true);
  }
}
