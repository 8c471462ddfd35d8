import type { Readable } from 'node:stream';
import { Command, CommandHandler, Query, QueryHandler, type ICommandHandler, type IQueryHandler } from '@nestjs/cqrs';
import { z } from 'zod';
import { Database } from '../../../platform/database/database.js';
import { invalid } from '../../../platform/errors.js';
import { calendarDate, NEWEST, toPage, type Page, type PageQuery } from '../../../platform/schemas.js';
import { GATEWAY_NAMES } from '../../payment/index.js';
import { columnMapJson } from '../files/column-map.js';
import { Uploads } from '../files/uploads.js';
import { reconciliationRuns } from '../tables.js';
import { Reconciler } from './reconciler.js';
import { toRunView, type RunView } from './run.js';

export const runRequest = z.strictObject({
  gateway: z.enum(GATEWAY_NAMES),
  date: calendarDate.optional().describe('One day in Seoul. For several, give `from` and `to` instead.'),
  from: calendarDate.optional(),
  to: calendarDate.optional().describe('Included.'),
});
export type RunRequest = z.output<typeof runRequest>;

export const importQuery = runRequest.extend({
  columns: columnMapJson.optional().describe('A column map, as JSON, for a layout that is not built in.'),
});
export type ImportQuery = z.output<typeof importQuery>;

export function daysOf({ date, from, to }: RunRequest): { from: string; to: string } {
  if (date && !from && !to) return { from: date, to: date };
  if (!date && from && to) return { from, to };
  throw invalid('date', 'give either date, or from and to');
}

export class Reconcile extends Command<RunView> {
  constructor(
    readonly request: ImportQuery,
    /** Without it, the gateway's own list is pulled. */
    readonly upload?: Readable,
  ) {
    super();
  }
}

@CommandHandler(Reconcile)
export class ReconcileHandler implements ICommandHandler<Reconcile> {
  constructor(
    private readonly reconciler: Reconciler,
    private readonly uploads: Uploads,
  ) {}

  async execute({ request, upload }: Reconcile): Promise<RunView> {
    const reconciliation = { gateway: request.gateway, ...daysOf(request) };
    if (!upload) return this.reconciler.reconcile(reconciliation);
    return this.uploads.hold(upload, (handle) =>
      this.reconciler.reconcile({ ...reconciliation, file: { handle, columns: request.columns } }),
    );
  }
}

export class ListRuns extends Query<Page<RunView>> {
  constructor(readonly page: PageQuery) {
    super();
  }
}

@QueryHandler(ListRuns)
export class ListRunsHandler implements IQueryHandler<ListRuns> {
  constructor(private readonly db: Database) {}

  async execute({ page: { cursor = NEWEST, limit } }: ListRuns): Promise<Page<RunView>> {
    const runs = await this.db.select(
      reconciliationRuns,
      { id: { lt: cursor } },
      { orderBy: ['id'], descending: true, limit: limit + 1 },
    );
    return toPage(runs, limit, ({ id }) => id, toRunView);
  }
}
