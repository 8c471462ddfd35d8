import { Injectable } from '@nestjs/common';
import { Query, QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import { Clock } from '../../../platform/clock.js';
import { Database } from '../../../platform/database/database.js';
import { notFound } from '../../../platform/errors.js';
import { CashReceipts } from '../../payment/index.js';
import { OrderViews, type OrderView } from '../order-view.js';
import { stageOf, type Stage } from './stage.js';

export interface Visit {
  order: OrderView;
  stage: Stage;
}

/** Opens the one order that a token stands for. */
@Injectable()
export class Visits {
  constructor(
    private readonly views: OrderViews,
    private readonly clock: Clock,
  ) {}

  /** A wrong token and an expired one get the same refusal. */
  async open(token: string): Promise<Visit> {
    const order = await this.views.byPayToken(token);
    const stage = order && stageOf(order, this.clock.now());
    if (!order || !stage) throw notFound('LINK_NOT_FOUND', 'This link is wrong or has expired.');
    return { order, stage };
  }
}

export interface VisitView extends Visit {
  /** Null where no cash receipt can be had. */
  receipt: 'offered' | 'requested' | null;
}

export class GetVisit extends Query<VisitView> {
  constructor(readonly token: string) {
    super();
  }
}

@QueryHandler(GetVisit)
export class GetVisitHandler implements IQueryHandler<GetVisit> {
  constructor(
    private readonly db: Database,
    private readonly visits: Visits,
    private readonly receipts: CashReceipts,
  ) {}

  async execute({ token }: GetVisit): Promise<VisitView> {
    const { order, stage } = await this.visits.open(token);
    const inCash = order.payment?.method === 'TRANSFER' || order.payment?.method === 'VIRTUAL_ACCOUNT';
    if (!inCash || (stage !== 'deposit' && stage !== 'paid')) return { order, stage, receipt: null };
    const [receipt] = await this.receipts.ofOrders(this.db, [order.orderNo]);
    return { order, stage, receipt: receipt && receipt.status !== 'FAILED' ? 'requested' : 'offered' };
  }
}
