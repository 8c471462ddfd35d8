import { Catch, Controller, Get, Param, Post, Query, Res, UseFilters } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import { Clock } from '../../../platform/clock.js';
import { Database } from '../../../platform/database/database.js';
import { Refusal } from '../../../platform/errors.js';
import { keepPrivate, languageOf, type Language } from '../../../platform/http/pages.js';
import { seoulDate } from '../../../platform/seoul.js';
import { Settings } from '../../../platform/settings.js';
import { ErrorPage, sendPage } from '../../checkout/index.js';
import { BillingMethods, BillingSetups } from '../../payment/index.js';
import { SubscriptionDetails } from '../details.js';
import { SubscriptionDesk, type Wish } from '../requests/manage.js';
import { notActive } from '../rules/decide-request.js';
import { SubscriptionRecords } from '../subscription-records.js';
import { PortalLinks } from './links.js';
import { TEXTS, type Notice } from './texts.js';
import { ACTIONS, portalView, type Action } from './view.js';

/** A link can only choose among our own notices, never put words on the page. */
const proposedNotice = z.enum(['changed', 'busy']).optional().catch(undefined);
/** A consent that names no amount matches none. */
const shownAmount = z.coerce.number().catch(0);

@Catch()
class PortalErrorPage extends ErrorPage {
  protected override wording(language: Language): { title: string; gone: string[] } {
    return TEXTS[language];
  }
}

/** The buyer's page. A GET changes nothing, because chat apps open every link that is sent through them. */
@ApiExcludeController()
@Controller('subscription/:token')
@UseFilters(PortalErrorPage)
export class PortalController {
  constructor(
    private readonly db: Database,
    private readonly links: PortalLinks,
    private readonly subscriptions: SubscriptionRecords,
    private readonly details: SubscriptionDetails,
    private readonly desk: SubscriptionDesk,
    private readonly cards: BillingMethods,
    private readonly setups: BillingSetups,
    private readonly clock: Clock,
    private readonly settings: Settings,
  ) {}

  @Get()
  async page(
    @Param('token') token: string,
    @Query('notice') notice: unknown,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const language = languageOf(reply.request);
    const details = await this.details.of(await this.links.subscriptionIdOf(token));
    const visit = { token, language, today: seoulDate(this.clock.now()), notice: proposedNotice.parse(notice) };
    await sendPage(reply, 200, {
      language,
      shop: this.settings,
      title: TEXTS[language].title,
      main: portalView(details, visit),
    });
  }

  @Post(':action')
  async act(
    @Param('token') token: string,
    @Param('action', { schema: z.enum(ACTIONS) }) action: Action,
    @Query('amount') amount: unknown,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const id = await this.links.subscriptionIdOf(token);
    const language = `?lang=${languageOf(reply.request)}`;
    let next = `../${token}${language}`;
    try {
      if (action === 'card') next = (await this.openSetup(id, this.links.urlOf(token) + language)) + language;
      else await this.desk.grant(id, wishFor(action, shownAmount.parse(amount)), 'buyer');
    } catch (error) {
      next += `&notice=${noticeFor(error)}`;
    }
    await keepPrivate(reply).redirect(next, 303);
  }

  /** Returns the address of the page on which the new card is registered. */
  private openSetup(subscriptionId: string, returnUrl: string): Promise<string> {
    return this.db.transaction(async (tx) => {
      const subscription = await this.subscriptions.get(tx, subscriptionId);
      if (subscription.status === 'CANCELED') throw notActive(subscription);
      const { buyerId, gateway, billingMethodId } = subscription;
      const card = await this.cards.find(tx, billingMethodId);
      const customer = card && this.cards.credentialsOf(card)?.customer;
      return this.setups.urlOf(this.setups.open(tx, { buyerId, gateway, customer, returnUrl, subscriptionId }));
    });
  }
}

function wishFor(action: Exclude<Action, 'card'>, amount: number): Wish {
  if (action === 'cancel' || action === 'cancel-now')
    return { to: 'cancel', when: action === 'cancel' ? 'PERIOD_END' : 'NOW' };
  return action === 'consent' ? { to: action, amount } : { to: action };
}

/** The page offers only what can be done, so a conflict means that it was out of date. Anything else is thrown on. */
function noticeFor(error: unknown): Notice {
  if (error instanceof Refusal && error.kind === 'conflict') return 'changed';
  if (error instanceof Refusal && error.kind === 'busy') return 'busy';
  throw error;
}
