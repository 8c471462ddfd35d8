import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { createConnection } from 'mysql2/promise';
import { findBinary, type Progress } from './binaries.js';
import { startChild } from './child.js';
import { freePort, LOOPBACK } from './ports.js';
import { startService, type PrivateService } from './service.js';

export interface MysqlOptions extends Progress {
  /** Where the data is kept between runs. Without it, `close` removes the data. */
  directory?: string;
  /** More mysqld flags. They come last, so they win. */
  flags?: readonly string[];
}

/** For data that need not survive a crash: nothing waits for the disk. */
export const THROWAWAY_FLAGS: readonly string[] = [
  '--innodb-flush-log-at-trx-commit=0',
  '--innodb-doublewrite=OFF',
  '--skip-log-bin',
  '--sync-binlog=0',
  '--max-connections=1000',
];

const SERVER_FLAGS = [
  `--bind-address=${LOOPBACK}`,
  // No Unix socket: its path may have only 107 characters, and a crash leaves its lock file behind.
  '--socket=',
  '--mysqlx=OFF',
  '--character-set-server=utf8mb4',
  '--collation-server=utf8mb4_0900_ai_ci',
  '--innodb-flush-log-at-trx-commit=1',
  '--sync-binlog=1',
  '--max-connections=500',
];

/** Starts MySQL 8.4, fully durable unless `flags` say otherwise. Its URL names no database. */
export async function startMysql(options: MysqlOptions = {}): Promise<PrivateService> {
  const mysqld = await findBinary('mysqld', options);
  return startService(async (scratch) => {
    const directory = resolve(options.directory ?? join(scratch, 'mysql'));
    if (!existsSync(directory)) await initialize(mysqld, directory, options);

    const port = await freePort();
    const url = `mysql://root:${await readFile(join(directory, 'password'), 'utf8')}@${LOOPBACK}:${port}`;
    const flags = [...baseFlags(directory), ...SERVER_FLAGS, `--port=${port}`, ...(options.flags ?? [])];
    return {
      url,
      async start() {
        const child = await startChild(mysqld, flags);
        // After this first sign-in MySQL has the password cached, and other clients need no key.
        const probe = async (): Promise<void> =>
          (await createConnection({ uri: url, allowPublicKeyRetrieval: true })).end();
        await child.ready(probe, options.signal);
        return child;
      },
    };
  });
}

function baseFlags(directory: string): string[] {
  const asRoot = process.getuid?.() === 0 ? ['--user=root'] : [];
  return ['--no-defaults', `--datadir=${join(directory, 'data')}`, ...asRoot];
}

/** Works beside `directory` and renames at the end, so that an interrupted first run is simply done again. */
async function initialize(mysqld: string, directory: string, { report, signal }: Progress): Promise<void> {
  report?.('Creating a private MySQL');
  const draft = `${directory}.new`;
  await rm(draft, { recursive: true, force: true });
  await mkdir(draft, { recursive: true, mode: 0o700 });

  const password = randomBytes(16).toString('hex');
  const script = join(draft, 'init.sql');
  await writeFile(join(draft, 'password'), password, { mode: 0o600 });
  await writeFile(script, `ALTER USER root@localhost IDENTIFIED BY '${password}';\n`, { mode: 0o600 });
  const child = await startChild(mysqld, [...baseFlags(draft), '--initialize-insecure', `--init-file=${script}`]);
  await child.completed(signal);
  await rm(script);
  await rename(draft, directory);
}
