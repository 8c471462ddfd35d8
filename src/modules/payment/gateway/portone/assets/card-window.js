/** @import { IssueBillingKeyRequest } from '@portone/browser-sdk/v2' */

/**
 * @param {{ request: IssueBillingKeyRequest }} opening
 * @param {string} returnUrl
 */
export async function openWindow({ request }, returnUrl) {
  if (!window.PortOne) throw new Error("PortOne's SDK did not load.");
  // Despite `forceRedirect`, a refusal that comes before the window opens is a resolved promise.
  const result = await window.PortOne.requestIssueBillingKey({ ...request, redirectUrl: returnUrl });
  if (!result) return;
  const fields = Object.entries(result).flatMap(([name, value]) => (value ? [[name, value]] : []));
  location.assign(`${returnUrl}&${new URLSearchParams(fields)}`);
}
