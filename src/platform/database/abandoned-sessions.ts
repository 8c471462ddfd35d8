import { setTimeout as sleep } from 'node:timers/promises';
import { column } from './table.js';
import type { Sql } from './transaction.js';

const LOOK_AGAIN_MS = 100;

/**
 * Ends the MySQL sessions that we stopped waiting for. Closing the socket is not enough: MySQL notices that only when
 * the statement is over.
 *
 * A session is known by a named lock that it holds for life. Its connection id would not do, because after a restart
 * or a failover that id belongs to somebody else.
 */
export class AbandonedSessions {
  private readonly sessions = new Map<string, () => void>();
  private ending: Promise<void> | null = null;
  private closing = false;

  /** `connect` must not wait for a slot, because abandoned sessions may hold them all. */
  constructor(
    private readonly connect: (work: (sql: Sql) => Promise<void>) => Promise<void>,
    private readonly onError: (error: unknown) => void,
  ) {}

  /** Calls `onGone` once MySQL has said that the session is gone, its rollback included. */
  add(lockName: string, onGone: () => void): void {
    this.sessions.set(lockName, onGone);
    this.ending ??= this.endAll();
  }

  /** Makes one last try, so that a MySQL which is out of reach cannot keep the process from ending. */
  async close(): Promise<void> {
    this.closing = true;
    await this.ending;
  }

  private async endAll(): Promise<void> {
    for (let last = false, reported = false; this.sessions.size > 0 && !last;) {
      last = this.closing;
      try {
        await this.connect((sql) => this.killEach(sql));
      } catch (error) {
        if (!reported) this.onError(error);
        reported = true;
        if (this.closing) break;
      }
      if (this.sessions.size > 0) await sleep(LOOK_AGAIN_MS);
    }
    this.ending = null;
  }

  private async killEach(sql: Sql): Promise<void> {
    for (const [lockName, onGone] of this.sessions) {
      const [holder] = await sql.query({ id: column.bigint().orNull() }, 'SELECT IS_USED_LOCK(?) AS id', [lockName]);
      if (holder?.id) {
        await sql.run('KILL CONNECTION ?', [holder.id]);
      } else {
        this.sessions.delete(lockName);
        onGone();
      }
    }
  }
}
