import { escapeId, format } from 'mysql2';
import { invariant } from '../errors.js';
import { groupBy } from '../group-by.js';

interface Insert {
  table: string;
  columns: string[];
  /** Each as `(…)`. */
  rows: string[];
  suffix: string;
}

/** Of one row, by its primary key. */
interface Change {
  table: string;
  key: string;
  id: string;
  columns: string[];
  values: string[];
}

/** A statement that waits to be sent. Its values are escaped already, so later changes to a row do not reach it. */
export type Write = string | Insert | Change;

export function bind(sql: string, params: unknown[]): string {
  return format(sql, params as string[], true, 'Z');
}

/** Objects and arrays go into JSON columns. */
export function literal(value: unknown): string {
  const isJson = typeof value === 'object' && value !== null && !(value instanceof Date) && !Buffer.isBuffer(value);
  return bind('?', [isJson ? JSON.stringify(value) : value]);
}

/**
 * Sends parts that do not depend on one another in step: the first write of each, then the second, and so on.
 * Each part keeps its own order, and like writes of one step become one statement, which costs MySQL far less.
 */
export function inStep(parts: Write[][]): string[] {
  const statements = [];
  for (let step = 0; parts.some((part) => step < part.length); step++) {
    const writes = parts.flatMap((part) => part[step] ?? []);
    statements.push(...writes.filter((write) => typeof write === 'string'));
    const inserts = writes.filter((write) => typeof write !== 'string' && 'rows' in write);
    const changes = writes.filter((write) => typeof write !== 'string' && 'key' in write);
    for (const like of groupBy(inserts, (one) => `${one.table} ${one.columns.join()} ${one.suffix}`).values()) {
      statements.push(insertOf(like as Some<Insert>));
    }
    for (const like of groupBy(changes, (one) => `${one.table} ${one.columns.join()} ${one.key}`).values()) {
      statements.push(updateOf(like as Some<Change>));
    }
  }
  return statements;
}

type Some<T> = [T, ...T[]];

function insertOf(inserts: Some<Insert>): string {
  const [{ table, columns, suffix }] = inserts;
  const rows = inserts.flatMap((insert) => insert.rows);
  return `${bind('INSERT INTO ?? (??)', [table, columns])} VALUES ${rows.join(', ')} ${suffix}`;
}

function updateOf(changes: Some<Change>): string {
  const [first] = changes;
  const key = escapeId(first.key);
  const ids = new Set(changes.map(({ id }) => id));
  invariant(ids.size === changes.length, 'no two parts change one row');
  const assignments = first.columns.map((column, index) => {
    const alike = changes.every(({ values }) => values[index] === first.values[index]);
    const cases = (): string => changes.map(({ id, values }) => `WHEN ${id} THEN ${values[index]}`).join(' ');
    return `${escapeId(column)} = ${alike ? first.values[index] : `CASE ${key} ${cases()} END`}`;
  });
  return `UPDATE ${escapeId(first.table)} FORCE INDEX (PRIMARY) SET ${assignments.join(', ')}
    WHERE ${key} IN (${[...ids].join(', ')})`;
}
