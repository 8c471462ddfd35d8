import { setImmediate, setTimeout } from 'node:timers/promises';
import type { Settings } from '../settings.js';

/** Of `DATABASE_TIMEOUT_MS`. A burst clears sooner, and the work behind a longer queue is still far from timing out. */
const CONGESTED_SHARE = 1 / 8;
/** The same for those who wait aside, as for one sku. They hold up nobody else, but must not time out either. */
const CONGESTED_ASIDE_SHARE = 1 / 2;

export interface Waiter {
  since: number;
  /** How many were in the queue when it came. */
  ahead: number;
}

/** All who wait for their turn at MySQL, whether for a connection or for a group. */
export class Waiting {
  /** Oldest first. */
  private readonly waiters = new Set<Waiter>();
  private readonly aside = new Set<Waiter>();

  constructor(private readonly settings: Settings) {}

  join(aside = false): Waiter {
    const queue = aside ? this.aside : this.waiters;
    const waiter = { since: performance.now(), ahead: queue.size };
    queue.add(waiter);
    return waiter;
  }

  /** For one whose turn is the next. It can time out, but makes no queue, however slowly the event loop turns. */
  comeNext(): Waiter {
    return { since: performance.now(), ahead: 0 };
  }

  leave(waiter: Waiter): void {
    this.waiters.delete(waiter);
    this.aside.delete(waiter);
  }

  /** Lets the event loop deal with what has already reached the process. */
  oneTurn(): Promise<void> {
    return setImmediate();
  }

  oneMillisecond(): Promise<void> {
    return setTimeout(1);
  }

  isOverdue({ since }: Waiter): boolean {
    return performance.now() - since > this.settings.DATABASE_TIMEOUT_MS;
  }

  /** Whether many are waiting, and one who came now would wait long. */
  isCongested(): boolean {
    return this.isStanding(this.waiters, CONGESTED_SHARE) || this.isStanding(this.aside, CONGESTED_ASIDE_SHARE);
  }

  private isStanding(queue: Set<Waiter>, shareOfTimeout: number): boolean {
    const [oldest] = queue.size < this.settings.DATABASE_POOL_SIZE ? [] : queue;
    if (!oldest) return false;
    // The queue has shrunk if a burst is nearly over, and a newcomer then waits so much less than the oldest has.
    const expectedMs = (performance.now() - oldest.since) * Math.min(1, queue.size / oldest.ahead);
    return expectedMs > this.settings.DATABASE_TIMEOUT_MS * shareOfTimeout;
  }
}
