import type { Transaction } from '../../platform/database/transaction.js';
import { invariant } from '../../platform/errors.js';
import { newId } from '../../platform/ids.js';
import type { Balance, Kind } from './balances.js';
import { graceUntil, type RefundedPoints } from './grace.js';
import { splitParts, totalOf, type Part } from './parts.js';

/** The expiry of a lot that has none. A date rather than NULL, so that the index puts such lots last. */
const NEVER = new Date('9999-01-01T00:00:00Z');

const LOTS_PER_READ = 100;

export const CHANGE_TYPES = [
  'GRANTED',
  'EARNED',
  'TOPPED_UP',
  'SPENT',
  'RESTORED',
  'TOP_UP_REFUNDED',
  'REVERSED',
  'TAKEN_BACK',
  'EXPIRED',
  'ADJUSTED',
] as const;
export type ChangeType = (typeof CHANGE_TYPES)[number];

/** One line of an account's history. */
export interface Change {
  id: string;
  operationId: string;
  type: ChangeType;
  round: number;
  amount: number;
  reason: string | null;
  expiresAt: Date | null;
}

export interface Lot {
  id: string;
  buyerId: string;
  kind: Kind;
  operationId: string;
  remaining: number;
  lapsed: number;
  expiresAt: Date;
  /** For refunded points on a grace, the lot that first held them. */
  originId: string | null;
  /** A top-up under fraud review. It can be refunded, but it pays for nothing, not even a debt. */
  frozen: boolean;
}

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
  ) {
    this.totals = { ...opening };
  }

  /** Returns the id of the history's new line. */
  record(
    type: ChangeType,
    operationId: string,
    amount: number,
    details: Partial<Pick<Change, 'round' | 'reason' | 'expiresAt'>> = {},
  ): string {
    const id = newId();
    if (amount === 0) return id;
    this.changes.push({ id, operationId, type, amount, round: 0, reason: null, expiresAt: null, ...details });
    return id;
  }

  async hasApplied(type: ChangeType, operationId: string): Promise<boolean> {
    const found = await this.tx.one('SELECT 1 FROM value_history WHERE operationId = ? AND type = ? AND kind = ?', [
      operationId,
      type,
      this.kind,
    ]);
    return found !== null;
  }

  lotOf(operationId: string): Promise<Lot | null> {
    return this.tx.one('SELECT * FROM value_lots WHERE buyerId = ? AND kind = ? AND operationId = ?', [
      this.buyerId,
      this.kind,
      operationId,
    ]);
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
    this.tx.insert('value_lots', [
      { id: newId(), buyerId, kind, operationId, remaining, expiresAt: expiresAt ?? NEVER, originId, frozen, dueAt },
    ]);
    this.totals.balance += remaining;
  }

  /** Puts value back into its lots. A lot that has expired meanwhile comes due for the expiry job again. */
  putBack(parts: readonly Part[], { frozen = false }: Pick<LotTerms, 'frozen'> = {}): void {
    const { left } = splitParts(parts, frozen ? 0 : this.repay(totalOf(parts)));
    for (const { lotId, amount } of left) this.move(lotId, amount);
  }

  /**
   * Puts back what a refund returns of a payment. Points that are due a grace get a lot of their own, so that the rest
   * of their old lot expires on time. Returns the end of the grace, if any points got one.
   */
  async restore(parts: Part[], ids: { paymentId: string; refundId: string }, graceDays: number): Promise<Date | null> {
    const expiring = await this.tx.all<RefundedPoints & { id: string; originId: string }>(
      `SELECT lot.id, lot.expiresAt, COALESCE(lot.originId, lot.id) AS originId, origin.expiresAt AS originExpiresAt,
         (SELECT MIN(createdAt) FROM value_history WHERE operationId = ? AND type = 'SPENT') AS spentAt
       FROM value_lots lot LEFT JOIN value_lots origin ON origin.id = lot.originId
       WHERE lot.id IN (?) AND lot.expiresAt < ?`,
      [ids.paymentId, parts.map(({ lotId }) => lotId), NEVER],
    );
    const lots = new Map(expiring.map((lot) => [lot.id, lot]));
    let graceEnd: Date | null = null;
    for (const part of parts) {
      const lot = lots.get(part.lotId);
      const expiresAt = lot && graceUntil(lot, this.now, graceDays);
      if (expiresAt) this.addLot(`${ids.refundId}:${lot.id}`, part.amount, { expiresAt, originId: lot.originId });
      else this.putBack([part]);
      graceEnd = expiresAt ?? graceEnd;
    }
    return graceEnd;
  }

  /** What the lot holds becomes a credit like any other, and so repays debt first. */
  unfreeze(lot: Lot): void {
    this.tx.update('value_lots', { frozen: false }, { id: lot.id });
    this.move(lot.id, -this.repay(lot.remaining));
  }

  /** Takes value that the caller has seen to be spendable. */
  async draw(amount: number): Promise<Part[]> {
    const parts = await this.drawUpTo(amount);
    invariant(totalOf(parts) === amount, "an account's lots add up to its balance");
    return parts;
  }

  drawFrom(lot: Lot, amount: number): Part[] {
    this.move(lot.id, -amount);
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
    if (fromSource > 0) this.move(source.id, -fromSource);
    if (lapsed > 0) this.tx.update('value_lots', { lapsed: source.lapsed - lapsed }, { id: source.id });

    const rest = amount - fromSource - lapsed;
    const fromOthers = totalOf(await this.drawUpTo(rest));
    this.totals.debt += rest - fromOthers;
    return amount - lapsed;
  }

  /** Empties a lot whose time has passed, and returns what it held. */
  expire(lot: Lot): number {
    this.tx.update('value_lots', { remaining: 0, dueAt: null }, { id: lot.id });
    // A take-back looks for lapsed points in the lot that they were first credited to.
    this.tx.queue('UPDATE value_lots SET lapsed = lapsed + ? WHERE id = ?', [lot.remaining, lot.originId ?? lot.id]);
    this.totals.balance -= lot.remaining;
    return lot.remaining;
  }

  private async drawUpTo(amount: number): Promise<Part[]> {
    const drawn: Part[] = [];
    for (let wanted = amount; wanted > 0;) {
      // The updates queued below travel ahead of the next read, so each page starts at the first lot still open.
      const lots = await this.tx.all<Part>(
        `SELECT id AS lotId, remaining AS amount FROM value_lots FORCE INDEX (to_spend)
         WHERE buyerId = ? AND kind = ? AND isOpen = 1 AND expiresAt > ? AND NOT frozen
         ORDER BY expiresAt, id LIMIT ?`,
        [this.buyerId, this.kind, this.now, LOTS_PER_READ],
      );
      const { taken } = splitParts(lots, wanted);
      for (const part of taken) this.move(part.lotId, -part.amount);
      drawn.push(...taken);
      wanted -= totalOf(taken);
      if (lots.length < LOTS_PER_READ) break;
    }
    return drawn;
  }

  private move(lotId: string, amount: number): void {
    // MySQL assigns from left to right, so `dueAt` sees the new `remaining`.
    this.tx.queue(
      `UPDATE value_lots SET remaining = remaining + ?, dueAt = IF(remaining > 0 AND expiresAt < ?, expiresAt, NULL)
       WHERE id = ?`,
      [amount, NEVER, lotId],
    );
    this.totals.balance += amount;
  }

  /** Returns how much of a credit goes to debt. */
  private repay(credit: number): number {
    const repaid = Math.min(credit, this.totals.debt);
    this.totals.debt -= repaid;
    return repaid;
  }
}
