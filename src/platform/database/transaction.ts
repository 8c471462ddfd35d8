import { escapeId, format } from 'mysql2';
import type { EntitySchema, ObjectLiteral, QueryRunner, Repository } from 'typeorm';
import { DatabaseUnavailable, translate } from './errors.js';

/** An array stands for a list, as in `IN (?)`. */
export type Param = string | number | boolean | Date | Buffer | null | readonly Param[];

/** What both the database and a transaction can do. Columns are named as the fields of their rows. */
export interface Sql {
  all<Row>(sql: string, params?: Param[]): Promise<Row[]>;
  one<Row>(sql: string, params?: Param[]): Promise<Row | null>;
  /** Returns the number of rows that matched. */
  run(sql: string, params?: Param[]): Promise<number>;
}

function bind(sql: string, params: unknown[]): string {
  return format(sql, params as string[], true, 'Z');
}

/** Objects and arrays go into JSON columns. */
function columnValue(value: unknown): unknown {
  const isJson = typeof value === 'object' && value !== null && !(value instanceof Date) && !Buffer.isBuffer(value);
  return isJson ? JSON.stringify(value) : value;
}

function assignments(fields: object, separator: string): string {
  return Object.entries(fields)
    .map(([column, value]) => bind(`${escapeId(column)} = ?`, [columnValue(value)]))
    .join(separator);
}

/**
 * One unit of work on one connection.
 *
 * `insert`, `update` and `queue` send nothing by themselves: they travel, in order, with the next read or with COMMIT,
 * and that is where their errors surface. A checkout costs a few round trips this way instead of dozens.
 */
export class Transaction implements Sql {
  private queued: string[] = [];
  private readonly commitHooks: (() => void)[] = [];
  private abandoned = false;

  constructor(
    private readonly runner: QueryRunner,
    private readonly onProgress: () => void,
  ) {}

  all<Row>(sql: string, params: Param[] = []): Promise<Row[]> {
    this.queue(sql, params);
    return this.flush() as Promise<Row[]>;
  }

  async one<Row>(sql: string, params: Param[] = []): Promise<Row | null> {
    return (await this.all<Row>(sql, params))[0] ?? null;
  }

  async run(sql: string, params: Param[] = []): Promise<number> {
    this.queue(sql, params);
    return ((await this.flush()) as { affectedRows: number }).affectedRows;
  }

  queue(sql: string, params: Param[] = []): void {
    this.queued.push(bind(sql, params));
  }

  /** All rows must have the same fields. `suffix` is for `ON DUPLICATE KEY UPDATE`. */
  insert<Row extends object>(table: string, rows: readonly Row[], suffix = ''): void {
    if (!rows[0]) return;
    const columns = Object.keys(rows[0]) as (keyof Row & string)[];
    const values = rows.map((row) => columns.map((column) => columnValue(row[column])));
    this.queued.push(`${bind('INSERT INTO ?? (??) VALUES ?', [table, columns, values])} ${suffix}`);
  }

  update(table: string, changes: object, where: object): void {
    this.queued.push(
      `UPDATE ${escapeId(table)} SET ${assignments(changes, ', ')} WHERE ${assignments(where, ' AND ')}`,
    );
  }

  /** A join, because MySQL may answer `id IN (…)` by a scan, which waits for the rows of other transactions. */
  delete(table: string, ids: number[]): void {
    this.queue(
      `DELETE target FROM JSON_TABLE(?, '$[*]' COLUMNS (id BIGINT PATH '$')) given
       STRAIGHT_JOIN ?? target FORCE INDEX (PRIMARY) ON target.id = given.id`,
      [JSON.stringify(ids), table],
    );
  }

  /** Changes a row that this transaction has locked, in MySQL and in memory alike. */
  change<Row extends object>(table: string, row: Row, key: keyof Row & string, changes: Partial<Row>): void {
    this.update(table, changes, { [key]: row[key] });
    Object.assign(row, changes);
  }

  /** A TypeORM repository inside this transaction. Use `insert` and `update`: `save` would open one of its own. */
  async repository<Entity extends ObjectLiteral>(entity: EntitySchema<Entity>): Promise<Repository<Entity>> {
    await this.flush();
    return this.runner.manager.getRepository(entity);
  }

  /** For logs, metrics and wake-ups, which must not happen for a transaction that is rolled back or rerun. */
  afterCommit(hook: () => void): void {
    this.commitHooks.push(hook);
  }

  /** Sends what is queued and returns the result of the last statement. */
  async flush(): Promise<unknown> {
    if (this.abandoned) throw new DatabaseUnavailable('the transaction was abandoned');
    const statements = this.queued;
    if (statements.length === 0) return undefined;
    this.queued = [];
    this.onProgress();
    try {
      // MySQL stops at the first statement that fails, so a COMMIT at the end never follows a failed write.
      const result: unknown = await this.runner.query(statements.join(';\n'));
      return statements.length === 1 ? result : (result as unknown[]).at(-1);
    } catch (error) {
      throw translate(error);
    }
  }

  async commit(): Promise<void> {
    await this.run('COMMIT');
    for (const hook of this.commitHooks) hook();
  }

  async rollback(): Promise<void> {
    this.queued = [];
    await this.run('ROLLBACK');
  }

  abandon(): void {
    this.abandoned = true;
  }
}
