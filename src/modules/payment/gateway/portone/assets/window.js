export async function openWindow({ request }, returnUrl) {
  // Despite `forceRedirect`, a refusal that comes before the window opens is a resolved promise.
  const result = await window.PortOne.requestPayment({ ...request, redirectUrl: returnUrl });
  if (!result) return;
  location.assign(`${returnUrl}&${new URLSearchParams(Object.entries(result).filter(([, value]) => value))}`);
}
