import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import { z } from 'zod';
import { Allow } from '../../platform/http/operator.js';
import { Documented } from '../../platform/http/route.js';
import { pageOf, pageQuery, text, type Page, type PageQuery } from '../../platform/schemas.js';
import { debtAgesView, Debts, debtView, type DebtAgesView, type DebtView } from './debts.js';
import { Recipients, recipientsQuery, recipientView, type RecipientsQuery, type RecipientView } from './recipients.js';
import { SellerControls } from './seller-controls.js';
import { GetSeller, sellerView, viewSeller, type SellerView } from './seller-records.js';

const holdRequest = z.strictObject({ reason: text(200).describe("The seller's own page does not show it.") });
type HoldRequest = z.output<typeof holdRequest>;

/** An adjustment needs a second operator, so its route is the admin module's. */
@ApiTags('Operators: settlement')
@Controller('api/v1/admin')
export class SellerControlsController {
  constructor(
    private readonly queries: QueryBus,
    private readonly controls: SellerControls,
    private readonly recipients: Recipients,
    private readonly debts: Debts,
  ) {}

  @Get('sellers/:sellerId')
  @Documented('Read a seller', { 200: sellerView })
  get(@Param('sellerId') sellerId: string): Promise<SellerView> {
    return this.queries.execute(new GetSeller(sellerId));
  }

  @Post('sellers/:sellerId/hold')
  @Allow('support', 'finance')
  @Documented('Keep a seller out of payouts', { 200: sellerView }, 'A bank file that was made before is not changed.')
  async hold(
    @Param('sellerId') sellerId: string,
    @Body({ schema: holdRequest }) { reason }: HoldRequest,
  ): Promise<SellerView> {
    return viewSeller(await this.controls.setHold(sellerId, reason));
  }

  /** The reason goes to the audit log alone. */
  @Post('sellers/:sellerId/unhold')
  @Allow('finance')
  @Documented('Let a held seller be paid again', { 200: sellerView })
  async unhold(
    @Param('sellerId') sellerId: string,
    @Body({ schema: holdRequest }) _: HoldRequest,
  ): Promise<SellerView> {
    return viewSeller(await this.controls.setHold(sellerId, null));
  }

  @Post('sellers/:sellerId/recheck')
  @Allow('support', 'finance')
  @Documented(
    'Ask the bank and the payout service about a seller again',
    { 200: sellerView },
    'The answers follow shortly.',
  )
  async recheck(@Param('sellerId') sellerId: string): Promise<SellerView> {
    return viewSeller(await this.controls.recheck(sellerId));
  }

  @Get('payout-recipients')
  @Documented('List sellers as the payout service knows them', { 200: pageOf(recipientView) })
  listRecipients(@Query({ schema: recipientsQuery }) query: RecipientsQuery): Promise<Page<RecipientView>> {
    return this.recipients.list(query);
  }

  @Get('seller-debts')
  @Documented('List the sellers who owe money, oldest debt first', { 200: pageOf(debtView) })
  listDebts(@Query({ schema: pageQuery }) page: PageQuery): Promise<Page<DebtView>> {
    return this.debts.list(page);
  }

  @Get('seller-debts/by-age')
  @Documented("Add up sellers' debts by their age", { 200: debtAgesView })
  debtsByAge(): Promise<DebtAgesView> {
    return this.debts.byAge();
  }
}
