import { Injectable } from '@nestjs/common';
import { Clock } from '../../platform/clock.js';
import type { Sql, Transaction } from '../../platform/database/transaction.js';
import { conflict, invariant } from '../../platform/errors.js';
import { newId } from '../../platform/ids.js';
import { share } from '../../platform/money.js';
import type { OrderRef } from '../../platform/outbox/event.js';
import { Outbox } from '../../platform/outbox/outbox.js';
import { Settings } from '../../platform/settings.js';
import { EscrowReclaimed, EscrowReleased } from './events.js';

export const HOLD_STATUSES = ['HELD', 'RELEASED', 'REFUNDED'] as const;

export interface Hold {
  id: string;
  orderNo: string;
  lineNo: number;
  sellerId: string | null;
  feeBps: number;
  status: (typeof HOLD_STATUSES)[number];
  /** What refunds have left, before the release and after it. */
  amount: number;
  frozen: boolean;
  releasedAmount: number;
  earnedPoints: number;
  createdAt: Date;
  /** Null while the storefront has paused it. */
  autoReleaseAt: Date | null;
  /** When it was released or wholly refunded. */
  endedAt: Date | null;
  /** `autoReleaseAt`, for as long as the hold can be released. */
  dueAt: Date | null;
}

type Owner = OrderRef & { buyerId: string };

/** Every change expects the hold's order to be locked, and changes the hold in memory too. */
@Injectable()
export class Escrow {
  /** For a job that works on the holds whose `dueAt` has passed. */
  readonly due = { table: 'escrow_holds', key: 'id' } as const;

  constructor(
    private readonly outbox: Outbox,
    private readonly clock: Clock,
    private readonly settings: Settings,
  ) {}

  ofOrders(sql: Sql, orderNos: string[]): Promise<Hold[]> {
    return sql.all('SELECT * FROM escrow_holds WHERE orderNo IN (?) ORDER BY orderNo, lineNo', [orderNos]);
  }

  hold(
    tx: Transaction,
    orderNo: string,
    lines: Pick<Hold, 'lineNo' | 'sellerId' | 'feeBps' | 'amount'>[],
    { approvedAt, frozen }: { approvedAt: Date; frozen: boolean },
  ): Hold[] {
    const autoReleaseAt = new Date(approvedAt.getTime() + this.settings.ESCROW_HOLD_SECONDS * 1000);
    const holds = lines.map((line): Hold => ({
      id: newId(),
      orderNo,
      ...line,
      status: 'HELD',
      frozen,
      releasedAmount: 0,
      earnedPoints: 0,
      createdAt: this.clock.now(),
      autoReleaseAt,
      endedAt: null,
      dueAt: frozen ? null : autoReleaseAt,
    }));
    tx.insert('escrow_holds', holds);
    return holds;
  }

  release(tx: Transaction, order: Owner, hold: Hold, how: { earnedPoints: number; automatic: boolean }): void {
    invariant(hold.status === 'HELD', `a ${hold.status} hold cannot be released`);
    if (hold.frozen) throw conflict('ESCROW_FROZEN', 'The payment is under review, so its escrow cannot be released.');
    const { amount } = hold;
    const endedAt = this.clock.now();
    this.change(tx, hold, { status: 'RELEASED', releasedAmount: amount, earnedPoints: how.earnedPoints, endedAt });
    this.outbox.publish(tx, EscrowReleased, order, { ...describe(order, hold), amount, ...how });
  }

  /** Takes a refund out of a hold. Whether the seller already had the money is decided here and nowhere else. */
  reduce(tx: Transaction, order: Owner, hold: Hold, amount: number): void {
    const [amountBefore, amountAfter] = [hold.amount, hold.amount - amount];
    invariant(amountAfter >= 0, `the hold of line ${hold.lineNo} cannot give ${amount}`);
    if (hold.status === 'HELD') {
      const ended = amountAfter === 0 ? ({ status: 'REFUNDED', endedAt: this.clock.now() } as const) : {};
      this.change(tx, hold, { amount: amountAfter, ...ended });
    } else if (amount > 0) {
      this.change(tx, hold, { amount: amountAfter });
      const pointsOn = (part: number): number => share(hold.earnedPoints, part, hold.releasedAmount);
      this.outbox.publish(tx, EscrowReclaimed, order, {
        ...describe(order, hold),
        reclaimId: newId(),
        amountBefore,
        amountAfter,
        pointsTakenBack: pointsOn(amountBefore) - pointsOn(amountAfter),
      });
    }
  }

  /** The deposit behind these holds was reversed. A second deposit makes new ones. */
  undo(tx: Transaction, order: Owner, holds: Hold[]): void {
    for (const hold of holds) if (hold.status === 'RELEASED') this.reduce(tx, order, hold, hold.amount);
    tx.queue('DELETE FROM escrow_holds WHERE orderNo = ?', [order.orderNo]);
  }

  schedule(tx: Transaction, hold: Hold, autoReleaseAt: Date | null): void {
    this.change(tx, hold, { autoReleaseAt });
  }

  unfreeze(tx: Transaction, hold: Hold): void {
    this.change(tx, hold, { frozen: false });
  }

  /** Puts off an automatic release without moving the time that the storefront sees. */
  postpone(tx: Transaction, hold: Hold, dueAt: Date): void {
    tx.change('escrow_holds', hold, 'id', { dueAt });
  }

  private change(tx: Transaction, hold: Hold, changes: Partial<Hold>): void {
    const { status, frozen, autoReleaseAt } = { ...hold, ...changes };
    tx.change('escrow_holds', hold, 'id', { ...changes, dueAt: status === 'HELD' && !frozen ? autoReleaseAt : null });
  }
}

function describe(
  { buyerId }: Owner,
  { id, lineNo, sellerId, feeBps }: Hold,
): Pick<Hold, 'lineNo' | 'sellerId' | 'feeBps'> & { holdId: string; buyerId: string } {
  return { holdId: id, lineNo, buyerId, sellerId, feeBps };
}
