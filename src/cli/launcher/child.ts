import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { describeError } from '../../platform/errors.js';

const KEPT_OUTPUT_CHARS = 4_000;
const STOP_TIMEOUT_MS = 30_000;
// Crash recovery of a large data folder on a slow disk.
const READY_TIMEOUT_MS = 180_000;
const READY_POLL_MS = 100;

export class LaunchError extends Error {}

/** A program that cannot outlive this process. */
export interface Child {
  readonly pid: number;
  /** Waits for a successful exit. Aborting kills the program. */
  completed(signal?: AbortSignal): Promise<void>;
  /** Repeats `probe` until it resolves. The program is stopped if it never does. */
  ready(probe: () => Promise<unknown>, signal?: AbortSignal): Promise<void>;
  stop(how?: NodeJS.Signals): Promise<void>;
}

export async function startChild(command: string, args: string[], env: NodeJS.ProcessEnv = {}): Promise<Child> {
  // Detached, so that Ctrl-C reaches only us and the database stays up while the server drains.
  const child = spawn(command, args, {
    detached: true,
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  await once(child, 'spawn');
  const pid = child.pid!;

  // Our end of the pipe closes however we die, SIGKILL included, and that ends the `read`.
  const watchdog = spawn('/bin/sh', ['-c', `read _; kill ${pid}`], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  child.once('exit', () => watchdog.kill('SIGKILL'));

  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text: string) => (output = (output + text).slice(-KEPT_OUTPUT_CHARS)));
  }
  const closed = Promise.all([once(child, 'close'), once(watchdog, 'close')]);
  const failure = (what: string): LaunchError => new LaunchError(`${command} ${what}: ${causeIn(output)}`);

  async function stop(how: NodeJS.Signals = 'SIGTERM'): Promise<void> {
    child.kill(how);
    const deadline = setTimeout(() => child.kill('SIGKILL'), STOP_TIMEOUT_MS);
    await closed;
    clearTimeout(deadline);
  }

  async function completed(signal?: AbortSignal): Promise<void> {
    const kill = (): boolean => child.kill('SIGKILL');
    if (signal?.aborted) kill();
    signal?.addEventListener('abort', kill);
    await closed;
    signal?.removeEventListener('abort', kill);
    signal?.throwIfAborted();
    if (child.exitCode !== 0) throw failure('failed');
  }

  async function ready(probe: () => Promise<unknown>, signal?: AbortSignal): Promise<void> {
    const deadline = performance.now() + READY_TIMEOUT_MS;
    const runs = (): boolean => child.exitCode === null && child.signalCode === null;
    let lastError: unknown;
    while (runs() && !signal?.aborted && performance.now() < deadline) {
      try {
        await probe();
        return;
      } catch (error) {
        lastError = error;
        await sleep(READY_POLL_MS);
      }
    }
    // The log of a program that is still up says nothing of why we cannot reach it.
    const unreachable = runs() && new LaunchError(`${command} runs, but does not answer: ${describeError(lastError)}`);
    await stop('SIGKILL');
    signal?.throwIfAborted();
    throw unreachable || failure('did not start');
  }

  return { pid, completed, ready, stop };
}

/** Servers log the cause first and then their own shutdown, so the last line says little. */
function causeIn(output: string): string {
  const lines = output.trim().split('\n');
  return (lines.find((line) => /\b(error|critical|fatal|failed)\b/i.test(line)) ?? lines.at(-1)!).trim() || 'no output';
}
