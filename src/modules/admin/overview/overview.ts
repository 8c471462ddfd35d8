import { Controller, Get } from '@nestjs/common';
import { Query, QueryBus, QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import { z } from 'zod';
import { Database } from '../../../platform/database/database.js';
import { Documented } from '../../../platform/http/route.js';
import { Settings } from '../../../platform/settings.js';
import { Volume, VOLUME_DAYS } from '../../payment/index.js';
import { Auditor, auditReport } from '../../reconciliation/index.js';
import { Queues, queuesView } from './queues.js';

const overviewView = z
  .object({
    mode: z.enum(['test', 'live']),
    volume: z
      .array(
        z.object({
          date: z.iso.date(),
          paidCount: z.int(),
          paidAmount: z.int(),
          refundedCount: z.int(),
          refundedAmount: z.int(),
        }),
      )
      .describe(
        `What went through the gateways on each of the last ${VOLUME_DAYS} days in Seoul. A late change to a finished day shows within an hour.`,
      ),
    audit: auditReport.nullable().describe('The latest audit, or null if there has been none.'),
    queues: queuesView,
  })
  .meta({ id: 'Overview' });
type OverviewView = z.output<typeof overviewView>;

class GetOverview extends Query<OverviewView> {}

@QueryHandler(GetOverview)
export class GetOverviewHandler implements IQueryHandler<GetOverview> {
  constructor(
    private readonly db: Database,
    private readonly volume: Volume,
    private readonly auditor: Auditor,
    private readonly queues: Queues,
    private readonly settings: Settings,
  ) {}

  async execute(): Promise<OverviewView> {
    return {
      mode: this.settings.PAYMENT_MODE,
      volume: await this.volume.recent(),
      audit: await this.auditor.latest(this.db),
      queues: await this.queues.count(),
    };
  }
}

@ApiTags('Operators: orders')
@Controller('api/v1/admin/overview')
export class OverviewController {
  constructor(private readonly queries: QueryBus) {}

  @Get()
  @Documented('Read the volume, the latest audit and what waits for a person', { 200: overviewView })
  overview(): Promise<OverviewView> {
    return this.queries.execute(new GetOverview());
  }
}
