/** A fixed number of turns at MySQL, handed out in the order in which they were asked for. */
export class Slots {
  private readonly waiters = new Set<() => void>();

  constructor(private free: number) {}

  /** Waits for a slot, unless `deadline` rejects first. */
  async take(deadline: Promise<never>): Promise<void> {
    if (this.free > 0) return void this.free--;
    let grant!: () => void;
    const granted = new Promise<void>((resolve) => this.waiters.add((grant = resolve)));
    try {
      await Promise.race([granted, deadline]);
    } catch (error) {
      // A waiter that is missing was granted its slot in the same moment.
      if (!this.waiters.delete(grant)) this.release();
      throw error;
    }
  }

  release(): void {
    const [next] = this.waiters;
    if (!next) return void this.free++;
    this.waiters.delete(next);
    next();
  }
}
