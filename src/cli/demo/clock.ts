import { Clock } from '../../platform/clock.js';

/** Runs as the system's clock does, at a distance from it. The demo's server and its sandbox share one. */
export class ShiftedClock extends Clock {
  constructor(private shiftMs = 0) {
    super();
  }

  now(): Date {
    return new Date(Date.now() + this.shiftMs);
  }

  set(time: Date): void {
    this.shiftMs = time.getTime() - Date.now();
  }

  reset(): void {
    this.shiftMs = 0;
  }
}
