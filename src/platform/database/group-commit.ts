import { AsyncResource } from 'node:async_hooks';
import { currentTrace, onBehalfOf, type Traceparent } from '../tracing/spans.js';
import type { Database } from './database.js';
import { DatabaseUnavailable, LockConflict } from './errors.js';
import type { Transaction } from './transaction.js';
import type { Waiter } from './waiting.js';

const MAX_MEMBERS = 32;
/** A group that has run this long is probably waiting for something, and no longer holds up the next. */
const PATIENCE_MS = 250;

/** `shared` is what was read for the whole group. Work that runs alone gets none, and reads for itself. */
export type MemberWork<Shared, T> = (tx: Transaction, shared?: Shared) => T | Promise<T>;

interface Member<Item, Shared> {
  item: Item;
  waiter: Waiter;
  traceparent: Traceparent;
  work: MemberWork<Shared, unknown>;
  resolve: (result: unknown) => void;
  reject: (error: unknown) => void;
}

/**
 * Lets requests of one kind share a transaction. One that finds nobody ahead runs at once and alone. Those that arrive
 * meanwhile run next, one after another, on one read and one COMMIT, and are answered only after it.
 *
 * If any of them fails, all roll back and run again alone, so each ends as it would have without the others.
 */
export class GroupCommit<Item, Shared> {
  private readonly queue: Member<Item, Shared>[] = [];
  private busy = false;

  /** `read` must not wait for locks, which would make all wait for one member's row: it should throw instead. */
  constructor(
    private readonly db: Database,
    private readonly read: (tx: Transaction, items: Item[]) => Promise<Shared>,
  ) {}

  run<T>(item: Item, work: MemberWork<Shared, T>): Promise<T> {
    // What the work logs belongs to its own request, not to the one that started the group.
    const request = new AsyncResource('GroupMember');
    return new Promise<T>((resolve, reject) => {
      const inRequest: MemberWork<Shared, T> = (tx, shared) => request.runInAsyncScope(work, null, tx, shared);
      const answer = (result: unknown): void => resolve(result as T);
      this.queue.push({
        item,
        waiter: this.db.waiting.join(),
        traceparent: currentTrace(),
        work: inRequest,
        resolve: answer,
        reject,
      });
      if (!this.busy) void this.drain();
    });
  }

  private async drain(): Promise<void> {
    this.busy = true;
    for (let group = this.take(); group.length > 0; group = this.take()) {
      await new Promise<void>((next) => {
        const timer = setTimeout(next, PATIENCE_MS);
        void onBehalfOf(group, () => this.commit(group)).then(() => {
          clearTimeout(timer);
          next();
        });
      });
    }
    this.busy = false;
  }

  private take(): Member<Item, Shared>[] {
    const group = [];
    for (let member; group.length < MAX_MEMBERS && (member = this.queue.shift());) {
      this.db.waiting.leave(member.waiter);
      if (this.db.waiting.isOverdue(member.waiter)) member.reject(new DatabaseUnavailable('no turn came in time'));
      else group.push(member);
    }
    return group;
  }

  private async commit(group: Member<Item, Shared>[]): Promise<void> {
    if (group.length > 1 && (await this.tryTogether(group))) return;
    await Promise.all(
      group.map((member) =>
        onBehalfOf([member], () => this.db.transaction(async (tx) => member.work(tx))).then(
          member.resolve,
          member.reject,
        ),
      ),
    );
  }

  /** Returns false if nothing was saved and nobody was answered. */
  private async tryTogether(group: Member<Item, Shared>[]): Promise<boolean> {
    let committed = false;
    try {
      const results = await this.db.transaction(async (tx) => {
        tx.afterCommit(() => (committed = true));
        const shared = await this.read(
          tx,
          group.map(({ item }) => item),
        );
        const results = [];
        for (const { work } of group) {
          tx.beginPart();
          results.push(await work(tx, shared));
        }
        return results;
      });
      this.db.groups.committed();
      group.forEach((member, index) => member.resolve(results[index]));
    } catch (error) {
      // An outage may have cut off the reply to COMMIT.
      const maybeSaved = committed || (error instanceof DatabaseUnavailable && !(error instanceof LockConflict));
      if (!maybeSaved) {
        this.db.groups.fellBack(group.length, error);
        return false;
      }
      this.db.groups.unanswered();
      for (const member of group) member.reject(error);
    }
    return true;
  }
}
