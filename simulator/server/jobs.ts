import { DatabaseUnavailable } from '../../src/platform/database/errors.js';
import type { Table } from '../../src/platform/database/table.js';
import { Jobs, type Queue, type QueueColumns } from '../../src/platform/jobs/jobs.js';
import type { Job, Loop } from '../../src/platform/jobs/loop.js';
import { matches, type Fields } from '../storage/rows.js';

/** The real queues, with their claims, leases and backoff. They are polled when a row is due, and not every second. */
export class PolledJobs extends Jobs {
  private readonly queues: { table: Table; where: Fields; job: Job }[] = [];

  override loop(job: Job): Loop {
    return { job, wake() {} } as Partial<Loop> as Loop;
  }

  override queue<C extends QueueColumns>(queue: Queue<C>): Loop {
    const loop = super.queue(queue);
    this.queues.push({ table: queue.table, where: queue.where ?? {}, job: loop.job });
    return loop;
  }

  /** The job that takes this row when it is due, if any does. */
  jobFor(table: Table, row: Fields): Job | undefined {
    return this.queues.find((queue) => queue.table === table && matches(row, queue.where))?.job;
  }

  async poll(job: Job): Promise<void> {
    try {
      await job.step();
    } catch (error) {
      if (!(error instanceof DatabaseUnavailable)) throw error;
    }
  }
}
