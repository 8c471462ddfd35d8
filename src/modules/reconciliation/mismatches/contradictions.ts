import { hash } from 'node:crypto';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import type { RowOf } from '../../../platform/database/table.js';
import { newId } from '../../../platform/ids.js';
import type { Envelope } from '../../../platform/outbox/event.js';
import { Outbox } from '../../../platform/outbox/outbox.js';
import { seoulDate } from '../../../platform/seoul.js';
import { PaymentContradicted } from '../../payment/events.js';
import { mismatches } from '../tables.js';

/** Lists what a gateway shows against the operators' word. No run can find these, so none heals them either. */
@Injectable()
export class ContradictionList implements OnModuleInit {
  constructor(private readonly outbox: Outbox) {}

  onModuleInit(): void {
    this.outbox.listen({
      name: 'contradictions',
      events: [PaymentContradicted],
      handle: async (tx, events) => tx.insert(mismatches, events.map(mismatchFor), 'keep'),
    });
  }
}

function mismatchFor({ orderNo, occurredAt, data }: Envelope<typeof PaymentContradicted>): RowOf<typeof mismatches> {
  const { gateway, gatewayOrderId, transactionKey, because, ours, theirs } = data;
  const id = newId();
  return {
    id,
    fingerprint: hash('sha1', JSON.stringify([gateway, gatewayOrderId, transactionKey, because, ours]), 'buffer'),
    gateway,
    source: 'GATEWAY',
    kind: 'CONTRADICTION',
    gatewayOrderId,
    transactionKey,
    transactionAt: occurredAt,
    day: seoulDate(occurredAt),
    orderNo,
    internalAmount: ours,
    externalAmount: theirs,
    detail: because,
    status: 'OPEN',
    note: null,
    resolvedBy: null,
    closedAt: null,
    lastRunId: id,
    createdAt: occurredAt,
  };
}
