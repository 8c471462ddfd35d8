import { AsyncResource } from 'node:async_hooks';
import type { QueryRunner } from 'typeorm';
import { inSpan } from '../tracing/spans.js';
import { sqlSpan } from '../tracing/sql-span.js';
import { DatabaseUnavailable, translate } from './errors.js';
import type { Locked } from './locked.js';
import { deleteSql, lockSql, onDuplicateSql, selectSql, updateSql } from './statements.js';
import type { Changes, LockOptions, OnDuplicate, SelectOptions, Where } from './statements.js';
import { checkRows, type Columns, type Name, type NewRow, type Row, type Table } from './table.js';
import { bind, inStep, literal, type Write } from './writes.js';

/** An array stands for a list, as in `IN (?)`. */
export type Param = string | number | boolean | Date | Buffer | null | readonly Param[];

/** What both the database and a transaction can do. Columns are named as the fields of their rows. */
export interface Sql {
  select<C extends Columns, N extends Name<C> = Name<C>>(
    table: Table<C>,
    where: NoInfer<Where<C>>,
    options?: SelectOptions<NoInfer<C>, N>,
  ): Promise<Pick<Row<C>, NoInfer<N>>[]>;
  /** For joins, sums and whatever else `select` cannot say. Throws unless each row has these columns. */
  query<C extends Columns>(columns: C, sql: string, params?: Param[]): Promise<Row<C>[]>;
  /** Returns the number of rows that matched. */
  run(sql: string, params?: Param[]): Promise<number>;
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

  select<C extends Columns, N extends Name<C> = Name<C>>(
    table: Table<C>,
    where: NoInfer<Where<C>>,
    options?: SelectOptions<NoInfer<C>, N>,
  ): Promise<Pick<Row<C>, NoInfer<N>>[]> {
    return this.flush(selectSql(table, where, options)) as Promise<Row<C>[]>;
  }

  /** Selects rows, and keeps other transactions from them until this one ends. */
  lock<C extends Columns, N extends Name<C> = Name<C>>(
    table: Table<C>,
    where: NoInfer<Where<C>>,
    options?: LockOptions<NoInfer<C>, N>,
  ): Promise<Locked<Pick<Row<C>, NoInfer<N>>>[]> {
    return this.flush(lockSql(table, where, options)) as Promise<Locked<Row<C>>[]>;
  }

  async query<C extends Columns>(columns: C, sql: string, params: Param[] = []): Promise<Row<C>[]> {
    return checkRows(columns, (await this.flush(bind(sql, params))) as Record<string, unknown>[]);
  }

  async run(sql: string, params: Param[] = []): Promise<number> {
    return ((await this.flush(bind(sql, params))) as { affectedRows: number }).affectedRows;
  }

  queue(sql: string, params: Param[] = []): void {
    this.queued.push(bind(sql, params));
  }

  /** All rows must have the same fields. */
  insert<C extends Columns>(
    table: Table<C>,
    rows: readonly NoInfer<NewRow<C>>[],
    onDuplicate?: NoInfer<OnDuplicate<C>>,
  ): void {
    if (!rows[0]) return;
    const columns = Object.keys(rows[0]);
    const tuples = rows.map((row) => `(${columns.map((column) => literal(row[column])).join(', ')})`);
    const suffix = onDuplicate ? onDuplicateSql(table, onDuplicate) : '';
    this.queued.push({ table: table.name, columns, rows: tuples, suffix });
  }

  /** Inserts a whole row and returns it, for a caller that goes on to change it. */
  create<C extends Columns>(table: Table<C>, row: NoInfer<Row<C>>): Locked<Row<C>> {
    this.insert(table, [row]);
    return row as Locked<Row<C>>;
  }

  createAll<C extends Columns>(table: Table<C>, rows: NoInfer<Row<C>>[]): Locked<Row<C>>[] {
    this.insert(table, rows);
    return rows as Locked<Row<C>>[];
  }

  update<C extends Columns>(table: Table<C>, changes: NoInfer<Changes<C>>, where: NoInfer<Where<C>>): void {
    this.queued.push(updateSql(table.name, changes, where));
  }

  /** A join, because MySQL may answer `id IN (…)` by a scan, which waits for the rows of other transactions. */
  delete(table: Table, ids: number[]): void {
    this.queue(
      `DELETE target FROM JSON_TABLE(?, '$[*]' COLUMNS (id BIGINT PATH '$')) given
       STRAIGHT_JOIN ?? target FORCE INDEX (PRIMARY) ON target.id = given.id`,
      [JSON.stringify(ids), table.name],
    );
  }

  /** The condition must be one that an index answers, or the delete waits for the rows of other transactions. */
  deleteWhere<C extends Columns>(table: Table<C>, where: NoInfer<Where<C>>): void {
    this.queued.push(deleteSql(table.name, where));
  }

  /** Changes a row that this transaction has locked, in MySQL and in memory alike. */
  change<C extends Columns>(table: Table<C>, row: NoInfer<Locked<Row<C>>>, changes: NoInfer<Partial<Row<C>>>): void {
    const { primaryKey } = table;
    const [key] = primaryKey;
    if (key && primaryKey.length === 1) {
      // In this form, the changes of a group commit's members can be merged into one statement.
      const [columns, values] = [Object.keys(changes), Object.values(changes).map(literal)];
      this.queued.push({ table: table.name, key, id: literal(row[key]), columns, values });
    } else {
      this.queued.push(updateSql(table.name, changes, Object.fromEntries(primaryKey.map((name) => [name, row[name]]))));
    }
    Object.assign(row, changes);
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
      const result: unknown = await inSpan(
        () => sqlSpan(statements),
        () => this.runner.query(statements.join(';\n')),
      );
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
