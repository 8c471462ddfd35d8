import { Injectable, type OnModuleInit } from '@nestjs/common';
import type { Transaction } from '../../platform/database/transaction.js';
import { newId } from '../../platform/ids.js';
import { Outbox } from '../../platform/outbox/outbox.js';
import { SaleAccrued, SaleReclaimed } from './events.js';
import { ESCROW_EVENTS, saleFor, type EscrowEvent, type SaleEvent } from './sale.js';
import type { Line } from './statement.js';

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

  private accrue(tx: Transaction, events: EscrowEvent[]): void {
    const lines: Line[] = [];
    for (const event of events) {
      const sale = saleFor(event);
      if (sale.data.amount === 0 && sale.data.feeAmount === 0) continue;
      if (sale.data.sellerId !== null) lines.push(lineFor(event, sale, sale.data.sellerId));
      const subject = { stream: `hold:${event.data.holdId}`, orderNo: event.orderNo };
      if (sale.type === 'sale.accrued') this.outbox.publish(tx, SaleAccrued, subject, sale.data);
      else this.outbox.publish(tx, SaleReclaimed, subject, sale.data);
    }
    tx.insert('settlement_lines', lines, 'ON DUPLICATE KEY UPDATE id = id');
  }
}

function lineFor(
  { orderNo, occurredAt, data: { lineNo, feeBps } }: EscrowEvent,
  sale: SaleEvent,
  sellerId: string,
): Line {
  const [kind, sourceId, sign] =
    sale.type === 'sale.accrued'
      ? (['SALE', sale.data.holdId, 1] as const)
      : (['REFUND', sale.data.reclaimId, -1] as const);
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
