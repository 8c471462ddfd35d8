import { Counter } from 'prom-client';
import { describeError } from '../errors.js';
import type { Log } from '../log.js';
import type { Metrics } from '../metrics.js';
import { DuplicateKey, LockConflict } from './errors.js';

/** Counts how groups end. A group that falls back still gives right answers, so nothing else would show it. */
export class GroupOutcomes {
  private readonly groups: Counter<'outcome'>;

  constructor(
    metrics: Metrics,
    private readonly log: Log,
  ) {
    this.groups = new Counter({
      name: 'tongbo_commit_groups_total',
      help: 'Groups of requests that tried to share a commit, by how that ended.',
      labelNames: ['outcome'],
      registers: [metrics],
    });
    for (const outcome of ['committed', 'fell_back', 'unanswered']) this.groups.inc({ outcome }, 0);
  }

  committed(): void {
    this.groups.inc({ outcome: 'committed' });
  }

  unanswered(): void {
    this.groups.inc({ outcome: 'unanswered' });
  }

  /** A repeated request is part of a normal day. Anything else may be a fault that shows only in a group. */
  fellBack(members: number, error: unknown): void {
    this.groups.inc({ outcome: 'fell_back' });
    const reason = error instanceof LockConflict ? error.reason : describeError(error);
    this.log[error instanceof DuplicateKey ? 'info' : 'warn']('a group fell back to smaller commits', {
      members,
      reason,
    });
  }
}
