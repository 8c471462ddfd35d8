import { Plus, type Changes } from '../../platform/database/statements.js';
import type { Transaction } from '../../platform/database/transaction.js';
import { invariant } from '../../platform/errors.js';
import { newId } from '../../platform/ids.js';
import type { Balance, Kind } from './balances.js';
import { graceUntil } from './grace.js';
import { splitParts, totalOf, type Part } from './parts.js';
import { valueHistory, valueLots, type Change, type ChangeType, type Lot } from './tables.js';

/** The expiry of a lot that has none. A date rather than NULL, so that the index puts such lots last. */
const NEVER = new Date('9999-01-01T00:00:00Z');

const LOTS_PER_READ = 100;

interface LotTerms {
  expiresAt?: Date | null;
  originId?: string | null;
  frozen?: boolean;
}

export function expiryOf({ expiresAt }: Lot): Date | null {
  return expiresAt < NEVER ? expiresAt : null;
}

/** One kind of a buyer's value, locked for one operation. `Accounts` opens it, and saves its totals and changes. */
export class Account {
  readonly totals: Balance;
  readonly changes: Change[] = [];

  constructor(
    private readonly tx: Transaction,
    readonly buyerId: string,
    readonly kind: Kind,
    /** As it stood when it was locked. */
    readonly opening: Readonly<Balance>,
    private readonly now: Date,
    /** The buyer's open lots, if they were read ahead. They are forgotten as soon as a lot changes. */
    private openLots?: Lot[],
  ) {
    this.totals = { ...opening };
  }

  /** Returns the id of the history's new line. */
  record(
    type: ChangeType,
    operationId: string,
    amount: number,
    details: Partial<Pick<Change, 'round' | 'reason' | 'expiresAt' | 'storeKey'>> = {},
  ): string {
    const id = newId();
    if (amount === 0) return id;
    this.changes.push({
      id,
      operationId,
      type,
      amount,
      round: 0,
      reason: null,
      expiresAt: null,
      storeKey: null,
      ...details,
    });
    return id;
  }

  async hasApplied(type: ChangeType, operationId: string): Promise<boolean> {
    const found = await this.tx.select(
      valueHistory,
      { operationId, type, kind: this.kind },
      { columns: ['id'], limit: 1 },
    );
    return found.length > 0;
  }

  async lotOf(operationId: string): Promise<Lot | null> {
    const [lot] = await this.tx.select(valueLots, { buyerId: this.buyerId, kind: this.kind, operationId });
    return lot ?? null;
  }

  /** Credits a new lot. It is written even if debt leaves it empty, because a take-back looks for it. */
  addLot(
    operationId: string,
    amount: number,
    { expiresAt = null, originId = null, frozen = false }: LotTerms = {},
  ): void {
    const { buyerId, kind } = this;
    const remaining = amount - (frozen ? 0 : this.repay(amount));
    const dueAt = remaining > 0 ? expiresAt : null;
    this.openLots = undefined;
    this.tx.insert(valueLots, [
      { id: newId(), buyerId, kind, operationId, remaining, expiresAt: expiresAt ?? NEVER, originId, frozen, dueAt },
    ]);
    this.totals.balance += remaining;
  }

  /** Puts value back into its lots. A lot that has expired meanwhile comes due for the expiry job again. */
  async putBack(parts: readonly Part[], { frozen = false }: Pick<LotTerms, 'frozen'> = {}): Promise<void> {
    const { left } = splitParts(parts, frozen ? 0 : this.repay(totalOf(parts)));
    for (const { lot, amount } of await this.withLots(left)) this.move(lot, amount);
  }

  /**
   * Puts back what a refund returns of a payment. Points that are due a grace get a lot of their own, so that the rest
   * of their old lot expires on time. Returns the end of the grace, if any points got one.
   */
  async restore(parts: Part[], ids: { paymentId: string; refundId: string }, graceDays: number): Promise<Date | null> {
    const drawn = await this.withLots(parts);
    const origins = await this.lots(drawn.flatMap(({ lot }) => lot.originId ?? []));
    const [spent] = await this.tx.select(
      valueHistory,
      { operationId: ids.paymentId, type: 'SPENT' },
      { columns: ['createdAt'], orderBy: ['createdAt'], limit: 1 },
    );
    invariant(spent, 'a refund restores only what was spent');

    let graceEnd: Date | null = null;
    for (const { lot, amount } of drawn) {
      const originExpiresAt = origins.get(lot.originId ?? '')?.expiresAt ?? null;
      const points = { expiresAt: lot.expiresAt, originExpiresAt, spentAt: spent.createdAt };
      const expiresAt = graceUntil(points, this.now, graceDays);
      if (expiresAt) this.addLot(`${ids.refundId}:${lot.id}`, amount, { expiresAt, originId: lot.originId ?? lot.id });
      else this.move(lot, amount - this.repay(amount));
      graceEnd = expiresAt ?? graceEnd;
    }
    return graceEnd;
  }

  /** What the lot holds becomes a credit like any other, and so repays debt first. */
  unfreeze(lot: Lot): void {
    this.changeLot(lot.id, { frozen: false });
    this.move(lot, -this.repay(lot.remaining));
  }

  freeze(lot: Lot): void {
    this.changeLot(lot.id, { frozen: true });
  }

  /** Takes value that the caller has seen to be spendable. */
  async draw(amount: number): Promise<Part[]> {
    const parts = await this.drawUpTo(amount);
    invariant(totalOf(parts) === amount, "an account's lots add up to its balance");
    return parts;
  }

  drawFrom(lot: Lot, amount: number): Part[] {
    this.move(lot, -amount);
    return [{ lotId: lot.id, amount }];
  }

  /**
   * Withdraws value from the lot it was credited to, then from the others, and makes the shortfall a debt.
   * What has expired from that lot is gone already and is not taken twice. Returns the amount withdrawn.
   */
  async takeBack(sourceOperationId: string, amount: number): Promise<number> {
    const source = await this.lotOf(sourceOperationId);
    invariant(source, 'value is taken back only after it was credited');
    const fromSource = Math.min(source.remaining, amount);
    const lapsed = Math.min(source.lapsed, amount - fromSource);
    if (fromSource > 0) this.move(source, -fromSource);
    if (lapsed > 0) this.changeLot(source.id, { lapsed: source.lapsed - lapsed });

    const rest = amount - fromSource - lapsed;
    const fromOthers = totalOf(await this.drawUpTo(rest));
    this.totals.debt += rest - fromOthers;
    return amount - lapsed;
  }

  /** Empties a lot whose time has passed, and returns what it held. */
  expire(lot: Lot): number {
    this.changeLot(lot.id, { remaining: 0, dueAt: null });
    // A take-back looks for lapsed points in the lot that they were first credited to.
    this.changeLot(lot.originId ?? lot.id, { lapsed: new Plus(lot.remaining) });
    this.totals.balance -= lot.remaining;
    return lot.remaining;
  }

  private async drawUpTo(amount: number): Promise<Part[]> {
    const drawn: Part[] = [];
    for (let wanted = amount; wanted > 0;) {
      // The updates queued below travel ahead of the next read, so each page starts at the first lot still open.
      const lots = await this.nextToSpend();
      for (const lot of lots) {
        const amount = Math.min(lot.remaining, wanted);
        if (amount > 0) drawn.push(...this.drawFrom(lot, amount));
        wanted -= amount;
      }
      if (lots.length < LOTS_PER_READ) break;
    }
    return drawn;
  }

  private async nextToSpend(): Promise<Lot[]> {
    const { buyerId, kind, now } = this;
    const ahead = this.openLots?.filter((lot) => lot.kind === kind && lot.expiresAt > now && !lot.frozen);
    return (
      ahead ??
      this.tx.select(
        valueLots,
        { buyerId, kind, isOpen: true, expiresAt: { gt: now }, frozen: false },
        { index: 'to_spend', orderBy: ['expiresAt', 'id'], limit: LOTS_PER_READ },
      )
    );
  }

  private async lots(ids: string[]): Promise<Map<string, Lot>> {
    const lots = ids.length > 0 ? await this.tx.select(valueLots, { id: { in: ids } }) : [];
    return new Map(lots.map((lot) => [lot.id, lot]));
  }

  private async withLots(parts: readonly Part[]): Promise<{ lot: Lot; amount: number }[]> {
    const lots = await this.lots(parts.map(({ lotId }) => lotId));
    return parts.map(({ lotId, amount }) => {
      const lot = lots.get(lotId);
      invariant(lot, 'lots are never deleted');
      return { lot, amount };
    });
  }

  /** `lot` must have been read under the buyer's lock, which every change of a lot holds. */
  private move(lot: Lot, amount: number): void {
    lot.remaining += amount;
    const dueAt = lot.remaining > 0 ? expiryOf(lot) : null;
    this.changeLot(lot.id, { remaining: new Plus(amount), dueAt });
    this.totals.balance += amount;
  }

  private changeLot(id: string, changes: Changes<typeof valueLots.columns>): void {
    this.openLots = undefined;
    this.tx.update(valueLots, changes, { id });
  }

  /** Returns how much of a credit goes to debt. */
  private repay(credit: number): number {
    const repaid = Math.min(credit, this.totals.debt);
    this.totals.debt -= repaid;
    return repaid;
  }
}
