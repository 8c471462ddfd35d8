import { z } from 'zod';
import { GATEWAY_NAMES } from '../gateway/list.js';
import { BILLING_METHOD_STATUSES, type BillingMethod } from './tables.js';

export const billingMethodView = z
  .object({
    id: z.string(),
    gateway: z.enum(GATEWAY_NAMES),
    status: z
      .enum(BILLING_METHOD_STATUSES)
      .describe('`FLAGGED`: the issuer has declined it for good, or the gateway has deleted it. Ask for another card.'),
    card: z.object({
      issuer: z.string().nullable(),
      number: z.string().nullable().describe('As the gateway masked it.'),
    }),
    createdAt: z.iso.datetime(),
  })
  .meta({ id: 'BillingMethod' });
export type BillingMethodView = z.output<typeof billingMethodView>;

export function toBillingMethodView({ id, gateway, status, card, createdAt }: BillingMethod): BillingMethodView {
  return { id, gateway, status, card, createdAt: createdAt.toISOString() };
}
