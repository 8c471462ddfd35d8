/**
 * Fraud: the rules that operators edit, the verdict on each payment, and the reviews that a person decides.
 *
 * - There are no rules by default, and then screening reads nothing but a cache.
 * - Velocity counts an order once however often it is screened, and holds for one buyer's concurrent orders.
 * - An order has at most one review. Deciding it moves money in other modules, so the admin module does that.
 */
export { FraudModule } from './fraud.module.js';
export { Fraud } from './fraud.js';
export { requireOpen, Reviews, reviewView, toReviewView, type Review, type ReviewView } from './reviews.js';
export { fraudSchema } from './schema.js';
