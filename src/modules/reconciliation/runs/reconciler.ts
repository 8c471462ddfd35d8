import type { FileHandle } from 'node:fs/promises';
import { Injectable } from '@nestjs/common';
import { Clock } from '../../../platform/clock.js';
import { Database } from '../../../platform/database/database.js';
import { describeError, invalid, Refusal } from '../../../platform/errors.js';
import { newId } from '../../../platform/ids.js';
import { Log } from '../../../platform/log.js';
import { DAY_MS, datesBetween, seoulDate, seoulDay } from '../../../platform/seoul.js';
import { Gateways, type Gateway, type GatewayName } from '../../payment/index.js';
import { GatewayPayouts } from '../deposits/gateway-payouts.js';
import { mappedLayout, type ColumnMap } from '../files/column-map.js';
import { FileReader } from '../files/file-reader.js';
import { BUILT_IN_LAYOUTS } from '../files/built-in-layouts.js';
import { reconciliationRuns } from '../tables.js';
import { Mismatches } from './mismatches.js';
import { Comparison } from './comparison.js';
import { FileHistory } from './file-history.js';
import { FileTurn } from './file-turn.js';
import { MIDNIGHT_GRACE_MS, type Movement } from '../matching/matching.js';
import { PlainMatches } from './plain-matches.js';
import { MAX_DAYS, toRunView, type Run, type RunView } from './run.js';
import { Staging } from './staging.js';

/** A run that has not ended by then has lost its process. */
const ABANDONED_AFTER_MS = 6 * 3_600_000;

export interface Reconciliation {
  gateway: GatewayName;
  /** Days in Seoul, both included. */
  from: string;
  to: string;
  /** Without it, the gateway's own list is pulled. */
  file?: { handle: FileHandle; columns?: ColumnMap | undefined } | undefined;
  onProgress?(progress: { read: number; compared: number }): void;
}

/** Sets a gateway's transactions against ours. */
@Injectable()
export class Reconciler {
  constructor(
    private readonly db: Database,
    private readonly gateways: Gateways,
    private readonly staging: Staging,
    private readonly reader: FileReader,
    private readonly history: FileHistory,
    private readonly turn: FileTurn,
    private readonly comparison: Comparison,
    private readonly mismatches: Mismatches,
    private readonly payouts: GatewayPayouts,
    private readonly clock: Clock,
    private readonly log: Log,
  ) {}

  /** A run that fails is recorded as such, and thrown. */
  async reconcile(asked: Reconciliation): Promise<RunView> {
    // Both sides of a day that has not begun are empty, which would pass for a match.
    const today = seoulDate(this.clock.now());
    if (asked.from > today) {
      throw invalid(asked.from === asked.to ? 'date' : 'from', `must not be in the future: it is ${today} in Seoul`);
    }
    const request = { ...asked, to: asked.to < today ? asked.to : today };
    const { from, to, file } = request;
    const days = (Date.parse(to) - Date.parse(from)) / DAY_MS + 1;
    if (days < 1 || days > MAX_DAYS)
      throw invalid('to', `must lie on or after the first day, and within ${MAX_DAYS} days`);
    const gateway = this.gateways.find(request.gateway);
    if (!gateway && !file) throw invalid('gateway', `the server has no secret for ${request.gateway}`);

    return file ? this.turn.take(() => this.run(request)) : this.run(request, gateway);
  }

  /** `gateway` is given for a pull. */
  private async run(request: Reconciliation, gateway?: Gateway): Promise<RunView> {
    const { from, to, file } = request;
    const period = { from: seoulDay(from).from, until: seoulDay(to).until };
    const run = await this.open(request);
    try {
      const layouts = file?.columns ? [mappedLayout(file.columns)] : BUILT_IN_LAYOUTS;
      const plain = new PlainMatches();
      // Every row of a file is staged, because later files are judged together with it.
      const theirs = file
        ? this.reader.read(file.handle, { layouts, period }, run.notes)
        : plain.sift(pull(this.gateways.get(run.gateway), from, to), period, (ids) =>
            this.comparison.recorded(run, ids),
          );
      const onStaged = (count: number): void => request.onProgress?.({ read: count + plain.count, compared: 0 });
      let read = await this.staging.load(run.id, theirs, onStaged);
      const earlier = file ? await this.history.merge(run, period, read) : 0;
      if (earlier > 0) run.notes.push(`Also counted, from earlier files for these days: ${earlier}.`);
      read += earlier + plain.count;

      const report = (): void => request.onProgress?.({ read, compared: run.matched + run.mismatched + run.repaired });
      await this.comparison.compare(run, period, plain, report);
      run.healed = await this.mismatches.closeHealed(run);
      if (gateway) await this.bookPayouts(run, gateway);
      return await this.close(run, 'DONE');
    } catch (error) {
      Object.assign(run, { matched: 0, mismatched: 0, resolved: 0, repaired: 0, error: describeError(error) });
      await this.close(run, 'FAILED');
      if (error instanceof Refusal || file) throw error;
      const message = `The run failed, and can be repeated: ${describeError(error)}`;
      throw new Refusal('unavailable', 'RECONCILIATION_FAILED', message, { runId: run.id });
    }
  }

  /** The comparison stands without these, and the schedule repeats a day whose payouts are missing. */
  private async bookPayouts(run: Run, gateway: Gateway): Promise<void> {
    try {
      const { booked, foreign } = await this.payouts.pull(gateway, datesBetween(run.firstDay, run.lastDay));
      run.payoutsBooked = booked;
      if (foreign > 0) run.notes.push(`${foreign} payout rows are for orders that are not ours, and were not booked.`);
    } catch (error) {
      run.notes.push(`The gateway's payouts could not be read to the end: ${describeError(error)}`);
    }
  }

  private async open({ gateway, from: firstDay, to: lastDay, file }: Reconciliation): Promise<Run> {
    const run: Run = {
      id: newId(),
      gateway,
      source: file ? 'FILE' : 'GATEWAY',
      firstDay,
      lastDay,
      status: 'RUNNING',
      matched: 0,
      mismatched: 0,
      resolved: 0,
      repaired: 0,
      healed: 0,
      payoutsBooked: null,
      notes: [],
      error: null,
      startedAt: this.clock.now(),
      finishedAt: null,
      dueAt: this.clock.after(ABANDONED_AFTER_MS),
    };
    await this.db.transaction(async (tx) => tx.insert(reconciliationRuns, [run]));
    return run;
  }

  private async close(run: Run, status: Run['status']): Promise<RunView> {
    const now = this.clock.now();
    const ended = { ...run, status, finishedAt: now, dueAt: now };
    await this.db.transaction(async (tx) => tx.update(reconciliationRuns, ended, { id: run.id }));
    const { id: runId, gateway, source, matched, mismatched, repaired, error: reason } = run;
    this.log.info('reconciliation ended', { runId, gateway, source, status, matched, mismatched, repaired, reason });
    return toRunView(ended);
  }
}

/** A day at a time, and a little more at both ends for what the two sides date either side of midnight. */
async function* pull(gateway: Gateway, from: string, to: string): AsyncGenerator<Movement[]> {
  for (const date of datesBetween(from, to)) {
    const day = seoulDay(date);
    yield* gateway.transactions({
      from: new Date(day.from.getTime() - (date === from ? MIDNIGHT_GRACE_MS : 0)),
      until: new Date(day.until.getTime() + (date === to ? MIDNIGHT_GRACE_MS : 0)),
    });
  }
}
