import { Injectable } from '@nestjs/common';
import pMap from 'p-map';
import { Database } from '../../../platform/database/database.js';
import { groupBy } from '../../../platform/group-by.js';
import { PaymentSync } from '../../checkout/index.js';
import { parseGatewayOrderId } from '../../order/index.js';
import { chargesAndCancelsOf, gatewayOrderIdsIn, Gateways, type RecordedMovement } from '../../payment/index.js';
import { BULK } from '../bulk.js';
import { isForeign } from '../matching/foreign.js';
import { foreignOrderIds } from '../tables.js';
import { Mismatches } from './mismatches.js';
import { judge, type Scope, type Verdict } from './judging.js';
import type { PlainMatches } from './plain-matches.js';
import type { Run } from './run.js';
import { Staging, type Staged } from './staging.js';

const LOOKUPS_AT_ONCE = 8;

type Groups = Map<string, Staged[]>;

/** Walks a run's staged rows beside our records, repairs what a lookup confirms, and keeps the rest as mismatches. */
@Injectable()
export class Comparison {
  constructor(
    private readonly db: Database,
    private readonly staging: Staging,
    private readonly mismatches: Mismatches,
    private readonly gateways: Gateways,
    private readonly sync: PaymentSync,
  ) {}

  /** Counts into `run`. `plain` are the matches that were not staged. */
  async compare(run: Run, period: Scope['period'], plain: PlainMatches, onProgress: () => void): Promise<void> {
    run.matched += plain.count;
    const firstOf = run.source === 'FILE' ? await this.staging.repeatedKeys(run.id) : new Map<string | null, number>();
    const scope: Scope = {
      source: run.source,
      startedAt: run.startedAt,
      period,
      repeats: (movement) => (firstOf.get(movement.transactionKey) ?? Infinity) < (movement as Staged).position,
    };
    const prefixes = (await this.db.select(foreignOrderIds, { gateway: run.gateway })).map(({ prefix }) => prefix);
    let [borderline, foreign] = [0, 0];
    const take = async (groups: Groups): Promise<void> => {
      const ours = new Map([...groups].filter(([id]) => !isForeign(id, prefixes)));
      foreign += groups.size - ours.size;
      borderline += await this.comparePage(run, scope, ours, plain);
      onProgress();
    };

    for await (const groups of this.staging.groups(run.id)) await take(groups);
    // Only ids that the gateway's side lacks altogether are remembered here, which is usually none.
    const seen = new Set<string>();
    for await (const ids of gatewayOrderIdsIn(this.db.within(BULK), run.gateway, period)) {
      const unseen = ids.filter((id) => !plain.has(id) && !seen.has(id));
      const absent = unseen.length > 0 ? await this.staging.absent(run.id, unseen) : [];
      for (const id of absent) seen.add(id);
      if (absent.length > 0) await take(new Map(absent.map((id) => [id, []])));
    }
    if (foreign > 0) run.notes.push(`Order ids of another system, which were passed over: ${foreign}.`);
    if (borderline > 0) {
      run.notes.push(
        `${borderline} of our transactions lie near midnight and are not in the file. The neighbouring day's file may have them.`,
      );
    }
  }

  private async comparePage(run: Run, scope: Scope, staged: Groups, plain: PlainMatches): Promise<number> {
    const ours = await this.recorded(run, [...staged.keys()]);
    // A plain match whose order id has further rows is judged again, together with those.
    const groups = new Map([...staged].map(([id, rows]) => [id, [...rows, ...plain.rowOf(id, ours.get(id) ?? [])]]));
    run.matched -= [...staged.keys()].filter((id) => plain.has(id)).length;
    const verdicts: Verdict[] = [];
    const doubtful: [string, Verdict][] = [];
    for (const [id, theirs] of groups) {
      const recorded = ours.get(id) ?? [];
      const verdict = judge(theirs, recorded, scope);
      const missed = verdict.findings.some(({ kind }) => kind !== 'INTERNAL_ONLY') && parseGatewayOrderId(id);
      // A list need not show that the bank has taken a deposit back.
      const reversible = run.source === 'GATEWAY' && recorded.some(({ deposit }) => deposit === 'STANDING');
      if (missed || reversible) doubtful.push([id, verdict]);
      else verdicts.push(verdict);
    }

    const second = async ([id, before]: [string, Verdict]): Promise<Verdict> => {
      if (!(await this.lookUp(run, id))) return before;
      const after = judge(groups.get(id) ?? [], (await this.recorded(run, [id])).get(id) ?? [], scope);
      const repaired = after.matched.filter((movement) => !before.matched.includes(movement)).length;
      run.repaired += repaired;
      run.matched -= repaired;
      return after;
    };
    verdicts.push(...(await pMap(doubtful, second, { concurrency: LOOKUPS_AT_ONCE })));

    let borderline = 0;
    for (const verdict of verdicts) {
      run.matched += verdict.matched.length;
      run.mismatched += verdict.findings.length;
      borderline += verdict.borderline;
    }
    run.resolved += await this.mismatches.record(
      run,
      verdicts.flatMap(({ findings }) => findings),
    );
    return borderline;
  }

  /** Money moves on the gateway's own answer, never on a row of a list or a file. */
  private async lookUp(run: Run, gatewayOrderId: string): Promise<boolean> {
    const [order, gateway] = [await this.sync.orderOf(gatewayOrderId), this.gateways.find(run.gateway)];
    return (
      order !== null && gateway !== undefined && (await this.sync.syncOrder(order, gateway, gatewayOrderId)) === null
    );
  }

  async recorded(run: Run, gatewayOrderIds: string[]): Promise<Map<string, RecordedMovement[]>> {
    const orderNos = gatewayOrderIds.flatMap((id) => parseGatewayOrderId(id)?.orderNo ?? []);
    return groupBy(await chargesAndCancelsOf(this.db.within(BULK), run.gateway, orderNos), (one) => one.gatewayOrderId);
  }
}
