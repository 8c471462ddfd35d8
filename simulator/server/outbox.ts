/** Stands in for the outbox, whose relay is hand-written SQL. It keeps the same promises to the same listeners. */
import type { Database } from '../../src/platform/database/database.js';
import { column, Table } from '../../src/platform/database/table.js';
import type { Transaction } from '../../src/platform/database/transaction.js';
import type { Clock } from '../../src/platform/clock.js';
import { newId } from '../../src/platform/ids.js';
import type { Jobs } from '../../src/platform/jobs/jobs.js';
import type { Envelope, EventType, Subject } from '../../src/platform/outbox/event.js';
import type { Listener, LocalListener } from '../../src/platform/outbox/listener.js';
import type { Outbox } from '../../src/platform/outbox/outbox.js';

export const events = new Table('events', ['sequence'], {
  sequence: column.bigint(),
  type: column.varchar(64),
  orderNo: column.char(26).orNull(),
  reference: column.varchar(128).orNull(),
  data: column.json<object>(),
  occurredAt: column.datetime(),
});

const deliveries = new Table('deliveries', ['id'], {
  id: column.char(26),
  stream: column.varchar(160),
  listener: column.varchar(40),
  sequence: column.bigint(),
  dueAt: column.datetime().orNull(),
});

let sequence = 0;

export class ModelOutbox implements Pick<Outbox, 'listen' | 'publish'> {
  private readonly listeners: LocalListener[] = [];

  constructor(
    db: Database,
    jobs: Jobs,
    private readonly clock: Clock,
  ) {
    jobs.queue({
      name: 'relay',
      table: deliveries,
      concurrency: 10,
      leaseMs: 60_000,
      handle: ({ stream, listener }) => db.transaction((tx) => this.deliver(tx, stream, listener)),
    });
  }

  listen<E extends EventType>(listener: Listener<E>): void {
    if ('handle' in listener) this.listeners.push(listener as unknown as LocalListener);
  }

  publish<Data>(tx: Transaction, { type }: EventType<string, Data>, subject: Subject, data: Data): void {
    const occurredAt = this.clock.now();
    const [orderNo, reference] = [subject.orderNo ?? null, 'reference' in subject ? subject.reference : null];
    tx.insert(events, [{ sequence: ++sequence, type, orderNo, reference, data: data as object, occurredAt }]);

    const stream = 'stream' in subject ? subject.stream : subject.orderNo;
    for (const { name, events: heard, wants } of this.listeners) {
      if (!heard.some((event) => event.type === type) || wants?.({ type, data }) === false) continue;
      tx.insert(deliveries, [{ id: newId(), stream, listener: name, sequence, dueAt: occurredAt }]);
    }
  }

  /** All that waits of one stream, in order, and in the transaction that marks it as delivered. */
  private async deliver(tx: Transaction, stream: string, listener: string): Promise<void> {
    const waiting = await tx.lock(deliveries, { stream, listener }, { orderBy: ['sequence'] });
    if (waiting.length === 0) return;
    const batch = await tx.select(events, { sequence: { in: waiting.map((one) => one.sequence) } });
    const envelopes = batch.map((event): Envelope => ({
      id: String(event.sequence),
      subjectId: event.orderNo ?? '',
      ...event,
    }));
    await this.listeners.find(({ name }) => name === listener)!.handle(tx, envelopes);
    for (const { id } of waiting) tx.deleteWhere(deliveries, { id });
  }
}
