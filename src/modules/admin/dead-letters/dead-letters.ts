import { Command, CommandHandler, Query, QueryHandler, type ICommandHandler, type IQueryHandler } from '@nestjs/cqrs';
import { z } from 'zod';
import { notFound } from '../../../platform/errors.js';
import { Deliveries, type DeadLetter } from '../../../platform/outbox/deliveries.js';
import { pageQuery, text, toPage, type Page } from '../../../platform/schemas.js';

export const deadLetterId: z.ZodString = z.string().regex(/^\d{1,15}$/, "must be a dead letter's id");

const listener = text(40).optional().describe("Only this listener's.");

export const deadLettersQuery = pageQuery.extend({ cursor: deadLetterId.optional(), listener });
export type DeadLettersQuery = z.output<typeof deadLettersQuery>;

export const replayAllRequest = z
  .strictObject({ listener, reason: text(200).optional().describe('For the audit log.') })
  .default({});

export const deadLetterView = z
  .object({
    id: z.string(),
    listener: z.string(),
    stream: z.string().describe('Usually an order number.'),
    eventId: z.string(),
    type: z.string(),
    orderNo: z.string().nullable(),
    occurredAt: z.iso.datetime(),
    attempts: z.int(),
    lastError: z.string().nullable(),
    heldUp: z
      .object({ count: z.int().describe('Counted up to 1,000.'), types: z.array(z.string()) })
      .describe('The later events of the stream, which this listener does not get until it has handled this one.'),
  })
  .meta({ id: 'DeadLetter' });
export type DeadLetterView = z.infer<typeof deadLetterView>;

export const replayView = z.object({ retried: z.int() });
export type ReplayView = z.infer<typeof replayView>;

function toDeadLetterView(letter: DeadLetter): DeadLetterView {
  return { ...letter, id: String(letter.id), occurredAt: letter.occurredAt.toISOString() };
}

export class ListDeadLetters extends Query<Page<DeadLetterView>> {
  constructor(readonly filter: DeadLettersQuery) {
    super();
  }
}

@QueryHandler(ListDeadLetters)
export class ListDeadLettersHandler implements IQueryHandler<ListDeadLetters> {
  constructor(private readonly deliveries: Deliveries) {}

  async execute({ filter: { listener, cursor = '0', limit } }: ListDeadLetters): Promise<Page<DeadLetterView>> {
    const letters = await this.deliveries.deadLetters(listener, Number(cursor), limit + 1);
    return toPage(letters, limit, ({ id }) => String(id), toDeadLetterView);
  }
}

export class ReplayDeadLetters extends Command<ReplayView> {
  constructor(readonly which: { id: string } | { listener?: string }) {
    super();
  }
}

@CommandHandler(ReplayDeadLetters)
export class ReplayDeadLettersHandler implements ICommandHandler<ReplayDeadLetters> {
  constructor(private readonly deliveries: Deliveries) {}

  async execute({ which }: ReplayDeadLetters): Promise<ReplayView> {
    if (!('id' in which)) return { retried: await this.deliveries.replayAll(which.listener) };
    const retried = await this.deliveries.replay([Number(which.id)]);
    if (retried === 0)
      throw notFound('DEAD_LETTER_NOT_FOUND', 'There is no such dead letter, or it has been replayed.');
    return { retried };
  }
}
