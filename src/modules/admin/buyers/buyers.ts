import { Injectable } from '@nestjs/common';
import { Database } from '../../../platform/database/database.js';
import { hasOrdered } from '../../order/index.js';
import { hasHeldValue } from '../../point/index.js';
import { SubscriptionRecords } from '../../subscription/index.js';

/** Buyers are the storefront's, and nobody registers them here. So any id is valid, and a mistyped one too. */
@Injectable()
export class Buyers {
  constructor(
    private readonly db: Database,
    private readonly subscriptions: SubscriptionRecords,
  ) {}

  async hasSeen(buyerId: string): Promise<boolean> {
    return (
      (await hasOrdered(this.db, buyerId)) ||
      (await hasHeldValue(this.db, buyerId)) ||
      (await this.subscriptions.list(this.db, { buyerId }, { limit: 1 })).length > 0
    );
  }
}
