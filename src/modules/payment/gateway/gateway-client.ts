import { EventEmitter } from 'node:events';
import { setTimeout as pause } from 'node:timers/promises';
import CircuitBreaker from 'opossum';
import { Pool, type Dispatcher } from 'undici';
import type { z } from 'zod';
import { done, unknown, unsettled, type Reply } from './outcomes.js';
import type { GatewayName, GatewayOptions } from './port.js';
import { parseJson, pathSegment } from './wire.js';

const CONNECT_TIMEOUT_MS = 10_000;
/** The largest reply is a page of 5,000 transactions, at about 2 MB. */
const MAX_REPLY_BYTES = 16 * 1024 * 1024;
const TIMEOUT_STATUSES = new Set([408, 504]);
const READ_TRIES = 3;
const READ_PAUSE_MS = 20;
/** A breaker opens when more than half of at least this many calls in 10 s have failed. */
const BREAKER_VOLUME = 20;

/** Each has its own breaker, so that failing approvals never stop the lookups that resolve them. */
type Lane = 'approve' | 'charge' | 'billingKey' | 'cancel' | 'lookup' | 'other' | 'payout' | 'payoutLookup' | 'holder';

export interface Protocol {
  gateway: GatewayName;
  authorization: string;
  errorBody: z.ZodType<{ code: string; message: string }>;
  traceHeader?: string;
  /** The code under which declines come with a 5xx status, though the gateway itself is well. */
  relayedErrorCode?: string;
  encryption?: Encryption;
}

/** For an API whose bodies travel encrypted. */
export interface Encryption {
  /** For a request that has a body. */
  headers: Record<string, string>;
  seal(json: string): Promise<string>;
  /** Rejects what it cannot read, which then counts as no answer. */
  open(text: string): Promise<string>;
}

export interface Call<T> {
  lane: Lane;
  operation: string;
  gatewayOrderId: string | null;
  path: string;
  query?: Record<string, string | number | undefined>;
  /** Something in the request that is blanked out of every message, because an error may quote the path or the body. */
  secret?: string;
  reply: z.ZodType<T>;
}

export interface Write<T> extends Call<T> {
  body?: object;
  /** As it goes on the wire. */
  idempotencyKey?: string;
}

type Exchange = () => Promise<Reply<unknown>>;

/** Carries a reply through opossum, which counts only rejections as failures. */
class Failure extends Error {
  constructor(readonly reply: Reply<unknown>) {
    super('The gateway is failing');
  }
}

/** JSON over HTTP to one gateway. It never throws: all trouble comes back as a reply. */
export class GatewayClient {
  private readonly pool: Pool;
  private readonly basePath: string;
  private readonly breakers = new Map<Lane, CircuitBreaker<[Exchange], Reply<unknown>>>();

  constructor(
    private readonly protocol: Protocol,
    private readonly options: GatewayOptions,
  ) {
    const url = new URL(options.baseUrl);
    this.basePath = url.pathname.replace(/\/$/, '');
    // Connections are not capped: an approval that queued behind slow ones would spend its timeout unsent.
    this.pool = new Pool(url.origin, {
      connectTimeout: Math.min(CONNECT_TIMEOUT_MS, options.timeoutMs),
      // One deadline covers the whole reply instead. These two would let a trickling one run for ever.
      headersTimeout: 0,
      bodyTimeout: 0,
      maxResponseSize: MAX_REPLY_BYTES,
    });
  }

  /** Sent once. `circuit_open` means that it was not sent at all. */
  post<T>(call: Write<T>): Promise<Reply<T>> {
    return this.guarded(call.lane, () => this.exchange('POST', call));
  }

  /** Sent once. An empty reply is read as `{}`. */
  delete<T>(call: Call<T>): Promise<Reply<T>> {
    return this.guarded(call.lane, () => this.exchange('DELETE', call));
  }

  /** Tried up to 3 times, which the breaker counts as one call. */
  async get<T>(call: Call<T>): Promise<Reply<T>> {
    const breaker = this.breaker(call.lane);
    const reply = await this.guarded(call.lane, async () => {
      for (let tries = 1; ; tries++) {
        const latest = await this.exchange('GET', call);
        const answered = latest.kind === 'done' || (latest.kind === 'error' && latest.status === 404);
        if (answered || tries === READ_TRIES || breaker.opened) return latest;
        await pause(READ_PAUSE_MS);
      }
    });
    if (reply.kind === 'done' || !breaker.opened || !this.isFailure(reply)) return reply;
    return unknown('circuit_open', unsettled(reply).message);
  }

  /** Calls still in flight end as unknown. */
  async close(): Promise<void> {
    for (const breaker of this.breakers.values()) breaker.shutdown();
    await this.pool.destroy();
  }

  private breaker(lane: Lane): CircuitBreaker<[Exchange], Reply<unknown>> {
    const made = this.breakers.get(lane);
    if (made) return made;
    const breaker = new CircuitBreaker(
      async (exchange: Exchange) => {
        const reply = await exchange();
        if (this.isFailure(reply)) throw new Failure(reply);
        return reply;
      },
      {
        // Opossum's own timeout would leave the request running.
        timeout: false,
        volumeThreshold: BREAKER_VOLUME,
        resetTimeout: this.options.breakerResetMs,
        rollingPercentilesEnabled: false,
        enableSnapshots: false,
      },
    );
    const report = (open: boolean): void =>
      this.options.observer.breakerChanged({ gateway: this.protocol.gateway, breaker: lane, open });
    breaker.on('open', () => report(true));
    breaker.on('close', () => report(false));
    this.breakers.set(lane, breaker);
    return breaker;
  }

  private isFailure(reply: Reply<unknown>): boolean {
    if (reply.kind !== 'error') return reply.kind === 'unknown';
    return reply.status === 429 || (reply.status >= 500 && reply.code !== this.protocol.relayedErrorCode);
  }

  private async guarded<T>(lane: Lane, exchange: () => Promise<Reply<T>>): Promise<Reply<T>> {
    try {
      return (await this.breaker(lane).fire(exchange)) as Reply<T>;
    } catch (error) {
      if (error instanceof Failure) return error.reply as Reply<T>;
      return (error as NodeJS.ErrnoException).code === 'EOPENBREAKER'
        ? unknown('circuit_open', `The ${lane} breaker of ${this.protocol.gateway} is open`)
        : unknown('no_answer', String(error));
    }
  }

  private async exchange<T>(method: 'GET' | 'POST' | 'DELETE', call: Write<T>): Promise<Reply<T>> {
    const { timeoutMs, observer } = this.options;
    const startedAt = performance.now();
    // Undici takes an emitter as a signal, which costs far less than an AbortController.
    const signal = Object.assign(new EventEmitter(), { aborted: false });
    const deadline = setTimeout(() => {
      signal.aborted = true;
      signal.emit('abort');
    }, timeoutMs);
    let response: Dispatcher.ResponseData | undefined;
    let reply: Reply<T>;
    try {
      const { encryption } = this.protocol;
      const json = call.body && JSON.stringify(call.body);
      response = await this.pool.request({
        method,
        path: this.basePath + call.path + queryString(call.query),
        headers: {
          ...this.options.headers,
          authorization: this.protocol.authorization,
          'content-type': call.body && 'application/json',
          'idempotency-key': call.idempotencyKey,
          ...(json && encryption?.headers),
        },
        body: json && encryption ? await encryption.seal(json) : json,
        signal,
      });
      const text = (await response.body.text()) || (method === 'DELETE' ? '{}' : '');
      reply = this.read(response.statusCode, parseJson(encryption ? await encryption.open(text) : text), call.reply);
    } catch (error) {
      reply = unknown('no_answer', signal.aborted ? `No reply within ${timeoutMs} ms` : String(error));
    } finally {
      clearTimeout(deadline);
    }
    observer.called({
      gateway: this.protocol.gateway,
      operation: call.operation,
      gatewayOrderId: call.gatewayOrderId,
      durationMs: performance.now() - startedAt,
      status: response?.statusCode ?? null,
      code: reply.kind === 'error' ? reply.code : null,
      traceId: (this.protocol.traceHeader && response?.headers[this.protocol.traceHeader]?.toString()) ?? null,
    });
    if (reply.kind === 'done' || !call.secret) return reply;
    const message = reply.message.replaceAll(call.secret, '***').replaceAll(pathSegment(call.secret), '***');
    return { ...reply, message };
  }

  private read<T>(status: number, json: unknown, schema: z.ZodType<T>): Reply<T> {
    if (json === undefined) return unknown('no_answer', `The HTTP ${status} reply is not JSON`);
    if (status !== 200) {
      const error = this.protocol.errorBody.safeParse(json).data;
      // Either reply may come from a proxy that stopped waiting, while the gateway behind it works on.
      if (!error) return unknown('no_answer', `The HTTP ${status} reply has no error code`);
      if (TIMEOUT_STATUSES.has(status)) return unknown('no_answer', `${error.code}: ${error.message}`);
      return { kind: 'error', status, ...error };
    }
    const parsed = schema.safeParse(json);
    if (parsed.success) return done(parsed.data);
    const [issue] = parsed.error.issues;
    return unknown('no_answer', `The reply is broken at "${issue?.path.join('.')}": ${issue?.message}`);
  }
}

function queryString(query: Call<unknown>['query']): string {
  if (!query) return '';
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  return `?${new URLSearchParams(given.map(([name, value]): [string, string] => [name, String(value)])).toString()}`;
}
