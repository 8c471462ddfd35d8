import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Clock } from '../../../platform/clock.js';
import { Database } from '../../../platform/database/database.js';
import type { Locked } from '../../../platform/database/locked.js';
import type { Transaction } from '../../../platform/database/transaction.js';
import { conflict, invalid, invariant } from '../../../platform/errors.js';
import { Jobs } from '../../../platform/jobs/jobs.js';
import { Settings } from '../../../platform/settings.js';
import { Escrow, releaseTimeOf, type Hold } from '../../escrow/index.js';
import { earningAmountOf, keptAmountOf, traitsOf } from '../../order/index.js';
import { Payments } from '../../payment/index.js';
import { StoredValue } from '../../point/index.js';
import { isUnderReview, livePayment, OrderFiles, refundInFlight, type LockedFile } from '../order-file.js';
import { LineTakings } from '../takings.js';

/** The holds of those lines, or of all, that are still held. */
export function heldLines({ order, holds }: LockedFile, lineNos?: number[]): Locked<Hold>[] {
  // A canceled order still holds what the platform pays its sellers.
  const open = order.status === 'PAID' || holds.some(({ status }) => status === 'HELD');
  if (!open) throw conflict('ORDER_NOT_PAID', `The order is ${order.status}.`);
  const unknown = lineNos?.find((lineNo) => lineNo > order.items.length);
  if (unknown) throw invalid('lineNos', `the order has no line ${unknown}`);
  return holds.filter(({ status, lineNo }) => status === 'HELD' && (lineNos?.includes(lineNo) ?? true));
}

/** Hands escrow over to the sellers: when the buyer says so, or by itself when a hold's time has come. */
@Injectable()
export class Releases implements OnModuleInit {
  constructor(
    private readonly db: Database,
    private readonly escrow: Escrow,
    private readonly payments: Payments,
    private readonly storedValue: StoredValue,
    private readonly files: OrderFiles,
    private readonly takings: LineTakings,
    private readonly jobs: Jobs,
    private readonly clock: Clock,
    private readonly settings: Settings,
  ) {}

  onModuleInit(): void {
    this.jobs.queue({
      name: 'auto-release',
      ...this.escrow.due,
      // The setting governs the default time alone. One that the storefront chose is always honoured.
      where: this.settings.ESCROW_AUTO_RELEASE_ENABLED ? {} : { scheduled: true },
      concurrency: 4,
      leaseMs: 60_000,
      handle: (hold) => this.db.transaction((tx) => this.releaseIfDue(tx, hold)),
    });
  }

  async release(tx: Transaction, file: LockedFile, holds: Locked<Hold>[], automatic: boolean): Promise<void> {
    const { order } = file;
    const ofLines = await this.takings.of(tx, file);
    for (const hold of holds) {
      const [line, takings] = [order.items[hold.lineNo - 1], ofLines[hold.lineNo - 1]];
      invariant(line && takings, 'a hold belongs to a line');
      const amounts = { keptAmount: keptAmountOf(line), earningAmount: earningAmountOf(order, line) };
      this.escrow.release(tx, order, hold, { ...amounts, takings, automatic });
    }
  }

  /** The payment's fraud review has ended in its favour. */
  async unfreeze(tx: Transaction, file: LockedFile): Promise<void> {
    const payment = livePayment(file);
    if (!payment) return;
    this.payments.change(tx, payment, { reviewReason: null });
    this.escrow.setFrozen(tx, file.holds, isUnderReview(file));
    const { kind, buyerId, orderNo } = file.order;
    if (traitsOf({ kind }).fillsWallet && payment.disputedAmount === 0)
      await this.storedValue.unfreezeTopUp(tx, { buyerId, orderNo, operationId: payment.id });
  }

  /** Releases all of the order's holds that are due, because reading a large order once for each would be quadratic. */
  private async releaseIfDue(tx: Transaction, { orderNo }: Hold): Promise<void> {
    const file = await this.files.lock(tx, orderNo);
    const now = this.clock.now();
    const due: Locked<Hold>[] = [];
    for (const hold of file.holds) {
      // A hold that is not due is left alone: whatever changed it since it was claimed has also moved its `dueAt`.
      if (hold.status !== 'HELD' || hold.frozen || hold.disputed) continue;
      const time = releaseTimeOf(hold, this.settings);
      if (!time || time > now) continue;
      if (refundInFlight(file)) this.escrow.postpone(tx, hold, this.jobs.retryAt(2));
      else due.push(hold);
    }
    await this.release(tx, file, due, true);
  }
}
