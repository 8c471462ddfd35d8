import { z } from 'zod';
import { daysQuery, oneLine, pageQuery, text } from '../../../platform/schemas.js';
import { eventTypeSchema } from '../message.js';

const url = text(2048).pipe(
  z
    .url({ protocol: /^https?$/, error: 'must be an http(s) URL', abort: true })
    .refine((given) => !/\s/.test(given), 'must not hold spaces')
    .refine((given) => {
      const { username, password } = new URL(given);
      return !username && !password;
    }, 'must not hold a user name or a password: the signature proves who sent a request'),
);

const types = z
  .array(eventTypeSchema)
  .min(1, 'must name a type; leave it out for all of them')
  .max(200)
  .nullable()
  .describe('Null stands for every type, also those that a later release adds.');

const description = oneLine(200).nullable();

export const endpointInput = z.strictObject({ url, types: types.optional(), description: description.optional() });
export type EndpointInput = z.output<typeof endpointInput>;

export const endpointChanges = endpointInput.partial().extend({
  paused: z.boolean().optional().describe('While it is paused, its events wait. None is lost.'),
});
export type EndpointChanges = z.output<typeof endpointChanges>;

export const rotationInput = z
  .strictObject({
    overlapHours: z.int().min(0).max(168).default(24).describe('How long the old secret signs beside the new one.'),
  })
  .prefault({});
export type RotationInput = z.output<typeof rotationInput>;

export const endpointView = z
  .object({
    id: z.string().describe('`store` for the endpoint that `STORE_WEBHOOK_URL` gives.'),
    url: z.string().nullable().describe('That of `store` lacks its query, and is null where the setting is missing.'),
    description: z.string().nullable(),
    types: z.array(z.string()).nullable().describe('Null stands for every type.'),
    paused: z.boolean(),
    listener: z.string().describe('Its name among the dead letters and in the metrics.'),
    undelivered: z.int().describe('Dead letters included. Counted up to 10,000.'),
    deadLetters: z.int(),
    oldestUndeliveredAt: z.iso.datetime().nullable(),
    createdAt: z.iso.datetime().nullable(),
  })
  .meta({ id: 'WebhookEndpoint' });
export type EndpointView = z.infer<typeof endpointView>;

export const endpointWithSecret = endpointView
  .extend({ secret: z.string().describe('Shown this once.') })
  .meta({ id: 'WebhookEndpointWithSecret' });
export type EndpointWithSecret = z.infer<typeof endpointWithSecret>;

const status = z.enum(['SUCCEEDED', 'FAILED']);

export const deliveriesQuery = daysQuery.safeExtend({
  ...pageQuery.shape,
  status: status.optional(),
  orderNo: text(26).optional(),
});
export type DeliveriesQuery = z.output<typeof deliveriesQuery>;

export const deliveryView = z
  .object({
    id: z.string(),
    eventId: z.string(),
    type: z.string(),
    orderNo: z.string().nullable(),
    status,
    responseStatus: z.int().nullable(),
    responseBody: z.string().nullable().describe('Its first 500 characters.'),
    error: z.string().nullable().describe('Why no answer came.'),
    durationMs: z.int(),
    createdAt: z.iso.datetime(),
  })
  .meta({ id: 'WebhookDelivery', description: 'One request to an endpoint, and its answer.' });
export type DeliveryView = z.infer<typeof deliveryView>;
