import { Body, Controller, Get, Param, Post } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import { Buyer, Keyed } from '../../../platform/http/buyer.js';
import { Documented } from '../../../platform/http/route.js';
import type { Answer, RequestKey } from '../../../platform/idempotency.js';
import { cashReceiptView, type CashReceiptView } from '../../payment/index.js';
import { GetCashReceipt } from './read-cash-receipt.js';
import { cashReceiptRequest, RequestCashReceipt, type CashReceiptRequest } from './request-cash-receipt.js';

@ApiTags('Orders')
@Controller('api/v1/orders/:orderNo/cash-receipt')
export class CashReceiptController {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
  ) {}

  @Get()
  @Documented(
    "Read an order's cash receipt",
    { 200: cashReceiptView },
    "404 `CASH_RECEIPT_NOT_FOUND` if none was requested from Tongbo. The buyer may have asked in the gateway's window.",
  )
  get(@Buyer() buyerId: string, @Param('orderNo') orderNo: string): Promise<CashReceiptView> {
    return this.queries.execute(new GetCashReceipt(buyerId, orderNo));
  }

  @Post()
  @Documented(
    'Request a cash receipt',
    { 201: cashReceiptView, 202: cashReceiptView },
    '201 when it is issued. 202 while it waits for the payment or the gateway.',
  )
  request(
    @Keyed() key: RequestKey,
    @Param('orderNo') orderNo: string,
    @Body({ schema: cashReceiptRequest }) request: CashReceiptRequest,
  ): Promise<Answer<CashReceiptView>> {
    return this.commands.execute(new RequestCashReceipt(key, orderNo, request));
  }
}
