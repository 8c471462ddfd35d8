import { Controller, Get, Param, Post, Query } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import { Allow } from '../../../platform/http/operator.js';
import { Documented } from '../../../platform/http/route.js';
import { pageOf, type Page } from '../../../platform/schemas.js';
import { ListCashReceipts, receiptsQuery, RetryCashReceipt, type ReceiptsQuery } from './operator-requests.js';
import { operatorView, type OperatorView } from './view.js';

@ApiTags('Operators: cash receipts')
@Controller('api/v1/admin/cash-receipts')
export class CashReceiptsController {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
  ) {}

  @Get()
  @Documented('List cash receipts, the newest order first', { 200: pageOf(operatorView) })
  list(@Query({ schema: receiptsQuery }) filter: ReceiptsQuery): Promise<Page<OperatorView>> {
    return this.queries.execute(new ListCashReceipts(filter));
  }

  @Post(':orderNo/retry')
  @Allow('support', 'finance')
  @Documented('Retry a cash receipt', { 200: operatorView }, 'Resets its tries, tries at once and answers the result.')
  retry(@Param('orderNo') orderNo: string): Promise<OperatorView> {
    return this.commands.execute(new RetryCashReceipt(orderNo));
  }
}
