import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Clock } from '../../platform/clock.js';
import { Database } from '../../platform/database/database.js';
import { column } from '../../platform/database/table.js';
import { sum } from '../../platform/money.js';
import { toPage, type Page, type PageQuery } from '../../platform/schemas.js';
import { DAY_MS } from '../../platform/seoul.js';
import { Settlements } from './settlements.js';
import { sellers } from './tables.js';

export const debtView = z
  .object({
    sellerId: z.string(),
    name: z.string(),
    amount: z.int().describe('What the seller owes, as a positive number.'),
    since: z.iso.datetime().describe('The first refund or charge that later sales have not made good.'),
    ageDays: z.int(),
  })
  .meta({ id: 'SellerDebt' });
export type DebtView = z.output<typeof debtView>;

export const debtAgesView = z.object({
  ages: z.array(z.object({ fromDays: z.int(), toDays: z.int().nullable(), sellers: z.int(), amount: z.int() })),
});
export type DebtAgesView = z.output<typeof debtAgesView>;

const AGES = [
  { fromDays: 0, toDays: 30 },
  { fromDays: 31, toDays: 60 },
  { fromDays: 61, toDays: 90 },
  { fromDays: 91, toDays: null },
];

/** The sellers whose refunds and charges have passed what they earned. */
@Injectable()
export class Debts {
  constructor(
    private readonly db: Database,
    private readonly settlements: Settlements,
    private readonly clock: Clock,
  ) {}

  /** Oldest first. */
  async list({ cursor = '', limit }: PageQuery): Promise<Page<DebtView>> {
    const rest = (await this.all()).filter((debt) => placeOf(debt) > cursor);
    return toPage(rest, limit, placeOf, (debt) => debt);
  }

  async byAge(): Promise<DebtAgesView> {
    const debts = await this.all();
    const ages = AGES.map((age) => {
      const those = debts.filter(({ ageDays }) => ageDays >= age.fromDays && ageDays <= (age.toDays ?? Infinity));
      return { ...age, sellers: those.length, amount: sum(those, ({ amount }) => amount) };
    });
    return { ages };
  }

  /**
   * A debt is carried forward, so every debtor has a negative line that waits for a statement. The debt dates from the
   * first negative line among those, and in the statements since the last one that was not negative.
   */
  private async all(): Promise<DebtView[]> {
    const suspects = await this.db.query(
      { ...sellers.pick('id', 'name'), since: column.datetime() },
      `SELECT s.id, s.name, LEAST(waiting.since, COALESCE((
         SELECT MIN(l.occurredAt) FROM settlements t JOIN settlement_lines l ON l.settlementId = t.id AND l.amount < 0
         WHERE t.sellerId = s.id
           AND t.id > (SELECT COALESCE(MAX(id), '') FROM settlements WHERE sellerId = s.id AND netAmount >= 0)
       ), waiting.since)) AS since
       FROM (
         SELECT sellerId, MIN(occurredAt) AS since FROM settlement_lines
         WHERE settlementId IS NULL AND amount < 0 GROUP BY sellerId
       ) waiting JOIN sellers s ON s.id = waiting.sellerId`,
    );
    const balances = await this.settlements.balances(
      this.db,
      suspects.map(({ id }) => id),
    );
    const now = this.clock.now().getTime();
    return suspects
      .map(({ id: sellerId, name, since }) => ({
        sellerId,
        name,
        amount: -(balances.get(sellerId)?.payable ?? 0),
        since: since.toISOString(),
        ageDays: Math.max(0, Math.floor((now - since.getTime()) / DAY_MS)),
      }))
      .filter(({ amount }) => amount > 0)
      .sort((one, other) => (placeOf(one) < placeOf(other) ? -1 : 1));
  }
}

function placeOf({ since, sellerId }: DebtView): string {
  return `${since} ${sellerId}`;
}
