import { Injectable } from '@nestjs/common';
import { Clock } from '../clock.js';
import { Database } from '../database/database.js';
import { Outbox } from './outbox.js';

const REPLAY_BATCH_SIZE = 1000;

export interface DeadLetter {
  id: number;
  listener: string;
  stream: string;
  attempts: number;
  lastError: string | null;
  eventId: string;
  type: string;
  orderNo: string | null;
  occurredAt: Date;
  /** The later events of its stream, which this listener does not get until it has handled this one. */
  heldUp: { count: number; types: string[] };
}

export interface Backlog {
  listener: string;
  /** Dead letters included. */
  undelivered: number;
  deadLetters: number;
  oldestAt: Date | null;
}

/** The unfinished deliveries, as operators see and replay them. */
@Injectable()
export class Deliveries {
  constructor(
    private readonly db: Database,
    private readonly outbox: Outbox,
    private readonly clock: Clock,
  ) {}

  /** Oldest first. */
  async deadLetters(listener: string | undefined, afterId: number, limit: number): Promise<DeadLetter[]> {
    const ids = await this.deadIds(listener, afterId, limit);
    if (ids.length === 0) return [];
    const letters = await this.db.all<Omit<DeadLetter, 'heldUp'>>(
      `SELECT d.id, d.listener, d.stream, d.attempts, d.lastError, e.id AS eventId, e.type, e.orderNo, e.occurredAt
       FROM outbox_deliveries d JOIN outbox_events e USING (sequence) WHERE d.id IN (?) ORDER BY d.id`,
      [ids],
    );
    const waiting = await this.db.all<{ id: number; type: string; count: number }>(
      `SELECT d.id, e.type, COUNT(*) AS count FROM outbox_deliveries d
       STRAIGHT_JOIN outbox_deliveries later FORCE INDEX (in_order)
         ON later.listener = d.listener AND later.stream = d.stream AND later.sequence > d.sequence
       JOIN outbox_events e ON e.sequence = later.sequence
       WHERE d.id IN (?) GROUP BY d.id, e.type ORDER BY MIN(e.sequence)`,
      [ids],
    );
    return letters.map((letter) => {
      const own = waiting.filter(({ id }) => id === letter.id);
      const count = own.reduce((total, group) => total + group.count, 0);
      return { ...letter, heldUp: { count, types: own.map(({ type }) => type) } };
    });
  }

  async countDeadLetters(): Promise<number> {
    const row = await this.db.one<{ count: number }>(
      'SELECT COUNT(*) AS count FROM outbox_deliveries FORCE INDEX (due) WHERE listener IN (?) AND dueAt IS NULL',
      [await this.listeners()],
    );
    return row?.count ?? 0;
  }

  /** Gives dead letters their tries back and makes them due now. Returns how many of the ids were dead letters. */
  async replay(ids: number[]): Promise<number> {
    const replayed = await this.db.run(
      'UPDATE outbox_deliveries SET attempts = 0, dueAt = ? WHERE id IN (?) AND dueAt IS NULL',
      [this.clock.now(), ids],
    );
    this.outbox.wake();
    return replayed;
  }

  /** Goes through them once, so that one which dies again meanwhile is not replayed for ever. */
  async replayAll(listener: string | undefined): Promise<number> {
    let replayed = 0;
    for (let afterId: number | undefined = 0; afterId !== undefined;) {
      const ids = await this.deadIds(listener, afterId, REPLAY_BATCH_SIZE);
      if (ids.length > 0) replayed += await this.replay(ids);
      afterId = ids.at(-1);
    }
    return replayed;
  }

  /** One row for each listener, also for one with nothing to do. */
  async backlogs(): Promise<Backlog[]> {
    const found = await this.db.all<Backlog>(
      `SELECT b.listener, b.undelivered, b.deadLetters, e.occurredAt AS oldestAt
       FROM (SELECT listener, COUNT(*) AS undelivered, SUM(dueAt IS NULL) AS deadLetters, MIN(sequence) AS sequence
             FROM outbox_deliveries GROUP BY listener) b JOIN outbox_events e USING (sequence)`,
    );
    const idle = this.outbox.listeners().filter((name) => !found.some(({ listener }) => listener === name));
    return [...found, ...idle.map((listener) => ({ listener, undelivered: 0, deadLetters: 0, oldestAt: null }))];
  }

  private async deadIds(listener: string | undefined, afterId: number, limit: number): Promise<number[]> {
    const rows = await this.db.all<{ id: number }>(
      `SELECT id FROM outbox_deliveries FORCE INDEX (due) WHERE listener IN (?) AND dueAt IS NULL AND id > ?
       ORDER BY id LIMIT ?`,
      [listener === undefined ? await this.listeners() : [listener], afterId, limit],
    );
    return rows.map(({ id }) => id);
  }

  /** The index begins with the listener. One that has been switched off may have left rows behind. */
  private async listeners(): Promise<string[]> {
    const rows = await this.db.all<{ listener: string }>('SELECT DISTINCT listener FROM outbox_deliveries');
    return [...this.outbox.listeners(), ...rows.map(({ listener }) => listener)];
  }
}
