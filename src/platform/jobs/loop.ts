/** One piece of background work. `step` does a bounded amount and says how many items it found. */
export interface Job {
  name: string;
  step(): Promise<number>;
  /** After a step that found only a few items, wait for more to gather into the next batch. */
  gather?: { belowCount: number; forMs: number };
  /** For a job whose step starts work without waiting for it. Resolves when that work has ended. */
  settle?(): Promise<void>;
}

/** Repeats a job's step: at once while it finds work, else after the poll interval or a wake-up. */
export class Loop {
  private running: Promise<void> | null = null;
  private stopping = false;
  private wakeAt = Infinity;
  private alarm: { timer: NodeJS.Timeout; ring: () => void } | null = null;

  constructor(
    readonly job: Job,
    private readonly pollMs: number,
    private readonly onError: (error: unknown) => void,
  ) {}

  start(): void {
    this.stopping = false;
    this.running = this.run();
  }

  /** Brings the next step forward. A short delay lets work gather into a batch. */
  wake(delayMs = 0): void {
    const at = performance.now() + delayMs;
    if (at >= this.wakeAt) return;
    this.wakeAt = at;
    if (!this.alarm) return;
    clearTimeout(this.alarm.timer);
    this.alarm.timer = setTimeout(this.alarm.ring, delayMs);
  }

  async stop(): Promise<void> {
    this.stopping = true;
    this.wake();
    await this.running;
    await this.job.settle?.();
  }

  private async run(): Promise<void> {
    while (!this.stopping) {
      this.wakeAt = Infinity;
      try {
        const found = await this.job.step();
        if (found >= (this.job.gather?.belowCount ?? 1)) continue;
        if (found > 0) this.wake(this.job.gather?.forMs);
      } catch (error) {
        this.onError(error);
      }
      this.wakeAt = Math.min(this.wakeAt, performance.now() + this.pollMs);
      await new Promise<void>((ring) => {
        this.alarm = { ring, timer: setTimeout(ring, Math.max(0, this.wakeAt - performance.now())) };
      });
      this.alarm = null;
    }
  }
}
