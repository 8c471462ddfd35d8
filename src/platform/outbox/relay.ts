import { Injectable } from '@nestjs/common';
import { Clock } from '../clock.js';
import { Database } from '../database/database.js';
import { DatabaseUnavailable } from '../database/errors.js';
import type { Transaction } from '../database/transaction.js';
import { describeError } from '../errors.js';
import { Jobs } from '../jobs/jobs.js';
import { Log } from '../log.js';
import type { Envelope } from './event.js';
import type { Listener, LocalListener, RemoteListener } from './listener.js';

const LOCAL_BATCH_SIZE = 200;
const LOCAL_TRIES = 5;
/** With the default backoff, a receiver may be down for about six hours. */
const REMOTE_TRIES = 10;

interface Delivery {
  id: number;
  attempts: number;
  event: Envelope;
}

/** Hands due events to one listener, a batch at a time. A delivery's row exists until the listener is done with it. */
@Injectable()
export class Relay {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly jobs: Jobs,
    private readonly log: Log,
  ) {}

  /** Returns how many deliveries it tried. */
  step(listener: Listener): Promise<number> {
    return 'send' in listener ? this.sendBatch(listener) : this.handleBatch(listener);
  }

  private async handleBatch(listener: LocalListener, onlyId?: number): Promise<number> {
    let batch: Delivery[] = [];
    try {
      await this.db.transaction(async (tx) => {
        batch = await this.lockDue(tx, listener, LOCAL_BATCH_SIZE, onlyId);
        if (batch.length === 0) return;
        await listener.handle(tx, events(batch));
        tx.delete('outbox_deliveries', ids(batch));
      });
    } catch (error) {
      // An outage is not the event's fault, and costs it no try.
      if (error instanceof DatabaseUnavailable || !batch[0]) throw error;
      if (batch.length === 1) await this.recordFailure(listener, batch[0], error);
      else for (const { id } of batch) await this.handleBatch(listener, id);
    }
    return batch.length;
  }

  private async sendBatch(listener: RemoteListener): Promise<number> {
    const batch = await this.db.transaction(async (tx) => {
      const due = await this.lockDue(tx, listener, listener.batchSize);
      if (due.length > 0) {
        tx.queue('UPDATE outbox_deliveries SET dueAt = ? WHERE id IN (?)', [
          this.clock.after(listener.leaseMs),
          ids(due),
        ]);
      }
      return due;
    });
    if (batch.length === 0) return 0;

    const results = await Promise.allSettled(listener.send(events(batch)));
    const acknowledged = batch.filter((_, index) => results[index]?.status === 'fulfilled');
    if (acknowledged.length > 0)
      await this.db.transaction(async (tx) => tx.delete('outbox_deliveries', ids(acknowledged)));
    for (const [index, delivery] of batch.entries()) {
      const result = results[index];
      if (result?.status === 'rejected') await this.recordFailure(listener, delivery, result.reason);
    }
    return batch.length;
  }

  /**
   * Locks due deliveries that are first in their stream. It looks at what is unfinished, never at what lies past
   * a cursor, because a row with a lower id can commit later.
   */
  private async lockDue(tx: Transaction, listener: Listener, limit: number, onlyId?: number): Promise<Delivery[]> {
    const rows = await tx.all<{ id: number; sequence: number; attempts: number }>(
      `SELECT d.id, d.sequence, d.attempts FROM outbox_deliveries d FORCE INDEX (due)
       WHERE d.listener = ? AND d.dueAt <= ? AND d.id = COALESCE(?, d.id)
         AND d.sequence = (SELECT e.sequence FROM outbox_deliveries e FORCE INDEX (in_order)
                           WHERE e.listener = d.listener AND e.stream = d.stream ORDER BY e.sequence LIMIT 1)
       ORDER BY d.dueAt LIMIT ? FOR UPDATE OF d SKIP LOCKED`,
      [listener.name, this.clock.now(), onlyId ?? null, limit],
    );
    if (rows.length === 0) return [];
    const found = await tx.all<Envelope>('SELECT * FROM outbox_events WHERE sequence IN (?) ORDER BY sequence', [
      rows.map((row) => row.sequence),
    ]);
    const bySequence = new Map(rows.map((row) => [row.sequence, row]));
    return found.flatMap((event) => {
      const row = bySequence.get(event.sequence);
      return row ? [{ id: row.id, attempts: row.attempts, event }] : [];
    });
  }

  private async recordFailure(listener: Listener, { id, attempts, event }: Delivery, error: unknown): Promise<void> {
    const dueAt = this.nextTry(listener, attempts + 1);
    await this.db.run('UPDATE outbox_deliveries SET attempts = ?, dueAt = ?, lastError = ? WHERE id = ?', [
      attempts + 1,
      dueAt,
      describeError(error),
      id,
    ]);
    const fields = { listener: listener.name, eventId: event.id, type: event.type, orderNo: event.orderNo };
    if (dueAt) this.log.warn('event delivery failed', { ...fields, reason: describeError(error) });
    else this.log.error('event became a dead letter', { ...fields, error });
  }

  private nextTry(listener: Listener, failures: number): Date | null {
    const backedOff = this.jobs.retryAt(failures);
    if (!('send' in listener)) return failures < LOCAL_TRIES ? backedOff : null;
    if (listener.retryForeverEveryMs === undefined) return failures < REMOTE_TRIES ? backedOff : null;
    const latest = this.clock.after(listener.retryForeverEveryMs);
    return backedOff < latest ? backedOff : latest;
  }
}

function ids(batch: Delivery[]): number[] {
  return batch.map((delivery) => delivery.id);
}

function events(batch: Delivery[]): Envelope[] {
  return batch.map((delivery) => delivery.event);
}
