export type Counts = Record<'totals' | 'faults' | 'branches', Record<string, number>>;

/** What runs have done and reached. */
export class Tally {
  readonly counts: Counts = { totals: {}, faults: {}, branches: {} };

  count(group: keyof Counts, name: string, times = 1): void {
    this.counts[group][name] = (this.counts[group][name] ?? 0) + times;
  }

  add(other: Counts): void {
    for (const group of Object.keys(other) as (keyof Counts)[]) {
      for (const [name, times] of Object.entries(other[group])) this.count(group, name, times);
    }
  }

  get payments(): number {
    return this.counts.totals.payments ?? 0;
  }

  get faults(): number {
    return Object.values(this.counts.faults).reduce((total, times) => total + times, 0);
  }
}
