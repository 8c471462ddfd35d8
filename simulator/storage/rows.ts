/** What MySQL does with single values and conditions. */
import { Plus } from '../../src/platform/database/statements.js';
import type { Table } from '../../src/platform/database/table.js';

export type Fields = Record<string, unknown>;

const isPlain = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && value.constructor === Object;

/** Dates and bytes as something that `===` and `<` can compare. */
export function comparable(value: unknown): string | number {
  if (typeof value !== 'object' || value === null) return value as string | number;
  return value instanceof Date ? value.getTime() : (value as Buffer).toString('hex');
}

/** As in SQL, NULL meets no comparison. */
export function matches(row: Fields, where: Fields): boolean {
  for (const name in where) {
    const value = row[name];
    const condition = where[name];
    if (isPlain(condition) ? !meets(value, condition) : comparable(value) !== comparable(condition)) return false;
  }
  return true;
}

function meets(stored: unknown, comparisons: Fields): boolean {
  if (stored === null) return false;
  for (const comparison in comparisons) {
    const operand = comparisons[comparison];
    if (comparison === 'not' && operand === null) continue;
    const value = comparable(stored);
    const holds =
      comparison === 'in'
        ? (operand as unknown[]).some((one) => comparable(one) === value)
        : COMPARISONS[comparison]!(value, comparable(operand));
    if (!holds) return false;
  }
  return true;
}

const COMPARISONS: Record<string, (a: string | number, b: string | number) => boolean> = {
  not: (a, b) => a !== b,
  lt: (a, b) => a < b,
  lte: (a, b) => a <= b,
  gt: (a, b) => a > b,
  gte: (a, b) => a >= b,
};

export function checkConditions(where: Fields): void {
  for (const name in where) {
    const condition = where[name];
    const operands = isPlain(condition) ? Object.values(condition) : null;
    if (condition === undefined || operands?.length === 0 || operands?.includes(undefined)) {
      throw new Error(`Broken invariant: the condition on \`${name}\` has a value`);
    }
  }
}

/** NULL sorts first. */
export function byColumns(names: readonly string[], descending = false): (a: Fields, b: Fields) => number {
  return (a, b) => {
    for (const name of names) {
      const [x, y] = [comparable(a[name]), comparable(b[name])];
      if (x !== y) return (x === null || (y !== null && x < y)) !== descending ? -1 : 1;
    }
    return 0;
  };
}

/** The values as they are at the time of the call, out of reach of whatever the caller does to them later. */
export function toStored({ name: table, columns }: Table, given: Fields): Fields {
  const stored = { ...given };
  for (const name in stored) {
    const column = columns[name];
    const value = stored[name] ?? null;
    if (!column) throw new Error(`ER_BAD_FIELD_ERROR: ${table} has no column ${name}`);
    if (value instanceof Plus) continue;
    if (!column.holds(value)) throw new Error(`${table}.${name} cannot hold ${JSON.stringify(value)}`);
    if (value === null || column.type === 'json') stored[name] = frozenJson(value);
  }
  return stored;
}

/** Frozen, so that every read can share it. */
function frozenJson(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (value instanceof Date) return value.toISOString();
  if (Array.isArray(value)) return Object.freeze(value.map(frozenJson));
  const copy = { ...value } as Fields;
  for (const name in copy) {
    if (copy[name] === undefined) delete copy[name];
    else if (typeof copy[name] === 'object') copy[name] = frozenJson(copy[name]);
  }
  return Object.freeze(copy);
}
