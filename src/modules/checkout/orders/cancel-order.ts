import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { Clock } from '../../../platform/clock.js';
import { Database } from '../../../platform/database/database.js';
import type { Transaction } from '../../../platform/database/transaction.js';
import { conflict, Refusal } from '../../../platform/errors.js';
import { Answer, Idempotency, type KeyClaim, type RequestKey } from '../../../platform/idempotency.js';
import { hasRestToCancel, isClosed, Orders, type Order } from '../../order/index.js';
import { Payments, type Payment, type Refund } from '../../payment/index.js';
import { livePayment, OrderFiles, refundInFlight, type LockedFile, type OrderFile } from '../order-file.js';
import { OrderViews, type OrderView } from '../order-view.js';
import { PaymentWatch } from '../pay/watch-payment.js';
import { BALANCE_CHANGED } from '../refund/decide-refund.js';
import { RefundFlow, refundRefused } from '../refund/refund-order.js';
import type { CancelRequest } from '../refund/request-refund.js';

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
    private readonly refundFlow: RefundFlow,
    private readonly watch: PaymentWatch,
    private readonly clock: Clock,
  ) {}

  execute(command: CancelOrder): Promise<Answer<OrderView>> {
    return this.idempotency.run(command.key, {
      start: (claim) => this.start(command, claim),
      resume: (operationId) => this.outcome(command, operationId),
    });
  }

  private async start(command: CancelOrder, claim: KeyClaim): Promise<Answer<OrderView>> {
    const order = await this.orders.get(this.db, command.orderNo, command.key.buyerId);
    const { refund, account } = await this.files.change(order, async (tx, file) => {
      const remaining = await this.begin(tx, file, command.request);
      claim.bind(tx, remaining.refund?.id ?? order.orderNo);
      return remaining;
    });
    if (account) await this.watch.look(account);
    if (refund) await this.refundFlow.finish(refund);
    return this.outcome(command, refund?.id ?? order.orderNo);
  }

  private async begin(tx: Transaction, file: LockedFile, request: CancelRequest): Promise<Remaining> {
    const { order } = file;
    const payment = livePayment(file);
    if (isFullyCanceled(order)) return {};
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
    return { refund: await this.refundFlow.begin(tx, file, { ...request, cause: 'CUSTOMER' }) };
  }

  /** `operationId` is the id of the cancel's first refund, or the order's number if it has none. */
  private async outcome(command: CancelOrder, operationId: string): Promise<Answer<OrderView>> {
    const file = await this.files.read(command.orderNo);
    if (isFullyCanceled(file.order)) return new Answer(200, this.views.of(file));

    if (operationId === command.orderNo) {
      if (livePayment(file)?.closeRequested) return new Answer(202, this.views.of(file));
      throw conflict(
        'ORDER_ALREADY_PAID',
        'The deposit came first. Cancel again, under a new key, with a refundAccount.',
      );
    }
    if (refundInFlight(file)) return new Answer(202, this.views.of(file));
    const refused = refusedSince(file, operationId);
    if (refused) throw refundRefused(refused);

    // A cancel in the gateway's console left less than the refund asked for, so another takes what does remain.
    const rest = await this.files.change<Remaining>(file.order, async (tx, latest) =>
      refundInFlight(latest) || refusedSince(latest, operationId) ? {} : this.begin(tx, latest, command.request),
    );
    if (rest.refund) await this.refundFlow.finish(rest.refund);
    return this.outcome(command, rest.account ? command.orderNo : operationId);
  }
}

/** A cancel in the gateway's console can end an order, and still leave its units for this one to take back. */
function isFullyCanceled(order: Order): boolean {
  return (isClosed(order.status) || order.status === 'PAID') && !hasRestToCancel(order);
}

function refusedSince({ refunds }: OrderFile, refundId: string): Refund | undefined {
  return refunds.find(
    ({ id, cause, status, failureCode }) =>
      id >= refundId && cause === 'CUSTOMER' && status === 'FAILED' && failureCode !== BALANCE_CHANGED,
  );
}
