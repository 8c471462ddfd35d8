import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rm, symlink } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { LaunchError, startChild } from './child.js';

export interface Progress {
  /** Gives up the start and ends whatever it has begun. */
  signal?: AbortSignal;
  /** Told of each step that takes more than a moment. */
  report?: (message: string) => void;
}

const PROGRAMS = {
  // MariaDB installs a `mysqld` too, but differs in locking clauses, JSON operators and error numbers.
  mysqld: { title: 'MySQL 8.4', version: /Ver 8\.4\.(?!.*MariaDB)/, condaPackage: 'mysql-server=8.4' },
  'redis-server': { title: 'Redis', version: /server v=/i, condaPackage: 'redis-server' },
} as const;

/** The program on PATH if its version fits, else a cached copy that micromamba installs on first use. */
export async function findBinary(name: keyof typeof PROGRAMS, progress: Progress): Promise<string> {
  const { title, version, condaPackage } = PROGRAMS[name];
  if (version.test(await versionOf(name))) return name;

  const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'tongbo');
  const prefix = join(cache, condaPackage.replace('=', '-'));
  const cached = join(prefix, 'bin', name);
  if (existsSync(cached)) return cached;

  if (!(await versionOf('micromamba'))) {
    throw new LaunchError(
      `${title} was not found. Install micromamba (https://mamba.readthedocs.io) and Tongbo fetches MySQL and Redis ` +
        'itself, or put mysqld 8.4 and redis-server on PATH, or set DATABASE_URL and REDIS_URL ' +
        '(for tests, TEST_DATABASE_URL and TEST_REDIS_URL).',
    );
  }
  progress.report?.(`Installing ${title} from conda-forge into ${cache} (first run only)`);
  await install(condaPackage, prefix, progress.signal);
  return cached;
}

/** Empty when the program is missing or does not run. */
function versionOf(command: string): Promise<string> {
  return promisify(execFile)(command, ['--version']).then(
    ({ stdout }) => stdout,
    () => '',
  );
}

/**
 * A conda environment cannot be moved, so it is built under a name of its own and published by a symbolic link.
 * Nobody sees half an installation, and of two that race the first link wins.
 */
async function install(condaPackage: string, prefix: string, signal?: AbortSignal): Promise<void> {
  await mkdir(dirname(prefix), { recursive: true });
  const attempt = await mkdtemp(`${prefix}.`);
  const downloads = join(attempt, 'downloads');
  try {
    const channel = ['--override-channels', '--channel', 'conda-forge'];
    const micromamba = await startChild(
      'micromamba',
      ['create', '--yes', '--quiet', '--prefix', join(attempt, 'env'), ...channel, condaPackage],
      { MAMBA_ROOT_PREFIX: downloads, CONDA_PKGS_DIRS: downloads },
    );
    await micromamba.completed(signal);
    await rm(downloads, { recursive: true, force: true });
    await symlink(join(basename(attempt), 'env'), prefix);
  } catch (error) {
    await rm(attempt, { recursive: true, force: true });
    if (!existsSync(prefix)) throw error;
  }
}
