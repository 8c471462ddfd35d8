import type { ConnectionOptions, TypeCastField, TypeCastNext } from 'mysql2';
import { DataSource, type EntitySchema, type MigrationInterface } from 'typeorm';
import { invariant } from '../errors.js';
import type { Settings } from '../settings.js';

/** What a module keeps in MySQL. */
export interface ModuleSchema {
  migrations: (new () => MigrationInterface)[];
  entities?: EntitySchema[];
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

/** Without TLS the network is trusted with every row, and so with the key under which MySQL takes the password. */
export function transportOptions({ DATABASE_TLS }: Settings): ConnectionOptions {
  return DATABASE_TLS ? { ssl: { verifyIdentity: true } } : { allowPublicKeyRetrieval: true };
}

export function createDataSource(settings: Settings, schemas: ModuleSchema[]): DataSource {
  return new DataSource({
    type: 'mysql',
    url: settings.DATABASE_URL,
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
    entities: schemas.flatMap((schema) => schema.entities ?? []),
    migrationsTransactionMode: 'none',
    extra: {
      typeCast,
      // Idle connections close from our side, before the server's wait_timeout closes one under a request.
      maxIdle: settings.DATABASE_POOL_SIZE - 1,
      idleTimeout: 10_000,
      ...transportOptions(settings),
    },
  });
}
