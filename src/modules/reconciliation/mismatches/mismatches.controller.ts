import { Body, Controller, Delete, Get, Param, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Allow, SignedIn, type Operator } from '../../../platform/http/operator.js';
import { Documented } from '../../../platform/http/route.js';
import { pageOf, pageQuery, type Page, type PageQuery } from '../../../platform/schemas.js';
import { bulkRequest, BulkResolution, bulkView, type BulkRequest, type BulkView } from './bulk-resolution.js';
import {
  ForeignIds,
  foreignIdsRequest,
  foreignIdsView,
  type ForeignIdsRequest,
  type ForeignIdsView,
} from './foreign-ids.js';

/** What deals with many mismatches at once. */
@ApiTags('Operators: reconciliation')
@Controller('api/v1/admin/reconciliations')
export class MismatchesController {
  constructor(
    private readonly resolution: BulkResolution,
    private readonly foreignIds: ForeignIds,
  ) {}

  @Post('mismatches/resolve')
  @Allow('finance')
  @Documented('Close many mismatches with one note', { 200: bulkView }, 'It moves no money.')
  resolve(@Body({ schema: bulkRequest }) request: BulkRequest, @SignedIn() by: Operator): Promise<BulkView> {
    return this.resolution.resolve(request, by.name);
  }

  @Get('foreign-order-ids')
  @Documented("List the prefixes of order ids that are another system's", { 200: pageOf(foreignIdsView) })
  listForeignIds(@Query({ schema: pageQuery }) page: PageQuery): Promise<Page<ForeignIdsView>> {
    return this.foreignIds.list(page);
  }

  @Post('foreign-order-ids')
  @Allow('finance')
  @Documented(
    "State that order ids with a prefix are another system's",
    { 201: foreignIdsView },
    "Runs pass over them, and their open mismatches are resolved. An id of Tongbo's own form is never passed over.",
  )
  addForeignIds(
    @Body({ schema: foreignIdsRequest }) request: ForeignIdsRequest,
    @SignedIn() by: Operator,
  ): Promise<ForeignIdsView> {
    return this.foreignIds.add(request, by.name);
  }

  @Delete('foreign-order-ids/:id')
  @Allow('finance')
  @Documented('Have runs judge those order ids again', { 204: null })
  removeForeignIds(@Param('id') id: string): Promise<void> {
    return this.foreignIds.remove(id);
  }
}
