/** Programs that the chaos and contract suites fetch on first use, into the cache that the launcher keeps MySQL in. */
import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rm, symlink } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, join } from 'node:path';
import { promisify } from 'node:util';

const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'tongbo');

export async function run(command: string, args: string[], env: NodeJS.ProcessEnv = {}, cwd?: string): Promise<string> {
  const options = { cwd, env: { ...process.env, ...env }, maxBuffer: 64 * 1024 * 1024 };
  const { stdout, stderr } = await promisify(execFile)(command, args, options).catch((error) => {
    throw new Error(`${error.message}${error.stdout ?? ''}`);
  });
  return stdout + stderr;
}

/** Whether the program is on PATH, and what it prints fits. */
export function answers(command: string, args: string[], expected = /./): Promise<boolean> {
  return run(command, args).then(
    (output) => expected.test(output),
    () => false,
  );
}

/** The folder that `fill` has filled, now or on an earlier run. A link publishes it, so nobody sees half of it. */
export async function cached(name: string, fill: (folder: string) => Promise<unknown>): Promise<string> {
  const link = join(CACHE, name);
  if (existsSync(link)) return link;
  process.stderr.write(`Fetching ${name} into ${CACHE} (first run only)\n`);
  await mkdir(CACHE, { recursive: true });
  const draft = await mkdtemp(`${link}.`);
  try {
    await fill(draft);
    await symlink(basename(draft), link);
  } catch (error) {
    await rm(draft, { recursive: true, force: true });
    if (!existsSync(link)) throw error;
  }
  return link;
}

/** The prefix of a conda-forge environment with those packages. */
export async function condaForge(name: string, ...packages: string[]): Promise<string> {
  const channel = ['--override-channels', '--channel', 'conda-forge'];
  const folder = await cached(name, (draft) =>
    run('micromamba', ['create', '--yes', '--quiet', '--prefix', join(draft, 'env'), ...channel, ...packages]),
  );
  return join(folder, 'env');
}

export async function javaTools(): Promise<{ java: string; mvn: string; env: NodeJS.ProcessEnv }> {
  const present = (await answers('java', ['-version'], /version "(1[7-9]|[2-9]\d)/)) && (await answers('mvn', ['-v']));
  if (present) return { java: 'java', mvn: 'mvn', env: {} };
  const prefix = await condaForge('java-17', 'openjdk=17', 'maven');
  return { java: join(prefix, 'bin/java'), mvn: join(prefix, 'bin/mvn'), env: { JAVA_HOME: join(prefix, 'lib/jvm') } };
}
