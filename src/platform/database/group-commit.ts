import { AsyncResource } from 'node:async_hooks';
import { Refusal } from '../errors.js';
import { currentTrace, onBehalfOf, type Traceparent } from '../tracing/spans.js';
import type { Database } from './database.js';
import { DatabaseUnavailable, DuplicateKey, LockConflict } from './errors.js';
import type { Transaction } from './transaction.js';
import type { Waiter } from './waiting.js';

const MAX_MEMBERS = 32;
/** A group that has run this long is probably waiting for something, and no longer holds up the next. */
const PATIENCE_MS = 250;
/** About what a group takes, so that waiting in vain costs no more than a group of one would have cost the next. */
const LINGER_MS = 5;

/** `shared` is what was read for the whole group. */
export type MemberWork<Shared, T> = (tx: Transaction, shared: Shared) => T | Promise<T>;

interface Place {
  /** Only members of one lane share a group, and no lane waits for another. */
  lane?: string;
  /** For a lane that is there to keep its members out of everybody else's way. */
  aside?: boolean;
}

interface Member<Item, Shared> {
  item: Item;
  waiter: Waiter;
  traceparent: Traceparent;
  work: MemberWork<Shared, unknown>;
  resolve: (result: unknown) => void;
  reject: (error: unknown) => void;
}

/**
 * Lets requests of one kind share a transaction. Those that arrive together, or while a group is under way, run as the
 * next group: one after another, on one read and one COMMIT, and are answered only after it.
 *
 * Each ends as it would have without the others. What a refused member wrote is undone, and the rest go on. After any
 * other failure the group rolls back, and its members run again in smaller ones.
 */
export class GroupCommit<Item, Shared> {
  /** Who waits in each lane. A lane is here for as long as it has a group under way. */
  private readonly lanes = new Map<string, Member<Item, Shared>[]>();
  /** The size of each lane's latest group. A lane aside has none, since there may be one such lane for every sku. */
  private readonly latestSizes = new Map<string, number>();

  /** `read` must not wait for a lock that only some of the members need, because all would wait with them. */
  constructor(
    private readonly db: Database,
    private readonly read: (tx: Transaction, items: Item[]) => Promise<Shared>,
  ) {}

  /** Whether one who came now would have to wait for a later group than the next. */
  isBackedUp(lane: string): boolean {
    return (this.lanes.get(lane)?.length ?? 0) >= MAX_MEMBERS;
  }

  run<T>(item: Item, work: MemberWork<Shared, T>, { lane = '', aside = false }: Place = {}): Promise<T> {
    // What the work logs belongs to its own request, not to the one that started the group.
    const request = new AsyncResource('GroupMember');
    return new Promise<T>((resolve, reject) => {
      const member: Member<Item, Shared> = {
        item,
        waiter: this.isBackedUp(lane) ? this.db.waiting.join(aside) : this.db.waiting.comeNext(),
        traceparent: currentTrace(),
        work: (tx, shared) => request.runInAsyncScope(work, null, tx, shared),
        resolve: (result) => resolve(result as T),
        reject,
      };
      const queue = this.lanes.get(lane);
      if (queue) queue.push(member);
      else void this.drain(lane, aside, [member]);
    });
  }

  private async drain(lane: string, aside: boolean, queue: Member<Item, Shared>[]): Promise<void> {
    this.lanes.set(lane, queue);
    while (queue.length > 0) {
      await this.gather(queue, (this.latestSizes.get(lane) ?? 0) / 2);
      const group = this.take(queue);
      if (!aside) this.latestSizes.set(lane, group.length);
      if (group.length === 0) continue;
      await new Promise<void>((next) => {
        const timer = setTimeout(next, PATIENCE_MS);
        void this.commit(group).then(() => {
          clearTimeout(timer);
          next();
        });
      });
    }
    this.lanes.delete(lane);
  }

  /**
   * Requests come in bursts, and a commit costs more than several members do. So a group starts only when a turn of the
   * event loop has brought nobody new, which in an idle process is at once. After a large group it first lingers for
   * `expected` members, or the first of the next burst would commit alone while the rest wait for it.
   */
  private async gather(queue: unknown[], expected: number): Promise<void> {
    for (let ms = 0; ms < LINGER_MS && queue.length < expected; ms++) await this.db.waiting.oneMillisecond();
    for (let seen = 0; seen < queue.length && queue.length < MAX_MEMBERS;) {
      seen = queue.length;
      await this.db.waiting.oneTurn();
    }
  }

  private take(queue: Member<Item, Shared>[]): Member<Item, Shared>[] {
    const group = [];
    for (let member; group.length < MAX_MEMBERS && (member = queue.shift());) {
      this.db.waiting.leave(member.waiter);
      if (this.db.waiting.isOverdue(member.waiter)) member.reject(new DatabaseUnavailable('no turn came in time'));
      else group.push(member);
    }
    return group;
  }

  private async commit(group: Member<Item, Shared>[]): Promise<void> {
    const together = group.length > 1;
    let committed = false;
    try {
      const answers = await onBehalfOf(group, () =>
        this.db.transaction((tx) => {
          tx.afterCommit(() => (committed = true));
          return this.serve(tx, group);
        }),
      );
      if (together) this.db.groups.committed();
      for (const answer of answers) answer();
    } catch (error) {
      // An outage may have cut off the reply to COMMIT.
      const maybeSaved = committed || (error instanceof DatabaseUnavailable && !(error instanceof LockConflict));
      if (together && !maybeSaved) return this.fallBack(group, error);
      if (together) this.db.groups.unanswered();
      for (const member of group) member.reject(error);
    }
  }

  /** Returns how to answer each member. A refusal waits for the COMMIT too, since it may rest on what others wrote. */
  private async serve(tx: Transaction, group: Member<Item, Shared>[]): Promise<(() => void)[]> {
    const shared = await this.read(
      tx,
      group.map(({ item }) => item),
    );
    const answers = [];
    for (const { work, resolve, reject } of group) {
      // A lone member's refusal simply rolls the transaction back.
      if (group.length > 1) tx.beginPart();
      try {
        const result = await work(tx, shared);
        answers.push(() => resolve(result));
      } catch (error) {
        if (!(error instanceof Refusal) || error instanceof DatabaseUnavailable || !tx.undoPart()) throw error;
        answers.push(() => reject(error));
      }
    }
    return answers;
  }

  /**
   * MySQL does not say whose row was the duplicate, so the group is halved until that member is alone. Any other failure
   * may have taken a long wait, which nobody should sit through once for each halving.
   */
  private async fallBack(group: Member<Item, Shared>[], error: unknown): Promise<void> {
    this.db.groups.fellBack(group.length, error);
    if (error instanceof DuplicateKey) {
      const middle = Math.ceil(group.length / 2);
      await this.commit(group.slice(0, middle));
      await this.commit(group.slice(middle));
    } else {
      await Promise.all(group.map((member) => this.commit([member])));
    }
  }
}
