import type { Where } from '../../src/platform/database/statements.js';
import type { Columns, Row, Table } from '../../src/platform/database/table.js';
import { comparable, matches, type Fields } from './rows.js';

interface Version {
  /** Null once deleted. */
  row: Fields | null;
  commitNo: number;
  older: Version | null;
}

/** The place of one primary key: what was committed there, and who holds its lock. */
export class Slot {
  version: Version | null = null;
  holder: object | null = null;
  /** The row as the holder of the lock sees it. */
  draft: Fields | null = null;
  waiters: (() => void)[] | null = null;

  constructor(readonly table: StoredTable) {}

  get committed(): Fields | null {
    return this.version && this.version.row;
  }

  asOf(commitNo: number): Fields | null {
    let { version } = this;
    while (version && version.commitNo > commitNo) version = version.older;
    return version && version.row;
  }
}

export class StoredTable {
  private readonly slots = new Map<unknown, Slot>();
  /** For each column that has been searched, the slots that ever held each value. Readers check the row itself. */
  private readonly indexes = new Map<string, Map<unknown, Slot[]>>();

  private readonly withDueAt = new Set<Slot>();

  constructor(readonly description: Table) {}

  slotFor(row: Fields): Slot {
    const key = this.keyOf(row);
    let slot = this.slots.get(key);
    if (!slot) this.slots.set(key, (slot = new Slot(this)));
    return slot;
  }

  /** Every slot whose row could meet the condition. A snapshot must not search by `dueAt`. */
  candidates(where: Fields): Slot[] {
    const { primaryKey } = this.description;
    if (typeof where[primaryKey[0]!] === 'string' && primaryKey.every((name) => typeof where[name] === 'string')) {
      const slot = this.slots.get(this.keyOf(where));
      return slot ? [slot] : [];
    }
    // A queue's poll. Few rows have a `dueAt`.
    if (isRange(where.dueAt)) return [...this.withDueAt];
    for (const name in where) {
      const condition = where[name];
      const values = typeof condition === 'string' ? [condition] : (condition as { in?: unknown[] } | null)?.in;
      if (typeof values?.[0] !== 'string') continue;
      const index = this.indexOn(name);
      if (values.length === 1) return index.get(values[0]) ?? [];
      return [...new Set(values.flatMap((value) => index.get(value) ?? []))];
    }
    return [...this.slots.values()];
  }

  /** Call when a transaction lets go of the slot. */
  settle(slot: Slot): void {
    if (!slot.committed?.dueAt) this.withDueAt.delete(slot);
  }

  /** Call before `row` becomes the slot's draft. */
  index(slot: Slot, row: Fields): void {
    if (row.dueAt) this.withDueAt.add(slot);
    for (const [name, index] of this.indexes) if (slot.draft?.[name] !== row[name]) addTo(index, row[name], slot);
  }

  private indexOn(name: string): Map<unknown, Slot[]> {
    let index = this.indexes.get(name);
    if (index) return index;
    this.indexes.set(name, (index = new Map()));
    for (const slot of this.slots.values()) {
      if (slot.draft) addTo(index, slot.draft[name], slot);
      for (let version = slot.version; version; version = version.older) addTo(index, version.row?.[name], slot);
    }
    return index;
  }

  private keyOf(row: Fields): unknown {
    const { primaryKey } = this.description;
    return primaryKey.length === 1 ? row[primaryKey[0]!] : primaryKey.map((name) => comparable(row[name])).join('\0');
  }
}

const isRange = (condition: unknown): boolean => (condition as { lte?: Date } | null | undefined)?.lte !== undefined;

function addTo(index: Map<unknown, Slot[]>, value: unknown, slot: Slot): void {
  const slots = index.get(value);
  if (!slots) index.set(value, [slot]);
  else if (!slots.includes(slot)) slots.push(slot);
}

/** All that the model of MySQL holds. A table comes into being when it is first named. */
export class Store {
  commitNo = 0;
  /** Called after each commit, with the slots that it changed. */
  readonly watchers: ((changed: Slot[]) => void)[] = [];
  private readonly tables = new Map<Table, StoredTable>();

  table(description: Table): StoredTable {
    let table = this.tables.get(description);
    if (!table) this.tables.set(description, (table = new StoredTable(description)));
    return table;
  }

  /** What is committed, for those who look on from outside: the checks and the operator. */
  rows<C extends Columns>(table: Table<C>, where: NoInfer<Where<C>> = {}): Row<C>[] {
    const found = [];
    for (const { committed } of this.table(table).candidates(where)) {
      if (committed && matches(committed, where)) found.push(committed);
    }
    return found as Row<C>[];
  }

  commit(held: Slot[]): void {
    const changed = held.filter((slot) => slot.draft !== slot.committed);
    if (changed.length === 0) return;
    this.commitNo++;
    for (const slot of changed) slot.version = { row: slot.draft, commitNo: this.commitNo, older: slot.version };
    for (const watch of this.watchers) watch(changed);
  }
}
