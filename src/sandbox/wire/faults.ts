import { EventEmitter, once } from 'node:events';
import type { CallRecord } from '../control/api.js';
import type { CallFilter, Fault } from '../control/inputs.js';
import { matches } from './call-log.js';

interface Held {
  call: CallRecord;
  resume: () => void;
}

/** The faults that wait for a call, and the calls that a fault keeps waiting. */
export class Faults {
  private armed: { fault: Fault; left: number }[] = [];
  private held: Held[] = [];
  private readonly events = new EventEmitter().setMaxListeners(0);

  add(fault: Fault): void {
    const times = fault.times ?? (fault.kind === 'outage' ? 'always' : 1);
    this.armed.push({ fault, left: times === 'always' ? Infinity : times });
  }

  /** Uses up the oldest fault that fits the call. */
  take(call: CallRecord, pageNumber: () => number | undefined): Fault | undefined {
    const index = this.armed.findIndex(({ fault }) => {
      const needsCancel = fault.kind.startsWith('cancel');
      if (!matches(call, fault) || (needsCancel && call.operation !== 'cancel')) return false;
      return fault.page === undefined || fault.page === pageNumber();
    });
    const found = this.armed[index];
    if (found && --found.left === 0) this.armed.splice(index, 1);
    return found?.fault;
  }

  hold(call: CallRecord, resume: () => void): void {
    this.held.push({ call, resume });
    this.events.emit('held');
  }

  release(filter: CallFilter): number {
    return this.resume((call) => matches(call, filter));
  }

  lookupAnswered({ gateway, orderId }: CallRecord): void {
    this.resume((call) => call.fault === 'actAfterLookup' && call.gateway === gateway && call.orderId === orderId);
  }

  /** False if the time ran out. */
  async waitForHeld(filter: CallFilter, count: number, timeoutMs: number): Promise<boolean> {
    const signal = AbortSignal.timeout(timeoutMs);
    while (this.held.filter(({ call }) => matches(call, filter)).length < count) {
      if (signal.aborted) return false;
      await once(this.events, 'held', { signal }).catch(() => undefined);
    }
    return true;
  }

  clear(): void {
    this.armed = [];
    this.release({});
  }

  private resume(isDue: (call: CallRecord) => boolean): number {
    const due = this.held.filter(({ call }) => isDue(call));
    this.held = this.held.filter(({ call }) => !isDue(call));
    for (const { resume } of due) resume();
    return due.length;
  }
}
