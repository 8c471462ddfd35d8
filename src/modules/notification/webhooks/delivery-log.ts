import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Clock } from '../../../platform/clock.js';
import { Database } from '../../../platform/database/database.js';
import { conflict, notFound, Refusal } from '../../../platform/errors.js';
import { newId } from '../../../platform/ids.js';
import { Jobs } from '../../../platform/jobs/jobs.js';
import { Deliveries } from '../../../platform/outbox/deliveries.js';
import { Outbox } from '../../../platform/outbox/outbox.js';
import { NEWEST, toPage, type Page } from '../../../platform/schemas.js';
import { periodOf } from '../../../platform/seoul.js';
import { TestEvent } from '../message.js';
import { webhookDeliveries, type WebhookDelivery } from '../tables.js';
import { Courier } from './courier.js';
import type { DeliveriesQuery, DeliveryView } from './endpoint-schemas.js';
import { Endpoints } from './endpoints.js';
import { listenerOf, Targets } from './targets.js';

const PURGE_BATCH_SIZE = 2000;

/** What was sent to each endpoint and what it answered. It is kept as long as the events are. */
@Injectable()
export class DeliveryLog implements OnModuleInit {
  constructor(
    private readonly db: Database,
    private readonly endpoints: Endpoints,
    private readonly targets: Targets,
    private readonly courier: Courier,
    private readonly deliveries: Deliveries,
    private readonly outbox: Outbox,
    private readonly jobs: Jobs,
    private readonly clock: Clock,
  ) {}

  onModuleInit(): void {
    this.jobs.schedule({
      name: 'purge-webhook-deliveries',
      next: (now) => new Date(now.getTime() + 3_600_000),
      run: () => this.purge(),
    });
  }

  /** Newest first. */
  async list(endpointId: string, query: DeliveriesQuery): Promise<Page<DeliveryView>> {
    const { status, orderNo, cursor = NEWEST, limit } = query;
    const { from, until } = periodOf(query);
    await this.endpoints.get(endpointId);
    const rows = await this.db.select(
      webhookDeliveries,
      {
        endpointId,
        id: { lt: cursor },
        ...(status && { status }),
        ...(orderNo && { subjectId: orderNo }),
        createdAt: { gte: from, lt: until },
      },
      { orderBy: ['id'], descending: true, limit: limit + 1 },
    );
    return toPage(rows, limit, ({ id }) => id, toView);
  }

  /** Hands the delivery's event to the outbox again, for this endpoint alone. */
  async resend(endpointId: string, id: string): Promise<void> {
    await this.endpoints.get(endpointId);
    const [delivery] = await this.db.select(webhookDeliveries, { id, endpointId });
    if (!delivery || delivery.type === TestEvent.type) {
      throw notFound('WEBHOOK_DELIVERY_NOT_FOUND', 'There is no such delivery, or it was a test, which is not kept.');
    }
    if (!(await this.deliveries.resend(listenerOf(endpointId), delivery.sequence))) {
      throw new Refusal('gone', 'EVENT_EXPIRED', 'The event is older than EVENT_RETENTION_DAYS, and no longer kept.');
    }
  }

  /** A test is no event of the outbox: the operator waits for its answer, and a failed one is not tried again. */
  async sendTest(endpointId: string): Promise<DeliveryView> {
    await this.endpoints.get(endpointId);
    const target = await this.targets.find(endpointId);
    if (!target) throw conflict('WEBHOOK_ENDPOINT_IN_SETTINGS', 'This instance has no STORE_WEBHOOK_URL.');
    const delivery = await this.courier.post(target, {
      id: newId(),
      type: TestEvent.type,
      occurredAt: this.clock.now(),
      orderNo: null,
      reference: null,
      subjectId: endpointId,
      sequence: 0,
      data: { endpointId },
    });
    await this.db.transaction(async (tx) => tx.insert(webhookDeliveries, [delivery]));
    return toView(delivery);
  }

  private async purge(): Promise<void> {
    const purge = 'DELETE FROM webhook_deliveries WHERE createdAt < ? ORDER BY createdAt LIMIT ?';
    for (let count = PURGE_BATCH_SIZE; count === PURGE_BATCH_SIZE;) {
      count = await this.db.run(purge, [this.outbox.keptSince(), PURGE_BATCH_SIZE]);
    }
    await this.db.run(
      'UPDATE webhook_endpoints SET sealedPrevious = NULL, previousUntil = NULL WHERE previousUntil <= ?',
      [this.clock.now()],
    );
  }
}

function toView(delivery: WebhookDelivery): DeliveryView {
  const { id, eventId, type, orderNo, status, responseStatus, responseBody, error, durationMs } = delivery;
  const createdAt = delivery.createdAt.toISOString();
  return { id, eventId, type, orderNo, status, responseStatus, responseBody, error, durationMs, createdAt };
}
