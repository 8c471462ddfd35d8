import { readFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { Command } from 'commander';
import { GATEWAY_NAMES } from '../../modules/payment/settings.js';
import type { RunView } from '../../modules/reconciliation/index.js';
import { withConfiguredApp } from '../environment.js';

const PROGRESS_EVERY_MS = 1000;

interface Options {
  gateway: string;
  date?: string;
  from?: string;
  to?: string;
  file?: string;
  columns?: string;
  json?: boolean;
}

export const reconcileCommand: Command = new Command('reconcile')
  .description("set a gateway's transactions, from its API or from a file, against ours")
  .requiredOption('--gateway <name>', GATEWAY_NAMES.join(' or '))
  .option('--date <day>', 'one day in Seoul, as YYYY-MM-DD')
  .option('--from <day>', 'the first of several days')
  .option('--to <day>', 'the last of them')
  .option('--file <path>', "a CSV or xlsx export, instead of the gateway's API")
  .option('--columns <path>', 'a JSON column map, for a layout that is not built in')
  .option('--json', 'print the run as JSON')
  .action(async ({ file: path, columns: mapPath, json, ...options }: Options) => {
    const { daysOf, importQuery, Reconciler } = await import('../../modules/reconciliation/index.js');
    const parsed = importQuery.safeParse({ ...options, columns: mapPath && readFileSync(mapPath, 'utf8') });
    if (!parsed.success)
      throw new Error(parsed.error.issues.map(({ path, message }) => `--${path.join('.')}: ${message}`).join('; '));
    const handle = path ? await open(path) : undefined;

    const { gateway, columns } = parsed.data;
    const request = { gateway, ...daysOf(parsed.data), file: handle && { handle, columns } };
    const run = await withConfiguredApp((app) =>
      app.get(Reconciler).reconcile({ ...request, onProgress: progress() }),
    ).finally(() => handle?.close());
    console.log(json ? JSON.stringify(run, null, 2) : summary(run));
  });

const count = (number: number): string => number.toLocaleString('en-US');

/** On standard error, so that `--json` can be piped. */
function progress(): (counts: { read: number; compared: number }) => void {
  let shownAt = -Infinity;
  return ({ read, compared }) => {
    if (performance.now() - shownAt < PROGRESS_EVERY_MS) return;
    shownAt = performance.now();
    console.error(
      compared === 0 ? `Read ${count(read)} transactions` : `Compared ${count(compared)} of ${count(read)}`,
    );
  };
}

function summary(run: RunView): string {
  const figures = {
    Matched: run.matched,
    Repaired: run.repaired,
    Mismatched: run.mismatched,
    ...(run.resolved > 0 && { '  of them already resolved': run.resolved }),
    'Earlier mismatches healed': run.healed,
    ...(run.payoutsBooked !== null && { 'Gateway payouts booked': run.payoutsBooked }),
  };
  return [
    `${run.gateway}, ${run.from === run.to ? run.from : `${run.from} to ${run.to}`} (run ${run.id})`,
    ...Object.entries(figures).map(([name, value]) => `  ${name.padEnd(28)}${count(value).padStart(9)}`),
    ...run.notes,
    verdict(run),
  ].join('\n');
}

function verdict({ mismatched, resolved }: RunView): string {
  if (mismatched > resolved) return 'The open mismatches are in the console, under Reconciliation.';
  return resolved > 0 ? 'Every mismatch has already been resolved.' : 'Both sides agree.';
}
