import { describeError } from './errors.js';

/** Whatever is wrong comes with what to do about it. A finding never quotes a secret. */
export type Finding =
  | { status: 'ok' | 'skipped'; found: string; advice?: never }
  | { status: 'warning' | 'failed'; found: string; advice: string };

/** One question that `tongbo doctor` asks of an installation. It moves no money and changes no row. */
export interface Check<Subject> {
  name: string;
  /** An earlier check of the same list. If that one fails, this one could only repeat it, and is skipped. */
  needs?: string;
  run(subject: Subject): Finding | Promise<Finding>;
}

export type CheckResult = { name: string } & Finding;

export function passed(found: string): Finding {
  return { status: 'ok', found };
}

export function skipped(found: string): Finding {
  return { status: 'skipped', found };
}

export function warning(found: string, advice: string): Finding {
  return { status: 'warning', found, advice };
}

export function failed(found: string, advice: string): Finding {
  return { status: 'failed', found, advice };
}

/** For what a shop may leave open while it tests, but not once it takes money. */
export function failedIfLive(mode: 'test' | 'live', found: string, advice: string): Finding {
  return (mode === 'live' ? failed : warning)(found, advice);
}

/** Runs the checks in order. One that throws has failed, and stops no other. */
export async function runChecks<Subject>(checks: readonly Check<Subject>[], subject: Subject): Promise<CheckResult[]> {
  const results: CheckResult[] = [];
  const unmet = new Set<string>();
  for (const check of checks) {
    const blocked = check.needs !== undefined && unmet.has(check.needs);
    const finding = blocked ? skipped(`It needs "${check.needs}" to pass.`) : await attempt(check, subject);
    if (blocked || finding.status === 'failed') unmet.add(check.name);
    results.push({ name: check.name, ...finding });
  }
  return results;
}

async function attempt<Subject>(check: Check<Subject>, subject: Subject): Promise<Finding> {
  try {
    return await check.run(subject);
  } catch (error) {
    return failed(`The check broke off: ${describeError(error)}`, 'Remove that cause, and run `tongbo doctor` again.');
  }
}
