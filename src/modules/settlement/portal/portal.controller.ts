import { Controller, Get, Param, Query, Req, Res, UseFilters, type StreamableFile } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { html } from '../../../platform/html.js';
import { csvFile } from '../../../platform/http/csv.js';
import { FORMATS, givingWay, type Format } from '../../../platform/http/download.js';
import { keepPrivate, languageOf } from '../../../platform/http/pages.js';
import { PublicUrl } from '../../../platform/http/public-url.js';
import { xlsxFile } from '../../../platform/http/xlsx.js';
import { everyItem, pageQuery } from '../../../platform/schemas.js';
import { SellerLinks } from './links.js';
import { PortalErrors, sendScreen, type Screen } from './page.js';
import { homeScreen, lineColumns, payoutScreen, statementScreen, type Visit } from './screens.js';
import { SellerBooks } from './seller-books.js';
import { TEXTS } from './texts.js';

const ROWS = 15;
const LINES = 100;

const { cursor } = pageQuery.shape;
const cursors = z.object({ payouts: cursor, statements: cursor, cursor });
type Cursors = z.output<typeof cursors>;

/** A seller's own page. It only reads, and the token in its address opens one seller's books. */
@ApiExcludeController()
@Controller('seller/:token')
@UseFilters(PortalErrors)
export class PortalController {
  constructor(
    private readonly links: SellerLinks,
    private readonly books: SellerBooks,
    private readonly publicUrl: PublicUrl,
  ) {}

  @Get()
  home(@Query({ schema: cursors }) from: Cursors, @Res() reply: FastifyReply): Promise<void> {
    return this.show(reply, async (visit, sellerId) =>
      homeScreen(
        visit,
        await this.books.balance(sellerId),
        await this.books.payouts(sellerId, { cursor: from.payouts, limit: ROWS }),
        await this.books.statements(sellerId, { cursor: from.statements, limit: ROWS }),
      ),
    );
  }

  @Get('payouts/:id')
  payout(@Param('id') id: string, @Res() reply: FastifyReply): Promise<void> {
    return this.show(reply, async (visit, sellerId) => {
      const { payout, statements } = await this.books.payout(sellerId, id);
      return payoutScreen(visit, payout, statements);
    });
  }

  @Get('statements/:id')
  statement(
    @Param('id') id: string,
    @Query({ schema: cursors }) { cursor }: Cursors,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return this.show(reply, async (visit, sellerId) =>
      statementScreen(
        visit,
        await this.books.statement(sellerId, id),
        await this.books.lines(sellerId, id, { cursor, limit: LINES }),
      ),
    );
  }

  @Get('statements/:id/lines.:format')
  async download(
    @Param('id') id: string,
    @Param('format', { schema: z.enum(FORMATS) }) format: Format,
    @Req() request: FastifyRequest,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<StreamableFile> {
    const { seller, texts } = await this.visit(request);
    const { periodEnd } = await this.books.statement(seller.id, id);
    const lines = givingWay(everyItem((cursor) => this.books.lines(seller.id, id, { cursor, limit: 1000 })));
    const filename = `statement-${periodEnd}-${id}.${format}`;
    void keepPrivate(reply);
    return format === 'csv'
      ? csvFile(filename, lineColumns(texts), lines)
      : xlsxFile(filename, lineColumns(texts), lines, { [texts.time]: 'yyyy-mm-dd hh:mm:ss' });
  }

  private async show(reply: FastifyReply, draw: (visit: Visit, sellerId: string) => Promise<Screen>): Promise<void> {
    const visit = await this.visit(reply.request);
    const home = html`<a href="${visit.href('')}">${visit.seller.name}</a>`;
    await sendScreen(reply, languageOf(reply.request), await draw(visit, visit.seller.id), home);
  }

  private async visit(request: FastifyRequest): Promise<Visit> {
    const { token } = request.params as { token: string };
    const lang = languageOf(request);
    return {
      seller: await this.links.sellerOf(token),
      texts: TEXTS[lang],
      href: (path, query) =>
        this.publicUrl.of(`/seller/${token}${path}?${new URLSearchParams({ lang, ...query }).toString()}`),
    };
  }
}
