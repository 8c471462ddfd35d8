import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { z } from 'zod';
import { Clock } from '../../../platform/clock.js';
import { Database } from '../../../platform/database/database.js';
import { noteRequest, type Sender } from '../../../platform/keys/key-requests.js';
import { instant } from '../../../platform/schemas.js';
import { Escrow } from '../../escrow/index.js';
import { OrderFiles } from '../order-file.js';
import { OrderViews, type OrderView } from '../order-view.js';
import { lineNos } from '../limits.js';
import { heldLines } from './releases.js';

export const scheduleRequest = z.strictObject({
  lineNos,
  autoReleaseAt: instant.nullable().describe('Set it on delivery. Null pauses it, as during a return.'),
});
export type ScheduleRequest = z.output<typeof scheduleRequest>;

export class ScheduleRelease extends Command<OrderView> {
  constructor(
    readonly buyerId: string | undefined,
    readonly orderNo: string,
    readonly request: ScheduleRequest,
    readonly sender?: Sender,
  ) {
    super();
  }
}

@CommandHandler(ScheduleRelease)
export class ScheduleReleaseHandler implements ICommandHandler<ScheduleRelease> {
  constructor(
    private readonly db: Database,
    private readonly escrow: Escrow,
    private readonly files: OrderFiles,
    private readonly views: OrderViews,
    private readonly clock: Clock,
  ) {}

  execute({ buyerId, orderNo, request, sender }: ScheduleRelease): Promise<OrderView> {
    const autoReleaseAt = request.autoReleaseAt === null ? null : new Date(request.autoReleaseAt);
    return this.db.transaction(async (tx) => {
      const file = await this.files.lock(tx, orderNo, buyerId);
      for (const hold of heldLines(file, request.lineNos)) this.escrow.schedule(tx, hold, autoReleaseAt);
      if (sender) noteRequest(tx, sender, this.clock.now());
      return this.views.of(file);
    });
  }
}
