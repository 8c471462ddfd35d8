import type { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import type { PoolConnection } from 'mysql2';
import { DataSource, type EntitySchema, type ObjectLiteral, type QueryRunner, type Repository } from 'typeorm';
import { describeError } from '../errors.js';
import { Settings } from '../settings.js';
import { DatabaseUnavailable, Deadlock, translate } from './errors.js';
import { Transaction, type Param, type Sql } from './transaction.js';
import { Waiting } from './waiting.js';

const DEADLOCK_TRIES = 4;

/** A frozen or cut-off instance keeps its row locks until MySQL drops its silent connection, after this long. */
const SILENT_CONNECTION_SECONDS = 30;

export interface WorkOptions {
  /** How long one statement may take, for reports and batches that need more than `DATABASE_TIMEOUT_MS`. */
  timeoutMs?: number;
}

type Work<T> = (tx: Transaction) => Promise<T>;
type Connection = PoolConnection & { stream: Socket };

/** The one way to MySQL. Every wait is bounded: for a connection, a lock, a statement and the socket. */
@Injectable()
export class Database implements Sql {
  readonly waiting: Waiting;
  private readonly configured = new WeakSet<Connection>();

  constructor(
    private readonly dataSource: DataSource,
    private readonly settings: Settings,
  ) {
    this.waiting = new Waiting(settings);
  }

  readonly select: Sql['select'] = (table, where, options) =>
    this.withConnection((tx) => tx.select(table, where, options));

  readonly query: Sql['query'] = (columns, sql, params) => this.withConnection((tx) => tx.query(columns, sql, params));

  all<Row>(sql: string, params?: Param[], options?: WorkOptions): Promise<Row[]> {
    return this.withConnection((tx) => tx.all<Row>(sql, params), options);
  }

  one<Row>(sql: string, params?: Param[], options?: WorkOptions): Promise<Row | null> {
    return this.withConnection((tx) => tx.one<Row>(sql, params), options);
  }

  run(sql: string, params?: Param[], options?: WorkOptions): Promise<number> {
    return this.withConnection((tx) => tx.run(sql, params), options);
  }

  /** The same database, for code that takes any `Sql` and needs other options. */
  within(options: WorkOptions): Sql {
    return {
      select: (table, where, shape) => this.withConnection((tx) => tx.select(table, where, shape), options),
      query: (columns, sql, params) => this.withConnection((tx) => tx.query(columns, sql, params), options),
      all: (sql, params) => this.all(sql, params, options),
      one: (sql, params) => this.one(sql, params, options),
      run: (sql, params) => this.run(sql, params, options),
    };
  }

  /** Uses a TypeORM repository outside any transaction. */
  withRepository<Entity extends ObjectLiteral, T>(
    entity: EntitySchema<Entity>,
    work: (repository: Repository<Entity>) => Promise<T>,
  ): Promise<T> {
    return this.withConnection(async (tx) => work(await tx.repository(entity)));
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
    const deadline = startDeadline(options.timeoutMs ?? this.settings.DATABASE_TIMEOUT_MS, 'a statement timed out');
    const tx = new Transaction(runner, () => deadline.timer.refresh());
    try {
      return await Promise.race([this.configure(connection, tx).then(() => work(tx)), deadline.passed]);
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
    const connecting = runner.connect() as Promise<Connection>;
    const waiter = this.waiting.join();
    try {
      return await Promise.race([connecting, deadline.passed]);
    } catch (error) {
      // The pool cannot withdraw a request, so the connection goes back whenever it arrives.
      const release = (): Promise<void> => runner.release();
      void connecting.then(release, release);
      throw error instanceof DatabaseUnavailable ? error : new DatabaseUnavailable(describeError(error));
    } finally {
      this.waiting.leave(waiter);
      clearTimeout(deadline.timer);
    }
  }

  private async configure(connection: Connection, tx: Transaction): Promise<void> {
    if (this.configured.has(connection)) return;
    // A fixed sql_mode also rules out NO_BACKSLASH_ESCAPES, under which the driver's escaping would be wrong.
    await tx.run(
      `SET SESSION transaction_isolation = 'READ-COMMITTED', time_zone = '+00:00', sql_mode = 'TRADITIONAL,ONLY_FULL_GROUP_BY',
         innodb_lock_wait_timeout = ?, wait_timeout = ?`,
      [Math.max(1, Math.floor(this.settings.DATABASE_TIMEOUT_MS / 1000)), SILENT_CONNECTION_SECONDS],
    );
    this.configured.add(connection);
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

function startDeadline(timeoutMs: number, reason: string): { timer: NodeJS.Timeout; passed: Promise<never> } {
  let timer!: NodeJS.Timeout;
  const passed = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new DatabaseUnavailable(reason)), timeoutMs);
  });
  return { timer, passed };
}
