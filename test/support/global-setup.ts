import { createConnection } from 'mysql2/promise';
import { launchServices, THROWAWAY_FLAGS } from '../../src/cli/launcher/index.js';
import { dockerAnswers, startMysqlContainer, startRedisContainer } from './containers.js';
import { migratedSchema } from './schema.js';

const MYSQL_FLAGS = [
  ...THROWAWAY_FLAGS,
  '--innodb-buffer-pool-size=512M',
  // Each test file makes and drops every table, which is far quicker without a file and a flush for each.
  '--innodb-file-per-table=OFF',
  '--innodb-flush-method=nosync',
  '--innodb-log-writer-threads=OFF',
  // The one instrument that stays on counts the rows for `costOf`.
  '--performance-schema-instrument=%=OFF',
  '--performance-schema-instrument=wait/io/table/%=ON',
  '--performance-schema-consumer-statements-digest=OFF',
];

/** Jest loads set-up and teardown apart, and only a global reaches from one to the other. */
declare global {
  var closeTestServices: (() => Promise<void>) | undefined;
}

/**
 * Sets TEST_DATABASE_URL (a server, on which each test file makes its own database), TEST_REDIS_URL and TEST_SCHEMA.
 * DATABASE_URL is never read: it may name real books.
 */
export default async function setUp(): Promise<void> {
  const { env } = process;
  if (!env.TEST_DATABASE_URL || !env.TEST_REDIS_URL) await provideServices();
  // After this first sign-in MySQL has the password cached, and the tests' own connections need no key.
  await (await createConnection({ uri: env.TEST_DATABASE_URL, allowPublicKeyRetrieval: true })).end();
  env.TEST_SCHEMA = await migratedSchema(env.TEST_DATABASE_URL!);
}

async function provideServices(): Promise<void> {
  const { env } = process;
  // Testcontainers removes its containers when this process ends.
  if (env.TEST_CONTAINERS !== 'false' && (await dockerAnswers())) {
    env.TEST_DATABASE_URL ||= await startMysqlContainer();
    env.TEST_REDIS_URL ||= await startRedisContainer();
  }
  const services = await launchServices({
    databaseUrl: env.TEST_DATABASE_URL,
    redisUrl: env.TEST_REDIS_URL,
    flags: MYSQL_FLAGS,
    report: console.error,
  });
  env.TEST_DATABASE_URL = services.databaseUrl;
  env.TEST_REDIS_URL = services.redisUrl;
  globalThis.closeTestServices = services.close;
}
