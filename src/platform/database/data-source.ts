import type { TypeCastField, TypeCastNext } from 'mysql2';
import { DataSource, type MigrationInterface } from 'typeorm';
import { invariant } from '../errors.js';
import type { Settings } from '../settings.js';
import { urlPerHost } from './hosts.js';
import { primaryOptions } from './primary.js';

/** Where a module keeps values that the `Cipher` has sealed. The server checks at start that it can open them, and `tongbo reseal` seals them anew. */
export interface SealedColumn {
  table: string;
  /** The primary key. */
  key: string;
  /** The column. */
  value: string;
  /** Where the value is in that column, if it holds JSON. */
  path?: string;
  /** An SQL condition for the rows that unfinished or future work must open. The others may outlive their key. */
  needed: string;
}

/** Rows whose `dueAt` is the time of a retry or the end of a lease, and so is never rightly more than a day ahead. */
export interface RetriedRows {
  table: string;
  /** The primary key. */
  key: string;
  /** An SQL condition, if other rows of the table have a real deadline in `dueAt`. */
  where?: string;
}

/** What a module keeps in MySQL. */
export interface ModuleSchema {
  migrations: (new () => MigrationInterface)[];
  sealed?: SealedColumn[];
  retried?: RetriedRows[];
}

/** The one place where numbers enter from SQL: BIGINT, COUNT and SUM become safe integers or throw. */
function typeCast(field: TypeCastField, next: TypeCastNext): unknown {
  if (field.type === 'LONGLONG' || field.type === 'NEWDECIMAL') {
    const digits = field.string('ascii');
    if (digits === null) return null;
    const value = Number(digits);
    invariant(Number.isSafeInteger(value), `${field.name} is not a safe integer: ${digits}`);
    return value;
  }
  if (field.type === 'TINY' && field.length === 1) {
    const digit = field.string('ascii');
    return digit === null ? null : digit !== '0';
  }
  return next();
}

export function createDataSource(settings: Settings, schemas: ModuleSchema[]): DataSource {
  return new DataSource({
    type: 'mysql',
    // For the user and the database. `primaryOptions` chooses the host.
    url: urlPerHost(settings.DATABASE_URL)[0],
    charset: 'utf8mb4_0900_bin',
    timezone: 'Z',
    dateStrings: ['DATE'],
    poolSize: settings.DATABASE_POOL_SIZE,
    connectTimeout: Math.max(settings.DATABASE_TIMEOUT_MS, 5000),
    // A transaction sends its queued writes in one round trip. Values are always escaped by the driver.
    multipleStatements: true,
    // Capturing the caller's stack for every statement costs a quarter of the throughput.
    trace: false,
    migrations: schemas.flatMap((schema) => schema.migrations),
    migrationsTransactionMode: 'none',
    extra: {
      typeCast,
      // Idle connections close from our side, before the server's wait_timeout closes one under a request.
      maxIdle: settings.DATABASE_POOL_SIZE - 1,
      idleTimeout: 10_000,
      ...primaryOptions(settings),
    },
  });
}
