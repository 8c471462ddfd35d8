import { randomInt, randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Pool } from 'undici';
import type { Json } from '../support/client.js';
import { percentile } from './figures.js';
import { SKUS, type Target } from './rig.js';
import { AMOUNT } from './stub-gateway.js';

const CLIENTS = 32;
/** More clients make larger groups, and so a higher rate. Past this many it no longer rises. */
export const SATURATING_CLIENTS = 128;
const BUYERS = 100_000;

export interface Outcome {
  /** The status that ended it, and whether that was the confirm's. */
  status: number;
  confirmed: boolean;
  retryAfter?: unknown;
  orderNo?: string;
  buyerId: string;
  ms: number;
}

/** One unit of the nth sku. */
export function itemOf(n: number, seller = n, unitPrice = AMOUNT) {
  return { sku: `sku-${n}`, name: '녹차', unitPrice, quantity: 1, sellerId: `seller-${seller}` };
}

/** A storefront that orders one item and confirms it. With `hot`, always the same sku of the same seller. */
export class Storefront {
  private readonly pool: Pool;

  constructor(
    readonly target: Target,
    private readonly hot = false,
  ) {
    this.pool = new Pool(target.url);
  }

  async call(
    method: string,
    path: string,
    buyerId: string,
    body?: object,
  ): Promise<{ status: number; body: Json; retryAfter: unknown }> {
    const headers = {
      authorization: `Bearer ${this.target.storeKey}`,
      'buyer-id': buyerId,
      'idempotency-key': randomUUID(),
      'content-type': 'application/json',
    };
    const reply = await this.pool.request({ method, path: `/api/v1${path}`, headers, body: JSON.stringify(body) });
    return { status: reply.statusCode, body: await reply.body.json(), retryAfter: reply.headers['retry-after'] };
  }

  /** Opens this many connections ahead of a rush, as a proxy in front of the server would have. */
  async connect(count: number): Promise<void> {
    const probe = async () => (await this.pool.request({ method: 'GET', path: '/health/live' })).body.dump();
    await Promise.all(Array.from({ length: count }, probe));
  }

  checkout(): Promise<Outcome> {
    return this.buy({ items: [itemOf(this.hot ? 0 : randomInt(SKUS))] });
  }

  /** Places an order and confirms it, under the payment key that is `keyPrefix` and the order's number. */
  async buy(order: Json, buyerId = `buyer-${randomInt(BUYERS)}`, keyPrefix = ''): Promise<Outcome> {
    const began = performance.now();
    const placed = await this.call('POST', '/orders', buyerId, order);
    const { orderNo, gatewayAmount: amount = AMOUNT } = placed.body;
    const confirmed = placed.status === 201;
    const { status, retryAfter } = confirmed
      ? await this.call('POST', '/payments/confirm', buyerId, { orderNo, amount, paymentKey: keyPrefix + orderNo })
      : placed;
    return { status, retryAfter, confirmed, orderNo, buyerId, ms: performance.now() - began };
  }

  /** Each client begins its next checkout when its last has ended. */
  async closedLoop(seconds: number, clients = CLIENTS): Promise<Outcome[]> {
    const [outcomes, until] = [[] as Outcome[], performance.now() + seconds * 1000];
    const client = async () => {
      while (performance.now() < until) outcomes.push(await this.checkout());
    };
    await Promise.all(Array.from({ length: clients }, client));
    const failed = outcomes.filter(({ status }) => status !== 200 && status !== 402);
    if (failed.length > 0) console.log(`${failed.length} of ${outcomes.length} checkouts ended in ${failed[0].status}`);
    return outcomes;
  }

  /** Checkouts a second that reach the ledger while `load` lasts. */
  async booked(load: () => Promise<Outcome[]>): Promise<{ rate: number; outcomes: Outcome[] }> {
    const [{ last }] = await this.target.sql(`SELECT COALESCE(MAX(id), '') AS last FROM ledger_entries`);
    const began = performance.now();
    const outcomes = await load();
    const elapsed = (performance.now() - began) / 1000;
    const booked = await this.bookedAfter(last);
    // So that no backlog is counted in the next round, or takes its CPU.
    await sleep(500);
    return { rate: booked / elapsed, outcomes };
  }

  /** That rate under a closed loop, and the p99 of a whole checkout. */
  async measure(seconds: number, clients?: number): Promise<{ rate: number; p99: number; count: number }> {
    const { rate, outcomes } = await this.booked(() => this.closedLoop(seconds, clients));
    const times = outcomes.map(({ ms }) => ms);
    return { rate, p99: percentile(times, 0.99), count: outcomes.length };
  }

  protected async bookedAfter(entryId: string): Promise<number> {
    return (await this.target.sql('SELECT COUNT(*) AS booked FROM ledger_entries WHERE id > ?', [entryId]))[0].booked;
  }
}

/** Begins `work` at a steady rate, however slowly it ends. */
export async function openLoop<T>(perSecond: number, seconds: number, work: () => Promise<T>): Promise<T[]> {
  const [running, began] = [[] as Promise<T>[], performance.now()];
  while (running.length < perSecond * seconds) {
    while (running.length < Math.min((performance.now() - began) / 1000, seconds) * perSecond) running.push(work());
    await sleep(5);
  }
  return Promise.all(running);
}

/** The server's rate rises for about this long, while its code is compiled. */
const WARM_UP_SECONDS = 15;
const ROUND_SECONDS = Number(process.env.BENCH_ROUND_SECONDS ?? 4);

/** Measures each storefront in turn, round after round, so that a noisy minute weighs on all of them alike. */
export async function interleave(
  storefronts: Storefront[],
  { rounds = 5, clients = CLIENTS, warm = false } = {},
): Promise<Awaited<ReturnType<Storefront['measure']>>[][]> {
  if (!warm) for (const storefront of storefronts) await storefront.measure(WARM_UP_SECONDS);
  const results = [];
  for (let round = 0; round < rounds; round++) {
    results.push([]);
    for (const storefront of storefronts) results[round].push(await storefront.measure(ROUND_SECONDS, clients));
  }
  return results;
}
