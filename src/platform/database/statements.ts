/** Simple reads and writes of one table as plain data, and the SQL that they become. */
import { escapeId } from 'mysql2';
import { invariant } from '../errors.js';
import type { Columns, Name, Row, Table } from './table.js';
import { literal } from './writes.js';

type Scalar = string | number | boolean | Date | Buffer;

/** As in SQL, a NULL in the column meets none of these. `{ not: null }` asks for any value. */
interface Comparisons<Value> {
  in?: readonly Value[];
  not?: Value | null;
  lt?: Value;
  lte?: Value;
  gt?: Value;
  gte?: Value;
}

/** A row must meet every condition. A bare value asks for equality, and `null` for NULL. */
export type Where<C extends Columns> = {
  [N in keyof C]?: Extract<Row<C>[N], Scalar | null> | Comparisons<Extract<Row<C>[N], Scalar>>;
};

export interface SelectOptions<C extends Columns, N extends Name<C> = Name<C>> {
  /** All of them by default. */
  columns?: readonly N[];
  orderBy?: readonly Name<C>[];
  descending?: boolean;
  limit?: number;
  /** Forces this index, where MySQL might choose a worse one. */
  index?: string;
}

export interface LockOptions<C extends Columns, N extends Name<C> = Name<C>> extends SelectOptions<C, N> {
  /** What to do about a row that another transaction holds. The default is to wait. */
  ifLocked?: keyof typeof LOCKS;
}

/**
 * What an insert does to a row that has its key already: keeps it as it is, overwrites some columns, adds to them,
 * fills those that are NULL, or makes assignments in SQL, where the row that was to be inserted is called `given`.
 */
export type OnDuplicate<C extends Columns> =
  'keep' | { set?: readonly Name<C>[]; add?: readonly Name<C>[]; fill?: readonly Name<C>[]; sql?: string };

/** In an update, adds to what the column holds, so that the row need not be read first. */
export class Plus {
  constructor(readonly amount: number) {}
}

export type Changes<C extends Columns> = { [N in keyof C]?: Row<C>[N] | (Row<C>[N] extends number ? Plus : never) };

const LOCKS = { wait: 'FOR UPDATE', skip: 'FOR UPDATE SKIP LOCKED' };
const OPERATORS = { not: '<>', lt: '<', lte: '<=', gt: '>', gte: '>=' };

export function selectSql<C extends Columns>(table: Table<C>, where: Where<C>, options: SelectOptions<C> = {}): string {
  const { columns, orderBy, descending, limit, index } = options;
  let sql = `SELECT ${columns?.map((name) => escapeId(name)).join(', ') ?? '*'} FROM ${escapeId(table.name)}`;
  if (index) sql += ` FORCE INDEX (${escapeId(index)})`;
  sql += ` WHERE ${whereSql(where) || 'TRUE'}`;
  if (orderBy) sql += ` ORDER BY ${orderBy.map((name) => escapeId(name) + (descending ? ' DESC' : '')).join(', ')}`;
  if (limit !== undefined) sql += ` LIMIT ${literal(limit)}`;
  return sql;
}

export function lockSql<C extends Columns>(table: Table<C>, where: Where<C>, options: LockOptions<C> = {}): string {
  return `${selectSql(table, where, options)} ${LOCKS[options.ifLocked ?? 'wait']}`;
}

export function updateSql(table: string, changes: object, where: object): string {
  const conditions = whereSql(where);
  invariant(conditions, `an update of ${table} names its rows`);
  const assignments = Object.entries(changes).map(([name, value]) => {
    const column = escapeId(name);
    return `${column} = ${value instanceof Plus ? `${column} + ${literal(value.amount)}` : literal(value)}`;
  });
  return `UPDATE ${escapeId(table)} SET ${assignments.join(', ')} WHERE ${conditions}`;
}

export function deleteSql(table: string, where: object): string {
  const conditions = whereSql(where);
  invariant(conditions, `a delete from ${table} names its rows`);
  return `DELETE FROM ${escapeId(table)} WHERE ${conditions}`;
}

export function onDuplicateSql<C extends Columns>(table: Table<C>, action: OnDuplicate<C>): string {
  const stored = (name: string): string => escapeId(`${table.name}.${name}`);
  // Unlike INSERT IGNORE, an assignment that changes nothing locks the row, and hides no other error.
  const assignments =
    action === 'keep'
      ? table.primaryKey.map((name) => `${stored(name)} = ${stored(name)}`)
      : [
          ...(action.set ?? []).map((name) => `${stored(name)} = given.${escapeId(name)}`),
          ...(action.add ?? []).map((name) => `${stored(name)} = ${stored(name)} + given.${escapeId(name)}`),
          ...(action.fill ?? []).map((name) => `${stored(name)} = COALESCE(${stored(name)}, given.${escapeId(name)})`),
          ...(action.sql ? [action.sql] : []),
        ];
  return `AS given ON DUPLICATE KEY UPDATE ${assignments.join(', ')}`;
}

function whereSql(where: object): string {
  return Object.entries(where)
    .map(([name, condition]) => conditionSql(escapeId(name), condition))
    .join(' AND ');
}

function conditionSql(name: string, condition: unknown): string {
  if (condition === null) return `${name} IS NULL`;
  if (typeof condition !== 'object' || condition instanceof Date || Buffer.isBuffer(condition)) {
    return `${name} = ${operand(name, condition)}`;
  }
  const comparisons = Object.entries(condition);
  invariant(comparisons.length > 0, `the condition on ${name} has a value`);
  return comparisons
    .map(([comparison, value]) => comparisonSql(name, comparison as keyof Comparisons<Scalar>, value))
    .join(' AND ');
}

function comparisonSql(name: string, comparison: keyof Comparisons<Scalar>, value: unknown): string {
  if (comparison === 'in') {
    const values = (value as Scalar[]).map((one) => operand(name, one));
    return values.length > 0 ? `${name} IN (${values.join(', ')})` : 'FALSE';
  }
  if (comparison === 'not' && value === null) return `${name} IS NOT NULL`;
  return `${name} ${OPERATORS[comparison]} ${operand(name, value)}`;
}

/** A missing value is a bug. Leaving its condition out would read or change the rows of other orders. */
function operand(name: string, value: unknown): string {
  invariant(value !== undefined, `the condition on ${name} has a value`);
  return literal(value);
}
