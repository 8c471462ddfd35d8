/** The storefront's side of the API, as `tongbo/client`. It runs on your server, and loads none of Tongbo's. */
export { OutcomeUnknownError, RefusedError } from './errors.js';
export type { Subscription, SubscriptionCalls } from './subscription.js';
export {
  Tongbo,
  type Buyer,
  type Order,
  type OrderCalls,
  type OrderRequest,
  type Refund,
  type RefundRequest,
} from './tongbo.js';
export type { CallOptions, ClientOptions } from './transport.js';
export type { Schemas } from './types.js';
export { verifyWebhook, WebhookVerificationError, type TongboEvent } from './webhooks.js';
