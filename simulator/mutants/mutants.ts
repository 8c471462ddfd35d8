/** Deliberate faults. Each is a patch with no context, below one line that says what it makes Tongbo do wrong. */
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const FOLDER = fileURLToPath(new URL('.', import.meta.url));

export const MUTANTS = readdirSync(FOLDER).flatMap((file) => /^(.+)\.patch$/.exec(file)?.[1] ?? []);

/** Patches the checkout at `root`, or with `--check` only tries to. Throws if the line that it changes is gone. */
export function applyMutant(name: string, root: string, ...flags: ('--check' | '--reverse')[]): void {
  execFileSync('git', ['apply', '--unidiff-zero', ...flags, `${FOLDER}${name}.patch`], { cwd: root, stdio: 'pipe' });
}
