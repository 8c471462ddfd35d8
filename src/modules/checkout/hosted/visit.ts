import { Injectable } from '@nestjs/common';
import { Query, QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import { Clock } from '../../../platform/clock.js';
import { Database } from '../../../platform/database/database.js';
import { notFound } from '../../../platform/errors.js';
import { CashReceipts, isLive, Payments } from '../../payment/index.js';
import { OrderViews, type OrderView } from '../order-view.js';
import { ChargeCheck } from './charge-check.js';
import { receiptStateOf, type ReceiptState } from './receipt-state.js';
import { stageOf, type Stage } from './stage.js';
import type { Notice } from './texts.js';

export interface Visit {
  order: OrderView;
  stage: Stage;
  /** Why the order is still unpaid. While the stage is `waiting`, it is kept back until the gateway bears it out. */
  notice?: Notice;
}

/** Opens the one order that a token stands for. */
@Injectable()
export class Visits {
  constructor(
    private readonly views: OrderViews,
    private readonly check: ChargeCheck,
    private readonly clock: Clock,
  ) {}

  /**
   * Every notice tells the buyer that they have not paid, and invites them to pay. Whoever proposes one, be it the
   * window, the confirm or an old link, it is shown only when the gateway has just said that there is no charge.
   */
  async open(token: string, notice?: Notice): Promise<Visit> {
    const before = await this.order(token);
    if (!notice || before.status !== 'PENDING_PAYMENT') return this.visit(before);

    const noCharge = await this.check.showsNoCharge(before);
    const order = await this.order(token);
    if (order.status !== 'PENDING_PAYMENT') return this.visit(order);
    // An unpaid order whose latest payment took money has rejected that charge.
    const rejectedCharge = Boolean(order.payment?.approvedAt);
    if (noCharge && rejectedCharge) return { ...this.visit(order), notice: 'returned' };
    if (noCharge && notice !== 'checking') return { ...this.visit(order), notice };
    return { order, stage: 'waiting', notice };
  }

  private async order(token: string): Promise<OrderView> {
    const order = await this.views.byPayToken(token);
    if (!order) throw linkNotFound();
    return order;
  }

  private visit(order: OrderView): Visit {
    const stage = stageOf(order, this.clock.now());
    if (!stage) throw linkNotFound();
    return { order, stage };
  }
}

/** A wrong token and an expired one get the same refusal. */
export function linkNotFound(): Error {
  return notFound('LINK_NOT_FOUND', 'This link is wrong or has expired.');
}

export interface VisitView extends Visit {
  /** Null where no cash receipt can be had. */
  receipt: ReceiptState | null;
}

export class GetVisit extends Query<VisitView> {
  constructor(
    readonly token: string,
    readonly notice?: Notice,
  ) {
    super();
  }
}

@QueryHandler(GetVisit)
export class GetVisitHandler implements IQueryHandler<GetVisit> {
  constructor(
    private readonly db: Database,
    private readonly visits: Visits,
    private readonly payments: Payments,
    private readonly receipts: CashReceipts,
  ) {}

  async execute({ token, notice }: GetVisit): Promise<VisitView> {
    const visit = await this.visits.open(token, notice);
    const { order, stage } = visit;
    const inCash = order.payment?.method === 'TRANSFER' || order.payment?.method === 'VIRTUAL_ACCOUNT';
    if (!inCash || (stage !== 'deposit' && stage !== 'paid')) return { ...visit, receipt: null };
    const [receipt] = await this.receipts.ofOrders(this.db, [order.orderNo]);
    const payment = (await this.payments.ofOrders(this.db, [order.orderNo])).find(isLive);
    return { ...visit, receipt: receiptStateOf(receipt, payment?.hasCashReceipt ?? false) };
  }
}
