import type { z } from 'zod';

type Issue<Code> = Extract<z.core.$ZodRawIssue, { code: Code }>;

const TYPES: Record<string, string> = {
  int: 'must be a whole number',
  number: 'must be a number',
  string: 'must be text',
  boolean: 'must be true or false',
  array: 'must be a list',
  object: 'must be an object',
  record: 'must be an object',
};

const FORMATS: Record<string, string> = {
  date: 'must be a date, such as 2026-12-24',
  datetime: 'must be a time with its zone, such as 2026-12-24T15:04:05+09:00',
  email: 'must be an email address',
  url: 'must be a URL',
};

/** Words a field's fault for the person who filled it in, wherever the schema has no message of its own. */
export function fieldMessage(issue: z.core.$ZodRawIssue): string {
  if (issue.input === undefined) return 'is required';
  switch (issue.code) {
    case 'invalid_type':
      return TYPES[issue.expected] ?? 'is of the wrong type';
    case 'invalid_format':
      return FORMATS[issue.format] ?? 'is not in the right format';
    case 'too_small':
      return tooSmall(issue);
    case 'too_big':
      return tooBig(issue);
    case 'invalid_value':
      return oneOf(issue.values);
    case 'invalid_union':
      return Array.isArray(issue.options) ? oneOf(issue.options) : 'has none of the forms that it may have';
    case 'invalid_key':
      return issue.issues[0]?.message ?? 'is not valid';
    case 'unrecognized_keys':
      return `has fields that are not known: ${issue.keys.join(', ')}`;
    default:
      return 'is not valid';
  }
}

function oneOf(values: readonly unknown[]): string {
  return `must be one of: ${values.map(String).join(', ')}`;
}

function tooSmall({ origin, minimum, inclusive }: Issue<'too_small'>): string {
  if (origin !== 'string' && origin !== 'array') {
    return inclusive ? `must be at least ${minimum}` : `must be more than ${minimum}`;
  }
  if (minimum === 1) return 'must not be empty';
  return origin === 'string' ? `must be at least ${minimum} characters` : `must have at least ${minimum} items`;
}

function tooBig({ origin, maximum, inclusive }: Issue<'too_big'>): string {
  if (origin === 'string') return `must be at most ${maximum} characters`;
  if (origin === 'array') return `must have at most ${maximum} items`;
  return inclusive ? `must be at most ${maximum}` : `must be less than ${maximum}`;
}
