import { DuplicateKey } from '../../src/platform/database/errors.js';
import { Plus, type LockOptions, type OnDuplicate } from '../../src/platform/database/statements.js';
import type { Columns, Table } from '../../src/platform/database/table.js';
import { GENERATED, UNIQUE_KEYS, type UniqueKey } from './keys.js';
import { byColumns, matches, type Fields } from './rows.js';
import { Slot, type Store } from './store.js';

type Options = LockOptions<Columns>;

/**
 * MySQL's side of one transaction, under READ COMMITTED. A statement that meets another transaction's lock changes
 * nothing and returns that slot. The caller waits for it, and then runs the statement again.
 */
export class Session {
  waitsFor: Slot | null = null;
  private held: Slot[] = [];
  private savepoint = new Map<Slot, Fields | null>();

  /** With `snapshotAt`, reads see the store as it was after that commit. */
  constructor(
    private readonly store: Store,
    private readonly snapshotAt: number | null = null,
  ) {}

  select(table: Table, where: Fields, options: Options = {}): Fields[] {
    const rows = [];
    for (const slot of this.store.table(table).candidates(where)) {
      const row = this.see(slot);
      if (row && matches(row, where)) rows.push(row);
    }
    if (rows.length > 1) rows.sort(orderOf(table, options));
    return rows.slice(0, options.limit).map((row) => copyOf(row, options));
  }

  lock(table: Table, where: Fields, options: Options = {}): Fields[] | Slot {
    const slots = this.lockMatching(table, where, options);
    return slots instanceof Slot ? slots : slots.map((slot) => copyOf(slot.draft!, options));
  }

  insert(table: Table, given: Fields, onDuplicate?: OnDuplicate<Columns>): Slot | undefined {
    const row = withDefaults(table, given);
    const slot = this.store.table(table).slotFor(row);
    if (!this.take(slot)) return slot;
    const clash = slot.draft ? { slot, key: 'PRIMARY' } : this.findClash(slot, row);
    if (!clash) return this.write(slot, row);
    if (!this.take(clash.slot)) return clash.slot;
    if (!onDuplicate) throw new DuplicateKey(`${table.name}.${clash.key}`);
    if (onDuplicate === 'keep') return undefined;

    if (onDuplicate.sql) throw new Error(`The storage model cannot run SQL: ${onDuplicate.sql}`);
    const changes: Fields = {};
    for (const name of onDuplicate.set ?? []) changes[name] = row[name];
    for (const name of onDuplicate.add ?? []) changes[name] = new Plus(row[name] as number);
    for (const name of onDuplicate.fill ?? []) changes[name] = clash.slot.draft![name] ?? row[name];
    return this.change([clash.slot], changes);
  }

  update(table: Table, changes: Fields, where: Fields): Slot | undefined {
    const slots = this.lockMatching(table, where, {});
    return slots instanceof Slot ? slots : this.change(slots, changes);
  }

  delete(table: Table, where: Fields): Slot | undefined {
    const slots = this.lockMatching(table, where, {});
    if (slots instanceof Slot) return slots;
    for (const slot of slots) slot.draft = null;
    return undefined;
  }

  setSavepoint(): void {
    this.savepoint = new Map(this.held.map((slot) => [slot, slot.draft]));
  }

  /** The locks stay. */
  rollbackToSavepoint(): void {
    for (const slot of this.held) {
      const saved = this.savepoint.get(slot);
      slot.draft = saved === undefined ? slot.committed : saved;
    }
  }

  commit(): void {
    this.store.commit(this.held);
    this.rollback();
  }

  rollback(): void {
    for (const slot of this.held) {
      const { waiters } = slot;
      slot.holder = slot.draft = slot.waiters = null;
      slot.table.settle(slot);
      waiters?.forEach((wake) => wake());
    }
    this.held = [];
    this.waitsFor = null;
  }

  /** Whether waiting for the slot would close a circle. */
  wouldDeadlock(slot: Slot): boolean {
    let holder = slot.holder as Session | null | undefined;
    while (holder && holder !== this) holder = holder.waitsFor?.holder as Session | null | undefined;
    return holder === this;
  }

  private see(slot: Slot): Fields | null {
    if (slot.holder === this) return slot.draft;
    return this.snapshotAt === null ? slot.committed : slot.asOf(this.snapshotAt);
  }

  private take(slot: Slot): boolean {
    if (slot.holder) return slot.holder === this;
    slot.holder = this;
    slot.draft = slot.committed;
    this.held.push(slot);
    return true;
  }

  private lockMatching(table: Table, where: Fields, options: Options): Slot[] | Slot {
    const found = [];
    for (const slot of this.store.table(table).candidates(where)) {
      const seen = this.see(slot);
      // What another transaction has written may be committed yet, so it is waited for too.
      const row = seen && matches(seen, where) ? seen : slot.draft && matches(slot.draft, where) && slot.draft;
      if (row) found.push({ slot, row });
    }
    if (found.length > 1) {
      const order = orderOf(table, options);
      found.sort((a, b) => order(a.row, b.row));
    }

    const locked = [];
    for (const { slot } of found) {
      if (locked.length === options.limit) break;
      if (this.take(slot)) locked.push(slot);
      else if (options.ifLocked !== 'skip') return slot;
    }
    return locked;
  }

  private change(slots: Slot[], changes: Fields): Slot | undefined {
    const before = slots.map((slot) => slot.draft);
    for (const slot of slots) {
      const { name: table } = slot.table.description;
      const row = { ...slot.draft };
      for (const name in changes) {
        const value = changes[name];
        row[name] = value instanceof Plus ? (row[name] as number) + value.amount : value;
      }
      Object.assign(row, GENERATED[table]?.(row));
      const clash = this.findClash(slot, row);
      if (clash && this.take(clash.slot)) throw new DuplicateKey(`${table}.${clash.key}`);
      if (clash) {
        slots.forEach((one, index) => (one.draft = before[index]!));
        return clash.slot;
      }
      this.write(slot, row);
    }
    return undefined;
  }

  /** Another slot that holds one of the row's unique keys, or may once its transaction has ended. */
  private findClash(slot: Slot, row: Fields): { slot: Slot; key: string } | undefined {
    for (const key of UNIQUE_KEYS[slot.table.description.name] ?? []) {
      if (!counts(row, key) || (slot.draft && shareKey(slot.draft, row, key))) continue;
      const [first] = key.columns as [string];
      for (const other of slot.table.candidates({ [first]: row[first] })) {
        if (other === slot) continue;
        const versions = [this.see(other), other.draft];
        if (versions.some((one) => one && shareKey(one, row, key))) return { slot: other, key: key.name };
      }
    }
    return undefined;
  }

  private write(slot: Slot, row: Fields): undefined {
    slot.table.index(slot, row);
    slot.draft = row;
  }
}

function counts(row: Fields, { columns, onlyIf }: UniqueKey): boolean {
  return columns.every((name) => row[name] !== null) && (onlyIf?.(row) ?? true);
}

function shareKey(stored: Fields, row: Fields, key: UniqueKey): boolean {
  const isSame = (name: string): boolean => stored[name] === row[name];
  return key.columns.every(isSame) && (!key.alsoBy || isSame(key.alsoBy)) && counts(stored, key);
}

function withDefaults({ name: table, columns }: Table, row: Fields): Fields {
  for (const name in columns) {
    if (row[name] !== undefined) continue;
    if (!columns[name]!.filled) throw new Error(`An insert into ${table} gives no ${name}`);
    row[name] = 0;
  }
  return Object.assign(row, GENERATED[table]?.(row));
}

function orderOf(table: Table, { orderBy, descending }: Options): (a: Fields, b: Fields) => number {
  return byColumns(orderBy ?? table.primaryKey, descending);
}

function copyOf(row: Fields, { columns }: Options): Fields {
  return columns ? Object.fromEntries(columns.map((name) => [name, row[name]])) : { ...row };
}
