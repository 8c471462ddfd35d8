import { Command, CommandHandler, Query, QueryHandler, type ICommandHandler, type IQueryHandler } from '@nestjs/cqrs';
import { z } from 'zod';
import { Database } from '../../../platform/database/database.js';
import { conflict } from '../../../platform/errors.js';
import { text, toPage, type Page, type PageQuery } from '../../../platform/schemas.js';
import { OrderFiles, refundIn, toRefundView, type RefundView } from '../../checkout/index.js';
import { Refunds, type Refund } from '../../payment/index.js';

/** Refunds whose money has not reached the buyer, and about which Tongbo can do nothing more. */
export class ListUnpaidRefunds extends Query<Page<RefundView>> {
  constructor(
    readonly queue: NonNullable<Refund['queue']>,
    readonly page: PageQuery,
  ) {
    super();
  }
}

@QueryHandler(ListUnpaidRefunds)
export class ListUnpaidRefundsHandler implements IQueryHandler<ListUnpaidRefunds> {
  constructor(
    private readonly db: Database,
    private readonly refunds: Refunds,
  ) {}

  async execute({ queue, page }: ListUnpaidRefunds): Promise<Page<RefundView>> {
    return toPage(await this.refunds.inQueue(this.db, queue, page), page.limit, ({ id }) => id, toRefundView);
  }
}

export const dismissRequest = z.strictObject({ reason: text(200).describe('Why nothing is owed. For the audit log.') });

export class DismissRefusal extends Command<RefundView> {
  constructor(readonly id: string) {
    super();
  }
}

@CommandHandler(DismissRefusal)
export class DismissRefusalHandler implements ICommandHandler<DismissRefusal> {
  constructor(
    private readonly db: Database,
    private readonly refunds: Refunds,
    private readonly files: OrderFiles,
  ) {}

  async execute({ id }: DismissRefusal): Promise<RefundView> {
    const { orderNo } = await this.refunds.get(this.db, id);
    return this.db.transaction(async (tx) => {
      const refund = refundIn(await this.files.lock(tx, orderNo), id);
      if (refund.queue !== 'REFUSED') throw conflict('REFUND_NOT_REFUSED', 'This is not among the refused refunds.');
      this.refunds.note(tx, refund, { queue: null });
      return toRefundView(refund);
    });
  }
}
