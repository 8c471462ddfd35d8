import { randomUUID } from 'node:crypto';
import { request } from 'undici';

/** Tests read answers as a storefront would: as JSON of no declared type. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type Json = any;

export interface Reply {
  status: number;
  headers: Record<string, string | string[] | undefined>;
  /** Parsed if it is JSON, else text. */
  body: Json;
}

/** `undefined` leaves out a header that would be sent by default. */
export type Headers = Record<string, string | undefined>;

export interface CallOptions {
  /** The Idempotency-Key of a POST. A fresh one by default. */
  key?: string;
  /** Which server instance to ask. The first by default. */
  instance?: number;
  headers?: Headers;
}

/** Calls routes under one base URL. A string or a buffer is sent as it is, and anything else as JSON. */
export class Client {
  constructor(
    protected readonly baseUrl: (instance: number) => string,
    protected readonly headers: Headers = {},
  ) {}

  get(path: string, options?: CallOptions): Promise<Reply> {
    return this.call('GET', path, undefined, options);
  }

  post(path: string, body?: unknown, options: CallOptions = {}): Promise<Reply> {
    const headers = { 'idempotency-key': options.key ?? randomUUID(), ...options.headers };
    return this.call('POST', path, body, { ...options, headers });
  }

  put(path: string, body?: unknown, options?: CallOptions): Promise<Reply> {
    return this.call('PUT', path, body, options);
  }

  delete(path: string, options?: CallOptions): Promise<Reply> {
    return this.call('DELETE', path, undefined, options);
  }

  /** Every item of a list, over all its pages. */
  async list(path: string, pageSize = 100): Promise<Json[]> {
    const items: Json[] = [];
    const firstPage = `${path}${path.includes('?') ? '&' : '?'}limit=${pageSize}`;
    for (let next = firstPage; ;) {
      const page = await ok(this.get(next));
      items.push(...page.data);
      if (!page.nextCursor) return items;
      next = `${firstPage}&cursor=${encodeURIComponent(page.nextCursor)}`;
    }
  }

  async call(method: string, path: string, body?: unknown, options: CallOptions = {}): Promise<Reply> {
    const reply = await request(this.baseUrl(options.instance ?? 0) + path, {
      method,
      headers: {
        'content-type': body === undefined ? undefined : 'application/json',
        ...this.headers,
        ...options.headers,
      },
      body: typeof body === 'string' || Buffer.isBuffer(body) ? body : JSON.stringify(body),
    });
    const text = await reply.body.text();
    const isJson = text !== '' && String(reply.headers['content-type']).includes('json');
    return { status: reply.statusCode, headers: reply.headers, body: isJson ? JSON.parse(text) : text };
  }
}

/** The body of a step that must succeed for the story to go on. */
export async function ok(call: Reply | Promise<Reply>): Promise<Json> {
  const { status, body } = await call;
  if (status >= 300) throw new Error(`Expected success, but got ${status}: ${JSON.stringify(body)}`);
  return body;
}

/** An answer in brief, such as `200 PAID` or `409 OUT_OF_STOCK`. */
export function outcome({ status, body }: Reply): string {
  return `${status} ${(status >= 400 ? body.code : body.status) ?? ''}`.trim();
}
