import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { OutcomeUnknownError, RefusedError } from './errors.js';
import type { AnswerOf, BodyOf, PathOf, QueryOf, Route, Schemas } from './types.js';

export interface ClientOptions {
  /** Where the server is, without `/api/v1`. */
  baseUrl: string;
  /** A key from `tongbo key add`, or the server's `STORE_API_KEY`. It must never reach a browser. */
  apiKey: string;
  /** For each try. The default, 70 s, outlasts the server's own wait for a gateway. */
  timeoutMs?: number;
  /** How many times a request without a final answer is sent again. 3 by default. */
  retries?: number;
  fetch?: typeof fetch;
}

export interface CallOptions {
  /** Random by default, which covers this call's own retries. Derive one from your data to cover a restart too. */
  idempotencyKey?: string;
  /** Stops the waiting, not the work: the server may still carry the request out. */
  signal?: AbortSignal;
}

export interface Call<R extends Route> extends CallOptions {
  buyerId?: string;
  path?: PathOf<R>;
  query?: QueryOf<R>;
  body?: BodyOf<R>;
}

const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 10_000;

/** One try: a final answer, or the reason why there is none yet. */
type Try = { answer: unknown } | { refusal: RefusedError } | { cause: Error; retryAfterMs: number };

/** Sends a request until it has a final answer. Every try of a POST has the same key, so it takes effect once. */
export class Transport {
  // Private at run time too, so that logging a client does not print its key.
  readonly #options: Required<ClientOptions>;

  constructor({ baseUrl, apiKey, timeoutMs = 70_000, retries = 3, fetch = globalThis.fetch }: ClientOptions) {
    if (!/^https?:\/\//.test(baseUrl)) throw new TypeError('baseUrl must be an http(s) URL');
    checkHeader('apiKey', apiKey);
    if (!Number.isInteger(timeoutMs) || timeoutMs < 1) throw new TypeError('timeoutMs must be a positive integer');
    if (!Number.isInteger(retries) || retries < 0) throw new TypeError('retries must be an integer, 0 or more');
    this.#options = { baseUrl: baseUrl.replace(/\/+$/, ''), apiKey, timeoutMs, retries, fetch };
  }

  async send<R extends Route>(route: R, call: Call<R>): Promise<AnswerOf<R>> {
    const [method, pattern] = route.split(' ') as [string, string];
    const key = method === 'POST' ? (call.idempotencyKey ?? randomUUID()) : undefined;
    const url = new URL(this.#options.baseUrl + fillPath(pattern, call.path) + queryString(call.query));
    const request = { method, headers: this.headers(call, key), body: JSON.stringify(call.body) };

    for (let retried = 0; ; retried++) {
      const result = await this.tryOnce(url, request, call.signal);
      if ('answer' in result) return result.answer as AnswerOf<R>;
      if ('refusal' in result) throw result.refusal;

      const { cause, retryAfterMs } = result;
      const unknown = new OutcomeUnknownError(`${route} got no final answer: ${reasonOf(cause)}`, key, cause);
      if (retried >= this.#options.retries || retryAfterMs > LONGEST_WAIT_MS) throw unknown;
      // With jitter, so that the callers who shared an outage do not all return at once.
      const backoffMs = Math.min(FIRST_WAIT_MS * 2 ** retried, LONGEST_WAIT_MS) * (1 - Math.random() / 2);
      await sleep(Math.max(backoffMs, retryAfterMs), undefined, { signal: call.signal }).catch(() => {
        throw unknown;
      });
    }
  }

  private headers({ buyerId, body }: { buyerId?: string; body?: unknown }, key?: string): Record<string, string> {
    const headers: Record<string, string> = { authorization: `Bearer ${this.#options.apiKey}` };
    if (buyerId !== undefined) headers['buyer-id'] = buyerId;
    if (key !== undefined) headers['idempotency-key'] = checkHeader('idempotencyKey', key);
    if (body !== undefined) headers['content-type'] = 'application/json';
    return headers;
  }

  private async tryOnce(url: URL, request: RequestInit, callerSignal?: AbortSignal): Promise<Try> {
    const { fetch, timeoutMs } = this.#options;
    const deadline = AbortSignal.timeout(timeoutMs);
    const signal = callerSignal ? AbortSignal.any([deadline, callerSignal]) : deadline;
    try {
      // A redirect that was followed could turn a POST into a GET, whose 200 would pass for success.
      return await judge(await fetch(url, { ...request, signal, redirect: 'manual' }));
    } catch (error) {
      const cause = deadline.aborted ? new Error(`nothing came within ${timeoutMs} ms`) : (error as Error);
      return { cause, retryAfterMs: 0 };
    }
  }
}

async function judge(response: Response): Promise<Try> {
  const text = await response.text();
  const type = response.headers.get('content-type') ?? 'no content type';
  if (response.ok && type.startsWith('application/json')) return { answer: JSON.parse(text) };

  const retryAfter = response.headers.get('retry-after');
  const retryAfterMs = Number(retryAfter) * 1000 || 0;
  if (!type.startsWith('application/problem+json')) {
    // A proxy's error page says nothing about what the server did.
    return { cause: new Error(`something other than Tongbo answered ${response.status} (${type})`), retryAfterMs };
  }
  const problem = JSON.parse(text) as Schemas['Problem'];
  // The server sends Retry-After with each refusal that is not final, such as PAYMENT_IN_PROGRESS.
  if (response.status < 500 && retryAfter === null) return { refusal: new RefusedError(problem) };
  return { cause: new Error(`${problem.code}: ${problem.detail} (request ${problem.requestId})`), retryAfterMs };
}

/** `fetch` says only "fetch failed", and keeps the reason one level down. */
function reasonOf(error: Error): string {
  return (error.cause as Error | undefined)?.message || error.message;
}

/** `fetch` would trim spaces, making two values one, and refuse other characters without naming the value. */
export function checkHeader(name: string, value: string): string {
  if (typeof value === 'string' && /^[\x21-\x7e]+$/.test(value)) return value;
  throw new TypeError(`${name} must be a string of visible ASCII characters, without spaces`);
}

function fillPath(pattern: string, values: Record<string, unknown> = {}): string {
  return pattern.replace(/\{(\w+)\}/g, (_, name: string) => {
    const value = values[name];
    // However they are escaped, these would address another route.
    if (typeof value !== 'string' || /^\.{0,2}$/.test(value)) {
      throw new TypeError(`${name} must be a string other than "", "." and ".."`);
    }
    return encodeURIComponent(value);
  });
}

function queryString(query: object = {}): string {
  const given = Object.entries(query).filter(([, value]) => value != null);
  return given.length > 0 ? `?${new URLSearchParams(given).toString()}` : '';
}
