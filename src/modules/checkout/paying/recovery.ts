import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Clock } from '../../../platform/clock.js';
import { Database } from '../../../platform/database/database.js';
import type { Transaction } from '../../../platform/database/transaction.js';
import { Jobs } from '../../../platform/jobs/jobs.js';
import { Settings } from '../../../platform/settings.js';
import { Orders, type Order } from '../../order/index.js';
import {
  Gateways,
  isOpen,
  isUndecided,
  Payments,
  type Gateway,
  type Payment,
  type Snapshot,
  type Unknown,
} from '../../payment/index.js';
import { gatewayLeaseMs } from '../lease.js';
import { OrderFiles, paymentIn, type OrderFile } from '../order-file.js';
import { Approver } from './approver.js';
import { Attempts } from './attempts.js';
import { NOT_PAID, objectionTo } from './objections.js';
import { PaymentSync } from './payment-sync.js';
import { deadlineOf, VirtualAccounts } from './virtual-accounts.js';

type NextCall = 'approve' | 'close' | null;

/** Finishes the payments that nobody is waiting on: unknown ones, abandoned ones, and virtual accounts. */
@Injectable()
export class Recovery implements OnModuleInit {
  constructor(
    private readonly db: Database,
    private readonly orders: Orders,
    private readonly payments: Payments,
    private readonly gateways: Gateways,
    private readonly files: OrderFiles,
    private readonly attempts: Attempts,
    private readonly accounts: VirtualAccounts,
    private readonly approver: Approver,
    private readonly sync: PaymentSync,
    private readonly jobs: Jobs,
    private readonly clock: Clock,
    private readonly settings: Settings,
  ) {}

  onModuleInit(): void {
    this.jobs.queue<Payment>({
      name: 'recover-payments',
      ...this.payments.due,
      concurrency: 20,
      leaseMs: gatewayLeaseMs(this.settings),
      handle: (payment) => this.recover(payment),
    });
  }

  /** `seen` may be an old copy. */
  async recover(seen: Payment): Promise<void> {
    const order = await this.orders.get(this.db, seen.orderNo);
    // Whoever sent its approval should have had an answer by now.
    if (seen.status === 'IN_PROGRESS') {
      await this.files.change(order, (tx, file) => {
        const payment = paymentIn(file, seen.id);
        if (payment.status === 'IN_PROGRESS') this.payments.change(tx, payment, { status: 'UNKNOWN' });
      });
    }

    const gateway = this.gateways.get(seen.gateway);
    let next: { call: NextCall; payment: Payment } | undefined;
    const looked = await this.sync.sync(order, gateway, seen, async (tx, file, snapshot) => {
      const payment = paymentIn(file, seen.id);
      if (!isOpen(seen) && !isOpen(payment)) this.payments.schedule(tx, payment, { dueAt: null });
      next = { payment, call: await this.decide(tx, file, payment, snapshot) };
    });

    if (looked.kind === 'unknown') await this.postpone(order, seen, looked);
    else if (next?.call === 'approve') await this.approver.approve(order, next.payment, () => undefined);
    else if (next?.call === 'close') await this.closeAccount(order, gateway, next.payment);
  }

  /** For what the snapshot, already applied, has left open. */
  private async decide(
    tx: Transaction,
    file: OrderFile,
    payment: Payment,
    snapshot: Snapshot | null,
  ): Promise<NextCall> {
    if (payment.status === 'WAITING_FOR_DEPOSIT') {
      if (this.accounts.isToBeClosed(payment)) return 'close';
      this.attempts.askAgainLater(tx, payment, null, deadlineOf(payment));
      return null;
    }
    if (!isUndecided(payment)) return null;

    if (snapshot && snapshot.gatewayOrderId !== payment.gatewayOrderId) {
      const failure = { code: 'WRONG_PAYMENT_KEY', message: 'The payment key belongs to another order.' };
      await this.attempts.abort(tx, file, payment, failure, 'REOPEN');
      return null;
    }
    if (snapshot && snapshot.state !== 'OPEN') {
      this.attempts.askAgainLater(tx, payment, null);
      return null;
    }

    // The gateway would refuse it for ever, perhaps under a code that we do not know.
    const objection = snapshot && objectionTo(snapshot, file.order);
    // Not charged so far. That is final only if we sent no approval, or the gateway can no longer act on it.
    const windowEnd = this.approver.windowEndOf(payment);
    if (objection || payment.token === null || windowEnd <= this.clock.now()) {
      await this.attempts.abort(tx, file, payment, objection ?? NOT_PAID, 'REOPEN');
      return null;
    }
    if (snapshot) return 'approve';
    this.attempts.askAgainLater(tx, payment, null, windowEnd);
    return null;
  }

  /** No gateway announces an account's expiry, and some go on taking deposits, so we close it before letting go. */
  private async closeAccount(order: Order, gateway: Gateway, waiting: Payment): Promise<void> {
    // Closing twice does no harm, while a replayed error would stop it for good. So each try has its own key.
    const key = `${waiting.id}-close-${waiting.version}-${waiting.retryCount}`;
    const outcome = await gateway.closeVirtualAccount(waiting, key);
    if (outcome.kind === 'unknown' && outcome.cause !== 'gateway_error') return this.postpone(order, waiting, outcome);

    const finish = async (tx: Transaction, file: OrderFile): Promise<void> => {
      const payment = paymentIn(file, waiting.id);
      if (payment.status !== 'WAITING_FOR_DEPOSIT') return;
      // An overdue account may be past closing. Should money still reach it, that is compensated.
      if (outcome.kind === 'done' || this.accounts.isOverdue(payment)) return this.accounts.end(tx, file, payment);
      this.attempts.askAgainLater(tx, payment, { kind: 'unknown', cause: 'gateway_error', message: outcome.message });
    };
    if (outcome.kind === 'done') return this.files.change(order, finish);
    // A refusal usually means that the deposit has just arrived.
    const looked = await this.sync.sync(order, gateway, waiting, finish);
    if (looked.kind === 'unknown') await this.postpone(order, waiting, looked);
  }

  private postpone(order: Order, seen: Payment, trouble: Unknown): Promise<void> {
    return this.files.change(order, (tx, file) => {
      const payment = paymentIn(file, seen.id);
      if (payment.dueAt !== null) this.attempts.askAgainLater(tx, payment, trouble);
    });
  }
}
