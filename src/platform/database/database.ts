import type { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import type { PoolConnection } from 'mysql2';
import { DataSource, type QueryRunner } from 'typeorm';
import { describeError } from '../errors.js';
import { Log } from '../log.js';
import { Metrics } from '../metrics.js';
import { Settings } from '../settings.js';
import { AbandonedSessions } from './abandoned-sessions.js';
import { DatabaseUnavailable, Deadlock, NoAnswer, translate } from './errors.js';
import { GroupOutcomes } from './group-outcomes.js';
import { Sessions } from './sessions.js';
import { Slots } from './slots.js';
import { Transaction, type Param, type Sql } from './transaction.js';
import { Waiting } from './waiting.js';

const DEADLOCK_TRIES = 4;

export interface WorkOptions {
  /** How long one statement may take, for reports and batches that need more than `DATABASE_TIMEOUT_MS`. */
  timeoutMs?: number;
  /** Runs on the work's own connection, before its transaction begins. */
  first?: (sql: Sql) => Promise<void>;
}

type Work<T> = (tx: Transaction) => Promise<T>;
type Connection = PoolConnection & { stream: Socket };

interface Deadline {
  timer: NodeJS.Timeout;
  passed: Promise<never>;
}

/**
 * The one way to MySQL. Every wait is bounded: for a connection, a lock, a statement and the socket. A statement that
 * is given up on is killed, and keeps its slot until it is gone, so retries cannot pile up in MySQL.
 */
@Injectable()
export class Database implements Sql, OnModuleDestroy {
  readonly waiting: Waiting;
  readonly groups: GroupOutcomes;
  private readonly slots: Slots;
  private readonly abandoned: AbandonedSessions;
  protected sessions: Sessions;

  constructor(
    private readonly dataSource: DataSource,
    protected readonly settings: Settings,
    metrics: Metrics,
    log: Log,
  ) {
    this.waiting = new Waiting(settings);
    this.groups = new GroupOutcomes(metrics, log);
    this.sessions = new Sessions(settings, 'primary');
    this.slots = new Slots(settings.DATABASE_POOL_SIZE);
    this.abandoned = new AbandonedSessions(
      (work) => this.withoutSlot(work),
      (error) => {
        const reason = error instanceof DatabaseUnavailable ? error.reason : describeError(error);
        log.warn('an abandoned statement could not be stopped yet', { reason });
      },
    );
  }

  onModuleDestroy(): Promise<void> {
    return this.abandoned.close();
  }

  readonly select: Sql['select'] = (table, where, options) =>
    this.withConnection((tx) => tx.select(table, where, options));

  readonly query: Sql['query'] = (columns, sql, params) => this.withConnection((tx) => tx.query(columns, sql, params));

  run(sql: string, params?: Param[], options?: WorkOptions): Promise<number> {
    return this.withConnection((tx) => tx.run(sql, params), options);
  }

  /** The same database, for code that takes any `Sql` and needs other options. */
  within(options: WorkOptions): Sql {
    return {
      select: (table, where, shape) => this.withConnection((tx) => tx.select(table, where, shape), options),
      query: (columns, sql, params) => this.withConnection((tx) => tx.query(columns, sql, params), options),
      run: (sql, params) => this.run(sql, params, options),
    };
  }

  /**
   * Runs `work` under READ COMMITTED. A deadlock reruns it from the top, so it must touch nothing but `tx`:
   * no gateway, and no second connection, which could wait for ever on a full pool.
   */
  async transaction<T>(work: Work<T>, options?: WorkOptions): Promise<T> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.withConnection((tx) => atomically(tx, ['START TRANSACTION'], work), options);
      } catch (error) {
        if (!(error instanceof Deadlock) || attempt === DEADLOCK_TRIES) throw error;
        await sleep(Math.random() * 10 * attempt);
      }
    }
  }

  /** Reads the whole database as it stood at one moment. */
  snapshot<T>(work: Work<T>, options?: WorkOptions): Promise<T> {
    const begin = [
      'SET TRANSACTION ISOLATION LEVEL REPEATABLE READ',
      'START TRANSACTION WITH CONSISTENT SNAPSHOT, READ ONLY',
    ];
    return this.withConnection((tx) => atomically(tx, begin, work), options);
  }

  private async withConnection<T>(work: Work<T>, options: WorkOptions = {}): Promise<T> {
    const runner = this.dataSource.createQueryRunner();
    const connection = await this.acquire(runner);
    let running: string | undefined;
    try {
      return await this.use(runner, connection, work, options);
    } catch (error) {
      if (error instanceof NoAnswer) running = this.sessions.lockNameOf(connection);
      throw error;
    } finally {
      if (running) this.abandoned.add(running, () => this.slots.release());
      else this.slots.release();
    }
  }

  /** The pool has room for this, because the connection of each abandoned session has left it. */
  private async withoutSlot(work: Work<void>): Promise<void> {
    const runner = this.dataSource.createQueryRunner();
    const deadline = startDeadline(this.settings.DATABASE_TIMEOUT_MS, 'no connection was made');
    const connection = await connect(runner, deadline).finally(() => clearTimeout(deadline.timer));
    await this.use(runner, connection, work, {});
  }

  private async use<T>(runner: QueryRunner, connection: Connection, work: Work<T>, options: WorkOptions): Promise<T> {
    const timeoutMs = options.timeoutMs ?? this.settings.DATABASE_TIMEOUT_MS;
    const deadline = startDeadline(timeoutMs, 'a statement timed out', NoAnswer);
    const tx = new Transaction(runner, () => deadline.timer.refresh());
    const run = async (): Promise<T> => {
      await this.sessions.prepare(connection, runner, timeoutMs);
      if (options.first) await options.first(tx);
      return work(tx);
    };
    try {
      return await Promise.race([run(), deadline.passed]);
    } catch (thrown) {
      const error = translate(thrown);
      if (error instanceof DatabaseUnavailable && !(error instanceof Deadlock)) {
        // Its state is unknown, or it points at a server that has become read-only. Closing it rolls back.
        connection.destroy();
        connection.stream.destroy();
      }
      throw error;
    } finally {
      clearTimeout(deadline.timer);
      tx.abandon();
      await runner.release();
    }
  }

  private async acquire(runner: QueryRunner): Promise<Connection> {
    const deadline = startDeadline(this.settings.DATABASE_TIMEOUT_MS, 'no connection became free');
    const waiter = this.waiting.join();
    try {
      await this.slots.take(deadline.passed);
      return await connect(runner, deadline).catch((error: unknown) => {
        this.slots.release();
        throw error;
      });
    } finally {
      this.waiting.leave(waiter);
      clearTimeout(deadline.timer);
    }
  }
}

/** The same, for a server that takes no writes. */
export class ReadOnlyDatabase extends Database {
  protected override sessions: Sessions = new Sessions(this.settings, 'replica');
}

async function connect(runner: QueryRunner, deadline: Deadline): Promise<Connection> {
  const connecting = runner.connect() as Promise<Connection>;
  try {
    return await Promise.race([connecting, deadline.passed]);
  } catch (error) {
    // The pool cannot withdraw a request, so the connection goes back whenever it arrives.
    const release = (): Promise<void> => runner.release();
    void connecting.then(release, release);
    throw error instanceof DatabaseUnavailable ? error : new DatabaseUnavailable(describeError(error));
  }
}

async function atomically<T>(tx: Transaction, begin: string[], work: Work<T>): Promise<T> {
  for (const statement of begin) tx.queue(statement);
  try {
    const result = await work(tx);
    await tx.commit();
    return result;
  } catch (thrown) {
    const error = translate(thrown);
    if (!(error instanceof DatabaseUnavailable)) await tx.rollback();
    throw error;
  }
}

function startDeadline(timeoutMs: number, reason: string, Failure = DatabaseUnavailable): Deadline {
  let timer!: NodeJS.Timeout;
  const passed = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Failure(reason)), timeoutMs);
  });
  return { timer, passed };
}
