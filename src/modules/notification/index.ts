/**
 * Tells the outside world what happened: signed webhooks to the storefront, and Kafka.
 *
 * Both are outbox listeners, so an event leaves only after its transaction has committed, at least once, and in order
 * within its order. A delivery is done only when the receiver has acknowledged it. No request waits for a receiver.
 */
export { messageSchema } from './message.js';
export { NotificationModule } from './notification.module.js';
