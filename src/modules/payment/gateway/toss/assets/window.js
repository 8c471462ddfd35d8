/** @import { TossPaymentsSDK, TossPaymentsWidgets } from '@tosspayments/tosspayments-sdk' */
/** @import { WidgetOpening, WindowOpening } from '../toss-opening.js' */

/** @type {TossPaymentsWidgets} */
let drawnWidgets;

/** @param {string} clientKey */
function tossSdk(clientKey) {
  return /** @type {typeof window & { TossPayments(key: string): TossPaymentsSDK }} */ (window).TossPayments(clientKey);
}

/** @param {WidgetOpening} opening */
export async function drawWidget({ clientKey, customerKey, widget }) {
  drawnWidgets = tossSdk(clientKey).widgets({ customerKey });
  await drawnWidgets.setAmount(widget.amount);
  const [methods] = await Promise.all([
    drawnWidgets.renderPaymentMethods({ selector: `#${widget.methodsId}` }),
    drawnWidgets.renderAgreement({ selector: `#${widget.termsId}` }),
  ]);
  return async () => methodsOfCode((await methods.getSelectedPaymentMethod()).code);
}

/** @param {string} code A method, an easy-pay provider or a card issuer. */
function methodsOfCode(code) {
  if (/^(VIRTUAL_ACCOUNT|가상계좌)$/.test(code)) return ['VIRTUAL_ACCOUNT'];
  if (/^(TRANSFER|BANKPAY|계좌이체)$/.test(code)) return ['TRANSFER'];
  if (/^(MOBILE_PHONE|휴대폰)$/.test(code)) return ['MOBILE'];
  if (/(GIFT_CERTIFICATE|상품권)$/.test(code)) return [];
  // The card window offers easy pay too, so a shop that takes cards takes these.
  return /(PAY|PAYCO|SSG|페이|페이코)$/.test(code) ? ['EASY_PAY', 'CARD'] : ['CARD'];
}

/**
 * @param {WindowOpening | WidgetOpening} opening
 * @param {string} returnUrl
 */
export async function openWindow(opening, returnUrl) {
  try {
    await requestPayment(opening, { successUrl: returnUrl, failUrl: returnUrl });
  } catch (error) {
    const failure = /** @type {Error & { code?: string }} */ (error);
    // The widget says in its own words what the buyer has yet to choose or agree to.
    if (/^(NEED|NOT_SELECTED)_/.test(failure.code ?? ''))
      throw Object.assign(new Error(failure.message), { forBuyer: true });
    // On a desktop, a buyer who closes the window is reported by a rejection and not by a redirect.
    if (failure.code !== 'USER_CANCEL') throw error;
    location.assign(`${returnUrl}&code=USER_CANCEL`);
  }
}

/**
 * @param {WindowOpening | WidgetOpening} opening
 * @param {{ successUrl: string, failUrl: string }} back
 */
function requestPayment(opening, back) {
  if (opening.widget) return drawnWidgets.requestPayment({ ...opening.request, ...back });
  const { clientKey, customerKey, request } = opening;
  const payment = tossSdk(clientKey).payment({ customerKey });
  // The SDK has one overload for each method, and the compiler checks a call only once its method is known.
  switch (request.method) {
    case 'CARD':
      return payment.requestPayment({ ...request, ...back });
    case 'TRANSFER':
      return payment.requestPayment({ ...request, ...back });
    case 'VIRTUAL_ACCOUNT':
      return payment.requestPayment({ ...request, ...back });
    case 'MOBILE_PHONE':
      return payment.requestPayment({ ...request, ...back });
  }
}
