import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Database } from '../../../platform/database/database.js';
import { Jobs } from '../../../platform/jobs/jobs.js';
import { Settings } from '../../../platform/settings.js';
import { Orders } from '../../order/index.js';
import { Gateways, Payments, type Payment } from '../../payment/index.js';
import { gatewayLeaseMs } from '../lease.js';
import { OrderFiles, paymentIn, refundsOf } from '../order-file.js';
import { isFollowed } from '../refund/decide-transfer.js';
import { PaymentBook } from './book-payment.js';
import { decideClosing, decideWatch } from './decide-watch.js';
import { PaymentSync } from './sync-payment.js';

/**
 * Looks again at payments that can change with no word to us: a virtual account that waits, a deposit that the bank may
 * take back, a refund that it may bounce, an attempt that was displaced and may still be approved, a charge with a
 * cancel that is not yet booked, and whatever operators have ended while the gateway gave no answer.
 */
@Injectable()
export class PaymentWatch implements OnModuleInit {
  constructor(
    private readonly db: Database,
    private readonly orders: Orders,
    private readonly payments: Payments,
    private readonly gateways: Gateways,
    private readonly files: OrderFiles,
    private readonly book: PaymentBook,
    private readonly sync: PaymentSync,
    private readonly jobs: Jobs,
    private readonly settings: Settings,
  ) {}

  onModuleInit(): void {
    this.jobs.queue({
      name: 'watch-payments',
      ...this.payments.dueDecided,
      concurrency: 10,
      leaseMs: gatewayLeaseMs(this.settings),
      handle: (payment) => this.look(payment),
    });
  }

  /** `seen` may be an old copy. */
  async look(seen: Payment): Promise<void> {
    const order = await this.orders.get(this.db, seen.orderNo);
    const gateway = this.gateways.of(seen);
    const { decision } = await this.sync.sync(order, gateway, seen, (file, looked, { now }) =>
      decideWatch(seen, paymentIn(file, seen.id), looked, now, refundsOf(file, seen).some(isFollowed)),
    );
    if (decision.do !== 'close-account') return;

    const closed = await gateway.closeVirtualAccount(seen, decision.idempotencyKey);
    if (closed.kind === 'refused' || (closed.kind === 'unknown' && closed.cause === 'gateway_error')) {
      // This usually means that the deposit has just arrived.
      await this.sync.sync(order, gateway, seen, (file, looked, { now }) =>
        decideClosing(paymentIn(file, seen.id), closed, looked, now),
      );
    } else {
      await this.files.change(order, (tx, file) =>
        this.book.follow(tx, file, () => decideClosing(paymentIn(file, seen.id), closed, null, this.sync.timing().now)),
      );
    }
  }
}
