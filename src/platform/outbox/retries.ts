import { Injectable } from '@nestjs/common';
import { Clock } from '../clock.js';
import type { Transaction } from '../database/transaction.js';
import { describeError } from '../errors.js';
import { Jobs } from '../jobs/jobs.js';
import { Log } from '../log.js';
import { outboxDeliveries } from '../tables.js';
import { UnreadableEvent } from './event.js';
import type { Delivery } from './line.js';
import type { Listener } from './listener.js';

const LOCAL_TRIES = 5;
/** With the default backoff, a receiver may be down for about six hours. */
const REMOTE_TRIES = 10;

/** Decides when a delivery that failed is tried again, and when it becomes a dead letter. */
@Injectable()
export class Retries {
  constructor(
    private readonly clock: Clock,
    private readonly jobs: Jobs,
    private readonly log: Log,
  ) {}

  record(tx: Transaction, listener: Listener, { id, attempts, event }: Delivery, error: unknown): void {
    const dueAt = this.nextTry(listener, attempts + 1, error);
    const reason = describeError(error);
    tx.update(outboxDeliveries, { attempts: attempts + 1, dueAt, lastError: reason }, { id });
    const fields = { listener: listener.name, eventId: event.id, type: event.type, orderNo: event.orderNo };
    tx.afterCommit(() => {
      if (dueAt) this.log.warn('event delivery failed', { ...fields, reason });
      else this.log.error('event became a dead letter', { ...fields, error });
    });
  }

  private nextTry(listener: Listener, failures: number, error: unknown): Date | null {
    const backedOff = this.jobs.retryAt(failures);
    // An unreadable event gets a few tries too, because during an upgrade a newer instance may be able to read it.
    if (!('send' in listener) || error instanceof UnreadableEvent) return failures < LOCAL_TRIES ? backedOff : null;
    if (listener.retryForeverEveryMs === undefined) return failures < REMOTE_TRIES ? backedOff : null;
    const latest = this.clock.after(listener.retryForeverEveryMs);
    return backedOff < latest ? backedOff : latest;
  }
}
