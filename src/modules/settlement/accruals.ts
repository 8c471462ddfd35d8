import { Injectable, type OnModuleInit } from '@nestjs/common';
import type { Sql, Transaction } from '../../platform/database/transaction.js';
import { newId } from '../../platform/ids.js';
import { Outbox } from '../../platform/outbox/outbox.js';
import { SaleAccrued, SaleReclaimed, SaleReserved } from './events.js';
import { ESCROW_EVENTS, saleFor, type EscrowEvent, type SaleEvent } from './sale.js';
import type { Line } from './statement.js';
import { settlementLines } from './tables.js';

export const SETTLEMENT_LISTENER = 'settlement';

/** Turns what escrow releases and reclaims into lines that wait for a statement. It only inserts. */
@Injectable()
export class Accruals implements OnModuleInit {
  constructor(private readonly outbox: Outbox) {}

  onModuleInit(): void {
    this.outbox.listen({
      name: SETTLEMENT_LISTENER,
      events: ESCROW_EVENTS,
      handle: (tx, events) => Promise.resolve(this.accrue(tx, events)),
    });
  }

  /** The lines of the events that have yet to be handled, dead letters included. */
  async awaited(sql: Sql): Promise<Line[]> {
    return linesFor(await this.outbox.undelivered<EscrowEvent>(sql, SETTLEMENT_LISTENER));
  }

  private accrue(tx: Transaction, events: EscrowEvent[]): void {
    for (const event of events) {
      const sale = saleFor(event);
      if (isEmpty(sale) && !sale.data.tenders?.length) continue;
      const subject = { stream: `hold:${event.data.holdId}`, orderNo: event.orderNo };
      if (sale.type === 'sale.accrued') this.outbox.publish(tx, SaleAccrued, subject, sale.data);
      else if (sale.type === 'sale.reserved') this.outbox.publish(tx, SaleReserved, subject, sale.data);
      else this.outbox.publish(tx, SaleReclaimed, subject, sale.data);
    }
    tx.insert(settlementLines, linesFor(events), 'keep');
  }
}

function isEmpty({ data }: SaleEvent): boolean {
  return data.amount === 0 && data.feeAmount === 0;
}

function linesFor(events: EscrowEvent[]): Line[] {
  return events.flatMap((event) => {
    const sale = saleFor(event);
    const { sellerId } = sale.data;
    return isEmpty(sale) || sellerId === null ? [] : [lineFor(event, sale, sellerId)];
  });
}

function sourceOf({ type, data }: SaleEvent): [kind: Line['kind'], sourceId: string, sign: 1 | -1] {
  if (type === 'sale.accrued') return ['SALE', data.holdId, 1];
  return type === 'sale.reclaimed' ? ['REFUND', data.reclaimId, -1] : ['DISPUTE_RESERVE', data.reserveId, -1];
}

function lineFor(
  { orderNo, occurredAt, data: { lineNo, feeBps } }: EscrowEvent,
  sale: SaleEvent,
  sellerId: string,
): Line {
  const [kind, sourceId, sign] = sourceOf(sale);
  const { amount, feeAmount, feeVatAmount } = sale.data;
  return {
    id: newId(),
    kind,
    sourceId,
    sellerId,
    orderNo,
    lineNo,
    feeBps,
    occurredAt,
    settlementId: null,
    amount: sign * amount,
    feeAmount: sign * feeAmount,
    feeVatAmount: sign * feeVatAmount,
  };
}
