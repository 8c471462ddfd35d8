import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.js';
import { DatabaseUnavailable } from '../database/errors.js';
import type { Transaction } from '../database/transaction.js';
import { groupBy } from '../group-by.js';
import { readEvent } from './event.js';
import { Line, type Delivery } from './line.js';
import { inListenerSpan } from './listener-span.js';
import type { LocalListener } from './listener.js';
import { Retries } from './retries.js';

const BATCH_SIZE = 200;

interface Attempt {
  batch: Delivery[];
  failure?: { error: unknown };
}

/** Hands due events to a local listener, a batch to a transaction. A delivery's row exists until it is handled. */
@Injectable()
export class Relay {
  constructor(
    private readonly db: Database,
    private readonly line: Line,
    private readonly retries: Retries,
  ) {}

  /** Returns how many deliveries it sorted or tried. */
  async step(listener: LocalListener): Promise<number> {
    if (!(await this.line.hasWork(listener.name))) return 0;
    const sorted = await this.line.sort(listener.name);
    const lockDue = (tx: Transaction): Promise<number[]> => this.line.lockDue(tx, listener.name, BATCH_SIZE);
    const { batch, failure } = await this.attempt(listener, lockDue, BATCH_SIZE);
    if (failure && batch.length === 1) await this.recordFailure(listener, batch, failure.error);
    else if (failure) {
      for (const stream of groupBy(batch, ({ stream }) => stream).values()) await this.oneByOne(listener, stream);
    }
    return Math.max(sorted, batch.length);
  }

  /** Finds the event that failed a batch. Those before it in its stream take effect, and those after it wait. */
  private async oneByOne(listener: LocalListener, stream: Delivery[]): Promise<void> {
    for (const { id } of stream) {
      const { batch, failure } = await this.attempt(listener, (tx) => this.line.lockIfDue(tx, id), 1);
      if (failure) return this.recordFailure(listener, batch, failure.error);
      // Another relay has taken the stream over.
      if (batch.length === 0) return;
    }
  }

  private async attempt(
    listener: LocalListener,
    lockFirsts: (tx: Transaction) => Promise<number[]>,
    size: number,
  ): Promise<Attempt> {
    let batch: Delivery[] = [];
    try {
      await this.db.transaction(async (tx) => {
        const turn = await this.line.take(tx, listener.name, await lockFirsts(tx), size);
        batch = turn.deliveries;
        if (batch.length === 0) return;
        const events = batch.map(({ event }) => readEvent(listener.events, event));
        await inListenerSpan(listener.name, batch, () => listener.handle(tx, events));
        this.line.finish(tx, turn);
      });
      return { batch };
    } catch (error) {
      // An outage is not the event's fault, and costs it no try.
      if (error instanceof DatabaseUnavailable || batch.length === 0) throw error;
      return { batch, failure: { error } };
    }
  }

  private recordFailure(listener: LocalListener, failed: Delivery[], error: unknown): Promise<void> {
    return this.db.transaction(async (tx) => {
      for (const delivery of failed) this.retries.record(tx, listener, delivery, error);
    });
  }
}
