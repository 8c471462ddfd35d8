import { Body, Catch, Controller, Get, Header, HttpCode, Param, Post, Query, Res, UseFilters } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import { keepPrivate, type Language } from '../../../platform/http/pages.js';
import { Settings } from '../../../platform/settings.js';
import { descriptorOf } from '../../payment/index.js';
import { CARD_TEXTS, type CardNotice } from './card-texts.js';
import { cardView } from './card-views.js';
import { CardVisits, type CardVisit } from './card-visits.js';
import { ErrorPage } from './error-page.js';
import { Spoken, windowBody } from './hosted.controller.js';
import { sendPage } from './page.js';

/** A link can only choose among our own notices, never put words on the page. */
const proposedNotice = z.enum(['canceled', 'declined']).optional().catch(undefined);

@Catch()
class CardErrorPage extends ErrorPage {
  protected override wording(language: Language): { title: string; gone: string[] } {
    return CARD_TEXTS[language];
  }
}

/** The page on which a buyer registers a card. The token is the only credential, and opens one setup. */
@ApiExcludeController()
@Controller('pay/cards/:token')
export class CardsController {
  constructor(
    private readonly visits: CardVisits,
    private readonly settings: Settings,
  ) {}

  @Get()
  @UseFilters(CardErrorPage)
  async page(
    @Param('token') token: string,
    @Query('notice') proposed: unknown,
    @Spoken() language: Language,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const visit = await this.visits.open(token);
    const { stage, setup, window } = visit;
    const notice = proposedNotice.parse(proposed);
    const sdk = descriptorOf(setup.gateway).window.sdk(this.settings);
    await sendPage(reply, 200, {
      language,
      shop: this.settings,
      title: CARD_TEXTS[language].title,
      main: cardView(visit, language, notice),
      order: {
        token,
        stage,
        notice,
        testMode: this.settings.PAYMENT_MODE === 'test',
        window: stage === 'open' ? { sdk, script: window.script } : null,
      },
    });
  }

  @Post('window')
  @HttpCode(200)
  window(
    @Param('token') token: string,
    @Body({ schema: windowBody }) { customer }: z.output<typeof windowBody>,
    @Spoken() language: Language,
  ): Promise<object> {
    return this.visits.windowRequest(token, customer, language);
  }

  /** Always redirects, so that the gateway's key stays out of the browser's history. */
  @Get('return')
  @UseFilters(CardErrorPage)
  async return(
    @Param('token') token: string,
    @Query() query: object,
    @Spoken() language: Language,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const notice = await this.visits.finish(token, query);
    await keepPrivate(reply).redirect(nextUrl(await this.visits.open(token), `../${token}`, language, notice), 303);
  }

  @Get('progress')
  @Header('cache-control', 'no-store')
  async progress(
    @Param('token') token: string,
    @Spoken() language: Language,
  ): Promise<{ stage: string; next: string }> {
    const visit = await this.visits.open(token);
    // A registration that was waited for leaves the setup open only by failing.
    return { stage: visit.stage, next: nextUrl(visit, token, language, 'declined') };
  }
}

/** `page` is relative, because behind a proxy the server may not know its own address. */
function nextUrl({ stage, shopUrl }: CardVisit, page: string, language: Language, ifOpen: CardNotice): string {
  if (stage === 'registered' && shopUrl) return shopUrl;
  return `${page}?lang=${language}${stage === 'open' ? `&notice=${ifOpen}` : ''}`;
}
