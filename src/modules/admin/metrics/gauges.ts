import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Gauge } from 'prom-client';
import { Clock } from '../../../platform/clock.js';
import { Database } from '../../../platform/database/database.js';
import { Metrics } from '../../../platform/metrics.js';
import { Deliveries, type Backlog } from '../../../platform/outbox/deliveries.js';
import { PaymentFigures } from '../../payment/index.js';
import { Auditor, DailyReconciliation, DepositLists } from '../../reconciliation/index.js';
import { Queues } from '../overview/queues.js';

type Sample = [labels: Record<string, string>, value: number];

/** The gauges that are read from MySQL at each scrape, so that every instance reports the same values. */
@Injectable()
export class Gauges implements OnModuleInit {
  private reading: Promise<Backlog[]> | null = null;

  constructor(
    private readonly db: Database,
    private readonly payments: PaymentFigures,
    private readonly deliveries: Deliveries,
    private readonly queues: Queues,
    private readonly auditor: Auditor,
    private readonly reconciliation: DailyReconciliation,
    private readonly deposits: DepositLists,
    private readonly metrics: Metrics,
    private readonly clock: Clock,
  ) {}

  onModuleInit(): void {
    this.add('tongbo_queue_size', 'Items that wait for a person, as on the overview.', ['queue'], async () =>
      Object.entries(await this.queues.count()).map(([queue, size]) => [{ queue }, size]),
    );
    this.add('tongbo_oldest_unknown_payment_seconds', 'The age of the oldest unknown payment, or 0.', [], async () => [
      [{}, this.ageOf(await this.payments.unknownPayments(this.db))],
    ]);
    this.add('tongbo_oldest_pending_refund_seconds', 'The age of the oldest pending refund, or 0.', [], async () => [
      [{}, this.ageOf(await this.payments.pendingRefunds(this.db))],
    ]);
    this.add('tongbo_audit_violations', 'What the latest audit of the books found.', [], async () => [
      [{}, (await this.auditor.latest(this.db))?.violations.length ?? 0],
    ]);
    this.add('tongbo_audit_timestamp_seconds', 'When the latest audit ran, or 0 if none has.', [], async () => [
      [{}, new Date((await this.auditor.latest(this.db))?.checkedAt ?? 0).getTime() / 1000],
    ]);
    this.add('tongbo_audit_covered_since_seconds', 'Every record has been audited since then.', [], async () => [
      [{}, new Date((await this.auditor.latest(this.db))?.coveredSince ?? 0).getTime() / 1000],
    ]);
    this.add(
      'tongbo_unreconciled_days',
      "Each gateway's days of the last week that lack a run, added up.",
      [],
      async () => [[{}, (await this.reconciliation.missing()).length]],
    );
    this.add(
      'tongbo_overdue_deposit_orders',
      'Orders that a gateway has not paid out in time.',
      ['gateway'],
      async () => (await this.deposits.overdueTotals()).gateways.map(({ gateway, count }) => [{ gateway }, count]),
    );
    this.perListener('tongbo_outbox_lag_seconds', 'The age of the oldest undelivered event, or 0.', (backlog) =>
      this.ageOf(backlog),
    );
    this.perListener(
      'tongbo_outbox_undelivered',
      'Events that are not yet delivered, up to 10,000.',
      (b) => b.undelivered,
    );
    this.perListener('tongbo_dead_letters', 'Events that a listener gave up on, up to 10,000.', (b) => b.deadLetters);
  }

  private perListener(name: string, help: string, valueOf: (backlog: Backlog) => number): void {
    this.add(name, help, ['listener'], async () => {
      // A scrape collects its gauges together, so they share one pass over the backlog.
      this.reading ??= this.deliveries.backlogs().finally(() => (this.reading = null));
      return (await this.reading).map((backlog) => [{ listener: backlog.listener }, valueOf(backlog)]);
    });
  }

  private add(name: string, help: string, labelNames: string[], read: () => Promise<Sample[]>): void {
    new Gauge({
      name,
      help,
      labelNames,
      registers: [this.metrics],
      async collect() {
        const samples = await read();
        this.reset();
        for (const [labels, value] of samples) this.set(labels, value);
      },
    });
  }

  private ageOf({ oldestAt }: { oldestAt: Date | null }): number {
    return oldestAt ? Math.max(0, this.clock.now().getTime() - oldestAt.getTime()) / 1000 : 0;
  }
}
