import { Controller, Get, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { z } from 'zod';
import { Documented } from '../../platform/http/route.js';
import { Feed } from '../../platform/outbox/feed.js';
import { pageQuery } from '../../platform/schemas.js';
import { MessageWriter, type Message } from './message-writer.js';
import { eventTypeSchema, messageSchema, PUBLIC_EVENTS } from './message.js';

const eventsQuery = pageQuery.extend({
  cursor: z
    .string()
    .regex(/^\d{1,15}$/, 'must be a `nextCursor` of this list')
    .optional()
    .describe('Without it, the list begins at the oldest event that is kept.'),
  type: eventTypeSchema.optional(),
});

const eventsPage = z.object({
  data: z.array(messageSchema),
  nextCursor: z.string().describe('Never null. Store it, and ask from it next time.'),
  hasMore: z.boolean().describe('Whether to ask again at once. It can be true after a short or an empty page.'),
});

@ApiTags('Events')
@Controller('api/v1/events')
export class EventsController {
  constructor(
    private readonly feed: Feed,
    private readonly messages: MessageWriter,
  ) {}

  @Get()
  @Documented(
    "List events, oldest first, in the webhook's shape",
    { 200: eventsPage },
    'A reader that keeps asking from `nextCursor` misses none. 410 `CURSOR_EXPIRED` if events after it are no longer kept.',
  )
  async list(
    @Query({ schema: eventsQuery }) { cursor, type, limit }: z.output<typeof eventsQuery>,
  ): Promise<{ data: Message[]; nextCursor: string; hasMore: boolean }> {
    const types = PUBLIC_EVENTS.filter((event) => type === undefined || event.type === type);
    const { events, position, hasMore } = await this.feed.read(types, cursor ? Number(cursor) : undefined, limit);
    const data = await Promise.all(events.map((event) => this.messages.compose(event)));
    return { data, nextCursor: String(position), hasMore };
  }
}
