/** The built server and sandbox as processes of their own, which can be killed, frozen and drained. */
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseEnv } from 'node:util';
import { startChild } from '../../src/cli/launcher/child.js';
import { LOOPBACK } from '../../src/cli/launcher/index.js';
import { SETTING_NAMES } from '../../src/settings.js';
import { sandboxControl, type SandboxControl } from '../../src/sandbox/control/api.js';
import { steadyPort } from './ports.js';
import { run } from './tools.js';

const MAIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

/** Settings by their names in the environment. */
export type Env = Record<string, string | number | boolean>;

export interface Process {
  url: string;
  pid: number;
  /** What it has written to standard output: the server's log. */
  output(): Promise<string>;
  /** Sends SIGTERM, and fails unless the process then exits with 0. */
  drain(): Promise<void>;
  /** Kills it if it still runs, and removes its output. */
  close(): Promise<void>;
}

/** Runs a one-off command, such as `migrate`, and returns what it printed. */
export function runCommand(args: string[], env: Env): Promise<string> {
  return run(process.execPath, [MAIN, ...args], environment(env));
}

/** `tongbo serve` on `PORT`, or a free one. Resolves once it answers. */
export async function startServerProcess(env: Env): Promise<Process> {
  const port = Number(env.PORT) || (await steadyPort());
  const url = `http://${LOOPBACK}:${port}`;
  return { url, ...(await start(['serve'], { ...env, PORT: port }, () => fetch(`${url}/health/live`))) };
}

/** `tongbo sandbox` on a free port. Its `env` points a server at it. */
export async function startSandboxProcess(env: Env = {}): Promise<Process & { env: Env; control: SandboxControl }> {
  const sandbox = await start(['sandbox', '--port', '0'], env, async (output) => {
    if (!(await output()).includes('PORTONE_WEBHOOK_SECRET=')) throw new Error('No settings yet');
  });
  const settings = parseEnv(await sandbox.output()) as Record<string, string>;
  const url = settings.TOSS_BASE_URL!;
  return { ...sandbox, url, env: settings, control: sandboxControl(url) };
}

async function start(
  args: string[],
  env: Env,
  probe: (output: Process['output']) => Promise<unknown>,
): Promise<Omit<Process, 'url'>> {
  const folder = await mkdtemp(join(tmpdir(), 'tongbo-'));
  const file = join(folder, 'output');
  const output = () => readFile(file, 'utf8');
  // It runs in a folder with no .env, and logs to a file, so that it never waits for this process to read.
  const script = 'cd "$0" && exec "$@" >output';
  const child = await startChild('/bin/sh', ['-c', script, folder, process.execPath, MAIN, ...args], environment(env));
  const close = async () => {
    await child.stop('SIGKILL');
    await rm(folder, { recursive: true, force: true });
  };
  await child
    .ready(() => probe(output))
    .catch(async (error) => {
      await close();
      throw error;
    });
  const drain = () => {
    process.kill(child.pid, 'SIGTERM');
    return child.completed();
  };
  return { pid: child.pid, output, drain, close };
}

/** No setting is inherited: it might name a real gateway, storefront or broker. */
function environment(env: Env): NodeJS.ProcessEnv {
  return {
    ...Object.fromEntries(SETTING_NAMES.map((name) => [name, ''])),
    NODE_COMPILE_CACHE: join(tmpdir(), 'node-compile-cache'),
    ...Object.fromEntries(Object.entries(env).map(([name, value]) => [name, String(value)])),
  };
}
