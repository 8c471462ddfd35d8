import { AsyncResource } from 'node:async_hooks';
import type { QueryRunner } from 'typeorm';
import { inSpan } from '../tracing/spans.js';
import { sqlSpan } from '../tracing/sql-span.js';
import { DatabaseUnavailable, translate } from './errors.js';
import type { Locked } from './locked.js';
import { deleteRow, insertRows, namesOneRow, updateRow } from './row-writes.js';
import { deleteSql, lockSql, onDuplicateSql, selectSql, updateSql } from './statements.js';
import type { Changes, LockOptions, OnDuplicate, SelectOptions, Where } from './statements.js';
import { checkRows, type Columns, type Name, type NewRow, type Row, type Table } from './table.js';
import { bind, inStep, type Mergeable, type Write } from './writes.js';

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

/** What it takes to undo the part that is being written. */
interface OpenPart {
  hooksBefore: number;
  undoHooks: (() => void)[];
  /** Whether some of it may have been sent, behind a savepoint. */
  sent: boolean;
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
  private openPart: OpenPart | null = null;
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

  /** As `queue`, for hand-written SQL that several parts can share. */
  queueMergeable<Piece>(write: Mergeable<Piece>): void {
    this.queued.push(write);
  }

  /** All rows must have the same fields. */
  insert<C extends Columns>(
    table: Table<C>,
    rows: readonly NoInfer<NewRow<C>>[],
    onDuplicate?: NoInfer<OnDuplicate<C>>,
  ): void {
    if (rows.length > 0) this.queued.push(insertRows(table, rows, onDuplicate && onDuplicateSql(table, onDuplicate)));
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
    this.queued.push(
      namesOneRow(table, where) ? updateRow(table, where, changes) : updateSql(table.name, changes, where),
    );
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
    this.queued.push(namesOneRow(table, where) ? deleteRow(table, where) : deleteSql(table.name, where));
  }

  /** Changes a row that this transaction has locked, in MySQL and in memory alike. */
  change<C extends Columns>(table: Table<C>, row: NoInfer<Locked<Row<C>>>, changes: NoInfer<Partial<Row<C>>>): void {
    this.queued.push(updateRow(table, row, changes));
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
    this.openPart = { hooksBefore: this.commitHooks.length, undoHooks: [], sent: false };
  }

  /**
   * Takes back all that was written since `beginPart`, and lets the transaction go on. False if a statement has failed
   * meanwhile: writes of other parts may have travelled with it, so the whole transaction must roll back.
   */
  undoPart(): boolean {
    const part = this.openPart;
    if (!part) return false;
    this.openPart = null;
    this.queued.length = 0;
    if (part.sent) this.queued.push('ROLLBACK TO SAVEPOINT part');
    this.commitHooks.length = part.hooksBefore;
    for (const hook of part.undoHooks) hook();
    return true;
  }

  /** For what a part changes in memory that later parts read. */
  onUndo(hook: () => void): void {
    this.openPart?.undoHooks.push(hook);
  }

  /** Sends what is queued, and then `last`, whose result it returns. */
  async flush(last?: string): Promise<unknown> {
    if (this.abandoned) throw new DatabaseUnavailable('the transaction was abandoned');
    const statements = [...this.takeQueued(), ...(last ? [last] : [])];
    if (statements.length === 0) return undefined;
    this.onProgress();
    try {
      // MySQL stops at the first statement that fails, so a COMMIT at the end never follows a failed write.
      const result: unknown = await inSpan(
        () => sqlSpan(statements),
        () => this.runner.query(statements.join(';\n')),
      );
      return statements.length === 1 ? result : (result as unknown[]).at(-1);
    } catch (error) {
      this.openPart = null;
      throw translate(error);
    }
  }

  async commit(): Promise<void> {
    this.openPart = null;
    await this.run('COMMIT');
    for (const hook of this.commitHooks) hook();
  }

  async rollback(): Promise<void> {
    this.openPart = null;
    this.clear();
    await this.run('ROLLBACK');
  }

  abandon(): void {
    this.abandoned = true;
  }

  /** The open part goes last and behind a savepoint, so that it can still be undone. */
  private takeQueued(): string[] {
    const own: Write[] = [];
    if (this.openPart && !this.openPart.sent) {
      this.openPart.sent = true;
      own.push('SAVEPOINT part', ...this.queued.splice(0));
    }
    const statements = [...inStep([this.head]), ...inStep(this.parts), ...inStep([own])];
    this.clear();
    return statements;
  }

  private clear(): void {
    this.head = this.queued = [];
    this.parts = [];
  }
}
