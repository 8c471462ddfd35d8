/** Puts each deliberate fault, or those named, into a copy of the source, and fails unless the simulator finds it. */
import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { simulate } from '../simulate.js';
import { applyMutant, MUTANTS } from './mutants.js';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const COPIED = ['src', 'simulator', 'scripts', 'package.json', '.swcrc'];
const SIMULATE = ['--import', './scripts/typescript.js', 'simulator/main.ts', '--workers', '1'];

const named = process.argv.slice(2);
const unknown = named.find((name) => !MUTANTS.includes(name));
if (unknown) {
  console.error(`There is no mutant ${unknown}. There are: ${MUTANTS.join(', ')}`);
  process.exit(2);
}

const copy = mkdtempSync(join(tmpdir(), 'tongbo-mutant-'));
const passesUnpatched = async (seed: number): Promise<boolean> => (await simulate(seed)).findings.length === 0;

async function judge(name: string): Promise<{ caught: boolean; verdict: string }> {
  try {
    applyMutant(name, copy);
  } catch {
    return { caught: false, verdict: 'DOES NOT APPLY' };
  }
  const { stdout, stderr } = spawnSync(process.execPath, SIMULATE, { cwd: copy, encoding: 'utf8' });
  applyMutant(name, copy, '--reverse');
  // A run that only misses a branch, or does not start, has caught nothing.
  const [, seed, finding] = /^Seed (\d+) fails.*\n +(.*)/m.exec(stdout) ?? [];
  if (!seed) return { caught: false, verdict: `NOT CAUGHT\n${stderr}` };
  if (!(await passesUnpatched(Number(seed)))) return { caught: false, verdict: `Seed ${seed} FAILS WITHOUT IT TOO` };
  return { caught: true, verdict: `seed ${seed}, ${finding}` };
}

try {
  for (const path of COPIED) cpSync(join(ROOT, path), join(copy, path), { recursive: true });
  symlinkSync(join(ROOT, 'node_modules'), join(copy, 'node_modules'));
  for (const name of named.length > 0 ? named : MUTANTS) {
    const { caught, verdict } = await judge(name);
    console.log(`${name.padEnd(30)}${verdict}`);
    if (!caught) process.exitCode = 1;
  }
} finally {
  rmSync(copy, { recursive: true });
}
