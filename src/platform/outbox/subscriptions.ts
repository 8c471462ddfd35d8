import { Injectable } from '@nestjs/common';
import { Clock } from '../clock.js';
import { Database } from '../database/database.js';
import type { RowOf } from '../database/table.js';
import type { Sql, Transaction } from '../database/transaction.js';
import { DAY_MS } from '../seoul.js';
import { installation, outboxEvents, outboxSubscriptions } from '../tables.js';
import { memberName, type Audience } from './listener.js';

const BULK = { timeoutMs: 600_000 };
const DROP_BATCH_SIZE = 2000;

export type Membership = Pick<RowOf<typeof outboxSubscriptions>, 'types' | 'paused'>;

/**
 * Which remote listeners are switched on. That is kept in MySQL and not read from the settings, so a command or an
 * instance that lacks a receiver's settings still writes its deliveries.
 */
@Injectable()
export class Subscriptions {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
  ) {}

  async names(): Promise<string[]> {
    const rows = await this.db.select(outboxSubscriptions, {});
    return rows.map(({ listener }) => listener);
  }

  /** Switches a listener on, if it is not. Nothing may be sent to it before this has resolved. */
  async add(audience: Audience): Promise<void> {
    const listener = audience.name;
    // This commits first, so that each event either finds the subscription or is found by the backfill.
    await this.db.run('INSERT IGNORE INTO outbox_subscriptions (listener) VALUES (?)', [listener]);
    await this.db.transaction(async (tx) => {
      const [pending] = await tx.lock(outboxSubscriptions, { listener, backfilled: false });
      if (!pending) return;
      await this.backfill(tx, audience);
      tx.change(outboxSubscriptions, pending, { backfilled: true });
    }, BULK);
  }

  /** Adds a member to a group, or changes one. It gets the events that are published from the commit on. */
  setMember(tx: Transaction, groupName: string, memberId: string, { types, paused }: Membership): void {
    const row = { listener: memberName(groupName, memberId), backfilled: true, groupName, types, paused };
    tx.insert(outboxSubscriptions, [row], { set: ['types', 'paused'] });
  }

  /** By the members' ids. */
  async members(sql: Sql, groupName: string): Promise<Map<string, Membership>> {
    const rows = await sql.select(outboxSubscriptions, { groupName });
    const prefix = memberName(groupName, '');
    return new Map(rows.map(({ listener, types, paused }) => [listener.slice(prefix.length), { types, paused }]));
  }

  /** Call `dropBacklog` after the commit. */
  removeMember(tx: Transaction, groupName: string, memberId: string): void {
    tx.deleteWhere(outboxSubscriptions, { listener: memberName(groupName, memberId) });
  }

  /** Switches a listener off, and drops what it has not been sent. Returns how many deliveries that was. */
  async remove(listener: string): Promise<number> {
    await this.db.transaction(async (tx) => {
      tx.queue('DELETE FROM outbox_subscriptions WHERE listener = ?', [listener]);
      // Switched on again, it must not be sent everything once more.
      tx.queue('UPDATE installation SET backfillFrom = NULL');
    });
    return this.dropBacklog(listener);
  }

  /** Returns how many deliveries it dropped. */
  async dropBacklog(listener: string): Promise<number> {
    const drop = 'DELETE FROM outbox_deliveries WHERE listener = ? LIMIT ?';
    for (let dropped = 0; ;) {
      const count = await this.db.run(drop, [listener, DROP_BATCH_SIZE], BULK);
      if (count === 0) return dropped;
      dropped += count;
    }
  }

  /**
   * In a database that was just made or upgraded, a command or another instance may write events before the first
   * server with the receiver's settings starts. A listener that comes within a day of the first such event gets them
   * all. One that comes later is new to the shop, and starts from the present.
   */
  private async backfill(tx: Transaction, { name, events }: Audience): Promise<void> {
    const [installed] = await tx.select(installation, {});
    const from = installed?.backfillFrom ?? null;
    if (from === null) return;
    // FOR SHARE waits for publishers that looked for the subscription too early, and have yet to commit.
    const [first] = await tx.query(
      outboxEvents.pick('occurredAt'),
      'SELECT occurredAt FROM outbox_events WHERE sequence >= ? AND stream IS NOT NULL ORDER BY sequence LIMIT 1 FOR SHARE',
      [from],
    );
    if (!first || first.occurredAt < this.clock.after(-DAY_MS)) return;
    await tx.run(
      `INSERT IGNORE INTO outbox_deliveries (listener, stream, sequence, dueAt)
       SELECT ?, stream, sequence, occurredAt FROM outbox_events
       WHERE sequence >= ? AND stream IS NOT NULL AND type IN (?) FOR SHARE`,
      [name, from, events.map(({ type }) => type)],
    );
  }
}
