/** @import { TossPaymentsSDK } from '@tosspayments/tosspayments-sdk' */
/** @import { CardOpening } from '../toss-opening.js' */

/**
 * @param {CardOpening} opening
 * @param {string} returnUrl
 */
export async function openWindow({ clientKey, customerKey, request }, returnUrl) {
  const sdk = /** @type {typeof window & { TossPayments(key: string): TossPaymentsSDK }} */ (window);
  const payment = sdk.TossPayments(clientKey).payment({ customerKey });
  try {
    await payment.requestBillingAuth({ ...request, method: 'CARD', successUrl: returnUrl, failUrl: returnUrl });
  } catch (error) {
    // On a desktop, a buyer who closes the window is reported by a rejection and not by a redirect.
    if (/** @type {{ code?: string }} */ (error).code !== 'USER_CANCEL') throw error;
    location.assign(`${returnUrl}&code=USER_CANCEL`);
  }
}
