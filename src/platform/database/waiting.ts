import { setImmediate } from 'node:timers/promises';
import type { Settings } from '../settings.js';

/** Of `DATABASE_TIMEOUT_MS`. A burst clears sooner, and the work behind a longer queue is still far from timing out. */
const CONGESTED_SHARE = 1 / 8;
/** The same for those who wait aside, as for one sku. They hold up nobody else, but must not time out either. */
const CONGESTED_ASIDE_SHARE = 1 / 2;

export interface Waiter {
  since: number;
}

/** All who wait for their turn at MySQL, whether for a connection or for a group. */
export class Waiting {
  /** Oldest first. */
  private readonly waiters = new Set<Waiter>();
  private readonly aside = new Set<Waiter>();

  constructor(private readonly settings: Settings) {}

  join(aside = false): Waiter {
    const waiter = { since: performance.now() };
    (aside ? this.aside : this.waiters).add(waiter);
    return waiter;
  }

  leave(waiter: Waiter): void {
    this.waiters.delete(waiter);
    this.aside.delete(waiter);
  }

  /** Lets the event loop deal with what has already reached the process. */
  oneTurn(): Promise<void> {
    return setImmediate();
  }

  isOverdue({ since }: Waiter): boolean {
    return performance.now() - since > this.settings.DATABASE_TIMEOUT_MS;
  }

  /** Whether many are waiting, and have been for a while. */
  isCongested(): boolean {
    return this.isStanding(this.waiters, CONGESTED_SHARE) || this.isStanding(this.aside, CONGESTED_ASIDE_SHARE);
  }

  private isStanding(queue: Set<Waiter>, shareOfTimeout: number): boolean {
    if (queue.size < this.settings.DATABASE_POOL_SIZE) return false;
    const [oldest] = queue;
    return performance.now() - (oldest?.since ?? Infinity) > this.settings.DATABASE_TIMEOUT_MS * shareOfTimeout;
  }
}
