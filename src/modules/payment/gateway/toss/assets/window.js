export async function openWindow({ clientKey, request }, returnUrl) {
  const payment = window.TossPayments(clientKey).payment({ customerKey: '@@ANONYMOUS' });
  try {
    await payment.requestPayment({ ...request, successUrl: returnUrl, failUrl: returnUrl });
  } catch (error) {
    // On a desktop, a buyer who closes the window is reported by a rejection and not by a redirect.
    if (error.code !== 'USER_CANCEL') throw error;
    location.assign(`${returnUrl}&code=${error.code}`);
  }
}
