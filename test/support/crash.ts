import { jest } from '@jest/globals';
import { DatabaseUnavailable } from '../../src/platform/database/errors.js';
import { Transaction } from '../../src/platform/database/transaction.js';

export interface CrashPoint {
  /** Counted from 1. */
  commit: number;
  /** `after` is a COMMIT that took effect and whose reply never came. */
  when: 'before' | 'after';
}

/**
 * Runs `work` on a server that dies at one of its commits: from there on, nothing that it does reaches MySQL.
 * Returns false if the work ended before that point.
 */
export async function crashes({ commit, when }: CrashPoint, work: () => Promise<unknown>): Promise<boolean> {
  const real = Object.getOwnPropertyDescriptors(Transaction.prototype);
  const death = new DatabaseUnavailable('the server has crashed');
  let commits = 0;
  let dead = false;
  const spies = [
    jest.spyOn(Transaction.prototype, 'flush').mockImplementation(function (this: Transaction, last) {
      return dead ? Promise.reject(death) : real.flush.value!.call(this, last);
    }),
    jest.spyOn(Transaction.prototype, 'commit').mockImplementation(async function (this: Transaction) {
      if (++commits !== commit) return real.commit.value!.call(this);
      if (when === 'after') await this.run('COMMIT');
      dead = true;
      throw death;
    }),
  ];
  try {
    await work();
  } catch (error) {
    if (error !== death) throw error;
  } finally {
    for (const spy of spies) spy.mockRestore();
  }
  return dead;
}

/** Tells `story` once for each side of each commit. It returns whether it crashed, and the first that does not is the last. */
export async function atEveryCrashPoint(story: (point: CrashPoint) => Promise<boolean>): Promise<number> {
  for (let commit = 1; ; commit++) {
    for (const when of ['before', 'after'] as const) {
      const crashed = await story({ commit, when }).catch((error: Error) => {
        error.message = `After a crash ${when} commit ${commit}: ${error.message}`;
        throw error;
      });
      if (!crashed) return commit - 1;
    }
  }
}
