import { Injectable } from '@nestjs/common';
import DataLoader from 'dataloader';
import { Database } from '../../platform/database/database.js';
import type { Envelope } from '../../platform/outbox/event.js';
import { Orders, type Metadata } from '../order/index.js';

export type Message = Omit<Envelope, 'subjectId'> & { metadata: Metadata };

/**
 * Writes an event as it leaves the process. An order's metadata never changes, so it is read when the event is sent.
 * Stored with each event, it would be copied 500 times by the transaction that releases an order of 500 lines.
 */
@Injectable()
export class MessageWriter {
  /** The events that are taken together share one query. */
  private readonly metadata: DataLoader<string, Metadata>;

  constructor(db: Database, orders: Orders) {
    const read = async (orderNos: readonly string[]): Promise<Metadata[]> => {
      const found = await orders.metadataOf(db, orderNos);
      return orderNos.map((orderNo) => found.get(orderNo) ?? {});
    };
    this.metadata = new DataLoader(read, { cache: false });
  }

  async compose({ id, type, occurredAt, orderNo, reference, sequence, data }: Envelope): Promise<Message> {
    const metadata = orderNo === null ? {} : await this.metadata.load(orderNo);
    return { id, type, occurredAt, orderNo, reference, metadata, sequence, data };
  }
}
