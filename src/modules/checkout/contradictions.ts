import { Injectable } from '@nestjs/common';
import type { Transaction } from '../../platform/database/transaction.js';
import { Outbox } from '../../platform/outbox/outbox.js';
import type { Order } from '../order/index.js';
import { PaymentContradicted } from '../payment/events.js';
import type { Payment } from '../payment/index.js';
import { DecisionLog } from './decision-log.js';

/** What a gateway shows, where that goes against what operators have recorded. Amounts are negative for a cancel. */
export interface Contradiction {
  /** At most 200 characters. */
  because: string;
  transactionKey: string | null;
  ours: number | null;
  theirs: number | null;
}

/** Raises the alert, and has reconciliation list a mismatch. The same contradiction is listed once. */
@Injectable()
export class Contradictions {
  constructor(
    private readonly outbox: Outbox,
    private readonly decisions: DecisionLog,
  ) {}

  report(tx: Transaction, order: Order, { gateway, gatewayOrderId }: Payment, found: Contradiction): void {
    if (!gateway) return;
    this.decisions.note(tx, 'payment', order.orderNo, { do: 'report-contradiction', because: found.because });
    this.outbox.publish(tx, PaymentContradicted, order, { gateway, gatewayOrderId, ...found });
  }
}
