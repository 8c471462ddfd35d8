import { Injectable } from '@nestjs/common';
import DataLoader from 'dataloader';
import { Database } from '../../platform/database/database.js';
import type { Envelope } from '../../platform/outbox/event.js';
import { Orders, type Metadata } from '../order/index.js';
import { SubscriptionRecords } from '../subscription/index.js';

export type Message = Omit<Envelope, 'subjectId'> & { metadata: Metadata };

/**
 * Writes an event as it leaves the process. Its subject's metadata is read only then. Stored with each event, it would
 * outlive the buyer's erasure, and be copied 500 times by the transaction that releases an order of 500 lines.
 */
@Injectable()
export class MessageWriter {
  private readonly ofOrder: DataLoader<string, Metadata>;
  private readonly ofSubscription: DataLoader<string, Metadata>;

  constructor(db: Database, orders: Orders, subscriptions: SubscriptionRecords) {
    this.ofOrder = loaderOf((orderNos) => orders.metadataOf(db, orderNos));
    this.ofSubscription = loaderOf((ids) => subscriptions.metadataOf(db, ids));
  }

  async compose(event: Envelope): Promise<Message> {
    const { id, type, occurredAt, orderNo, reference, sequence, data } = event;
    return { id, type, occurredAt, orderNo, reference, metadata: await this.metadataOf(event), sequence, data };
  }

  private async metadataOf({ type, orderNo, subjectId }: Envelope): Promise<Metadata> {
    if (orderNo !== null) return this.ofOrder.load(orderNo);
    return type.startsWith('subscription.') ? this.ofSubscription.load(subjectId) : {};
  }
}

/** The events that are taken together share one query. */
function loaderOf(read: (ids: readonly string[]) => Promise<Map<string, Metadata>>): DataLoader<string, Metadata> {
  const readAll = async (ids: readonly string[]): Promise<Metadata[]> => {
    const found = await read(ids);
    return ids.map((id) => found.get(id) ?? {});
  };
  return new DataLoader(readAll, { cache: false });
}
