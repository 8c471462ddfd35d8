/** Writes to rows that are named by their primary key, in the form in which `inStep` can merge them. */
import { escapeId } from 'mysql2';
import { invariant } from '../errors.js';
import { Plus } from './statements.js';
import type { Table } from './table.js';
import { literal, type Mergeable } from './writes.js';

type Fields = Record<string, unknown>;

interface Change {
  id: string;
  /** A number is added to its column, and a literal replaces it. */
  values: (string | number)[];
}

/** Whether the condition is a bare value for each column of the primary key, and nothing else. */
export function namesOneRow({ primaryKey }: Table, where: Fields): boolean {
  const isBare = (name: string): boolean => typeof where[name] === 'string' || typeof where[name] === 'number';
  return Object.keys(where).length === primaryKey.length && primaryKey.every(isBare);
}

/** All rows must have the same fields. `suffix` follows the values. */
export function insertRows(table: Table, rows: readonly Fields[], suffix = ''): Mergeable<string> {
  const columns = Object.keys(rows[0] ?? {});
  return {
    kind: `insert ${table.name} ${columns.join()} ${suffix}`,
    piece: rows.map((row) => tupleOf(columns, row)).join(','),
    toSql: (tuples) => `INSERT INTO ${escapeId(table.name)} ${listOf(columns)} VALUES ${tuples.join(',')} ${suffix}`,
  };
}

export function updateRow(table: Table, key: Fields, changes: Fields): Mergeable<Change> {
  const columns = Object.keys(changes);
  const values = Object.values(changes).map((value) => (value instanceof Plus ? value.amount : literal(value)));
  return {
    kind: `update ${table.name} ${columns.map((name) => (changes[name] instanceof Plus ? `${name}+` : name)).join()}`,
    piece: { id: tupleOf(table.primaryKey, key), values },
    commutes: values.every((value) => typeof value === 'number'),
    toSql: (all) => updateOf(table, columns, byRow(all)),
  };
}

export function deleteRow(table: Table, key: Fields): Mergeable<string> {
  const [name, columns] = [escapeId(table.name), listOf(table.primaryKey)];
  return {
    kind: `delete ${table.name}`,
    piece: tupleOf(table.primaryKey, key),
    commutes: true,
    // A join, because MySQL may answer `IN (…)` by a scan, which waits for the rows of other transactions.
    toSql: (ids) =>
      ids.length === 1
        ? `DELETE FROM ${name} WHERE ${columns} = ${ids.join()}`
        : `DELETE target FROM (VALUES ROW${ids.join(',ROW')}) given ${columns}
           STRAIGHT_JOIN ${name} target FORCE INDEX (PRIMARY) USING ${columns}`,
  };
}

function updateOf(table: Table, columns: string[], changes: Change[]): string {
  const key = listOf(table.primaryKey);
  const assignments = columns.map((name, index) => {
    const [column, first] = [escapeId(name), changes[0]?.values[index]];
    const value = changes.every(({ values }) => values[index] === first)
      ? first
      : `CASE ${changes.map(({ id, values }) => `WHEN ${key} = ${id} THEN ${values[index]}`).join(' ')} END`;
    return typeof first === 'number' ? `${column} = ${column} + ${value}` : `${column} = ${value}`;
  });
  return `UPDATE ${escapeId(table.name)} FORCE INDEX (PRIMARY) SET ${assignments.join(', ')}
    WHERE ${key} IN (${changes.map(({ id }) => id).join(',')})`;
}

/** One change for each row, in which what several parts add is summed. */
function byRow(changes: Change[]): Change[] {
  const rows = new Map<string, Change>();
  for (const { id, values } of changes) {
    const earlier = rows.get(id)?.values;
    const merged = earlier?.map((before, index) => {
      const value = values[index];
      if (typeof before === 'number' && typeof value === 'number') return before + value;
      invariant(before === value, 'no two parts set one column of a row differently');
      return before;
    });
    rows.set(id, { id, values: merged ?? values });
  }
  return [...rows.values()];
}

function tupleOf(columns: readonly string[], row: Fields): string {
  return `(${columns.map((name) => literal(row[name])).join(',')})`;
}

function listOf(columns: readonly string[]): string {
  return `(${columns.map((name) => escapeId(name)).join(',')})`;
}
