import { Injectable } from '@nestjs/common';
import type { Locked } from '../../platform/database/locked.js';
import type { RowOf } from '../../platform/database/table.js';
import type { Sql, Transaction } from '../../platform/database/transaction.js';
import { notFound } from '../../platform/errors.js';
import { sellers } from './tables.js';

export type Seller = RowOf<typeof sellers>;

@Injectable()
export class Sellers {
  /** Each seller's present rate. A seller who was never put is absent. */
  async feeRates(sql: Sql, sellerIds: readonly string[]): Promise<Map<string, number>> {
    if (sellerIds.length === 0) return new Map();
    const rows = await sql.select(sellers, { id: { in: sellerIds } }, { columns: ['id', 'feeBps'] });
    return new Map(rows.map(({ id, feeBps }) => [id, feeBps]));
  }

  async names(sql: Sql, sellerIds: readonly string[]): Promise<Map<string, string>> {
    if (sellerIds.length === 0) return new Map();
    const rows = await sql.select(sellers, { id: { in: sellerIds } }, { columns: ['id', 'name'] });
    return new Map(rows.map(({ id, name }) => [id, name]));
  }

  /** In order of id. */
  after(sql: Sql, sellerId: string, limit: number): Promise<Seller[]> {
    return sql.select(sellers, { id: { gt: sellerId } }, { orderBy: ['id'], limit });
  }

  /** Those whose account waits for an operator, in order of id. */
  unconfirmedAfter(sql: Sql, sellerId: string, limit: number): Promise<Seller[]> {
    const waiting = { id: { gt: sellerId }, unconfirmedAccounts: { gt: 0 }, account: { not: null } };
    return sql.select(sellers, waiting, { orderBy: ['id'], limit });
  }

  async get(sql: Sql, sellerId: string): Promise<Seller> {
    return found(await sql.select(sellers, { id: sellerId }));
  }

  async lock(tx: Transaction, sellerId: string): Promise<Locked<Seller>> {
    return found(await tx.lock(sellers, { id: sellerId }));
  }
}

function found<Row>([seller]: Row[]): Row {
  if (!seller) throw notFound('SELLER_NOT_FOUND', 'There is no seller with this id.');
  return seller;
}
