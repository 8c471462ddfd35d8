import { hash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Cipher } from '../../../platform/cipher.js';
import { Clock } from '../../../platform/clock.js';
import type { Locked } from '../../../platform/database/locked.js';
import type { Sql, Transaction } from '../../../platform/database/transaction.js';
import { invariant } from '../../../platform/errors.js';
import { newId } from '../../../platform/ids.js';
import type { Subject } from '../../../platform/outbox/event.js';
import { Outbox } from '../../../platform/outbox/outbox.js';
import { NEWEST, type PageQuery } from '../../../platform/schemas.js';
import { BillingMethodAdded, BillingMethodFlagged, BillingMethodRemoved } from '../events.js';
import type { BillingCredentials, GatewayName, StoredCard } from '../gateway/port.js';
import { billingMethods, type BillingMethod, type BillingSetup } from './tables.js';

/**
 * Buyers' registered cards. To charge one, `lock` it in the transaction that opens the payment, and see that it is
 * `ACTIVE`. Its key is then kept, here and at the gateway, until that payment is decided, even if the card is removed.
 */
@Injectable()
export class BillingMethods {
  constructor(
    private readonly cipher: Cipher,
    private readonly outbox: Outbox,
    private readonly clock: Clock,
  ) {}

  async find(sql: Sql, id: string): Promise<BillingMethod | undefined> {
    const [method] = await sql.select(billingMethods, { id });
    return method;
  }

  async lock(tx: Transaction, id: string): Promise<Locked<BillingMethod> | undefined> {
    const [method] = await tx.lock(billingMethods, { id });
    return method;
  }

  lockAll(tx: Transaction, ids: string[], ifLocked: 'wait' | 'skip'): Promise<Locked<BillingMethod>[]> {
    return tx.lock(billingMethods, { id: { in: ids } }, { index: 'PRIMARY', ifLocked });
  }

  /** Those that are not removed, newest first, with one row more than the limit. */
  ofBuyer(sql: Sql, buyerId: string, { cursor = NEWEST, limit }: PageQuery): Promise<BillingMethod[]> {
    const where = { buyerId, id: { lt: cursor }, status: { not: 'REMOVED' as const } };
    return sql.select(billingMethods, where, { orderBy: ['id'], descending: true, limit: limit + 1 });
  }

  /** Removed cards whose key the gateway has more than once failed to delete, up to `limit` of them. */
  undeleted(sql: Sql, limit: number): Promise<BillingMethod[]> {
    return sql.select(billingMethods, { dueAt: { not: null }, retryCount: { gt: 1 } }, { limit });
  }

  /** Null once the key is deleted. They go to the gateway's adapter and nowhere else. */
  credentialsOf({ sealedCredentials }: BillingMethod): BillingCredentials | null {
    return sealedCredentials === null ? null : (JSON.parse(this.cipher.open(sealedCredentials)) as BillingCredentials);
  }

  add(
    tx: Transaction,
    { buyerId, gateway, subscriptionId }: Pick<BillingSetup, 'buyerId' | 'gateway' | 'subscriptionId'>,
    credentials: BillingCredentials,
    card: StoredCard,
  ): BillingMethod {
    const method = tx.create(billingMethods, {
      id: newId(),
      buyerId,
      gateway,
      status: 'ACTIVE',
      card,
      sealedCredentials: this.cipher.seal(JSON.stringify(credentials)),
      keyDigest: digestOf(gateway, credentials.billingKey),
      createdAt: this.clock.now(),
      removedAt: null,
      retryCount: 0,
      lastError: null,
      dueAt: null,
    });
    this.outbox.publish(tx, BillingMethodAdded, subjectOf(method), { ...dataOf(method), subscriptionId });
    return method;
  }

  /** For a card that was declined for good. Does nothing unless it is active. */
  async flag(tx: Transaction, id: string): Promise<void> {
    const method = await this.lock(tx, id);
    invariant(method, 'a card that is flagged exists');
    if (method.status !== 'ACTIVE') return;
    tx.change(billingMethods, method, { status: 'FLAGGED' });
    this.outbox.publish(tx, BillingMethodFlagged, subjectOf(method), dataOf(method));
  }

  /** For a gateway's word that it has deleted a key. Only somebody who knows the key can say so. */
  async flagByKey(tx: Transaction, gateway: GatewayName, billingKey: string): Promise<void> {
    const [method] = await tx.select(billingMethods, { keyDigest: digestOf(gateway, billingKey) });
    if (method) await this.flag(tx, method.id);
  }

  /** A job then deletes its key at the gateway. */
  remove(tx: Transaction, method: Locked<BillingMethod>): void {
    if (method.status === 'REMOVED') return;
    const now = this.clock.now();
    tx.change(billingMethods, method, { status: 'REMOVED', removedAt: now, dueAt: now });
    this.outbox.publish(tx, BillingMethodRemoved, subjectOf(method), dataOf(method));
  }
}

function subjectOf({ id }: BillingMethod): Subject {
  return { stream: `billing-method:${id}` };
}

function dataOf({ id, buyerId }: BillingMethod): { billingMethodId: string; buyerId: string } {
  return { billingMethodId: id, buyerId };
}

function digestOf(gateway: GatewayName, billingKey: string): string {
  return hash('sha256', `${gateway}:${billingKey}`);
}
