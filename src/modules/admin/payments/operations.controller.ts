import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import { Allow, SignedIn, type Operator } from '../../../platform/http/operator.js';
import { Documented } from '../../../platform/http/route.js';
import { pageOf, pageQuery, type Page, type PageQuery } from '../../../platform/schemas.js';
import { orderView, refundView, type OrderView, type RefundView } from '../../checkout/index.js';
import { approvalView } from '../approvals/approval.js';
import {
  cancelTaskView,
  compensationsQuery,
  ListCompensations,
  ListPendingRefunds,
  RetryCompensation,
  retryRequest,
  type CancelTaskView,
  type CompensationsQuery,
  type Retried,
  type RetryRequest,
} from './cancels.js';
import {
  ListUnknownPayments,
  RecoverNow,
  recoveryView,
  SyncOrder,
  unknownPaymentView,
  type RecoveryView,
  type UnknownPaymentView,
} from './unknown-payments.js';
import { DismissRefusal, dismissRequest, ListUnpaidRefunds } from './unpaid-refunds.js';

@ApiTags('Operators: payments')
@Controller('api/v1/admin')
export class OperationsController {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
  ) {}

  @Get('payments/unknown')
  @Documented('List the payments whose outcome is unknown, oldest first', { 200: pageOf(unknownPaymentView) })
  unknown(@Query({ schema: pageQuery }) page: PageQuery): Promise<Page<UnknownPaymentView>> {
    return this.queries.execute(new ListUnknownPayments(page));
  }

  @Get('refunds/pending')
  @Documented('List the refunds that the gateway has yet to answer, oldest first', { 200: pageOf(cancelTaskView) })
  pendingRefunds(@Query({ schema: pageQuery }) page: PageQuery): Promise<Page<CancelTaskView>> {
    return this.queries.execute(new ListPendingRefunds('pending', page));
  }

  @Get('refunds/in-doubt')
  @Documented('List the pending refunds that wait for an operator, oldest first', { 200: pageOf(cancelTaskView) })
  refundsInDoubt(@Query({ schema: pageQuery }) page: PageQuery): Promise<Page<CancelTaskView>> {
    return this.queries.execute(new ListPendingRefunds('inDoubt', page));
  }

  @Get('refunds/under-review')
  @Documented("List the cancels made in the gateway's console that wait for an operator, oldest first", {
    200: pageOf(cancelTaskView),
  })
  cancelsToReview(@Query({ schema: pageQuery }) page: PageQuery): Promise<Page<CancelTaskView>> {
    return this.queries.execute(new ListPendingRefunds('underReview', page));
  }

  @Get('refunds/refused')
  @Documented('List the refunds that the gateway would not make, oldest first', { 200: pageOf(refundView) })
  refusedRefunds(@Query({ schema: pageQuery }) page: PageQuery): Promise<Page<RefundView>> {
    return this.queries.execute(new ListUnpaidRefunds('REFUSED', page));
  }

  @Get('refunds/bounced')
  @Documented('List the refunds whose transfer the bank has bounced, oldest first', { 200: pageOf(refundView) })
  bouncedRefunds(@Query({ schema: pageQuery }) page: PageQuery): Promise<Page<RefundView>> {
    return this.queries.execute(new ListUnpaidRefunds('BOUNCED', page));
  }

  @Post('refunds/:id/dismiss')
  @Allow('support', 'finance')
  @Documented('Take a refused refund off its list, with no money moved', { 200: refundView })
  dismiss(@Param('id') id: string, @Body({ schema: dismissRequest }) _: unknown): Promise<RefundView> {
    return this.commands.execute(new DismissRefusal(id));
  }

  @Post('payments/recover')
  @Allow('support', 'finance')
  @Documented('Look up unknown payments and pending refunds now', { 200: recoveryView })
  recover(): Promise<RecoveryView> {
    return this.commands.execute(new RecoverNow());
  }

  @Post('orders/:orderNo/sync')
  @Allow('support', 'finance')
  @Documented("Look an order's payment up at the gateway, and apply the answer", { 200: orderView })
  sync(@Param('orderNo') orderNo: string): Promise<OrderView> {
    return this.commands.execute(new SyncOrder(orderNo));
  }

  @Get('compensations')
  @Documented('List compensations, newest first', { 200: pageOf(cancelTaskView) })
  compensations(@Query({ schema: compensationsQuery }) query: CompensationsQuery): Promise<Page<CancelTaskView>> {
    return this.queries.execute(new ListCompensations(query));
  }

  @Post('compensations/:id/retry')
  @Allow('support', 'finance')
  @Documented(
    'Give a compensation five more tries, and make the first now',
    { 200: cancelTaskView, 202: approvalView },
    'With a `refundAccount` the answer is 202 and a request, which a second operator must approve.',
  )
  retry(
    @Param('id') id: string,
    @Body({ schema: retryRequest }) request: RetryRequest,
    @SignedIn() by: Operator,
  ): Promise<Retried> {
    return this.commands.execute(new RetryCompensation(id, request, by));
  }
}
