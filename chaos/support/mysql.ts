import { createHash } from 'node:crypto';
import { cp, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findBinary } from '../../src/cli/launcher/binaries.js';
import { startMysql, type PrivateService } from '../../src/cli/launcher/index.js';
import { cached, run } from './tools.js';

/** Every commit is written before its reply, so it survives a SIGKILL of MySQL. No test cuts the power. */
const FLAGS = [
  '--innodb-flush-log-at-trx-commit=2',
  '--sync-binlog=0',
  '--innodb-doublewrite=OFF',
  '--innodb-flush-method=nosync',
  '--innodb-file-per-table=OFF',
];

let blank: Promise<string> | undefined;

/** A data folder takes seconds to create and a moment to copy, so each build of MySQL creates one only once. */
async function blankFolder(): Promise<string> {
  const build = createHash('sha256').update(await run(await findBinary('mysqld', {}), ['--version']));
  const folder = await cached(`blank-mysql-${build.digest('hex').slice(0, 12)}`, async (draft) => {
    await (await startMysql({ directory: join(draft, 'mysql'), flags: ['--skip-log-bin'] })).close();
    // It holds the server's UUID. Without it, each copy makes its own.
    await rm(join(draft, 'mysql/data/auto.cnf'));
  });
  return join(folder, 'mysql');
}

/** An empty MySQL. All that are started here have the same password. */
export async function startBlankMysql(flags: string[]): Promise<PrivateService> {
  const directory = await mkdtemp(join(tmpdir(), 'tongbo-'));
  const remove = () => rm(directory, { recursive: true, force: true });
  try {
    await cp(await (blank ??= blankFolder()), directory, { recursive: true });
    const mysql = await startMysql({ directory, flags: [...FLAGS, ...flags] });
    const { close } = mysql;
    // The data goes with it, so an orderly shutdown would only cost time.
    return Object.assign(mysql, { close: () => mysql.stop('SIGKILL').then(close).then(remove) });
  } catch (error) {
    await remove();
    throw error;
  }
}
