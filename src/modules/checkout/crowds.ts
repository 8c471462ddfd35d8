import { Injectable } from '@nestjs/common';
import DataLoader from 'dataloader';
import { Database } from '../../platform/database/database.js';
import { groupBy } from '../../platform/group-by.js';
import { Orders } from '../order/index.js';

/** This many orders for one sku, among those that arrive in one turn of the event loop, are a crowd. */
const CROWD_SIZE = 8;
const MAX_ORDERS_PER_READ = 500;

/** Picks out the buyers of a sale, so that the shop's other buyers need not queue behind them. It locks and decides nothing. */
@Injectable()
export class Crowds {
  private readonly skus: DataLoader<string, string | undefined>;

  constructor(
    private readonly db: Database,
    private readonly orders: Orders,
  ) {
    this.skus = new DataLoader((orderNos) => this.crowdedSkus(orderNos), {
      cache: false,
      maxBatchSize: MAX_ORDERS_PER_READ,
      batchScheduleFn: (read) => void db.waiting.oneTurn().then(read),
    });
  }

  /** The sku for which this order is one of a crowd, if any. */
  skuOf(orderNo: string): Promise<string | undefined> {
    return this.skus.load(orderNo);
  }

  private async crowdedSkus(orderNos: readonly string[]): Promise<(string | undefined)[]> {
    if (orderNos.length < CROWD_SIZE) return orderNos.map(() => undefined);
    const skusOf = await this.orders.skusOf(this.db, orderNos);
    const demand = groupBy([...skusOf.values()].flat(), (sku) => sku);
    const isCrowded = (sku: string): boolean => (demand.get(sku)?.length ?? 0) >= CROWD_SIZE;
    return orderNos.map((orderNo) => skusOf.get(orderNo)?.find(isCrowded));
  }
}
