import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Clock } from '../../platform/clock.js';
import { Database } from '../../platform/database/database.js';
import type { RowOf } from '../../platform/database/table.js';
import type { Transaction } from '../../platform/database/transaction.js';
import { Jobs } from '../../platform/jobs/jobs.js';
import { DAY_MS, nextSeoulHour } from '../../platform/seoul.js';
import { OrderFiles } from '../checkout/index.js';
import { OrderErasure, type AgedOrder } from '../order/index.js';
import { PaymentErasure } from '../payment/index.js';
import { openBusinessIn, RETAINED_YEARS, retainedUntil, UNPAID_KEPT_DAYS, yearsFrom } from './retention.js';
import { postponedPurges, sweeps } from './tables.js';

const BATCH_SIZE = 200;
const HOUR_IN_SEOUL = 4;
/** How long an order whose time is up waits when something is still open on it. */
const OPEN_WAIT_MS = 7 * DAY_MS;

/**
 * Purges personal data whose time is up, every night. Two sweeps walk the orders by age, and each looks at an order
 * once: one when an unpaid order's time is up, and one when a paid order's can be.
 */
@Injectable()
export class Purge implements OnModuleInit {
  constructor(
    private readonly db: Database,
    private readonly files: OrderFiles,
    private readonly orders: OrderErasure,
    private readonly payments: PaymentErasure,
    private readonly jobs: Jobs,
    private readonly clock: Clock,
  ) {}

  onModuleInit(): void {
    this.jobs.schedule({
      name: 'purge-personal-data',
      next: (now) => nextSeoulHour(now, HOUR_IN_SEOUL),
      run: async () => {
        const unpaidBefore = this.clock.after(-UNPAID_KEPT_DAYS * DAY_MS);
        await this.sweep('unpaid', unpaidBefore, ({ status, hasCustomer }) => hasCustomer && status !== 'PAID');
        await this.sweep('all', yearsFrom(this.clock.now(), -RETAINED_YEARS), () => true);
        await this.finishPostponed();
      },
    });
  }

  private async sweep(
    name: RowOf<typeof sweeps>['name'],
    before: Date,
    wanted: (order: AgedOrder) => boolean,
  ): Promise<void> {
    for (;;) {
      const [passed = { createdAt: new Date(0), orderNo: '' }] = await this.db.select(sweeps, { name });
      const batch = await this.orders.madeBetween(this.db, passed, before, BATCH_SIZE);
      const last = batch.at(-1);
      if (!last) return;
      await this.db.transaction(async (tx) => {
        await this.purge(tx, batch.filter(wanted));
        const place = { name, createdAt: last.createdAt, orderNo: last.orderNo };
        tx.insert(sweeps, [place], { set: ['createdAt', 'orderNo'] });
      });
    }
  }

  private async finishPostponed(): Promise<void> {
    for (;;) {
      const due = await this.db.select(postponedPurges, { dueAt: { lte: this.clock.now() } }, { limit: BATCH_SIZE });
      if (due.length === 0) return;
      await this.db.transaction(async (tx) => {
        for (const { orderNo } of due) tx.deleteWhere(postponedPurges, { orderNo });
        await this.purge(tx, due);
      });
    }
  }

  /** Purges those of the orders whose time is up, and postpones the others. */
  private async purge(tx: Transaction, wanted: { orderNo: string }[]): Promise<void> {
    if (wanted.length === 0) return;
    const held = await this.orders.lock(
      tx,
      wanted.map(({ orderNo }) => orderNo),
    );
    const over = [];
    for (const file of await this.files.completeAll(tx, held)) {
      const dueAt = openBusinessIn(file) ? this.clock.after(OPEN_WAIT_MS) : retainedUntil(file);
      if (!dueAt || dueAt <= this.clock.now()) over.push(file.order);
      else tx.insert(postponedPurges, [{ orderNo: file.order.orderNo, dueAt }], { set: ['dueAt'] });
    }
    this.orders.deleteCustomers(tx, over);
    await this.payments.forgetPayers(
      tx,
      over.map(({ orderNo }) => orderNo),
    );
  }
}
