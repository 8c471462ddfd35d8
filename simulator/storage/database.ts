/** Stands in for `Database` and `Transaction`, as far as their structured calls go. Hand-written SQL throws. */
import type { Database } from '../../src/platform/database/database.js';
import { Deadlock, LockConflict, NoAnswer } from '../../src/platform/database/errors.js';
import type { LockOptions, OnDuplicate } from '../../src/platform/database/statements.js';
import type { Columns, Table } from '../../src/platform/database/table.js';
import { checkConditions, toStored, type Fields } from './rows.js';
import { Session } from './session.js';
import { Slot, type Store } from './store.js';

const DEADLOCK_TRIES = 4;

/** The way from one instance to MySQL, which is where time passes and faults strike. */
export interface Link {
  lockWaitMs: number;
  /** Runs `run` later, unless the instance has died. Returns what cancels that. */
  after(delayMs: number, run: () => void): () => void;
  /** Resolves when a request has reached MySQL, and rejects if the connection breaks. */
  travel(): Promise<void>;
  /** Called when MySQL has committed. It rejects if the reply is lost. */
  acknowledge(): Promise<void> | void;
}

type Statement<Result> = (session: Session) => Result | Slot;
type Work<T> = (tx: ModelTransaction) => T | Promise<T>;

class RefusesSql {
  query(_columns: Columns, sql: string): never {
    return this.run(sql);
  }

  queue(sql: string): never {
    return this.run(sql);
  }

  run(sql: string): never {
    throw new Error(`The storage model cannot run SQL. Use a structured call for: ${sql}`);
  }
}

/** As in the real one, writes are queued, and travel with the next read or with COMMIT. */
class ModelTransaction extends RefusesSql {
  private queued: Statement<unknown>[] = [];
  private openPart: { start: Statement<void>; hooksBefore: number; undoHooks: (() => void)[] } | null = null;
  private readonly commitHooks: (() => void)[] = [];
  private dropped = false;

  constructor(
    private readonly session: Session,
    private readonly link: Link,
  ) {
    super();
  }

  select(table: Table, where: Fields, options?: LockOptions<Columns>): Promise<Fields[]> {
    checkConditions(where);
    return this.send((session) => session.select(table, where, options));
  }

  lock(table: Table, where: Fields, options?: LockOptions<Columns>): Promise<Fields[]> {
    checkConditions(where);
    return this.send((session) => session.lock(table, where, options));
  }

  insert(table: Table, rows: Fields[], onDuplicate?: OnDuplicate<Columns>): void {
    for (const row of rows) {
      const stored = toStored(table, row);
      this.queued.push((session) => session.insert(table, stored, onDuplicate));
    }
  }

  create(table: Table, row: Fields): Fields {
    this.insert(table, [row]);
    return row;
  }

  createAll(table: Table, rows: Fields[]): Fields[] {
    this.insert(table, rows);
    return rows;
  }

  update(table: Table, changes: Fields, where: Fields): void {
    checkNamesRows(table, where);
    const stored = toStored(table, changes);
    this.queued.push((session) => session.update(table, stored, where));
  }

  change(table: Table, row: Fields, changes: Fields): void {
    const key: Fields = {};
    for (const name of table.primaryKey) key[name] = row[name];
    this.update(table, changes, key);
    Object.assign(row, changes);
  }

  delete(table: Table, ids: number[]): void {
    this.deleteWhere(table, { id: { in: ids } });
  }

  deleteWhere(table: Table, where: Fields): void {
    checkNamesRows(table, where);
    this.queued.push((session) => session.delete(table, where));
  }

  afterCommit(hook: () => void): void {
    this.commitHooks.push(hook);
  }

  /** The real one also merges the writes of a group's members, which only saves statements. */
  beginPart(): void {
    const start: Statement<void> = (session) => session.setSavepoint();
    this.queued.push(start);
    this.openPart = { start, hooksBefore: this.commitHooks.length, undoHooks: [] };
  }

  undoPart(): boolean {
    if (!this.openPart) return false;
    const { start, hooksBefore, undoHooks } = this.openPart;
    const unsentFrom = this.queued.indexOf(start);
    if (unsentFrom >= 0) this.queued.length = unsentFrom;
    else this.queued = [(session) => session.rollbackToSavepoint()];
    this.commitHooks.length = hooksBefore;
    for (const hook of undoHooks) hook();
    return true;
  }

  onUndo(hook: () => void): void {
    this.openPart?.undoHooks.push(hook);
  }

  async commit(): Promise<void> {
    await this.send((session) => session.commit());
    await this.link.acknowledge();
    for (const hook of this.commitHooks) hook();
  }

  /** Ends the transaction, as MySQL does when its connection goes. */
  drop(): void {
    this.dropped = true;
    this.session.rollback();
  }

  private async send<Result>(last: Statement<Result>): Promise<Result> {
    const statements: Statement<unknown>[] = this.queued;
    statements.push(last);
    this.queued = [];
    const { openPart } = this;
    // It stays closed if a statement fails.
    this.openPart = null;
    await this.link.travel();
    let result;
    for (const statement of statements) {
      while ((result = this.execute(statement)) instanceof Slot) await this.waitFor(result);
    }
    this.openPart = openPart;
    return result as Result;
  }

  private execute(statement: Statement<unknown>): unknown {
    if (this.dropped) throw new NoAnswer('MySQL has closed the connection');
    return statement(this.session);
  }

  private waitFor(slot: Slot): Promise<void> {
    const { session, link } = this;
    if (session.wouldDeadlock(slot)) throw new Deadlock('Deadlock found when trying to get lock');
    session.waitsFor = slot;
    return new Promise((resolve, reject) => {
      const cancel = link.after(link.lockWaitMs, () => reject(new LockConflict('Lock wait timeout exceeded')));
      (slot.waiters ??= []).push(() => {
        cancel();
        session.waitsFor = null;
        link.after(0, resolve);
      });
    });
  }
}

function checkNamesRows(table: Table, where: Fields): void {
  if (Object.keys(where).length === 0) throw new Error(`Broken invariant: a write to ${table.name} names its rows`);
  checkConditions(where);
}

export class ModelDatabase extends RefusesSql {
  /** The model has no pool, so nobody waits for a connection. */
  readonly waiting: Omit<Database['waiting'], 'isCongested'> = {
    join: () => ({ since: 0, ahead: 0 }),
    comeNext: () => ({ since: 0, ahead: 0 }),
    leave: () => {},
    isOverdue: () => false,
    oneTurn: () => new Promise<void>((resolve) => this.link.after(0, resolve)),
    oneMillisecond: () => new Promise<void>((resolve) => this.link.after(1, resolve)),
  };
  private readonly open = new Set<ModelTransaction>();

  constructor(
    private readonly store: Store,
    private readonly link: Link,
    readonly groups: Pick<Database['groups'], 'committed' | 'unanswered' | 'fellBack'>,
  ) {
    super();
  }

  async select(table: Table, where: Fields, options?: LockOptions<Columns>): Promise<Fields[]> {
    return new ModelTransaction(new Session(this.store), this.link).select(table, where, options);
  }

  async transaction<T>(work: Work<T>): Promise<T> {
    for (let attempt = 1; ; attempt++) {
      const tx = new ModelTransaction(new Session(this.store), this.link);
      this.open.add(tx);
      try {
        const result = await work(tx);
        await tx.commit();
        return result;
      } catch (error) {
        if (!(error instanceof Deadlock) || attempt === DEADLOCK_TRIES) throw error;
      } finally {
        tx.drop();
        this.open.delete(tx);
      }
    }
  }

  async snapshot<T>(work: Work<T>): Promise<T> {
    return work(new ModelTransaction(new Session(this.store, this.store.commitNo), this.link));
  }

  /** Rolls back all that this instance has open. */
  dropConnections(): void {
    for (const tx of this.open) tx.drop();
  }

  /** For the code that is written against the real class. */
  asDatabase(): Database {
    return this as unknown as Database;
  }
}
