import { setImmediate } from 'node:timers/promises';
import type { Settings } from '../settings.js';

/** Of `DATABASE_TIMEOUT_MS`. A burst clears sooner, and the work behind a longer queue is still far from timing out. */
const CONGESTED_SHARE = 1 / 8;

export interface Waiter {
  since: number;
}

/** All who wait for their turn at MySQL, whether for a connection or for a group. */
export class Waiting {
  /** Oldest first. */
  private readonly waiters = new Set<Waiter>();

  constructor(private readonly settings: Settings) {}

  join(): Waiter {
    const waiter = { since: performance.now() };
    this.waiters.add(waiter);
    return waiter;
  }

  leave(waiter: Waiter): void {
    this.waiters.delete(waiter);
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
    if (this.waiters.size < this.settings.DATABASE_POOL_SIZE) return false;
    const [oldest] = this.waiters;
    return performance.now() - (oldest?.since ?? Infinity) > this.settings.DATABASE_TIMEOUT_MS * CONGESTED_SHARE;
  }
}
