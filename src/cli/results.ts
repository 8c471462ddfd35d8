import type { CheckResult } from '../platform/checks.js';

const MARKS = { ok: 'ok', skipped: 'skip', warning: 'WARN', failed: 'FAIL' };
const NAME_WIDTH = 24;

/** One line, and a second for what to do about it. */
export function formatResult({ name, status, found, advice }: CheckResult): string {
  const head = `${MARKS[status].padEnd(6)}${name.padEnd(NAME_WIDTH)} `;
  return head + found + (advice ? `\n${' '.repeat(head.length)}-> ${advice}` : '');
}

export function countOf(results: CheckResult[], status: CheckResult['status']): number {
  return results.filter((result) => result.status === status).length;
}
