// Stands in for PortOne's V2 browser SDK.
/* global openWindow */
/** A phone is always redirected. */
const onDevice = (request) => ({
  ...request,
  forceRedirect: request.forceRedirect || /Mobi/.test(navigator.userAgent),
});

window.PortOne = {
  async requestPayment(request) {
    const result = await openWindow('portone', onDevice(request));
    return { transactionType: 'PAYMENT', paymentId: request.paymentId, ...result };
  },
  async requestIssueBillingKey(request) {
    const result = await openWindow('portone', onDevice(request), 'card-windows');
    return { transactionType: 'ISSUE_BILLING_KEY', ...result };
  },
};
