import type { Transaction } from './records.js';

export type Dated = Transaction & { at: number };

export interface PageRequest {
  /** Both ends are included. */
  from: number;
  until: number;
  newestFirst: boolean;
  limit: number;
  after?: Dated;
  skip?: number;
  keep?: (row: Dated) => boolean;
}

export function isDated(transaction: Transaction | undefined): transaction is Dated {
  return transaction !== undefined && transaction.at !== null;
}

function compare(a: Pick<Dated, 'at' | 'id'>, b: Pick<Dated, 'at' | 'id'>): number {
  return a.at - b.at || a.id - b.id;
}

/** Transactions by time. A page costs its own length, however long the list. */
export class Timeline {
  private readonly rows: Dated[] = [];
  /** Seeded rows come in any order, so they are sorted once, at the next read. */
  private sorted = true;

  add(row: Dated): void {
    const last = this.rows.at(-1);
    if (last && compare(last, row) > 0) this.sorted = false;
    this.rows.push(row);
  }

  remove(id: number): void {
    const index = this.rows.findLastIndex((row) => row.id === id);
    if (index >= 0) this.rows.splice(index, 1);
  }

  /** The page's `number` counts from 1. */
  page({ from, until, newestFirst, limit, after, skip = 0, keep }: PageRequest): { rows: Dated[]; number: number } {
    if (!this.sorted) this.rows.sort(compare);
    this.sorted = true;
    const start = this.countBefore(from, -Infinity);
    const end = this.countBefore(until, Infinity);
    // Under a filter, the rows to skip can be counted only by walking over them.
    let [offset, toSkip] = keep ? [0, skip] : [skip, 0];
    if (after) {
      const passed = newestFirst
        ? end - this.countBefore(after.at, after.id)
        : this.countBefore(after.at, after.id + 1) - start;
      offset = Math.max(0, passed);
    }
    const rows: Dated[] = [];
    for (let step = offset; step < end - start && rows.length < limit; step++) {
      const row = this.rows[newestFirst ? end - 1 - step : start + step]!;
      if ((!keep || keep(row)) && toSkip-- <= 0) rows.push(row);
    }
    return { rows, number: Math.ceil(offset / limit) + 1 };
  }

  private countBefore(at: number, id: number): number {
    let [low, high] = [0, this.rows.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (compare(this.rows[middle]!, { at, id }) < 0) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
