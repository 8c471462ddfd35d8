/** One audit of one snapshot: which records it reads, and the checkpoint that it leaves. */
import pMap from 'p-map';
import type { KeyRange, Keys, PageRequest } from '../../../platform/database/key-ranges.js';
import type { Sql } from '../../../platform/database/transaction.js';
import { addSums, addUpJournal, excessOf, sameSums, type Sums } from '../../ledger/index.js';
import { endOfOrdersPage } from '../../order/index.js';
import type { Check } from './check.js';
import { advance, type Checkpoint, type JournalMark, type Lap } from './checkpoint.js';
import type { Checklist } from './checks.js';
import { MAX_VIOLATIONS, type Violation } from './report.js';

const PAGE_SIZE = 2000;
/** One page is judged while MySQL reads the next. */
const OVERLAPPED = { concurrency: 2 };

export interface Snapshot {
  sql: Sql;
  checklist: Checklist;
  /** The totals behind the reports. */
  kept: Sums;
  now: string;
  /** Ids up to this one were made so long ago that their transactions should all have ended. */
  settled: string;
}

export interface Outcome {
  violations: Violation[];
  checkpoint: Checkpoint;
}

export class Pass {
  /** By message, since a record may be read for several reasons. */
  private readonly violations = new Map<string, Violation>();
  /** The checks whose keys are ids all page by the orders, and so ask for the same pages. */
  private readonly orderPages = new Map<string, string | null>();

  constructor(private readonly snapshot: Snapshot) {}

  /** Reads every record. */
  async full(): Promise<Outcome> {
    const { now, checklist } = this.snapshot;
    const lap = { after: '', startedAt: now, coveredSince: now };
    const blank = {
      journal: { through: '', sums: {}, excess: {}, recount: { ...lap, sums: {} } },
      laps: Object.fromEntries(checklist.byKey.map(({ name }) => [name, lap])),
      suspects: {},
      fullAt: now,
    };
    return this.inspectAll(blank, await this.carryForward(blank.journal), Infinity);
  }

  /** Reads what is new, touched or suspect, and `reread` old records of each check. Null if `from` cannot be trusted. */
  async routine(from: Checkpoint | null, reread: number): Promise<Outcome | null> {
    if (!from?.suspects || this.snapshot.checklist.byKey.some(({ name }) => !from.laps[name])) return null;
    const { journal, whole } = await this.carryForward(from.journal);
    // An entry commits together with its share of the kept totals. If one has committed behind the checkpoint, however
    // late, those have therefore grown by more than the entries that follow it.
    if (!sameSums(journal.excess, from.journal.excess)) return null;
    const recount = reread > 0 ? await this.recount(journal, reread) : journal.recount;
    return recount && this.inspectAll(from, { journal: { ...journal, recount }, whole }, reread);
  }

  /** Moves the stored sums up to what is settled, and returns them with the sums of the whole journal. */
  private async carryForward(from: JournalMark): Promise<{ journal: JournalMark; whole: Sums }> {
    const { sql, settled, kept } = this.snapshot;
    const through = settled > from.through ? settled : from.through;
    const sums = addSums(from.sums, (await this.addUp(from.through, through, Infinity)).sums);
    const whole = addSums(sums, await addUpJournal(sql, { gt: through }));
    return { journal: { ...from, through, sums, excess: excessOf(kept, whole) }, whole };
  }

  /** Adds up the next stretch of old entries anew. Null if that ends the lap, and the result is not the stored sums. */
  private async recount(
    { through, sums, recount }: JournalMark,
    count: number,
  ): Promise<JournalMark['recount'] | null> {
    const stretch = await this.addUp(recount.after, through, count);
    const [lap, soFar] = [advance(recount, stretch.end, this.snapshot.now), addSums(recount.sums, stretch.sums)];
    if (stretch.end !== null) return { ...lap, sums: soFar };
    return sameSums(soFar, sums) ? { ...lap, sums: {} } : null;
  }

  /** Of the entries among the next `count` orders. `end` is where they end, or null if that is `through`. */
  private async addUp(after: string, through: string, count: number): Promise<{ sums: Sums; end: string | null }> {
    let sums: Sums = {};
    let end = null;
    for await (const { gt, lte } of this.pages(after, count)) {
      end = lte !== undefined && lte < through ? lte : null;
      sums = addSums(sums, await addUpJournal(this.snapshot.sql, { gt, lte: end ?? through }));
      if (end === null) break;
    }
    return { sums, end };
  }

  private async inspectAll(
    from: Checkpoint,
    { journal, whole }: { journal: JournalMark; whole: Sums },
    reread: number,
  ): Promise<Outcome> {
    const { checklist, kept } = this.snapshot;
    for await (const violation of checklist.always(kept, whole)) this.add(violation);
    const laps: Checkpoint['laps'] = {};
    const suspects: Record<string, string[]> = {};
    for (const check of checklist.byKey) {
      const found = new Set<string>();
      laps[check.name] = await this.inspect(check, from, reread, found);
      suspects[check.name] = [...found];
    }
    return {
      violations: [...this.violations.values()],
      checkpoint: { journal, laps, suspects: this.overflowed() ? null : suspects, fullAt: from.fullAt },
    };
  }

  private async inspect(check: Check, from: Checkpoint, reread: number, found: Set<string>): Promise<Lap> {
    const read = async (keys: Keys): Promise<void> => {
      if (this.overflowed()) return;
      for (const finding of await check.inspect(keys)) {
        this.add(finding);
        found.add(finding.key);
      }
    };

    const before = from.laps[check.name]!;
    let lap = before;
    const readOld = (page: KeyRange): Promise<void> => {
      lap = advance(lap, page.lte ?? null, this.snapshot.now);
      return read(page);
    };
    await pMap(this.pages(lap.after, reread, check), readOld, OVERLAPPED);
    const hasReadAll = reread > 0 && before.after === '' && lap.after === '';
    if (hasReadAll) return lap;

    const { through } = from.journal;
    const keysAreIds = !check.endOfPage;
    if (keysAreIds) await pMap(this.pages(through, Infinity), read, OVERLAPPED);
    const named = new Set([
      ...(from.suspects?.[check.name] ?? []),
      ...((await check.touched?.({ gt: through })) ?? []),
    ]);
    const unread = [...named].filter((key) => !keysAreIds || key <= through);
    while (unread.length > 0) await read({ in: unread.splice(0, PAGE_SIZE) });
    return lap;
  }

  /** The ranges of the next `count` records. Together they leave no gap, so a row that has lost its order lies in one. */
  private async *pages(after: string, count: number, check?: Check): AsyncGenerator<KeyRange> {
    for (let left = count; left > 0; left -= PAGE_SIZE) {
      const page = { after, count: Math.min(left, PAGE_SIZE) };
      const end = await (check?.endOfPage ? check.endOfPage(page) : this.endOfOrdersPage(page));
      yield end === null ? { gt: after } : { gt: after, lte: end };
      if (end === null) return;
      after = end;
    }
  }

  private async endOfOrdersPage(page: PageRequest): Promise<string | null> {
    const key = `${page.count} ${page.after}`;
    if (!this.orderPages.has(key)) this.orderPages.set(key, await endOfOrdersPage(this.snapshot.sql, page));
    return this.orderPages.get(key) ?? null;
  }

  private add({ key: _, ...violation }: Violation & { key?: string }): void {
    if (!this.overflowed()) this.violations.set(violation.message, violation);
  }

  private overflowed(): boolean {
    return this.violations.size >= MAX_VIOLATIONS;
  }
}
