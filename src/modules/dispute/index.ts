/**
 * Disputes (chargebacks): the cases, their deadlines and their evidence. Their money moves in checkout alone.
 *
 * - A dispute is locked through its order.
 * - A payment's disputed amount is the sum of its open disputes.
 * - A loss is one refund, whether the gateway's cancel is seen before it, after it or never. A win reverses it once.
 */
export { DisputeModule } from './dispute.module.js';
export { Disputes, openAmountOf } from './disputes.js';
export { DisputeClosing } from './close-dispute.js';
export { DisputeAmendments } from './open-dispute.js';
export { disputeSchema } from './schema.js';
export type { Dispute } from './tables.js';
