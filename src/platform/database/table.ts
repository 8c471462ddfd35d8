/**
 * A module describes each of its tables once, in its `tables.ts`, and the types of rows follow from that. Migrations
 * make the tables, and a test compares the descriptions with what they made.
 */
import { invariant } from '../errors.js';

/** `Value` is what the column holds in a row, and `Filled` says that an insert may leave it out. */
class Column<Value = unknown, Filled extends boolean = boolean> {
  constructor(
    /** As `information_schema` spells it. */
    readonly type: string,
    private readonly isValue: (value: unknown) => boolean,
    readonly nullable: boolean,
    readonly filled: Filled,
  ) {}

  orNull(): Column<Value | null, Filled> {
    return new Column(this.type, this.isValue, true, this.filled);
  }

  /** By a default, an auto-increment or an expression. */
  filledByMysql(): Column<Value, true> {
    return new Column(this.type, this.isValue, this.nullable, true);
  }

  holds(value: unknown): value is Value {
    return value === null ? this.nullable : this.isValue(value);
  }
}

export type { Column };

const isString = (value: unknown): boolean => typeof value === 'string';
const isNumber = (value: unknown): boolean => typeof value === 'number';

type Plain<Value> = Column<Value, false>;

function plain<Value>(type: string, isValue: (value: unknown) => boolean): Plain<Value> {
  return new Column(type, isValue, false, false);
}

/** A type argument narrows a column to what its module writes there, as in `column.varchar<Status>(8)`. */
export const column = {
  char: (length: number): Plain<string> => plain(`char(${length})`, isString),
  varchar: <Text extends string = string>(length: number): Plain<NoInfer<Text>> =>
    plain(`varchar(${length})`, isString),
  enum: <const Text extends string>(...values: Text[]): Plain<Text> => plain(`enum('${values.join("','")}')`, isString),
  text: (): Plain<string> => plain('text', isString),
  mediumtext: (): Plain<string> => plain('mediumtext', isString),
  binary: (length: number): Plain<Buffer> => plain(`binary(${length})`, (value) => Buffer.isBuffer(value)),
  boolean: (): Plain<boolean> => plain('tinyint(1)', (value) => typeof value === 'boolean'),
  tinyint: (): Plain<number> => plain('tinyint', isNumber),
  smallint: (): Plain<number> => plain('smallint', isNumber),
  int: (): Plain<number> => plain('int', isNumber),
  /** Also what `COUNT` and `SUM` give. */
  bigint: (): Plain<number> => plain('bigint', isNumber),
  /** Read as `YYYY-MM-DD`. */
  date: (): Plain<string> => plain('date', isString),
  datetime: (): Plain<Date> => plain('datetime(3)', (value) => value instanceof Date),
  json: <Value extends object>(): Plain<NoInfer<Value>> => plain('json', (value) => typeof value === 'object'),
};

/** The columns of a table, or of a query's result, by name. */
export type Columns = Record<string, Column>;

export type Name<C extends Columns> = keyof C & string;

export type Row<C extends Columns> = { [N in keyof C]: C[N] extends Column<infer Value> ? Value : never };

type FilledName<C extends Columns> = { [N in keyof C]: C[N]['filled'] extends true ? N : never }[keyof C];

/** What an insert must give. */
export type NewRow<C extends Columns> = Omit<Row<C>, FilledName<C>> & Partial<Row<C>>;

export type RowOf<T extends { columns: Columns }> = Row<T['columns']>;

export class Table<C extends Columns = Columns> {
  readonly primaryKey: readonly string[];

  /** Invisible columns, which only serve a unique key, are left out: no row holds them. */
  constructor(
    readonly name: string,
    primaryKey: readonly NoInfer<Name<C>>[],
    readonly columns: C,
  ) {
    this.primaryKey = primaryKey;
  }

  /** Some of the columns, to describe the result of hand-written SQL. */
  pick<N extends Name<C>>(...names: N[]): Pick<C, N> {
    return Object.fromEntries(names.map((name) => [name, this.columns[name]])) as Pick<C, N>;
  }
}

/**
 * Gives the rows of hand-written SQL their type, and throws if they do not have it. Further fields are let through,
 * because during an upgrade `SELECT *` returns columns that the older instances do not know.
 */
export function checkRows<C extends Columns>(columns: C, rows: Record<string, unknown>[]): Row<C>[] {
  for (const [name, described] of Object.entries(columns)) {
    // The value stays out of the message, which is logged.
    invariant(
      rows.every((row) => described.holds(row[name])),
      `a query gives ${name} as ${described.type}${described.nullable ? ' or NULL' : ', never NULL'}`,
    );
  }
  return rows as Row<C>[];
}
