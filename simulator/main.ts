import { fork } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { parseArgs } from 'node:util';
import { z } from 'zod';
import { unreached } from './coverage.js';
import type { Outcome } from './simulate.js';
import { Tally } from './tally.js';

const USAGE = `npm run simulate -- [--payments N] [--faults N] [--from SEED] [--workers N]
npm run simulate -- --seed SEED`;

const count = z.coerce
  .number()
  .int()
  .min(1)
  .max(2 ** 31 - 1);
const optionsSchema = z.object({
  /** Replays this one seed, and prints its trace. */
  seed: count.optional(),
  payments: count.default(50_000),
  faults: count.default(5000),
  from: count.default(1),
  workers: count.max(256).default(availableParallelism()),
});
type Options = z.output<typeof optionsSchema>;

function readOptions(): Options {
  try {
    const options = Object.fromEntries(
      Object.keys(optionsSchema.shape).map((name) => [name, { type: 'string' } as const]),
    );
    return optionsSchema.parse(parseArgs({ options }).values);
  } catch (error) {
    console.error(`${error instanceof z.ZodError ? z.prettifyError(error) : (error as Error).message}\n\n${USAGE}`);
    process.exit(2);
  }
}

async function replay(seed: number): Promise<boolean> {
  const { simulate } = await import('./simulate.js');
  const { trace, findings } = await simulate(seed, { traced: true });
  console.log(`${trace.join('\n')}\nSeed ${seed} has ${findings.length} findings.`);
  return findings.length === 0;
}

/** Runs one seed after another until both targets are reached, or a seed has a finding. */
async function explore({ payments, faults, from, workers }: Options): Promise<boolean> {
  const tally = new Tally();
  const failed: Outcome[] = [];
  const began = performance.now();
  let next = from;
  const work = (): Promise<void> =>
    new Promise((resolve, reject) => {
      const worker = fork(new URL('worker.ts', import.meta.url), { execArgv: [...process.execArgv, ...WORKER_FLAGS] });
      worker.on('message', (outcome: Outcome | null) => {
        if (outcome) tally.add(outcome.counts);
        if (outcome?.findings.length) failed.push(outcome);
        if (failed.length > 0 || (tally.payments >= payments && tally.faults >= faults)) worker.disconnect();
        else worker.send(next++);
      });
      worker.on('exit', (code) => (code === 0 ? resolve() : reject(new Error(`A worker died before seed ${next}.`))));
    });
  await Promise.all(Array.from({ length: workers }, work));

  for (const { seed, findings } of failed) {
    console.log(`Seed ${seed} fails. Replay it with: npm run simulate -- --seed ${seed}`);
    for (const { rule, text } of findings.slice(0, SHOWN_FINDINGS)) console.log(`  ${rule}: ${text}`);
  }
  if (failed.length > 0) return false;

  printCounts('Branches', tally.counts.branches);
  printCounts('Faults', tally.counts.faults);
  printCounts('In all', { ...tally.counts.totals, faults: tally.faults });
  const missed = unreached(tally.counts);
  console.log(
    `Seeds ${from} to ${next - 1} took ${Math.round((performance.now() - began) / 1000)} s, with no finding.`,
  );
  if (missed.length > 0) console.log(`Never reached: ${missed.join('; ')}`);
  return missed.length === 0;
}

function printCounts(title: string, counts: Record<string, number>): void {
  const lines = Object.keys(counts)
    .sort()
    .map((name) => `${counts[name]!.toLocaleString('en').padStart(13)}  ${name}`);
  console.log(`${title}\n${lines.join('\n')}\n`);
}

const SHOWN_FINDINGS = 5;
/** A seed's whole world then dies young, which is the cheap way to be collected. */
const WORKER_FLAGS = ['--min-semi-space-size=128', '--max-semi-space-size=128'];

const options = readOptions();
process.exitCode = (await (options.seed ? replay(options.seed) : explore(options))) ? 0 : 1;
