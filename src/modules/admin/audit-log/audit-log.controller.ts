import { Controller, Get, Query } from '@nestjs/common';
import { QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import { Documented } from '../../../platform/http/route.js';
import { pageOf, type Page } from '../../../platform/schemas.js';
import { entriesQuery, entryView, ListEntries, type EntriesQuery, type EntryView } from './list-entries.js';

@ApiTags('Operators')
@Controller('api/v1/admin/audit-log')
export class AuditLogController {
  constructor(private readonly queries: QueryBus) {}

  @Get()
  @Documented('What operators did or tried, newest first', { 200: pageOf(entryView) })
  list(@Query({ schema: entriesQuery }) filter: EntriesQuery): Promise<Page<EntryView>> {
    return this.queries.execute(new ListEntries(filter));
  }
}
