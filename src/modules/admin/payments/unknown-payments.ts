import { Command, CommandHandler, Query, QueryHandler, type ICommandHandler, type IQueryHandler } from '@nestjs/cqrs';
import pMap from 'p-map';
import { z } from 'zod';
import { Database } from '../../../platform/database/database.js';
import { Refusal } from '../../../platform/errors.js';
import { Log } from '../../../platform/log.js';
import { toPage, type Page, type PageQuery } from '../../../platform/schemas.js';
import {
  OrderFiles,
  OrderViews,
  PaymentFlow,
  paymentIn,
  PaymentSync,
  RefundFlow,
  type OrderView,
} from '../../checkout/index.js';
import { Orders } from '../../order/index.js';
import { GATEWAY_NAMES, isUndecided, PAYMENT_STATUSES, Payments, Refunds, type Payment } from '../../payment/index.js';

export const unknownPaymentView = z.object({
  id: z.string(),
  orderNo: z.string(),
  gateway: z.enum(GATEWAY_NAMES).nullable(),
  gatewayOrderId: z.string(),
  paymentKey: z.string().nullable(),
  status: z.enum(PAYMENT_STATUSES),
  amount: z.int(),
  retryCount: z.int(),
  lastError: z.string().nullable(),
  createdAt: z.iso.datetime(),
  nextAttemptAt: z.iso.datetime().nullable(),
});
export type UnknownPaymentView = z.output<typeof unknownPaymentView>;

function toView(payment: Payment): UnknownPaymentView {
  const { id, orderNo, gateway, gatewayOrderId, paymentKey, status, amount, retryCount, lastError } = payment;
  return {
    id,
    orderNo,
    gateway,
    gatewayOrderId,
    paymentKey,
    status,
    amount,
    retryCount,
    lastError,
    createdAt: payment.createdAt.toISOString(),
    nextAttemptAt: payment.dueAt?.toISOString() ?? null,
  };
}

export class ListUnknownPayments extends Query<Page<UnknownPaymentView>> {
  constructor(readonly page: PageQuery) {
    super();
  }
}

@QueryHandler(ListUnknownPayments)
export class ListUnknownPaymentsHandler implements IQueryHandler<ListUnknownPayments> {
  constructor(
    private readonly db: Database,
    private readonly payments: Payments,
  ) {}

  async execute({ page }: ListUnknownPayments): Promise<Page<UnknownPaymentView>> {
    return toPage(await this.payments.unknown(this.db, page), page.limit, ({ id }) => id, toView);
  }
}

/** So that the request ends. The rest is brought forward for the background job. */
const RECOVERED_AT_ONCE = 500;

export const recoveryView = z.object({
  checked: z.int().describe(`Unknown payments and pending refunds, at most ${RECOVERED_AT_ONCE} of each.`),
  resolved: z.int().describe('Payments whose outcome became known, and refunds whose money went back.'),
  failed: z.int().describe('Refunds that ended as failed: their money did not go back.'),
});
export type RecoveryView = z.output<typeof recoveryView>;

type Result = 'resolved' | 'failed' | 'waiting';

export class RecoverNow extends Command<RecoveryView> {}

@CommandHandler(RecoverNow)
export class RecoverNowHandler implements ICommandHandler<RecoverNow> {
  constructor(
    private readonly db: Database,
    private readonly payments: Payments,
    private readonly refunds: Refunds,
    private readonly files: OrderFiles,
    private readonly paymentFlow: PaymentFlow,
    private readonly refundFlow: RefundFlow,
    private readonly log: Log,
  ) {}

  async execute(): Promise<RecoveryView> {
    const page = { limit: RECOVERED_AT_ONCE - 1 };
    await this.payments.resetBackoff(this.db);
    await this.refunds.resetBackoff(this.db);
    const tasks = [
      ...(await this.payments.unknown(this.db, page)).map((payment) => async (): Promise<Result> => {
        await this.paymentFlow.recover(payment);
        return isUndecided(paymentIn(await this.files.read(payment.orderNo), payment.id)) ? 'waiting' : 'resolved';
      }),
      ...(await this.refunds.pending(this.db, page)).map((refund) => async (): Promise<Result> => {
        await this.refundFlow.recover(refund);
        const { status } = await this.refunds.get(this.db, refund.id);
        if (status === 'DONE') return 'resolved';
        return status === 'FAILED' ? 'failed' : 'waiting';
      }),
    ];
    const alone = (task: () => Promise<Result>): Promise<Result> =>
      task().catch((error: unknown) => {
        this.log.error('recovery failed', { error });
        return 'waiting';
      });
    const results = await pMap(tasks, alone, { concurrency: 20 });
    const count = (wanted: Result): number => results.filter((result) => result === wanted).length;
    return { checked: results.length, resolved: count('resolved'), failed: count('failed') };
  }
}

export class SyncOrder extends Command<OrderView> {
  constructor(readonly orderNo: string) {
    super();
  }
}

@CommandHandler(SyncOrder)
export class SyncOrderHandler implements ICommandHandler<SyncOrder> {
  constructor(
    private readonly db: Database,
    private readonly orders: Orders,
    private readonly files: OrderFiles,
    private readonly views: OrderViews,
    private readonly sync: PaymentSync,
    private readonly paymentFlow: PaymentFlow,
  ) {}

  async execute({ orderNo }: SyncOrder): Promise<OrderView> {
    const order = await this.orders.get(this.db, orderNo);
    const trouble = await this.sync.syncOrder(order);
    if (trouble) throw new Refusal('unavailable', 'GATEWAY_UNAVAILABLE', `The lookup failed: ${trouble.message}`);
    const unknown = (await this.files.read(orderNo)).payments.find(({ status }) => status === 'UNKNOWN');
    if (unknown) await this.paymentFlow.recover(unknown);
    return this.views.forOperator(await this.files.read(orderNo));
  }
}
