import { createConnection } from 'mysql2/promise';
import { MigrationExecutor, type DataSource, type MigrationInterface, type QueryRunner } from 'typeorm';
import { describeError, StartupError } from '../errors.js';
import type { Settings } from '../settings.js';
import { installation } from '../tables.js';
import { DatabaseUnavailable, translate } from './errors.js';
import { urlPerHost } from './hosts.js';
import { primaryOptions } from './primary.js';
import { AWAIT_BACKLOG } from './sessions.js';
import { checkRows, column, type Columns, type Row } from './table.js';

/** What MySQL answers to a change of a table that has been made already. */
const ALREADY_MADE = new Set([
  'ER_DUP_FIELDNAME',
  'ER_DUP_KEYNAME',
  'ER_CHECK_CONSTRAINT_DUP_NAME',
  'ER_CANT_DROP_FIELD_OR_KEY',
]);

/**
 * A migration that runs these statements in order. TypeORM orders migrations by the timestamp that ends their name.
 * MySQL commits each statement by itself, so a run that was cut short is repeated from the top: a change of a table
 * that is already made is skipped, and a statement that changes rows must be harmless the second time.
 */
export function migration(name: string, statements: string[]): new () => MigrationInterface {
  return class {
    readonly name = name;

    async up(runner: QueryRunner): Promise<void> {
      for (const statement of statements) {
        await runner.query(statement).catch((error: { code?: string }) => {
          const renamed = error.code === 'ER_BAD_FIELD_ERROR' && statement.includes('RENAME COLUMN');
          if (!renamed && !ALREADY_MADE.has(error.code ?? '')) throw error;
        });
      }
    }

    down(): Promise<void> {
      return Promise.reject(new Error('Migrations only go forward. Restore a backup instead.'));
    }
  };
}

/** Under this collation keys compare byte for byte: neither letter case nor trailing spaces are ignored. */
export function createTable(table: string, definition: string): string {
  return `CREATE TABLE IF NOT EXISTS ${table} (${definition}) ENGINE = InnoDB CHARSET = utf8mb4 COLLATE = utf8mb4_0900_bin`;
}

/** A migration that creates tables, given as `{ table: 'its columns and keys' }`. */
export function createTables(name: string, tables: Record<string, string>): new () => MigrationInterface {
  return migration(
    name,
    Object.entries(tables).map(([table, definition]) => createTable(table, definition)),
  );
}

type Source = { query(sql: string): Promise<Record<string, unknown>[]> };

/** Migrations run before the application exists, and so without its `Database`. */
async function read<C extends Columns>(source: Source, columns: C, sql: string): Promise<Row<C>[]> {
  return checkRows(columns, await source.query(sql));
}

/** Connects, or says what stands in the way. */
export async function connect(dataSource: DataSource): Promise<void> {
  try {
    await dataSource.initialize();
  } catch (error) {
    const missing = (error as { code?: string }).code === 'ER_BAD_DB_ERROR';
    const advice = missing ? ' Run `tongbo migrate` to create it and apply the pending migrations.' : '';
    throw new StartupError(`Cannot open the database at DATABASE_URL: ${describeError(error)}.${advice}`, {
      cause: error,
    });
  }
}

async function createDatabase(settings: Settings): Promise<void> {
  const url = new URL(urlPerHost(settings.DATABASE_URL)[0]);
  const name = url.pathname.slice(1);
  url.pathname = '';
  const server = await createConnection({ uri: url.href, ...primaryOptions(settings) });
  try {
    await server.query('CREATE DATABASE IF NOT EXISTS ?? CHARACTER SET utf8mb4', [name]);
  } finally {
    await server.end();
  }
}

/** Applies what is pending and returns the names. Two instances may run it at once: the second waits for the first. */
export async function applyMigrations(dataSource: DataSource, settings: Settings): Promise<string[]> {
  await connect(dataSource).catch(async (error: StartupError) => {
    if ((error.cause as { code?: string }).code !== 'ER_BAD_DB_ERROR') throw error;
    await createDatabase(settings);
    await connect(dataSource);
  });
  const runner = dataSource.createQueryRunner();
  try {
    await runner.query(AWAIT_BACKLOG);
    // No other member knows of the lock. That is safe, because it ends with the one connection that does all the work.
    const take = `SELECT GET_LOCK(MD5(CONCAT(DATABASE(), '.migrate')), 600) AS held`;
    const [lock] = await read(runner, { held: column.bigint().orNull() }, take);
    if (lock?.held !== 1) throw new StartupError('Another migration has been running for 10 minutes.');
    const executor = new MigrationExecutor(dataSource, runner);
    executor.transaction = 'none';
    const applied = await executor.executePendingMigrations();
    await runner.query('INSERT IGNORE INTO installation (id, paymentMode) VALUES (1, ?)', [settings.PAYMENT_MODE]);
    await checkMode(runner, settings);
    return applied.map((migration) => migration.name);
  } catch (thrown) {
    const error = translate(thrown);
    if (!(error instanceof DatabaseUnavailable)) throw thrown;
    throw new StartupError(`MySQL stopped taking writes: ${error.reason}. Run \`tongbo migrate\` again.`);
  } finally {
    await runner.release();
    await dataSource.destroy();
  }
}

/** Connects to a database that is fully migrated and stamped with this server's mode. */
export async function openMigrated(dataSource: DataSource, settings: Settings): Promise<void> {
  await connect(dataSource);
  try {
    const pending = await pendingMigrations(dataSource);
    if (pending.length > 0) {
      throw new StartupError(
        `The database has pending migrations (${pending.join(', ')}). Run \`tongbo migrate\` first.`,
      );
    }
    await checkMode(dataSource, settings);
  } catch (error) {
    await dataSource.destroy();
    throw error;
  }
}

export async function pendingMigrations(dataSource: DataSource): Promise<string[]> {
  const runner = dataSource.createQueryRunner();
  try {
    const rows = (await runner.hasTable('migrations'))
      ? await read(runner, { name: column.text() }, 'SELECT name FROM migrations')
      : [];
    const executed = new Set(rows.map(({ name }) => name));
    return dataSource.migrations.flatMap(({ name }) => (name && !executed.has(name) ? name : []));
  } finally {
    await runner.release();
  }
}

/** Null if the first migration was cut short. */
export async function stampedMode(source: Source): Promise<Settings['PAYMENT_MODE'] | null> {
  const [stamp] = await read(source, installation.pick('paymentMode'), 'SELECT paymentMode FROM installation');
  return stamp?.paymentMode ?? null;
}

/** Test payments must never enter live books, nor the other way round. */
async function checkMode(source: Source, settings: Settings): Promise<void> {
  const mode = await stampedMode(source);
  if (!mode) throw new StartupError('The last migration was cut short. Run `tongbo migrate` again.');
  if (mode !== settings.PAYMENT_MODE) {
    throw new StartupError(
      `This database is stamped ${mode}, but PAYMENT_MODE is ${settings.PAYMENT_MODE}. Each mode needs a database of its own.`,
    );
  }
}
