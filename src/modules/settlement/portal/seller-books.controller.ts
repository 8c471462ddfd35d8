import { Controller, Get, Param, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Documented } from '../../../platform/http/route.js';
import { linkView, pageOf, pageQuery, type LinkView, type Page, type PageQuery } from '../../../platform/schemas.js';
import { payoutView, type PayoutView } from '../payouts/payout-requests.js';
import { sellerIdSchema } from '../seller-records.js';
import {
  lineView,
  namedStatementView,
  sellerBalanceView,
  type LineView,
  type SellerBalanceView,
} from '../statement-requests.js';
import type { StatementView } from '../statement.js';
import { LINK_MINUTES, SellerLinks } from './links.js';
import { SellerBooks } from './seller-books.js';

const SellerId = (): ParameterDecorator => Param('sellerId', { schema: sellerIdSchema });
const Paging = (): ParameterDecorator => Query({ schema: pageQuery });

@ApiTags('Sellers')
@Controller('api/v1/sellers/:sellerId')
export class SellerBooksController {
  constructor(
    private readonly books: SellerBooks,
    private readonly links: SellerLinks,
  ) {}

  @Get('balance')
  @Documented("Read a seller's balance", { 200: sellerBalanceView })
  balance(@SellerId() sellerId: string): Promise<SellerBalanceView> {
    return this.books.balance(sellerId);
  }

  @Get('statements')
  @Documented("List a seller's statements, newest first", { 200: pageOf(namedStatementView) })
  statements(@SellerId() sellerId: string, @Paging() page: PageQuery): Promise<Page<StatementView>> {
    return this.books.statements(sellerId, page);
  }

  @Get('statements/:id/lines')
  @Documented("List the lines of one of a seller's statements", { 200: pageOf(lineView) })
  lines(@SellerId() sellerId: string, @Param('id') id: string, @Paging() page: PageQuery): Promise<Page<LineView>> {
    return this.books.lines(sellerId, id, page);
  }

  @Get('payouts')
  @Documented("List a seller's payouts, newest first", { 200: pageOf(payoutView) })
  payouts(@SellerId() sellerId: string, @Paging() page: PageQuery): Promise<Page<PayoutView>> {
    return this.books.payouts(sellerId, page);
  }

  /** It ignores `Idempotency-Key`: a second link does no harm, and a stored answer would hold the token. */
  @Post('portal-links')
  @Documented(
    "Make a link to a seller's own, read-only page",
    { 201: linkView },
    `Whoever has the link can open the page for ${LINK_MINUTES} minutes. Each call makes a new one.`,
  )
  link(@SellerId() sellerId: string): Promise<LinkView> {
    return this.links.make(sellerId);
  }
}
