import { Query, QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import { z } from 'zod';
import { ROLES_FOR, subjectsOf, type Approval } from './approval.js';
import { Approvals, MAX_WAITING } from './approvals.js';

const waitingRequest = z
  .object({
    id: z.string(),
    kind: z.enum(Object.keys(ROLES_FOR) as Approval['kind'][]),
    subject: z.string(),
    subjects: z.array(z.string()).describe('Its subject, and for a file each payout that it is about.'),
    requestedAmount: z.int(),
    reason: z.string(),
    requestedBy: z.string(),
    createdAt: z.iso.datetime(),
  })
  .meta({ id: 'WaitingRequest' });

export const waitingView = z.object({
  data: z.array(waitingRequest).describe(`The newest ${MAX_WAITING}.`),
  nextCursor: z.null(),
});
export type WaitingView = z.output<typeof waitingView>;

export class ListWaiting extends Query<WaitingView> {}

/** Most pages of the console poll this, so it is one read, and works out no request's facts. */
@QueryHandler(ListWaiting)
export class ListWaitingHandler implements IQueryHandler<ListWaiting> {
  constructor(private readonly approvals: Approvals) {}

  async execute(): Promise<WaitingView> {
    const data = (await this.approvals.waiting()).map((approval) =>
      waitingRequest.parse({
        ...approval,
        subjects: subjectsOf(approval),
        createdAt: approval.createdAt.toISOString(),
      }),
    );
    return { data, nextCursor: null };
  }
}
