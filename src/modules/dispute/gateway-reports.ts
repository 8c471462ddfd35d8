import { Injectable, type OnModuleInit } from '@nestjs/common';
import type { Transaction } from '../../platform/database/transaction.js';
import type { Envelope } from '../../platform/outbox/event.js';
import { Outbox } from '../../platform/outbox/outbox.js';
import { OrderFiles, undisputedAmountOf } from '../checkout/index.js';
import { ChargeDisputed } from '../payment/events.js';
import { Disputes } from './disputes.js';

/** Opens the disputes that gateways report. It closes none, because no gateway says who won. */
@Injectable()
export class GatewayReports implements OnModuleInit {
  constructor(
    private readonly files: OrderFiles,
    private readonly disputes: Disputes,
    private readonly outbox: Outbox,
  ) {}

  onModuleInit(): void {
    this.outbox.listen({
      name: 'disputes',
      events: [ChargeDisputed],
      handle: async (tx, events) => {
        // In the order of their orders, so that two batches cannot deadlock.
        const sorted = events.toSorted((a, b) => a.subjectId.localeCompare(b.subjectId));
        for (const event of sorted) await this.take(tx, event);
      },
    });
  }

  private async take(tx: Transaction, { subjectId, data }: Envelope<typeof ChargeDisputed>): Promise<void> {
    const { reportKey, reference, reason, takenAmount, resolved: resolvedAtGateway } = data;
    const file = await this.files.lock(tx, subjectId);
    const all = await this.disputes.lockAll(tx, file);
    const open = all.filter(({ status }) => status === 'OPEN');
    // An operator may have had the gateway's letter first. A second case for it would book its loss twice.
    const unreported = all.filter((one) => one.reportKey === null && (one.status === 'OPEN' || resolvedAtGateway));
    const known =
      all.find((one) => one.reportKey === reportKey || (reference !== null && one.gatewayReference === reference)) ??
      unreported[0];
    if (takenAmount !== null) {
      if (open.length > 0 || !file.payments.some(({ awaitedAmount }) => awaitedAmount < 0)) return;
    } else if (known) {
      const gatewayReference = known.gatewayReference ?? reference;
      return this.disputes.change(tx, file, known, { reportKey, gatewayReference, resolvedAtGateway });
    }

    // With no amount to go by, all that is left is taken to be at stake.
    const amount = takenAmount ?? undisputedAmountOf(file);
    const report = { reportKey: takenAmount === null ? reportKey : null, resolvedAtGateway };
    const details = { amount, reason, gatewayReference: reference, respondBy: null, openedBy: null };
    await this.disputes.open(tx, file, { ...details, ...report });
  }
}
