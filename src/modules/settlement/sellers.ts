import { Injectable } from '@nestjs/common';
import type { Sql, Transaction } from '../../platform/database/transaction.js';
import { notFound } from '../../platform/errors.js';
import type { StoredAccount } from './bank-account.js';

export interface Seller {
  id: string;
  name: string;
  feeBps: number;
  account: StoredAccount | null;
  /** Rises whenever the account is given, replaced or removed. It is 0 for a seller who has never had one. */
  accountVersion: number;
  /** How many accounts have been given since the last one that may be paid. Above 0, the seller is not paid. */
  unconfirmedAccounts: number;
  accountChangedAt: Date | null;
  createdAt: Date;
  updatedAt: Date;
}

@Injectable()
export class Sellers {
  /** Each seller's present rate. A seller who was never put is absent. */
  async feeRates(sql: Sql, sellerIds: readonly string[]): Promise<Map<string, number>> {
    if (sellerIds.length === 0) return new Map();
    const rows = await sql.all<Pick<Seller, 'id' | 'feeBps'>>('SELECT id, feeBps FROM sellers WHERE id IN (?)', [
      sellerIds,
    ]);
    return new Map(rows.map(({ id, feeBps }) => [id, feeBps]));
  }

  /** In order of id. */
  after(sql: Sql, sellerId: string, limit: number): Promise<Seller[]> {
    return sql.all('SELECT * FROM sellers WHERE id > ? ORDER BY id LIMIT ?', [sellerId, limit]);
  }

  /** Those whose account waits for an operator, in order of id. */
  unconfirmedAfter(sql: Sql, sellerId: string, limit: number): Promise<Seller[]> {
    return sql.all(
      'SELECT * FROM sellers WHERE id > ? AND unconfirmedAccounts > 0 AND account IS NOT NULL ORDER BY id LIMIT ?',
      [sellerId, limit],
    );
  }

  async get(sql: Sql, sellerId: string): Promise<Seller> {
    return found(await sql.one('SELECT * FROM sellers WHERE id = ?', [sellerId]));
  }

  async lock(tx: Transaction, sellerId: string): Promise<Seller> {
    return found(await tx.one('SELECT * FROM sellers WHERE id = ? FOR UPDATE', [sellerId]));
  }
}

function found(seller: Seller | null): Seller {
  if (!seller) throw notFound('SELLER_NOT_FOUND', 'There is no seller with this id.');
  return seller;
}
