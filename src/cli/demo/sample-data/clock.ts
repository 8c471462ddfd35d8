import { Clock } from '../../../platform/clock.js';

/** Runs as the system's clock does, but can be set to the past while the sample data is made. */
export class ShiftedClock extends Clock {
  private shiftMs = 0;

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
