import { randomUUID } from 'node:crypto';
import type { QueryRunner } from 'typeorm';
import type { Settings } from '../settings.js';
import { ReadOnlyServer } from './errors.js';
import { READ_ONLY } from './primary.js';
import { bind } from './writes.js';

/** A frozen or cut-off instance keeps its row locks until MySQL drops its silent connection, after this long. */
const SILENT_CONNECTION_SECONDS = 30;

/** MySQL's own limit on a read is for when this process is gone. It comes this much after ours, which decides. */
const SERVER_LIMIT_MARGIN_MS = 500;

/** A demoted primary refuses writes by itself, but would go on answering reads from rows that have grown stale. */
const RECHECK_PRIMARY_MS = 1000;

/**
 * Makes a group's new primary hold this session's statements until it has applied all that the old one committed.
 * Every other level includes that, and a server outside a group ignores the setting.
 */
export const AWAIT_BACKLOG = `SET SESSION group_replication_consistency =
  IF(@@group_replication_consistency = 'EVENTUAL', 'BEFORE_ON_PRIMARY_FAILOVER', @@group_replication_consistency)`;

interface Session {
  /** The named lock by which `AbandonedSessions` finds it. */
  lockName: string;
  /** The timeout that MySQL's own limit is set for. */
  timeoutMs: number;
  checkedAt: number;
}

/** What has been set in the MySQL session of each connection. */
export class Sessions {
  private readonly sessions = new WeakMap<object, Session>();

  constructor(
    private readonly settings: Settings,
    private readonly server: 'primary' | 'replica',
  ) {}

  lockNameOf(connection: object): string | undefined {
    return this.sessions.get(connection)?.lockName;
  }

  /** Readies the session for work. Most of the time it is ready, and nothing is sent. */
  async prepare(connection: object, runner: QueryRunner, timeoutMs: number): Promise<void> {
    const session = this.sessions.get(connection);
    const checkedAt = performance.now();
    if (session?.timeoutMs === timeoutMs && checkedAt - session.checkedAt < RECHECK_PRIMARY_MS) return;

    const lockName = session?.lockName ?? `tongbo:${randomUUID()}`;
    const limitMs = timeoutMs + SERVER_LIMIT_MARGIN_MS;
    const statements = [
      ...(session ? [] : this.opening(lockName)),
      bind('SET SESSION max_execution_time = ?, lock_wait_timeout = ?', [limitMs, Math.ceil(limitMs / 1000)]),
      `SELECT ${READ_ONLY} AS readOnly`,
    ];
    const results = (await runner.query(statements.join(';\n'))) as { readOnly: number }[][];
    if (this.server === 'primary' && results.at(-1)?.[0]?.readOnly !== 0) throw new ReadOnlyServer();
    this.sessions.set(connection, { lockName, timeoutMs, checkedAt });
  }

  private opening(lockName: string): string[] {
    const lockWaitSeconds = Math.max(1, Math.floor(this.settings.DATABASE_TIMEOUT_MS / 1000));
    return [
      // A fixed sql_mode also rules out NO_BACKSLASH_ESCAPES, under which the driver's escaping would be wrong.
      bind(
        `SET SESSION transaction_isolation = 'READ-COMMITTED', time_zone = '+00:00', sql_mode = 'TRADITIONAL,ONLY_FULL_GROUP_BY',
           innodb_lock_wait_timeout = ?, wait_timeout = ?`,
        [lockWaitSeconds, SILENT_CONNECTION_SECONDS],
      ),
      AWAIT_BACKLOG,
      bind('DO GET_LOCK(?, 0)', [lockName]),
    ];
  }
}
