import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Counter } from 'prom-client';
import type { DataSource } from 'typeorm';
import { describeError } from '../errors.js';
import { Log } from '../log.js';
import { Metrics } from '../metrics.js';
import { Settings } from '../settings.js';
import { createDataSource } from './data-source.js';
import { Database, ReadOnlyDatabase, type WorkOptions } from './database.js';
import { DatabaseUnavailable } from './errors.js';
import { column } from './table.js';
import type { Sql } from './transaction.js';

/** How long a read waits for the replica to catch up. */
const CATCH_UP_SECONDS = 1;
/** A replica that could not serve is left alone this long, so that not every read waits to find that out. */
const REST_MS = 10_000;

/** A copy of a server's files has its UUID too, so that alone does not tell two servers apart. */
const SERVER = `CONCAT_WS(' ', @@server_uuid, @@hostname, @@port)`;

type Read<T> = (sql: Sql) => Promise<T>;

/** The replica, and a check to run on its connection before each read. */
interface Caught {
  db: Database;
  check: (sql: Sql) => Promise<void>;
}

class Unusable extends Error {}

/**
 * Heavy reads, kept off the primary: reports, exports and the full audit. They cannot write, and nothing that decides
 * about money belongs here, because it holds no lock.
 *
 * A read is never stale. The replica serves it only once it has applied all that the primary had committed when the
 * read began. If it is down, behind or not configured, the primary serves.
 */
@Injectable()
export class Replica implements OnModuleDestroy {
  private readonly own: { dataSource: DataSource; db: Database } | undefined;
  private readonly reads: Counter<'served_by'>;
  private opening: Promise<unknown> | undefined;
  private restsUntil = 0;

  constructor(
    private readonly primary: Database,
    settings: Settings,
    metrics: Metrics,
    private readonly log: Log,
  ) {
    this.reads = new Counter({
      name: 'tongbo_replica_reads_total',
      help: 'Reports, exports and audits that were meant for the replica, by the server that took them.',
      labelNames: ['served_by'],
      registers: [metrics],
    });
    if (!settings.DATABASE_REPLICA_URL) return;
    for (const server of ['replica', 'primary']) this.reads.inc({ served_by: server }, 0);
    const dataSource = createDataSource({ ...settings, DATABASE_URL: settings.DATABASE_REPLICA_URL }, []);
    // It commits nothing, so its own counters of commits go to a registry that nobody reads.
    this.own = { dataSource, db: new ReadOnlyDatabase(dataSource, settings, new Metrics(), log) };
  }

  async onModuleDestroy(): Promise<void> {
    await this.opening?.catch(() => undefined);
    await this.own?.db.onModuleDestroy();
    if (this.own?.dataSource.isInitialized) await this.own.dataSource.destroy();
  }

  /** Reads the whole database as it stood at one moment, which is no earlier than this call. */
  async snapshot<T>(work: Read<T>, options?: WorkOptions): Promise<T> {
    return this.read(await this.choose(), work, options);
  }

  /** For an export that is read page by page. Make one for each request: no page is older than the first. */
  reader(options?: WorkOptions): Sql {
    let choice: Promise<Caught | null> | undefined;
    const read = async <T>(work: Read<T>): Promise<T> => this.read(await (choice ??= this.choose()), work, options);
    return {
      select: (table, where, shape) => read((sql) => sql.select(table, where, shape)),
      query: (columns, statement, params) => read((sql) => sql.query(columns, statement, params)),
      run: (statement, params) => read((sql) => sql.run(statement, params)),
    };
  }

  /** Says why the replica could not serve a read now, or null if it could. */
  async problem(): Promise<string | null> {
    const caught = await this.catchUp();
    return caught instanceof Unusable ? caught.message : null;
  }

  private async choose(): Promise<Caught | null> {
    if (!this.own) return null;
    const outcome = performance.now() < this.restsUntil ? null : await this.catchUp();
    const caught = outcome instanceof Unusable ? this.rest(outcome) : outcome;
    this.reads.inc({ served_by: caught ? 'replica' : 'primary' });
    return caught;
  }

  private async read<T>(caught: Caught | null, work: Read<T>, options?: WorkOptions): Promise<T> {
    if (caught && performance.now() >= this.restsUntil) {
      let begun = false;
      try {
        // A router may lead each connection to another replica, so the one that reads is checked too.
        return await caught.db.snapshot((sql) => ((begun = true), work(sql)), { ...options, first: caught.check });
      } catch (error) {
        // Work that has begun may have kept what it read, or be too heavy for any server, so it is not run again.
        if (begun) throw error;
        this.rest(unusable(error));
      }
    }
    return this.primary.snapshot(work, options);
  }

  private async catchUp(): Promise<Caught | Unusable> {
    const { dataSource, db } = this.own!;
    const [primary] = await this.primary.query(
      { server: column.text(), mode: column.text(), committed: column.text() },
      `SELECT ${SERVER} AS server, @@gtid_mode AS mode, @@global.gtid_executed AS committed`,
    );
    const check = (sql: Sql): Promise<void> => requireAll(sql, primary!);
    try {
      if (!dataSource.isInitialized || this.opening) {
        await (this.opening ??= dataSource.initialize().finally(() => (this.opening = undefined)));
      }
      await check(db);
      return { db, check };
    } catch (error) {
      return unusable(error);
    }
  }

  private rest({ message: reason }: Unusable): null {
    this.restsUntil = performance.now() + REST_MS;
    this.log.warn('the primary reads in place of the replica', { reason });
    return null;
  }
}

/** Throws unless this server has all that the primary had committed. */
async function requireAll(sql: Sql, primary: { server: string; mode: string; committed: string }): Promise<void> {
  const [replica] = await sql.query(
    { server: column.text(), inOrder: column.bigint() },
    `SELECT ${SERVER} AS server, @@replica_preserve_commit_order AS inOrder`,
  );
  if (replica?.server === primary.server) return;
  if (primary.mode !== 'ON') throw new Unusable('gtid_mode is not ON, so nothing shows how far it has got');
  // It could show a refund without its payment.
  if (!replica?.inOrder) throw new Unusable('replica_preserve_commit_order is off');
  const [wait] = await sql.query({ late: column.bigint() }, 'SELECT WAIT_FOR_EXECUTED_GTID_SET(?, ?) AS late', [
    primary.committed,
    CATCH_UP_SECONDS,
  ]);
  if (wait?.late !== 0) throw new Unusable(`it is over ${CATCH_UP_SECONDS} s behind, or does not follow this primary`);
}

function unusable(error: unknown): Unusable {
  if (error instanceof Unusable) return error;
  return new Unusable(error instanceof DatabaseUnavailable ? error.reason : describeError(error));
}
