/** The only source of the current time, so that tests can move it. */
export abstract class Clock {
  abstract now(): Date;

  after(delayMs: number): Date {
    return new Date(this.now().getTime() + delayMs);
  }
}

export class SystemClock extends Clock {
  now(): Date {
    return new Date();
  }
}
