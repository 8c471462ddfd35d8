import { Injectable, type CanActivate, type ExecutionContext } from '@nestjs/common';
import { Database } from '../../platform/database/database.js';
import type { StoreRequest } from '../../platform/http/store-guard.js';
import { Orders } from './orders.js';

/**
 * Fills in the `Buyer-Id` that a key with `any-buyer` has left out, from the order that the request names. The request
 * is then like any other, and meets the same idempotency keys as if it had been sent with the header.
 */
@Injectable()
export class AnyBuyerGuard implements CanActivate {
  constructor(
    private readonly db: Database,
    private readonly orders: Orders,
  ) {}

  canActivate(context: ExecutionContext): boolean | Promise<boolean> {
    // The platform's guard, which runs first, has set the sender.
    const { headers, sender } = context.switchToHttp().getRequest<StoreRequest>();
    if (headers['buyer-id'] !== undefined || !sender?.orderNo || !sender.key.scopes.includes('any-buyer')) return true;
    return this.orders.get(this.db, sender.orderNo).then(({ buyerId }) => {
      headers['buyer-id'] = buyerId;
      return true;
    });
  }
}
