import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseEnv } from 'node:util';

const FROM_SOURCE = [
  process.execPath,
  `--import=${pathToFileURL('scripts/typescript.js')}`,
  resolve('src/cli/main.ts'),
];

interface Options {
  cwd: string;
  /** The whole environment, besides PATH. */
  env?: NodeJS.ProcessEnv;
  command?: string[];
}

/** Runs the `tongbo` command as a process. */
export function tongbo(args: string[], { cwd, env, command: [program, ...first] = FROM_SOURCE }: Options) {
  const child = spawn(program, [...first, ...args], { cwd, env: { PATH: process.env.PATH, ...env } });
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
  const exited = once(child, 'close').then(([code]) => ({ code, ...output }));
  const failure = () => Promise.reject(new Error(`tongbo ${args.join(' ')} ended: ${output.stdout}${output.stderr}`));

  return {
    pid: child.pid,
    exited,
    /** Resolves with the match, once standard output has one. */
    async prints(pattern: RegExp) {
      while (!pattern.test(output.stdout)) await Promise.race([once(child.stdout, 'data'), exited.then(failure)]);
      return output.stdout.match(pattern);
    },
    stop(signal: NodeJS.Signals = 'SIGTERM') {
      child.kill(signal);
      return exited;
    },
  };
}

/** What a shell gets from sourcing the file of the demo that was started in `cwd`. */
export function demoEnv(cwd: string) {
  return parseEnv(readFileSync(join(cwd, '.tongbo/demo.env'), 'utf8'));
}
