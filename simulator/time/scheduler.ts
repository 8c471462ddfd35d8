export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** A process that steps belong to. Those of a dead one never run, and those of a frozen one run late. */
export interface Owner {
  dead: boolean;
  frozenUntil: number;
}

export interface Step {
  at: number;
  /** Of two steps at one time, the one that was scheduled first runs first. */
  no: number;
  owner: Owner | undefined;
  /** Set to null to cancel the step. */
  run: (() => void) | null;
}

const RESOLVED = Promise.resolve();
const isBefore = (a: Step, b: Step): boolean => a.at < b.at || (a.at === b.at && a.no < b.no);

/**
 * Virtual time. Whatever would wait for a socket or a timer waits for a step here instead, and one step runs at a time,
 * until all the code that it woke is waiting again. Callers draw their delays from the dice, so the seed sets the order.
 */
export class Scheduler {
  stepsRun = 0;
  /** A binary heap, earliest first. */
  private readonly heap: Step[] = [];
  private scheduled = 0;

  /** `now` is in milliseconds since 1970. */
  constructor(public now: number) {}

  after(delayMs: number, run: () => void, owner?: Owner): Step {
    const step = { at: this.now + Math.max(delayMs, 0), no: this.scheduled++, owner, run };
    this.push(step);
    return step;
  }

  sleep(delayMs: number, owner?: Owner): Promise<void> {
    return new Promise((wake) => this.after(delayMs, wake, owner));
  }

  /** Runs steps until none is left, or `stop` says so. The global `setTimeout` keeps virtual time meanwhile. */
  async run(stop: () => boolean = () => false): Promise<void> {
    const real = { setTimeout, clearTimeout };
    Object.assign(globalThis, {
      setTimeout: (run: (value: unknown) => void, delayMs = 0, value?: unknown) =>
        this.after(delayMs, () => run(value)),
      clearTimeout: (step?: Step) => step && (step.run = null),
    });
    try {
      await new Promise<void>((resolve, reject) => {
        // A tick that is queued by a promise callback runs when no promise callback is left, and before any real timer.
        const onceQuiet = (): void => void RESOLVED.then(queueTick);
        const queueTick = (): void => process.nextTick(tick);
        const tick = (): void => {
          try {
            if (!stop() && this.runNext()) onceQuiet();
            else resolve();
          } catch (error) {
            reject(error);
          }
        };
        onceQuiet();
      });
    } finally {
      Object.assign(globalThis, real);
    }
  }

  private runNext(): boolean {
    for (let step = this.pop(); step; step = this.pop()) {
      const { owner, run } = step;
      if (!run || owner?.dead) continue;
      if (owner && owner.frozenUntil > step.at) {
        step.at = owner.frozenUntil;
        this.push(step);
        continue;
      }
      this.now = step.at;
      this.stepsRun++;
      run();
      return true;
    }
    return false;
  }

  private push(step: Step): void {
    const { heap } = this;
    let place = heap.length;
    for (let parent; place > 0 && isBefore(step, heap[(parent = (place - 1) >> 1)]!); place = parent) {
      heap[place] = heap[parent]!;
    }
    heap[place] = step;
  }

  private pop(): Step | undefined {
    const { heap } = this;
    const first = heap[0];
    const last = heap.pop();
    if (!last || last === first) return first;
    let place = 0;
    for (let child = 1; child < heap.length; place = child, child = 2 * child + 1) {
      if (child + 1 < heap.length && isBefore(heap[child + 1]!, heap[child]!)) child++;
      if (!isBefore(heap[child]!, last)) break;
      heap[place] = heap[child]!;
    }
    heap[place] = last;
    return first;
  }
}
