/**
 * A shell keeps what it has sourced from demo.env, even after that demo's MySQL and folder are gone. So the file also
 * says, in DEMO_MADE, which of its values the demo made up, and those are never taken for the user's own settings.
 */
import { hash } from 'node:crypto';

const MADE_UNLESS_SET = ['DATABASE_URL', 'ENCRYPTION_KEY', 'TONGBO_HOME'] as const;
type Name = (typeof MADE_UNLESS_SET)[number];

/** What demo.env holds for the commands. */
export function forCommands(values: Record<Name, string>): Record<string, string> {
  const made = MADE_UNLESS_SET.filter((name) => !process.env[name]);
  return { ...values, DEMO_MADE: made.map((name) => fingerprint(values[name])).join('.') };
}

export function hasSourcedDemo(): boolean {
  return process.env.DEMO_MADE !== undefined;
}

export function isMadeByDemo(name: Name): boolean {
  const { [name]: value, DEMO_MADE = '' } = process.env;
  return value !== undefined && DEMO_MADE.split('.').includes(fingerprint(value));
}

export function forgetEarlierDemo(): void {
  for (const name of MADE_UNLESS_SET.filter(isMadeByDemo)) Reflect.deleteProperty(process.env, name);
}

function fingerprint(value: string): string {
  return hash('sha256', value).slice(0, 12);
}
