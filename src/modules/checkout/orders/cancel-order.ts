import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { Clock } from '../../../platform/clock.js';
import { Database } from '../../../platform/database/database.js';
import type { Transaction } from '../../../platform/database/transaction.js';
import { conflict, Refusal } from '../../../platform/errors.js';
import { Answer, Idempotency, type KeyClaim, type RequestKey } from '../../../platform/idempotency.js';
import { hasRestToCancel, isClosed, Orders, type Order } from '../../order/index.js';
import { Payments, type Payment, type Refund } from '../../payment/index.js';
import { livePayment, OrderFiles, refundInFlight, type OrderFile } from '../order-file.js';
import { OrderViews, type OrderView } from '../order-view.js';
import { Recovery } from '../paying/recovery.js';
import { BALANCE_CHANGED } from '../refunding/gateway-cancels.js';
import { Refunder, refundRefused } from '../refunding/refunder.js';
import type { CancelRequest } from '../refunding/request-refund.js';

export class CancelOrder extends Command<Answer<OrderView>> {
  constructor(
    readonly key: RequestKey,
    readonly orderNo: string,
    readonly request: CancelRequest,
  ) {
    super();
  }
}

/** What the gateway must still do for the cancel. */
type Remaining = { refund?: Refund; account?: Payment };

/** Closes an unpaid order, or refunds all that remains of a paid one. */
@CommandHandler(CancelOrder)
export class CancelOrderHandler implements ICommandHandler<CancelOrder> {
  constructor(
    private readonly db: Database,
    private readonly idempotency: Idempotency,
    private readonly orders: Orders,
    private readonly payments: Payments,
    private readonly files: OrderFiles,
    private readonly views: OrderViews,
    private readonly refunder: Refunder,
    private readonly recovery: Recovery,
    private readonly clock: Clock,
  ) {}

  execute(command: CancelOrder): Promise<Answer<OrderView>> {
    return this.idempotency.run(command.key, {
      start: (claim) => this.start(command, claim),
      resume: (operationId) => this.outcome(command.orderNo, operationId),
    });
  }

  private async start({ key, orderNo, request }: CancelOrder, claim: KeyClaim): Promise<Answer<OrderView>> {
    const order = await this.orders.get(this.db, orderNo, key.buyerId);
    const { refund, account } = await this.files.change(order, async (tx, file) => {
      const remaining = await this.begin(tx, file, request);
      claim.bind(tx, remaining.refund?.id ?? orderNo);
      return remaining;
    });
    if (account) await this.recovery.recover(account);
    if (refund) await this.refundAll(order, refund, request);
    return this.outcome(orderNo, refund?.id ?? orderNo);
  }

  private async begin(tx: Transaction, file: OrderFile, request: CancelRequest): Promise<Remaining> {
    const { order } = file;
    const payment = livePayment(file);
    if ((isClosed(order.status) || order.status === 'PAID') && !hasRestToCancel(order)) return {};
    if (!payment) {
      this.orders.close(tx, order, 'CANCELED');
      return {};
    }
    if (order.status === 'PAYMENT_IN_PROGRESS') {
      throw new Refusal('busy', 'PAYMENT_IN_PROGRESS', 'The buyer may have been charged. Wait for the outcome.');
    }
    if (order.status === 'WAITING_FOR_DEPOSIT') {
      this.payments.change(tx, payment, { closeRequested: true, retryCount: 0, dueAt: this.clock.now() });
      return { account: payment };
    }
    return { refund: await this.refunder.begin(tx, file, { ...request, cause: 'CUSTOMER' }) };
  }

  private async refundAll(order: Order, refund: Refund, request: CancelRequest): Promise<void> {
    if ((await this.refunder.finish(refund)).failureCode !== BALANCE_CHANGED) return;
    // Part of it was canceled in the gateway's console, as we have only now learnt. Less remains than we thought.
    const { refund: rest } = await this.files.change(order, (tx, file) => this.begin(tx, file, request));
    if (rest) await this.refunder.finish(rest);
  }

  private async outcome(orderNo: string, operationId: string): Promise<Answer<OrderView>> {
    const file = await this.files.read(orderNo);
    const { status } = file.order;
    if (isClosed(status) || (status === 'PAID' && !hasRestToCancel(file.order)))
      return new Answer(200, this.views.of(file));

    const refund = file.refunds.find(({ id }) => id === operationId);
    const closing = livePayment(file)?.closeRequested;
    if (refund ? refundInFlight(file) : closing) return new Answer(202, this.views.of(file));
    if (refund) throw refundRefused(refund);
    throw conflict(
      'ORDER_ALREADY_PAID',
      'The deposit came first. Cancel again, under a new key, with a refundAccount.',
    );
  }
}
