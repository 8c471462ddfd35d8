// Stands in for PortOne's V2 browser SDK.
/* global openWindow */
window.PortOne = {
  async requestPayment(request) {
    // A phone is always redirected.
    const forceRedirect = request.forceRedirect || /Mobi/.test(navigator.userAgent);
    const result = await openWindow('portone', { ...request, forceRedirect });
    return { transactionType: 'PAYMENT', paymentId: request.paymentId, ...result };
  },
};
