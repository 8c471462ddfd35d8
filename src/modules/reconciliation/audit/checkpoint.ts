/** What one audit leaves for the next, so that the next need not read all of history. */
import { z } from 'zod';

const time = z.iso.datetime();
const sums = z.record(z.string(), z.int());

/** Routine audits go round and round the old records of each check. */
const lap = z.object({
  /** The last key that this lap has read. It is empty until the lap begins. */
  after: z.string(),
  startedAt: time,
  /** When the last complete lap began, so every record has been read since then. */
  coveredSince: time,
});
export type Lap = z.output<typeof lap>;

const journal = z.object({
  /** Records with an id up to this one have been checked, and `sums` are those of the entries among them. */
  through: z.string(),
  sums,
  /** By how much the kept totals exceeded the whole journal. */
  excess: sums,
  /** The same sums as they are added up anew, lap by lap. At the end of a lap they must equal `sums`. */
  recount: lap.extend({ sums }),
});
export type JournalMark = z.output<typeof journal>;

const checkpoint = z.object({
  journal,
  /** By the name of the check. */
  laps: z.record(z.string(), lap),
  /** The keys with a finding, by the name of the check. Null if there were more findings than a report holds. */
  suspects: z.record(z.string(), z.array(z.string())).nullable(),
  /** When the last full audit began. */
  fullAt: time,
});
export type Checkpoint = z.output<typeof checkpoint>;

/** Null for one that another version wrote in another form, or that somebody has damaged. */
export function readCheckpoint(stored: unknown): Checkpoint | null {
  return checkpoint.safeParse(stored).data ?? null;
}

/** Where `lap` stands once it has read up to `end`, which is null at the end of the records. */
export function advance(lap: Lap, end: string | null, now: string): Lap {
  const startedAt = lap.after === '' ? now : lap.startedAt;
  return { after: end ?? '', startedAt, coveredSince: end === null ? startedAt : lap.coveredSince };
}

/** Joins what an audit has learned with what others have stored meanwhile. It keeps the findings of both. */
export function merge(stored: Checkpoint | null, learned: Checkpoint | null): Checkpoint | null {
  if (!stored || !learned) return stored ?? learned;
  const [one, other] = [stored.suspects, learned.suspects];
  const names = Object.keys({ ...one, ...other });
  return {
    journal: stored.fullAt > learned.fullAt ? stored.journal : learned.journal,
    laps: { ...learned.laps, ...stored.laps },
    suspects:
      one && other && Object.fromEntries(names.map((name) => [name, [...(one[name] ?? []), ...(other[name] ?? [])]])),
    fullAt: later(stored.fullAt, learned.fullAt),
  };
}

/** Every record has been read at or after this time. */
export function coveredSince({ journal, laps, fullAt }: Checkpoint): string {
  const [oldest] = [journal.recount, ...Object.values(laps)].map((one) => one.coveredSince).sort();
  return later(fullAt, oldest!);
}

function later(a: string, b: string): string {
  return a > b ? a : b;
}
