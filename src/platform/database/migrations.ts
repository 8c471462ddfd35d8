import { createConnection } from 'mysql2/promise';
import { MigrationExecutor, type DataSource, type MigrationInterface, type QueryRunner } from 'typeorm';
import { describeError, StartupError } from '../errors.js';
import type { Settings } from '../settings.js';
import { transportOptions } from './transport.js';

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

/** Connects, or says what stands in the way. */
async function connect(dataSource: DataSource): Promise<void> {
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
  const url = new URL(settings.DATABASE_URL);
  const name = url.pathname.slice(1);
  url.pathname = '';
  const server = await createConnection({ uri: url.href, ...transportOptions(settings) });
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
    // The lock ends with the connection.
    const [lock] = (await runner.query(`SELECT GET_LOCK(MD5(CONCAT(DATABASE(), '.migrate')), 600) AS held`)) as {
      held: number | null;
    }[];
    if (lock?.held !== 1) throw new StartupError('Another migration has been running for 10 minutes.');
    const executor = new MigrationExecutor(dataSource, runner);
    executor.transaction = 'none';
    const applied = await executor.executePendingMigrations();
    await runner.query('INSERT IGNORE INTO installation (id, paymentMode) VALUES (1, ?)', [settings.PAYMENT_MODE]);
    await checkMode(runner, settings);
    return applied.map((migration) => migration.name);
  } finally {
    await runner.release();
    await dataSource.destroy();
  }
}

/** Connects to a database that is fully migrated and stamped with this server's mode. */
export async function openMigrated(dataSource: DataSource, settings: Settings): Promise<void> {
  await connect(dataSource);
  const runner = dataSource.createQueryRunner();
  try {
    const executed = (await runner.hasTable('migrations'))
      ? ((await runner.query('SELECT name FROM migrations')) as { name: string }[])
      : [];
    const pending = dataSource.migrations.filter(({ name }) => !executed.some((done) => done.name === name));
    if (pending.length > 0) {
      const names = pending.map(({ name }) => name).join(', ');
      throw new StartupError(`The database has pending migrations (${names}). Run \`tongbo migrate\` first.`);
    }
    await checkMode(runner, settings);
    await runner.release();
  } catch (error) {
    await runner.release();
    await dataSource.destroy();
    throw error;
  }
}

/** Test payments must never enter live books, nor the other way round. */
async function checkMode(runner: QueryRunner, settings: Settings): Promise<void> {
  const [stamp] = (await runner.query('SELECT paymentMode FROM installation')) as { paymentMode: string }[];
  if (!stamp) throw new StartupError('The last migration was cut short. Run `tongbo migrate` again.');
  if (stamp.paymentMode !== settings.PAYMENT_MODE) {
    throw new StartupError(
      `This database is stamped ${stamp.paymentMode}, but PAYMENT_MODE is ${settings.PAYMENT_MODE}. Each mode needs a database of its own.`,
    );
  }
}
