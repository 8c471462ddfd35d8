/** Records in order of creation. A public key is worked out from the position, so a million records store none. */
export class Table<Row extends { id: number; key?: string }> {
  readonly rows: Row[] = [];
  private readonly chosenKeys = new Map<string, number>();

  constructor(private readonly prefix: string) {}

  get nextId(): number {
    return this.rows.length;
  }

  put(row: Row): void {
    this.rows[row.id] = row;
    if (row.key !== undefined) this.chosenKeys.set(row.key, row.id);
  }

  get(id: number): Row {
    const row = this.rows[id];
    if (!row) throw new Error(`The sandbox has no record ${this.prefix}${id}`);
    return row;
  }

  keyOf(id: number): string {
    return this.get(id).key ?? `${this.prefix}${id}`;
  }

  find(key: string): Row | undefined {
    const row = this.rows[this.chosenKeys.get(key) ?? Number(key.slice(this.prefix.length))];
    return row && this.keyOf(row.id) === key ? row : undefined;
  }
}
