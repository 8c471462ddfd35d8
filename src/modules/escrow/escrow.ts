import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { Clock } from '../../platform/clock.js';
import type { Locked } from '../../platform/database/locked.js';
import { column } from '../../platform/database/table.js';
import type { Sql, Transaction } from '../../platform/database/transaction.js';
import { conflict, invariant } from '../../platform/errors.js';
import { newId } from '../../platform/ids.js';
import type { OrderRef } from '../../platform/outbox/event.js';
import { Outbox } from '../../platform/outbox/outbox.js';
import { Settings } from '../../platform/settings.js';
import { earningOf, earningOn } from './earning.js';
import { EscrowReclaimed, EscrowReleased, EscrowReserved, type Takings } from './events.js';
import { escrowHolds, type Hold } from './tables.js';

export { HOLD_STATUSES, type Hold } from './tables.js';

/** What a refund means for one line's hold. The earning amounts are the money on which the line earns points. */
interface Reduction {
  lineNo: number;
  amount: number;
  keptAmount: number;
  ended: boolean;
  earningBefore: number;
  earningAfter: number;
}

type Release = Pick<Hold, 'keptAmount' | 'takings'> & { earningAmount: number; automatic: boolean };

type Owner = OrderRef & { buyerId: string };

/** Every hold stores a default time, which counts only while automatic release is on. */
export function releaseTimeOf({ scheduled, autoReleaseAt }: Hold, settings: Settings): Date | null {
  return scheduled || settings.ESCROW_AUTO_RELEASE_ENABLED ? autoReleaseAt : null;
}

/** A hold is locked through its order. Every change is made in memory too. */
@Injectable()
export class Escrow {
  /** For a job that works on the holds whose `dueAt` has passed. */
  readonly due = { table: escrowHolds };

  constructor(
    private readonly outbox: Outbox,
    private readonly clock: Clock,
    private readonly settings: Settings,
  ) {}

  ofOrders(sql: Sql, orderNos: string[]): Promise<Hold[]> {
    return sql.select(escrowHolds, { orderNo: { in: orderNos } }, { orderBy: ['orderNo', 'lineNo'] });
  }

  /** What waits in escrow for one seller, before the fee. */
  async heldFor(sql: Sql, sellerId: string): Promise<number> {
    const [row] = await sql.query(
      { held: column.bigint() },
      `SELECT COALESCE(SUM(amount), 0) AS held FROM escrow_holds WHERE sellerId = ? AND status = 'HELD'`,
      [sellerId],
    );
    return row?.held ?? 0;
  }

  hold(
    tx: Transaction,
    orderNo: string,
    lines: Pick<Hold, 'lineNo' | 'sellerId' | 'feeBps' | 'amount'>[],
    { approvedAt, frozen, scheduled }: { approvedAt: Date } & Pick<Hold, 'frozen' | 'scheduled'>,
  ): Locked<Hold>[] {
    const autoReleaseAt = new Date(approvedAt.getTime() + this.settings.ESCROW_HOLD_SECONDS * 1000);
    const holds = lines.map((line): Hold => ({
      id: newId(),
      orderNo,
      ...line,
      status: 'HELD',
      frozen,
      disputed: false,
      reservedAmount: 0,
      releasedAmount: 0,
      keptAmount: 0,
      takings: null,
      earnedPoints: 0,
      earnBps: null,
      scheduled,
      createdAt: this.clock.now(),
      autoReleaseAt,
      endedAt: null,
      dueAt: frozen ? null : autoReleaseAt,
    }));
    return tx.createAll(escrowHolds, holds);
  }

  release(
    tx: Transaction,
    order: Owner,
    hold: Locked<Hold>,
    { keptAmount, takings, earningAmount, automatic }: Release,
  ): void {
    invariant(hold.status === 'HELD', `a ${hold.status} hold cannot be released`);
    if (hold.frozen) throw conflict('ESCROW_FROZEN', 'The order is under review, so its escrow cannot be released.');
    if (hold.disputed) throw conflict('ESCROW_FROZEN', 'The payment is disputed, so its escrow cannot be released.');
    const { amount } = hold;
    const earning = earningOn(earningAmount, order.buyerId.startsWith('guest:') ? 0 : this.settings.POINT_EARN_BPS);
    const endedAt = this.clock.now();
    this.change(tx, hold, { status: 'RELEASED', releasedAmount: amount, keptAmount, takings, ...earning, endedAt });
    const released = { amount, keptAmount, takings, earnedPoints: earning.earnedPoints, automatic };
    this.outbox.publish(tx, EscrowReleased, order, { ...describe(order, hold), ...released });
  }

  /**
   * Takes a refund out of an order's holds. Whether a seller already had the money is decided here and nowhere else.
   * Nobody confirms the purchase of a `canceled` order, so what the platform still pays its sellers is released on time.
   */
  reduce(
    tx: Transaction,
    order: Owner,
    holds: Locked<Hold>[],
    reductions: Reduction[],
    { canceled, takings }: { canceled: boolean; takings: Takings[] },
  ): void {
    for (const reduction of reductions) {
      const hold = holds[reduction.lineNo - 1];
      if (!hold) continue;
      const amount = hold.amount - reduction.amount;
      invariant(amount >= 0, `the hold of line ${hold.lineNo} cannot give ${reduction.amount}`);
      if (hold.status === 'RELEASED') this.reclaim(tx, order, hold, reduction, takings[hold.lineNo - 1]);
      // A refund that is reversed, or moved to another line, gives this one its money back.
      if (hold.status === 'REFUNDED' && amount > 0) this.change(tx, hold, { amount, status: 'HELD', endedAt: null });
      if (hold.status !== 'HELD') continue;
      if (reduction.ended) this.change(tx, hold, { amount, status: 'REFUNDED', endedAt: this.clock.now() });
      else if (amount !== hold.amount || canceled)
        this.change(tx, hold, { amount, scheduled: hold.scheduled || canceled });
    }
  }

  /** No money moves, but what pays for the lines has changed, as when a cash receipt is asked for after the release. */
  restate(tx: Transaction, order: Owner, holds: Locked<Hold>[], takings: Takings[]): void {
    for (const hold of holds) {
      const unchanged = { amount: 0, keptAmount: hold.keptAmount, earningBefore: 0, earningAfter: 0 };
      if (hold.status === 'RELEASED') this.reclaim(tx, order, hold, unchanged, takings[hold.lineNo - 1]);
    }
  }

  /** The deposit behind these holds was reversed. A second deposit makes new ones. */
  undo(tx: Transaction, order: Owner, holds: Locked<Hold>[]): void {
    const nothingLeft = { keptAmount: 0, earningBefore: 0, earningAfter: 0 };
    for (const hold of holds) {
      if (hold.status === 'RELEASED') this.reclaim(tx, order, hold, { amount: hold.amount, ...nothingLeft });
    }
    tx.deleteWhere(escrowHolds, { orderNo: order.orderNo });
  }

  /** Freezes the holds for a dispute, and reserves what a loss would take of those released. Null ends both. */
  contest(tx: Transaction, order: Owner, holds: Locked<Hold>[], atRisk: { amount: number }[] | null): void {
    for (const hold of holds) {
      const paidOut = hold.status === 'RELEASED' && hold.sellerId !== null;
      const [reservedBefore, reservedAfter] = [
        hold.reservedAmount,
        paidOut ? (atRisk?.[hold.lineNo - 1]?.amount ?? 0) : 0,
      ];
      this.change(tx, hold, { disputed: atRisk !== null, reservedAmount: reservedAfter });
      if (reservedAfter === reservedBefore) continue;
      const data = { ...describe(order, hold), reserveId: newId(), reservedBefore, reservedAfter };
      this.outbox.publish(tx, EscrowReserved, order, data);
    }
  }

  schedule(tx: Transaction, hold: Locked<Hold>, autoReleaseAt: Date | null): void {
    this.change(tx, hold, { autoReleaseAt, scheduled: true });
  }

  /** What is released already is beyond a freeze. */
  setFrozen(tx: Transaction, holds: Locked<Hold>[], frozen: boolean): void {
    for (const hold of holds) {
      if (hold.frozen !== frozen && (hold.status === 'HELD' || !frozen)) this.change(tx, hold, { frozen });
    }
  }

  /** Puts off an automatic release without moving the time that the storefront sees. */
  postpone(tx: Transaction, hold: Locked<Hold>, dueAt: Date): void {
    tx.change(escrowHolds, hold, { dueAt });
  }

  private reclaim(
    tx: Transaction,
    order: Owner,
    hold: Locked<Hold>,
    reduction: Omit<Reduction, 'lineNo' | 'ended'>,
    latest?: Takings,
  ): void {
    const { amount, keptAmount, earningBefore, earningAfter } = reduction;
    const takings = hold.takings && (latest ?? hold.takings);
    const restated = !isDeepStrictEqual(takings, hold.takings);
    const reduced = amount !== 0 || keptAmount !== hold.keptAmount || earningAfter !== earningBefore;
    if (!reduced && !restated) return;
    const before = reduced ? earningOf(hold, earningBefore) : null;
    const after = before && earningOn(earningAfter, before.earnBps);
    const data = {
      ...describe(order, hold),
      reclaimId: newId(),
      amountBefore: hold.amount,
      amountAfter: hold.amount - amount,
      keptBefore: hold.keptAmount,
      keptAfter: keptAmount,
      takingsBefore: hold.takings,
      takingsAfter: takings,
      pointsTakenBack: (before?.earnedPoints ?? 0) - (after?.earnedPoints ?? 0),
    };
    this.change(tx, hold, { amount: data.amountAfter, keptAmount, takings, ...after });
    const changed = amount !== 0 || data.keptBefore !== keptAmount || data.pointsTakenBack !== 0;
    if (changed || restated) this.outbox.publish(tx, EscrowReclaimed, order, data);
  }

  private change(tx: Transaction, hold: Locked<Hold>, changes: Partial<Hold>): void {
    const { status, frozen, disputed, autoReleaseAt } = { ...hold, ...changes };
    tx.change(escrowHolds, hold, {
      ...changes,
      dueAt: status === 'HELD' && !frozen && !disputed ? autoReleaseAt : null,
    });
  }
}

function describe(
  { buyerId }: Owner,
  { id, lineNo, sellerId, feeBps }: Hold,
): Pick<Hold, 'lineNo' | 'sellerId' | 'feeBps'> & { holdId: string; buyerId: string } {
  return { holdId: id, lineNo, buyerId, sellerId, feeBps };
}
