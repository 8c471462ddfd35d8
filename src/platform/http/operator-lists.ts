import type { CallHandler, ExecutionContext, NestInterceptor } from '@nestjs/common';
import { ROUTE_ARGS_METADATA } from '@nestjs/common/constants.js';
import type { FastifyRequest } from 'fastify';
import { defer, lastValueFrom, type Observable } from 'rxjs';
import { z } from 'zod';
import { invalid, invalidFields } from '../errors.js';
import { daysQuery, everyItem, pageQuery, type Page } from '../schemas.js';
import { seoulDate, type Days } from '../seoul.js';
import { audienceOf } from './audience.js';
import { download, fieldsOf, FORMATS } from './download.js';

export const listOptions = daysQuery.extend({
  format: z.enum(FORMATS).optional().describe('Downloads the whole list as a file, in place of one page.'),
});

const LARGEST_PAGE = 100;
/** One request looks through no more pages than this for items of its days. Its `nextCursor` goes on from there. */
const PAGES_SEARCHED = 200;

/** An item is dated by the first of these that it has, or else by its first field that is a time or a date. */
const DATED_BY = ['transactionAt', 'createdAt'];

type Item = Record<string, unknown>;
type ReadPage = (cursor: string | undefined, limit: number) => Promise<Page<Item>>;

/**
 * Gives every operator route that answers with `pageOf(…)` the options `from`, `to` and `format`, by calling its
 * handler once for each page. A list that grows with the orders takes `from` and `to` in its own query schema, and
 * finds them by an index. Any other is filtered here.
 */
export class OperatorLists implements NestInterceptor {
  /** `item` is the schema of what the route lists. */
  constructor(private readonly item: z.ZodType) {}

  intercept(context: ExecutionContext, next: CallHandler<Page<Item>>): Observable<unknown> {
    const { item } = this;
    const request = context.switchToHttp().getRequest<FastifyRequest<{ Querystring: Item }>>();
    if (audienceOf(request.routeOptions.url) !== 'operator') return next.handle();
    const { from, to, format: wanted, ...query } = request.query;
    if (from === undefined && to === undefined && wanted === undefined) return next.handle();

    const { format, ...days } = parse(listOptions, { from, to, format: wanted });
    const { cursor, limit } = parse(pageQuery, { cursor: query.cursor, limit: query.limit });
    const ownDays = takesDays(context);
    const readAll: ReadPage = (cursor, limit) => {
      request.query = { ...query, ...(ownDays && days), cursor, limit };
      return lastValueFrom(next.handle());
    };
    const read = ownDays || !(days.from ?? days.to) ? readAll : within(days, item, readAll);

    return defer(async () => {
      if (!format) return read(cursor, limit);
      // The first page is read before the file begins, so that a bad filter is still refused as usual.
      const first = await read(cursor, LARGEST_PAGE);
      const items = everyItem((cursor) => (cursor ? read(cursor, LARGEST_PAGE) : Promise.resolve(first)));
      return download({ name: nameOf(request), days, format }, item, items);
    });
  }
}

function parse<T>(schema: z.ZodType<T>, value: unknown): T {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  throw invalidFields(parsed.error.issues.map(({ path, message }) => ({ field: path.join('.'), message })));
}

function takesDays(context: ExecutionContext): boolean {
  const args = Reflect.getMetadata(ROUTE_ARGS_METADATA, context.getClass(), context.getHandler().name) as
    Record<string, { schema?: unknown }> | undefined;
  return Object.values(args ?? {}).some(({ schema }) => schema instanceof z.ZodObject && 'from' in schema.shape);
}

function within({ from = '', to = '9999' }: Days, item: z.ZodType, read: ReadPage): ReadPage {
  const dates = fieldsOf(item).flatMap(({ path, kind }) => (path.length === 1 && kind.startsWith('date') ? path : []));
  const field = DATED_BY.find((name) => dates.includes(name)) ?? dates[0];
  if (!field) throw invalid('from', 'the items of this list have no date');
  const isWithin = ({ [field]: value }: Item): boolean => {
    const date = typeof value === 'string' && seoulDate(new Date(value));
    return date !== false && date >= from && date <= to;
  };

  return async (cursor, limit) => {
    const data: Item[] = [];
    for (let pages = 1, size = limit; ; pages++) {
      const page = await read(cursor, size);
      const found = page.data.filter(isWithin);
      // A cursor stands only at the end of a page, so one that holds too many is read again in smaller steps.
      if (data.length + found.length > limit) {
        size = limit - data.length;
        continue;
      }
      data.push(...found);
      const { nextCursor } = page;
      if (nextCursor === null || data.length === limit || pages >= PAGES_SEARCHED) return { data, nextCursor };
      cursor = nextCursor;
      size = found.length > 0 ? limit - data.length : LARGEST_PAGE;
    }
  };
}

/** From the route's pattern, so that no caller's text reaches a header. */
function nameOf({ routeOptions: { url = '' } }: FastifyRequest): string {
  const parts = url.replace('/api/v1/admin/', '').split('/');
  return parts.filter((part) => !part.startsWith(':')).join('-');
}
