import { z } from 'zod';
import { defineEvent } from '../../platform/outbox/event.js';

export const OrderExpired = defineEvent(
  'order.expired',
  z.object({
    buyerId: z.string(),
    amount: z.int(),
    pointAmount: z.int(),
    walletAmount: z.int(),
    gatewayAmount: z.int(),
  }),
);
