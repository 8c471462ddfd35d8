import { Clock } from '../../src/platform/clock.js';
import type { Scheduler } from './scheduler.js';

export class VirtualClock extends Clock {
  /** How far this clock is ahead of the true time. */
  skewMs = 0;

  constructor(private readonly scheduler: Scheduler) {
    super();
  }

  now(): Date {
    return new Date(this.scheduler.now + this.skewMs);
  }
}
