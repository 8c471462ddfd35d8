import { Body, Controller, Delete, Get, Param, Post, Query } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import { z } from 'zod';
import { customerRequest } from '../../../platform/customer.js';
import { Database } from '../../../platform/database/database.js';
import { FinishesWork } from '../../../platform/http/admission.js';
import { Buyer, Keyed } from '../../../platform/http/buyer.js';
import { Documented } from '../../../platform/http/route.js';
import { Idempotency, type Answer, type RequestKey } from '../../../platform/idempotency.js';
import { pageOf, pageQuery, shopUrl, text, toPage, type Page, type PageQuery } from '../../../platform/schemas.js';
import { GATEWAY_NAMES } from '../gateway/list.js';
import { BillingMethods } from './billing-methods.js';
import { BillingSetups } from './billing-setups.js';
import { RegisterCard } from './register-card.js';
import { RemoveCard } from './remove-card.js';
import { billingMethodView, toBillingMethodView, type BillingMethodView } from './view.js';

const setupRequest = z
  .strictObject({
    returnUrl: shopUrl
      .nullish()
      .describe(
        'Where the hosted page sends the buyer afterwards, with `setupId` added, and `billingMethodId` if a card was registered.',
      ),
    gateway: z.enum(GATEWAY_NAMES).optional().describe('By default the first of these that can charge cards.'),
    customer: customerRequest.nullish().describe('Stored sealed, and handed to the gateway with each charge.'),
  })
  .default({});

const setupView = z
  .object({
    id: z.string(),
    gateway: z.enum(GATEWAY_NAMES),
    url: z.string().describe('The hosted page on which the card is registered. Give it to the buyer alone.'),
    customerKey: z.string().describe("For a shop that opens the gateway's window itself. It serves this setup only."),
    expiresAt: z.iso.datetime(),
  })
  .meta({ id: 'BillingSetup' });

const methodRequest = z
  .strictObject({
    setupId: text(64),
    authKey: text(2000)
      .optional()
      .describe(
        'From a window that leaves the key to be issued: its `authKey`, or its `billingIssueToken` under manual confirm.',
      ),
    billingKey: text(200).optional().describe('From a window that has issued the key itself.'),
  })
  .refine(({ authKey, billingKey }) => !authKey !== !billingKey, {
    path: ['authKey'],
    message: 'give either this or `billingKey`',
  });

@ApiTags('Cards')
@Controller('api/v1')
export class BillingController {
  constructor(
    private readonly commands: CommandBus,
    private readonly db: Database,
    private readonly idempotency: Idempotency,
    private readonly setups: BillingSetups,
    private readonly methods: BillingMethods,
  ) {}

  @Post('billing-setups')
  @Documented(
    'Begin to register a card',
    { 201: setupView },
    'A setup registers one card, within a day. 409 `ENCRYPTION_KEY_MISSING` on a server that could not seal its key.',
  )
  setUp(
    @Keyed() key: RequestKey,
    @Body({ schema: setupRequest }) request: z.output<typeof setupRequest>,
  ): Promise<Answer<z.output<typeof setupView>>> {
    return this.idempotency.once(key, 201, async (tx) => {
      const setup = this.setups.open(tx, { ...request, buyerId: key.buyerId });
      const { id, gateway, customerKey, expiresAt } = setup;
      return { id, gateway, url: this.setups.urlOf(setup), customerKey, expiresAt: expiresAt.toISOString() };
    });
  }

  @Post('billing-methods')
  @FinishesWork()
  @Documented(
    "Register the card from the gateway's window",
    { 201: billingMethodView },
    'Only for a shop that opened the window itself. 402 `CARD_NOT_REGISTERED`, with `declineCode`, leaves the setup ' +
      'open. 409 `BILLING_SETUP_USED`, `BILLING_SETUP_EXPIRED`, `BILLING_SETUP_IN_PROGRESS`. After 503 ' +
      '`GATEWAY_UNAVAILABLE`, send the same request again: the card may be registered meanwhile.',
  )
  register(
    @Keyed() key: RequestKey,
    @Body({ schema: methodRequest }) { setupId, ...proof }: z.output<typeof methodRequest>,
  ): Promise<Answer<BillingMethodView>> {
    return this.commands.execute(new RegisterCard(key, { buyerId: key.buyerId, setupId, proof }));
  }

  @Get('billing-methods')
  @Documented("List the buyer's cards, newest first", { 200: pageOf(billingMethodView) }, 'Removed ones are left out.')
  async list(
    @Buyer() buyerId: string,
    @Query({ schema: pageQuery }) page: PageQuery,
  ): Promise<Page<BillingMethodView>> {
    return toPage(await this.methods.ofBuyer(this.db, buyerId, page), page.limit, ({ id }) => id, toBillingMethodView);
  }

  @Delete('billing-methods/:id')
  @Documented(
    'Remove a card',
    { 200: billingMethodView },
    'It is charged no more, and is then deleted at the gateway. A subscription that uses it waits for a new card.',
  )
  remove(@Buyer() buyerId: string, @Param('id') id: string): Promise<BillingMethodView> {
    return this.commands.execute(new RemoveCard(buyerId, id));
  }
}
