/**
 * Tells the outside world what happened: by signed webhooks, by Kafka, and in a list that a storefront reads.
 *
 * Each webhook endpoint, and Kafka, is an outbox listener of its own. An event therefore leaves only after its
 * transaction has committed, at least once, and in order within its order. A delivery is done only when the receiver
 * has acknowledged it. No payment waits for a receiver, and no receiver waits for another.
 */
export { messageSchema } from './message.js';
export { NotificationModule } from './notification.module.js';
export { notificationSchema } from './schema.js';
export { forgetAnswers } from './webhooks/erasure.js';
export { Endpoints as WebhookEndpoints } from './webhooks/endpoints.js';
