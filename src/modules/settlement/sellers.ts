import { Injectable } from '@nestjs/common';
import type { Sql } from '../../platform/database/transaction.js';
import { notFound } from '../../platform/errors.js';
import type { StoredAccount } from './bank-account.js';

export interface Seller {
  id: string;
  name: string;
  feeBps: number;
  account: StoredAccount | null;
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

  async get(sql: Sql, sellerId: string): Promise<Seller> {
    const seller = await sql.one<Seller>('SELECT * FROM sellers WHERE id = ?', [sellerId]);
    if (!seller) throw notFound('SELLER_NOT_FOUND', 'There is no seller with this id.');
    return seller;
  }
}
