import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Clock } from '../../../platform/clock.js';
import { Database } from '../../../platform/database/database.js';
import { GroupCommit } from '../../../platform/database/group-commit.js';
import type { Locked } from '../../../platform/database/locked.js';
import type { Sql, Transaction } from '../../../platform/database/transaction.js';
import { clip, invariant } from '../../../platform/errors.js';
import { Jobs } from '../../../platform/jobs/jobs.js';
import { backOff } from '../../../platform/outside-call.js';
import { DAY_MS } from '../../../platform/seoul.js';
import { Settings } from '../../../platform/settings.js';
import { Orders, type Order } from '../../order/index.js';
import { Gateways, type Gateway, type PaymentRef } from '../../payment/index.js';
import { gatewayLeaseMs } from '../lease.js';
import { webhookHints, type Hint } from '../tables.js';
import { PaymentSync } from './sync-payment.js';

/** Anyone can post an unsigned webhook. Past this many in a burst, the rest share one lookup when the burst ends. */
const LOOKUPS_PER_BURST = 5;
const BURST_MS = 2000;

export type HintResult = 'handled' | 'queued' | 'unknown_order' | 'lookup_failed';

@Injectable()
export class Hints implements OnModuleInit {
  private readonly group: GroupCommit<Hint, Map<string, Locked<Hint>>>;

  constructor(
    private readonly db: Database,
    private readonly orders: Orders,
    private readonly gateways: Gateways,
    private readonly sync: PaymentSync,
    private readonly jobs: Jobs,
    private readonly clock: Clock,
    private readonly settings: Settings,
  ) {
    this.group = new GroupCommit(db, lockAll);
  }

  onModuleInit(): void {
    this.jobs.queue({
      name: 'follow-hints',
      table: webhookHints,
      concurrency: 10,
      leaseMs: gatewayLeaseMs(this.settings),
      handle: async (hint) => void (await this.follow(await this.orders.get(this.db, hint.orderNo), hint)),
    });
    this.jobs.schedule({
      name: 'purge-hints',
      next: (now) => new Date(now.getTime() + DAY_MS / 24),
      run: async () => {
        const purge = 'DELETE FROM webhook_hints WHERE lastAt < ? AND dueAt IS NULL ORDER BY lastAt LIMIT 2000';
        const cutOff = this.clock.after(-this.settings.EVENT_RETENTION_DAYS * DAY_MS);
        while ((await this.db.run(purge, [cutOff])) > 0);
      },
    });
  }

  /** Stores the hint first, so that it is followed even if this process dies and the gateway never resends. */
  async receive(gateway: Gateway, ref: PaymentRef, eventType: string): Promise<HintResult> {
    const order = await this.sync.orderOf(ref.gatewayOrderId);
    if (!order) return 'unknown_order';
    const hint = await this.store(order, gateway, ref, eventType);
    if (hint.burstSize <= LOOKUPS_PER_BURST) return this.follow(order, hint);
    return hint.lastError === null ? 'queued' : 'lookup_failed';
  }

  ofOrder(sql: Sql, orderNo: string): Promise<Hint[]> {
    return sql.select(webhookHints, { orderNo });
  }

  private store({ orderNo }: Order, gateway: Gateway, ref: PaymentRef, type: string): Promise<Hint> {
    const now = this.clock.now();
    const id = `${gateway.name}:${ref.gatewayOrderId}`;
    const eventType = clip(type, 100);
    const blank: Hint = {
      id,
      orderNo,
      gateway: gateway.name,
      gatewayOrderId: ref.gatewayOrderId,
      paymentKey: null,
      eventType,
      received: 0,
      firstAt: now,
      lastAt: now,
      burstEndsAt: now,
      burstSize: 0,
      retryCount: 0,
      lastError: null,
      dueAt: null,
    };
    return this.change(blank, (hint) => {
      const sameBurst = hint.burstEndsAt > now;
      const burstEndsAt = sameBurst ? hint.burstEndsAt : this.clock.after(BURST_MS);
      const burstSize = sameBurst ? hint.burstSize + 1 : 1;
      return {
        // A made-up key must not hide a real one that is still waiting. Without a key, all of the order is looked up.
        paymentKey: hint.dueAt === null || hint.paymentKey === ref.paymentKey ? ref.paymentKey : null,
        eventType,
        received: hint.received + 1,
        lastAt: now,
        burstEndsAt,
        burstSize,
        dueAt: burstSize > LOOKUPS_PER_BURST ? burstEndsAt : this.clock.after(this.settings.GATEWAY_TIMEOUT_MS),
      };
    });
  }

  /** Changes the stored row, which is `seen` if there is none yet. A gateway sends a webhook for every payment, so these share commits. */
  private change(seen: Hint, changesOf: (stored: Hint) => Partial<Hint>): Promise<Hint> {
    return this.group.run(seen, async (tx, locked) => {
      const hint = locked.get(seen.id) ?? (await tx.lock(webhookHints, { id: seen.id }))[0];
      invariant(hint, 'the hint was just inserted');
      // A second webhook for it must read what the first has written.
      locked.delete(seen.id);
      tx.change(webhookHints, hint, changesOf(hint));
      return hint;
    });
  }

  private async follow(order: Order, hint: Hint): Promise<HintResult> {
    const gateway = await this.sync.adapterFor(order, this.gateways.get(hint.gateway));
    const looked =
      hint.paymentKey === null
        ? await this.sync.syncOrder(order, gateway, hint.gatewayOrderId)
        : (await this.sync.sync(order, gateway, hint)).looked;
    const trouble = looked?.kind === 'unknown' ? looked : null;
    const timing = { now: this.clock.now(), baseMs: this.settings.RETRY_BASE_MS };
    const next = trouble ? backOff(hint.retryCount, trouble, timing) : { retryCount: 0, lastError: null, dueAt: null };
    // A webhook that came during the lookup may be about something later, and keeps the row due.
    await this.change(hint, ({ received, dueAt }) => ({ ...next, ...(received !== hint.received && { dueAt }) }));
    return trouble ? 'lookup_failed' : 'handled';
  }
}

/** In order of id, so that two groups cannot deadlock. Nobody holds a hint for longer than one short transaction. */
async function lockAll(tx: Transaction, hints: Hint[]): Promise<Map<string, Locked<Hint>>> {
  const sorted = hints.toSorted((a, b) => (a.id < b.id ? -1 : 1));
  tx.insert(webhookHints, sorted, 'keep');
  // The insert has locked these rows. Only others can be skipped, should MySQL choose to scan the table.
  const locked = await tx.lock(webhookHints, { id: { in: sorted.map(({ id }) => id) } }, { ifLocked: 'skip' });
  return new Map(locked.map((hint) => [hint.id, hint]));
}
