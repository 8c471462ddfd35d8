import { Command, CommandHandler, Query, QueryHandler, type ICommandHandler, type IQueryHandler } from '@nestjs/cqrs';
import { z } from 'zod';
import { Clock } from '../../../platform/clock.js';
import { Database } from '../../../platform/database/database.js';
import { notFound } from '../../../platform/errors.js';
import { bankAccount, pageQuery, toPage, type Page, type PageQuery } from '../../../platform/schemas.js';
import { Settings } from '../../../platform/settings.js';
import { GATEWAY_NAMES, REFUND_CAUSES, REFUND_STATUSES, Refunds, type Refund } from '../../payment/index.js';
import { OrderFiles, paymentIn, refundIn } from '../order-file.js';
import { CancelSender } from '../refunding/cancel-sender.js';
import { GatewayCancels } from '../refunding/gateway-cancels.js';

/** A compensation, or a refund, as work that the gateway has to finish. */
export const cancelTaskView = z.object({
  id: z.string(),
  orderNo: z.string(),
  gateway: z.enum(GATEWAY_NAMES).nullable(),
  cause: z.enum(REFUND_CAUSES),
  amount: z.int(),
  status: z.enum(REFUND_STATUSES),
  reason: z.string(),
  retryCount: z.int(),
  lastError: z.string().nullable(),
  createdAt: z.iso.datetime(),
  nextAttemptAt: z.iso.datetime().nullable(),
});
export type CancelTaskView = z.output<typeof cancelTaskView>;

function toView(refund: Refund): CancelTaskView {
  const { id, orderNo, gateway, cause, amount, status, reason, retryCount, lastError } = refund;
  return {
    id,
    orderNo,
    gateway,
    cause,
    amount,
    status,
    reason,
    retryCount,
    lastError,
    createdAt: refund.createdAt.toISOString(),
    nextAttemptAt: refund.dueAt?.toISOString() ?? null,
  };
}

export const compensationsQuery = pageQuery.extend({ status: z.enum(REFUND_STATUSES).optional() });
export type CompensationsQuery = z.output<typeof compensationsQuery>;

export class ListCompensations extends Query<Page<CancelTaskView>> {
  constructor(readonly query: CompensationsQuery) {
    super();
  }
}

@QueryHandler(ListCompensations)
export class ListCompensationsHandler implements IQueryHandler<ListCompensations> {
  constructor(
    private readonly db: Database,
    private readonly refunds: Refunds,
  ) {}

  async execute({ query }: ListCompensations): Promise<Page<CancelTaskView>> {
    return toPage(await this.refunds.compensations(this.db, query.status, query), query.limit, ({ id }) => id, toView);
  }
}

export class ListPendingRefunds extends Query<Page<CancelTaskView>> {
  constructor(readonly page: PageQuery) {
    super();
  }
}

@QueryHandler(ListPendingRefunds)
export class ListPendingRefundsHandler implements IQueryHandler<ListPendingRefunds> {
  constructor(
    private readonly db: Database,
    private readonly refunds: Refunds,
  ) {}

  async execute({ page }: ListPendingRefunds): Promise<Page<CancelTaskView>> {
    return toPage(await this.refunds.pending(this.db, page), page.limit, ({ id }) => id, toView);
  }
}

export const retryRequest = z
  .strictObject({ refundAccount: bankAccount.nullish().describe('Needed to return the deposit of a virtual account.') })
  .default({});
export type RetryRequest = z.output<typeof retryRequest>;

export class RetryCompensation extends Command<CancelTaskView> {
  constructor(
    readonly id: string,
    readonly request: RetryRequest,
  ) {
    super();
  }
}

@CommandHandler(RetryCompensation)
export class RetryCompensationHandler implements ICommandHandler<RetryCompensation> {
  constructor(
    private readonly db: Database,
    private readonly refunds: Refunds,
    private readonly files: OrderFiles,
    private readonly cancels: GatewayCancels,
    private readonly sender: CancelSender,
    private readonly clock: Clock,
    private readonly settings: Settings,
  ) {}

  async execute({ id, request: { refundAccount } }: RetryCompensation): Promise<CancelTaskView> {
    const found = await this.refunds.get(this.db, id);
    if (found.cause !== 'COMPENSATION') throw notFound('REFUND_NOT_FOUND', 'This is a refund, not a compensation.');
    await this.db.transaction(async (tx) => {
      const file = await this.files.lock(tx, found.orderNo);
      const compensation = refundIn(file, id);
      if (compensation.status === 'DONE') return;
      const dueAt = this.clock.after(this.settings.GATEWAY_TIMEOUT_MS);
      this.refunds.change(tx, compensation, { status: 'PENDING', retryCount: 0, dueAt });
      if (refundAccount)
        this.refunds.change(tx, compensation, { sealedRefundAccount: this.refunds.seal(refundAccount) });
      // A compensation takes the whole balance, so no second request can return anything twice.
      if (refundAccount || compensation.failureCode) {
        this.cancels.rekey(tx, paymentIn(file, compensation.paymentId), compensation);
      }
    });
    await this.sender.resume(found);
    return toView(await this.refunds.get(this.db, id));
  }
}
