import { Body, Controller, Get, Param, Post, Put, Query } from '@nestjs/common';
import { CommandBus, QueryBus, type Command } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import { z } from 'zod';
import { FinishesWork } from '../../../platform/http/admission.js';
import { Buyer, BuyerIfSent, Keyed, SentBy } from '../../../platform/http/buyer.js';
import { Documented } from '../../../platform/http/route.js';
import { Answer, type RequestKey } from '../../../platform/idempotency.js';
import type { Sender } from '../../../platform/keys/key-requests.js';
import { won } from '../../../platform/money.js';
import { pageOf, text, type Page } from '../../../platform/schemas.js';
import { GATEWAYS } from '../../payment/index.js';
import { ConfirmPurchase, purchaseRequest, type PurchaseRequest } from '../escrow/confirm-purchase.js';
import { ScheduleRelease, scheduleRequest, type ScheduleRequest } from '../escrow/schedule-release.js';
import { orderView, OrderViews, refundView, type OrderView, type RefundView } from '../order-view.js';
import { CheckOrder, orderCheck, type OrderCheck } from '../pay/check-order.js';
import { ConfirmPayment } from '../pay/confirm-payment.js';
import { refundPreview, type RefundPreview } from '../refund/preview.js';
import {
  cancelRequest,
  PreviewRefund,
  previewRequest,
  refundRequest,
  RequestRefund,
  type CancelRequest,
  type PreviewRequest,
  type RefundRequest,
} from '../refund/request-refund.js';
import { CancelOrder } from './cancel-order.js';
import { orderRequest, topUpRequest, type OrderRequest, type TopUpRequest } from './order-request.js';
import { PlaceOrder } from './place-order.js';
import { GetOrder, ListOrders, ordersQuery, type OrdersQuery } from './read-orders.js';

const confirmRequest = z.strictObject({
  orderNo: text(64),
  amount: won.describe("The order's `gatewayAmount`, as the browser brought it back."),
  paymentKey: text(200)
    .nullish()
    .describe(`${GATEWAYS.map(({ window }) => window.confirmToken).join(', or ')}. Otherwise leave it out.`),
});

@ApiTags('Orders')
@Controller('api/v1')
export class OrdersController {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
    private readonly views: OrderViews,
  ) {}

  @Post('orders')
  @Documented(
    'Make an order',
    { 201: orderView },
    "400 `AMOUNT_BELOW_MINIMUM`, with `minimumAmount`, when the gateway's share is too small for every method. " +
      '409 `DUPLICATE_REFERENCE` while an open or paid order has that reference. ' +
      '409 `ENCRYPTION_KEY_MISSING` for a `customer`, on a server that has no key to seal it with.',
  )
  place(@Keyed() key: RequestKey, @Body({ schema: orderRequest }) request: OrderRequest): Promise<Answer<OrderView>> {
    return this.answer(new PlaceOrder(key, request));
  }

  @Post('wallet/top-ups')
  @Documented(
    'Make an order that tops the wallet up',
    { 201: orderView },
    'Confirm it like any other. 400 `AMOUNT_BELOW_MINIMUM`. 409 `WALLET_CAP_EXCEEDED`.',
  )
  topUp(@Keyed() key: RequestKey, @Body({ schema: topUpRequest }) request: TopUpRequest): Promise<Answer<OrderView>> {
    return this.answer(PlaceOrder.topUp(key, request));
  }

  @Get('orders')
  @Documented("List the buyer's orders, newest first", { 200: pageOf(orderView) })
  list(@Buyer() buyerId: string, @Query({ schema: ordersQuery }) query: OrdersQuery): Promise<Page<OrderView>> {
    return this.queries.execute(new ListOrders(buyerId, query));
  }

  @Get('orders/:orderNo')
  @Documented('Read an order', { 200: orderView })
  get(@Buyer() buyerId: string, @Param('orderNo') orderNo: string): Promise<OrderView> {
    return this.queries.execute(new GetOrder(buyerId, orderNo));
  }

  @Get('orders/:orderNo/check')
  @Documented(
    'Check that an order can be paid',
    { 200: orderCheck },
    "Call it just before you open a gateway's window, because some windows charge before the confirm. It reserves " +
      'nothing. An obstacle is `OUT_OF_STOCK`, `INSUFFICIENT_POINTS`, `INSUFFICIENT_WALLET`, `WALLET_CAP_EXCEEDED`, ' +
      '`FRAUD_BLOCKED` or `ORDER_NOT_PAYABLE`.',
  )
  check(@Buyer() buyerId: string, @Param('orderNo') orderNo: string): Promise<OrderCheck> {
    return this.queries.execute(new CheckOrder(buyerId, orderNo));
  }

  @Post('payments/confirm')
  @FinishesWork()
  @Documented(
    'Confirm a payment',
    { 200: orderView, 202: orderView },
    '200 when the order is `PAID` or `WAITING_FOR_DEPOSIT`. 202 while the outcome is unknown: do not ask the buyer to ' +
      'pay again. 402 `PAYMENT_DECLINED`, with `declineCode`. 409 `AMOUNT_MISMATCH`, `OUT_OF_STOCK`, ' +
      '`INSUFFICIENT_POINTS`, `INSUFFICIENT_WALLET`, `WALLET_CAP_EXCEEDED`, `PAYMENT_IN_PROGRESS`, `ORDER_NOT_PAYABLE`.',
  )
  confirm(
    @Keyed() key: RequestKey,
    @Body({ schema: confirmRequest }) { orderNo, amount, paymentKey }: z.output<typeof confirmRequest>,
  ): Promise<Answer<OrderView>> {
    const confirmation = { buyerId: key.buyerId, orderNo, amount, token: paymentKey ?? undefined };
    return this.answer(new ConfirmPayment(key, confirmation));
  }

  @Post('orders/:orderNo/refunds')
  @Documented(
    'Refund items or an amount',
    { 201: refundView, 202: refundView },
    "By default points go back first, then the wallet, then the gateway's share, within each tax class. Only the units in `items` come back. 202 while the gateway has not answered. " +
      '409 `REFUND_EXCEEDS_BALANCE`, `REFUND_IN_PROGRESS`, `REFUND_REFUSED`, `ORDER_NOT_REFUNDABLE`.',
  )
  refund(
    @Keyed() key: RequestKey,
    @Param('orderNo') orderNo: string,
    @Body({ schema: refundRequest }) request: RefundRequest,
  ): Promise<Answer<RefundView>> {
    return this.commands.execute(new RequestRefund(key, orderNo, request));
  }

  @Post('orders/:orderNo/refunds/preview')
  @Documented(
    'Show what a refund would return, and to which tenders',
    { 200: refundPreview },
    'It changes nothing, needs no `reason`, nor a `refundAccount` for a virtual account, and is refused as the refund would be.',
  )
  preview(
    @Buyer() buyerId: string,
    @Param('orderNo') orderNo: string,
    @Body({ schema: previewRequest }) request: PreviewRequest,
  ): Promise<RefundPreview> {
    return this.queries.execute(new PreviewRefund(buyerId, orderNo, request));
  }

  @Post('orders/:orderNo/cancel')
  @Documented(
    'Cancel an order',
    { 200: orderView, 202: orderView },
    'Closes an unpaid order, or takes back every unit that remains and refunds it. What sellers kept from earlier returns stays theirs, and the order then stays `PAID`. 202 while the gateway has not answered. 409 as for a ' +
      'refund, `PAYMENT_IN_PROGRESS`, or `ORDER_ALREADY_PAID` when a deposit came before its account was closed.',
  )
  cancel(
    @Keyed() key: RequestKey,
    @Param('orderNo') orderNo: string,
    @Body({ schema: cancelRequest }) request: CancelRequest,
  ): Promise<Answer<OrderView>> {
    return this.answer(new CancelOrder(key, orderNo, request));
  }

  @Post('orders/:orderNo/confirm-purchase')
  @Documented(
    'Confirm the purchase, which releases its escrow',
    { 200: orderView },
    '409 `ORDER_NOT_PAID`, `ESCROW_FROZEN`, `REFUND_IN_PROGRESS`.',
  )
  confirmPurchase(
    @Keyed() key: RequestKey,
    @Param('orderNo') orderNo: string,
    @Body({ schema: purchaseRequest }) request: PurchaseRequest,
  ): Promise<Answer<OrderView>> {
    return this.answer(new ConfirmPurchase(key, orderNo, request));
  }

  @Put('orders/:orderNo/escrow-schedule')
  @Documented('Move or pause the automatic release', { 200: orderView }, '409 `ORDER_NOT_PAID`.')
  async schedule(
    @BuyerIfSent() buyerId: string | undefined,
    @Param('orderNo') orderNo: string,
    @Body({ schema: scheduleRequest }) request: ScheduleRequest,
    @SentBy() sender: Sender,
  ): Promise<OrderView> {
    return this.views.withCustomer(await this.commands.execute(new ScheduleRelease(buyerId, orderNo, request, sender)));
  }

  /** The customer joins the answer only after it has been stored under its idempotency key, or replayed from there. */
  private async answer(command: Command<Answer<OrderView>>): Promise<Answer<OrderView>> {
    const { status, body, replayed } = await this.commands.execute(command);
    return new Answer(status, await this.views.withCustomer(body), replayed);
  }
}
