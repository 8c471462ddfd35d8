import { Clock } from '../../src/platform/clock.js';

export interface Duration {
  days?: number;
  hours?: number;
  minutes?: number;
  seconds?: number;
  ms?: number;
}

/** A Tuesday, 10:00 in Seoul, so that no story crosses a midnight or a weekend by chance. */
const START = '2026-03-10T10:00:00+09:00';

/** Stands still until a test moves it. */
export class TestClock extends Clock {
  private time: number;

  constructor(start: string | Date = START) {
    super();
    this.time = new Date(start).getTime();
  }

  now(): Date {
    return new Date(this.time);
  }

  advance({ days = 0, hours = 0, minutes = 0, seconds = 0, ms = 0 }: Duration): void {
    this.time += (((days * 24 + hours) * 60 + minutes) * 60 + seconds) * 1000 + ms;
  }

  set(time: string | Date): void {
    this.time = new Date(time).getTime();
  }
}
