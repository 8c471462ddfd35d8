import { Controller, Get, Param, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Documented } from '../../platform/http/route.js';
import { pageOf, pageQuery, type Page, type PageQuery } from '../../platform/schemas.js';
import { MonthEnd, monthParam, obstaclesView, periodView, type ObstaclesView, type PeriodView } from './month-end.js';
import { PaymentLists, paymentsQuery, paymentSummary, refundsQuery, refundSummary } from './payment-lists.js';
import type { PaymentsQuery, PaymentSummary, RefundsQuery, RefundSummary } from './payment-lists.js';

@ApiTags('Operators: month-end')
@Controller('api/v1/admin')
export class MonthEndController {
  constructor(
    private readonly lists: PaymentLists,
    private readonly monthEnd: MonthEnd,
  ) {}

  @Get('payments')
  @Documented('List payments, newest first', { 200: pageOf(paymentSummary) })
  payments(@Query({ schema: paymentsQuery }) query: PaymentsQuery): Promise<Page<PaymentSummary>> {
    return this.lists.payments(query);
  }

  @Get('refunds')
  @Documented('List refunds, newest first', { 200: pageOf(refundSummary) })
  refunds(@Query({ schema: refundsQuery }) query: RefundsQuery): Promise<Page<RefundSummary>> {
    return this.lists.refunds(query);
  }

  @Get('periods')
  @Documented('List the months of the books, newest first', { 200: pageOf(periodView) })
  periods(@Query({ schema: pageQuery }) page: PageQuery): Promise<Page<PeriodView>> {
    return this.monthEnd.list(page);
  }

  @Get('periods/:month/obstacles')
  @Documented('See what stands in the way of closing a month', { 200: obstaclesView })
  obstacles(@Param({ schema: monthParam }) { month }: { month: string }): Promise<ObstaclesView> {
    return this.monthEnd.obstacles(month);
  }
}
