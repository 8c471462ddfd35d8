import { Injectable } from '@nestjs/common';
import { column } from '../../platform/database/table.js';
import type { Sql } from '../../platform/database/transaction.js';
import { NEWEST, type PageQuery } from '../../platform/schemas.js';
import { subscriptionNotFound } from './subscription-files.js';
import { charges, history, subscriptions, type Charge, type HistoryEntry, type Subscription } from './tables.js';

export interface SubscriptionFilter {
  buyerId?: string | undefined;
  status?: Subscription['status'] | undefined;
}

/** Reads subscriptions without locking them. */
@Injectable()
export class SubscriptionRecords {
  /** Given a buyer, another buyer's subscription is not found. */
  async get(sql: Sql, id: string, buyerId?: string): Promise<Subscription> {
    const [subscription] = await sql.select(subscriptions, { id, ...(buyerId !== undefined && { buyerId }) });
    if (!subscription) throw subscriptionNotFound();
    return subscription;
  }

  /** Newest first, with one row more than the limit. */
  list(
    sql: Sql,
    { buyerId, status }: SubscriptionFilter,
    { cursor = NEWEST, limit }: PageQuery,
  ): Promise<Subscription[]> {
    const where = { ...(buyerId !== undefined && { buyerId }), ...(status && { status }), id: { lt: cursor } };
    return sql.select(subscriptions, where, { orderBy: ['id'], descending: true, limit: limit + 1 });
  }

  /** Those whose renewal keeps failing through no fault of the buyer's. Newest first, with one row more than the limit. */
  postponed(sql: Sql, { cursor = NEWEST, limit }: PageQuery): Promise<Subscription[]> {
    const where = { retryAt: { not: null }, id: { lt: cursor } };
    return sql.select(subscriptions, where, {
      index: 'postponed',
      orderBy: ['id'],
      descending: true,
      limit: limit + 1,
    });
  }

  /** Each count reads only the rows that it counts. */
  async countQueues(sql: Sql): Promise<{ pastDue: number; postponed: number }> {
    const [counts] = await sql.query(
      { pastDue: column.bigint(), postponed: column.bigint() },
      `SELECT (SELECT COUNT(*) FROM subscriptions WHERE status = 'PAST_DUE') AS pastDue,
         (SELECT COUNT(*) FROM subscriptions WHERE retryAt IS NOT NULL) AS postponed`,
    );
    return counts ?? { pastDue: 0, postponed: 0 };
  }

  /** Whether the buyer has one that is live, or that still has money on its way. */
  async hasOpen(sql: Sql, buyerId: string): Promise<boolean> {
    const rows = await sql.select(subscriptions, { buyerId }, { columns: ['status', 'dueAt'] });
    return rows.some(({ status, dueAt }) => status !== 'CANCELED' || dueAt !== null);
  }

  async metadataOf(sql: Sql, ids: readonly string[]): Promise<Map<string, Record<string, string>>> {
    const rows = await sql.select(subscriptions, { id: { in: ids } }, { columns: ['id', 'metadata'] });
    return new Map(rows.flatMap(({ id, metadata }) => (metadata ? [[id, metadata]] : [])));
  }

  async findCharge(sql: Sql, orderNo: string): Promise<Charge | undefined> {
    return (await sql.select(charges, { orderNo }))[0];
  }

  /** Oldest first. */
  chargesOf(sql: Sql, ids: string[]): Promise<Charge[]> {
    return sql.select(charges, { subscriptionId: { in: ids } }, { orderBy: ['orderNo'] });
  }

  /** Oldest first. */
  historyOf(sql: Sql, subscriptionId: string): Promise<HistoryEntry[]> {
    return sql.select(history, { subscriptionId }, { orderBy: ['at', 'id'] });
  }
}
