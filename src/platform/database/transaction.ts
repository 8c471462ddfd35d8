import { AsyncResource } from 'node:async_hooks';
import { escapeId } from 'mysql2';
import type { EntitySchema, ObjectLiteral, QueryRunner, Repository } from 'typeorm';
import { DatabaseUnavailable, translate } from './errors.js';
import { bind, inStep, literal, type Write } from './writes.js';

/** An array stands for a list, as in `IN (?)`. */
export type Param = string | number | boolean | Date | Buffer | null | readonly Param[];

/** What both the database and a transaction can do. Columns are named as the fields of their rows. */
export interface Sql {
  all<Row>(sql: string, params?: Param[]): Promise<Row[]>;
  one<Row>(sql: string, params?: Param[]): Promise<Row | null>;
  /** Returns the number of rows that matched. */
  run(sql: string, params?: Param[]): Promise<number>;
}

function assignments(fields: object, separator: string): string {
  return Object.entries(fields)
    .map(([column, value]) => `${escapeId(column)} = ${literal(value)}`)
    .join(separator);
}

/**
 * One unit of work on one connection.
 *
 * `insert`, `update` and `queue` send nothing by themselves: they travel, in order, with the next read or with COMMIT,
 * and that is where their errors surface. A checkout costs a few round trips this way instead of dozens.
 */
export class Transaction implements Sql {
  /** What is queued now. Once `beginPart` has been called, that is the last of `parts`. */
  private queued: Write[] = [];
  private head = this.queued;
  private parts: Write[][] = [];
  private readonly commitHooks: (() => void)[] = [];
  private abandoned = false;

  constructor(
    private readonly runner: QueryRunner,
    private readonly onProgress: () => void,
  ) {}

  all<Row>(sql: string, params: Param[] = []): Promise<Row[]> {
    return this.flush(bind(sql, params)) as Promise<Row[]>;
  }

  async one<Row>(sql: string, params: Param[] = []): Promise<Row | null> {
    return (await this.all<Row>(sql, params))[0] ?? null;
  }

  async run(sql: string, params: Param[] = []): Promise<number> {
    return ((await this.flush(bind(sql, params))) as { affectedRows: number }).affectedRows;
  }

  queue(sql: string, params: Param[] = []): void {
    this.queued.push(bind(sql, params));
  }

  /** All rows must have the same fields. `suffix` is for `ON DUPLICATE KEY UPDATE`. */
  insert<Row extends object>(table: string, rows: readonly Row[], suffix = ''): void {
    if (!rows[0]) return;
    const columns = Object.keys(rows[0]) as (keyof Row & string)[];
    const tuples = rows.map((row) => `(${columns.map((column) => literal(row[column])).join(', ')})`);
    this.queued.push({ table, columns, rows: tuples, suffix });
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

  /** Changes a row that this transaction has locked, in MySQL and in memory alike. `key` is the primary key. */
  change<Row extends object>(table: string, row: Row, key: keyof Row & string, changes: Partial<Row>): void {
    const [columns, values] = [Object.keys(changes), Object.values(changes).map(literal)];
    this.queued.push({ table, key, id: literal(row[key]), columns, values });
    Object.assign(row, changes);
  }

  /** A TypeORM repository inside this transaction. Use `insert` and `update`: `save` would open one of its own. */
  async repository<Entity extends ObjectLiteral>(entity: EntitySchema<Entity>): Promise<Repository<Entity>> {
    await this.flush();
    return this.runner.manager.getRepository(entity);
  }

  /** For logs, metrics and wake-ups, which must not happen for a transaction that is rolled back or rerun. */
  afterCommit(hook: () => void): void {
    // A transaction may serve several requests, and each hook logs under its own.
    const request = new AsyncResource('CommitHook');
    this.commitHooks.push(() => request.runInAsyncScope(hook));
  }

  /**
   * What is queued from here on changes no row that another part changes, or does so in a way that commutes, and may be
   * sent in step with the other parts. A read still sees all that was queued before it.
   */
  beginPart(): void {
    this.queued = [];
    this.parts.push(this.queued);
  }

  /** Sends what is queued, and then `last`, whose result it returns. */
  async flush(last?: string): Promise<unknown> {
    if (this.abandoned) throw new DatabaseUnavailable('the transaction was abandoned');
    const statements = [...inStep([this.head]), ...inStep(this.parts), ...(last ? [last] : [])];
    if (statements.length === 0) return undefined;
    this.clear();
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
    this.clear();
    await this.run('ROLLBACK');
  }

  abandon(): void {
    this.abandoned = true;
  }

  private clear(): void {
    this.head = this.queued = [];
    this.parts = [];
  }
}
