import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Clock } from '../../../platform/clock.js';
import type { Transaction } from '../../../platform/database/transaction.js';
import { Jobs } from '../../../platform/jobs/jobs.js';
import { Settings } from '../../../platform/settings.js';
import { Orders, type LockedOrder } from '../../order/index.js';
import { gatewayLeaseMs } from '../lease.js';
import { OrderFiles } from '../order-file.js';
import { PaymentSync } from '../pay/sync-payment.js';

const HOUR_MS = 3_600_000;
/** No payment window stays open for longer after its order has ended. */
const WATCH_MS = HOUR_MS;

/** Ends unpaid orders, once the gateway has said that they are unpaid, and then watches for a late charge. */
@Injectable()
export class Expiry implements OnModuleInit {
  constructor(
    private readonly orders: Orders,
    private readonly files: OrderFiles,
    private readonly sync: PaymentSync,
    private readonly jobs: Jobs,
    private readonly clock: Clock,
    private readonly settings: Settings,
  ) {}

  onModuleInit(): void {
    this.jobs.queue({
      name: 'expire-orders',
      ...this.orders.due,
      concurrency: 10,
      leaseMs: gatewayLeaseMs(this.settings),
      handle: async (seen) => {
        const answered = seen.gatewayAmount === 0 || (await this.sync.syncOrder(seen)) === null;
        await this.files.change(seen, (tx, { order }) => this.conclude(tx, order, answered));
      },
    });
  }

  private conclude(tx: Transaction, order: LockedOrder, answered: boolean): void {
    const now = this.clock.now();
    if (order.closedAt) {
      const watched = now.getTime() - order.closedAt.getTime() >= WATCH_MS;
      this.orders.lookAgainAt(tx, order, answered && watched ? null : this.nextLook(order.closedAt));
    } else if (order.status !== 'PENDING_PAYMENT') this.orders.lookAgainAt(tx, order, null);
    else if (order.expiresAt > now) this.orders.lookAgainAt(tx, order, order.expiresAt);
    else if (answered) this.orders.close(tx, order, 'EXPIRED');
    else this.orders.lookAgainAt(tx, order, this.nextLook(order.expiresAt));
  }

  /** The usual backoff, taken from the time that has passed, so that an order needs no counter. */
  private nextLook(since: Date): Date {
    const passedMs = this.clock.now().getTime() - since.getTime();
    return this.clock.after(Math.min(Math.max(5 * passedMs, this.settings.RETRY_BASE_MS), HOUR_MS));
  }
}
