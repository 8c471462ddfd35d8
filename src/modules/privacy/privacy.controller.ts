import { Body, Controller, Param, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { z } from 'zod';
import type { Customer } from '../../platform/customer.js';
import { Database } from '../../platform/database/database.js';
import { notFound } from '../../platform/errors.js';
import { Keyed } from '../../platform/http/buyer.js';
import { Documented } from '../../platform/http/route.js';
import { Idempotency, type Answer, type RequestKey } from '../../platform/idempotency.js';
import { buyerId as buyerIdSchema, text } from '../../platform/schemas.js';
import { AuditLog, STOREFRONT } from '../admin/index.js';
import { OrderErasure } from '../order/index.js';
import { BuyerErasure, erasureView, type ErasureView } from './erase-buyer.js';

const reason = text(200).describe('For the audit log.');
const eraseRequest = z.strictObject({ reason: reason.optional() }).default({});
const explained = z.strictObject({ reason });
const retainedView = z.object({ name: z.string(), email: z.string(), phone: z.string() }).partial();

const REFUSED_WHILE_OPEN =
  '409 `BUYER_HAS_OPEN_BUSINESS` while a payment, refund, dispute or subscription is open: `open` says which.';

@ApiTags('Personal data')
@Controller('api/v1/personal-data')
export class PrivacyController {
  constructor(
    private readonly idempotency: Idempotency,
    private readonly erasure: BuyerErasure,
    private readonly auditLog: AuditLog,
  ) {}

  @Post('erase')
  @Documented('Erase what no law makes the shop keep of the buyer', { 200: erasureView }, REFUSED_WHILE_OPEN)
  erase(
    @Keyed() key: RequestKey,
    @Body({ schema: eraseRequest }) { reason }: z.output<typeof eraseRequest>,
  ): Promise<Answer<ErasureView>> {
    const { buyerId, sender } = key;
    return this.idempotency.once(key, 200, async (tx) => {
      const erased = await this.erasure.erase(tx, buyerId);
      const details = { buyerId, storeKey: sender?.key.name };
      const entry = { operator: STOREFRONT, action: 'POST /personal-data/erase', target: buyerId, details, reason };
      await this.auditLog.conclude(tx, await this.auditLog.append(tx, entry), { status: 200 });
      return erased;
    });
  }
}

/** Both routes are POSTs, which only an admin may send, and which are in the audit log before they run. */
@ApiTags('Operators: buyers')
@Controller('api/v1/admin')
export class PrivacyAdminController {
  constructor(
    private readonly db: Database,
    private readonly erasure: BuyerErasure,
    private readonly orders: OrderErasure,
  ) {}

  @Post('buyers/:buyerId/erase')
  @Documented("Erase a buyer's personal data", { 200: erasureView }, REFUSED_WHILE_OPEN)
  erase(
    @Param('buyerId', { schema: buyerIdSchema }) buyerId: string,
    @Body({ schema: explained }) _: z.output<typeof explained>,
  ): Promise<ErasureView> {
    return this.db.transaction((tx) => this.erasure.erase(tx, buyerId));
  }

  @Post('orders/:orderNo/retained-customer')
  @Documented('Read the customer that is kept apart after an erasure', { 200: retainedView }, '404 `NOTHING_RETAINED`.')
  async retained(
    @Param('orderNo') orderNo: string,
    @Body({ schema: explained }) _: z.output<typeof explained>,
  ): Promise<Customer> {
    const customer = await this.orders.customerSetApart(this.db, orderNo);
    if (!customer) throw notFound('NOTHING_RETAINED', 'No erased customer is kept for this order.');
    return customer;
  }
}
