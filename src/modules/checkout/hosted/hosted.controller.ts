import { randomUUID } from 'node:crypto';
import {
  Body,
  Controller,
  createParamDecorator,
  Get,
  Header,
  HttpCode,
  Param,
  Post,
  Query,
  Res,
  UseFilters,
  type ExecutionContext,
} from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiExcludeController } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import { customerRequest } from '../../../platform/customer.js';
import { conflict } from '../../../platform/errors.js';
import { keepPrivate, languageOf, type Language } from '../../../platform/http/pages.js';
import { Settings } from '../../../platform/settings.js';
import { descriptorOf } from '../../payment/index.js';
import {
  cashReceiptRequest,
  RequestCashReceipt,
  type CashReceiptRequest,
} from '../cash-receipt/request-cash-receipt.js';
import { OrderViews } from '../order-view.js';
import { ErrorPage } from './error-page.js';
import { FinishPayment } from './finish-payment.js';
import { offersFor } from './offer.js';
import { OpenWindow, type WindowRequest } from './open-window.js';
import { sendPage } from './page.js';
import { takesRequest } from './receipt-state.js';
import { shopUrlOf, type Stage } from './stage.js';
import { noticeOf, TEXTS } from './texts.js';
import { outcomeView, payView } from './views.js';
import { GetVisit, type Visit } from './visit.js';

export const Spoken = createParamDecorator((_: unknown, context: ExecutionContext) =>
  languageOf(context.switchToHttp().getRequest()),
);

export const windowBody = z.strictObject({ method: z.string(), customer: customerRequest.default({}) });

interface Progress {
  stage: Stage;
  next: string;
}

/** The buyer's side. The token is the only credential, and opens one order. */
@ApiExcludeController()
@Controller('pay/:token')
export class HostedController {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
    private readonly views: OrderViews,
    private readonly settings: Settings,
  ) {}

  @Get()
  @UseFilters(ErrorPage)
  async page(
    @Param('token') token: string,
    @Query('notice') proposed: unknown,
    @Spoken() language: Language,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const { order, stage, receipt, notice } = await this.queries.execute(new GetVisit(token, noticeOf(proposed)));
    const texts = TEXTS[language];
    const gateway = stage === 'pay' && order.gatewayAmount > 0 ? order.gateway : null;
    const window = gateway === null ? null : descriptorOf(gateway).window;
    await sendPage(reply, 200, {
      language,
      shop: this.settings,
      title: stage === 'pay' ? texts.checkout : (texts.stages[stage][0] ?? ''),
      main:
        stage === 'pay'
          ? payView(
              order,
              texts,
              offersFor(await this.views.withCustomer(order), this.settings),
              window?.widget(this.settings) ?? null,
              notice,
            )
          : outcomeView({ order, stage, receipt }, texts),
      order: {
        token,
        stage,
        notice,
        testMode: this.settings.PAYMENT_MODE === 'test',
        window: window && { sdk: window.sdk(this.settings), script: window.script },
      },
    });
  }

  @Post('window')
  @HttpCode(200)
  window(
    @Param('token') token: string,
    @Body({ schema: windowBody }) { method, customer }: z.output<typeof windowBody>,
    @Spoken() language: Language,
  ): Promise<WindowRequest> {
    return this.commands.execute(new OpenWindow(token, method, customer, language));
  }

  /** Always redirects, so that the gateway's parameters stay out of the browser's history. */
  @Get('return')
  @UseFilters(ErrorPage)
  async return(
    @Param('token') token: string,
    @Query() query: object,
    @Spoken() language: Language,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const visit = await this.commands.execute(new FinishPayment(token, query));
    await keepPrivate(reply).redirect(nextUrl(visit, `../${token}`, language), 303);
  }

  /** For an order that points and wallet cover. */
  @Post('complete')
  @HttpCode(200)
  async complete(@Param('token') token: string, @Spoken() language: Language): Promise<Progress> {
    const visit = await this.commands.execute(new FinishPayment(token, {}));
    return { stage: visit.stage, next: nextUrl(visit, token, language) };
  }

  @Get('progress')
  @Header('cache-control', 'no-store')
  async progress(
    @Param('token') token: string,
    @Query('notice') proposed: unknown,
    @Spoken() language: Language,
  ): Promise<Progress> {
    // A payment that was waited for leaves the order payable only by failing.
    const visit = await this.queries.execute(new GetVisit(token, noticeOf(proposed) ?? 'unpaid'));
    return { stage: visit.stage, next: nextUrl(visit, token, language) };
  }

  @Post('cash-receipt')
  @HttpCode(204)
  async cashReceipt(
    @Param('token') token: string,
    @Body({ schema: cashReceiptRequest }) request: CashReceiptRequest,
  ): Promise<void> {
    const { order, receipt } = await this.queries.execute(new GetVisit(token));
    if (receipt === 'byWindow' || receipt === 'byWindowInstead') {
      throw conflict('CASH_RECEIPT_EXISTS', 'The gateway issued a cash receipt with the payment.');
    }
    if (!takesRequest(receipt)) throw conflict('CASH_RECEIPT_NOT_AVAILABLE', 'This order takes no request now.');
    // An order has one receipt, so a repeat needs no key to be harmless.
    const key = { buyerId: order.buyerId, idempotencyKey: randomUUID(), fingerprint: Buffer.alloc(32) };
    await this.commands.execute(new RequestCashReceipt(key, order.orderNo, request));
  }
}

/** `page` is relative, because behind a proxy the server may not know its own address. */
function nextUrl({ order, stage, notice }: Visit, page: string, language: Language): string {
  // The stage is `pay` under a notice only once the gateway has said that there is no charge.
  const left = stage === 'pay' && notice === 'canceled' && order.cancelUrl !== null;
  const shopUrl = stage === 'paid' || left ? shopUrlOf(order, stage) : null;
  return shopUrl ?? `${page}?lang=${language}${notice ? `&notice=${notice}` : ''}`;
}
