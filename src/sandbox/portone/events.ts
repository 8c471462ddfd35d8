import { z } from 'zod';
import { DAY_MS } from '../../platform/seoul.js';
import type { Processor } from '../state/processor.js';
import { isDated } from '../state/timeline.js';
import { jsonOrText } from '../wire/json.js';
import { GatewayError, Page, parse, textField, type Route, type WireRequest } from '../wire/protocol.js';
import { identifyAs } from './payments.js';
import { PortOneViews } from './views.js';

const instant = z.iso.datetime({ offset: true }).transform(Date.parse);

const eventQuery = z.object({
  storeId: z.string().optional(),
  from: instant.optional(),
  until: instant.optional(),
  cursor: z.string().optional(),
  size: z.int().min(1).max(1000).default(10),
});

function listEvents(processor: Processor, request: WireRequest): Page {
  const { book, switches } = processor;
  const query = parse(eventQuery, jsonOrText(textField(request.query, 'requestBody')) ?? {});
  const { storeId, cursor, until = processor.now(), from = until - 90 * DAY_MS } = query;
  const after = cursor === undefined ? undefined : book.transactions.find(cursor);
  if (cursor !== undefined && !isDated(after)) throw new GatewayError('INVALID_REQUEST', 'The cursor names no event.');
  const { rows, number } = book.movements.portone.page({
    from: switches.portoneFromInclusive ? from : from + 1,
    until: switches.portoneUntilInclusive ? until : until - 1,
    newestFirst: switches.listNewestFirst,
    limit: query.size,
    after: isDated(after) ? after : undefined,
    keep: ({ paymentId }) => storeId === undefined || book.payments.get(paymentId).terms.storeId === storeId,
  });
  const views = new PortOneViews(processor);
  const items = rows.map((row) => ({ paymentEvent: views.event(row), cursor: book.transactions.keyOf(row.id) }));
  return new Page(number, { items });
}

export const EVENT_ROUTES: Route[] = [
  { method: 'GET', path: '/payment-events-by-cursor', identify: identifyAs('list'), handle: listEvents },
];
