// Stands in for Toss Payments' V2 browser SDK: the payment window and the payment widget.
/* global openWindow */
function failure(code, message) {
  return Object.assign(new Error(message), { code });
}

async function requestPayment(request) {
  const { code, message, amount, ...result } = await openWindow('toss', request);
  if (code) throw failure(code, message);
  return { ...result, amount: { currency: 'KRW', value: amount } };
}

/** The method is chosen in the sandbox's window, so a widget only marks its place. */
function render(selector, text) {
  const place = document.querySelector(selector);
  if (!place) throw failure('INVALID_SELECTOR', `Nothing on the page matches ${selector}.`);
  place.textContent = text;
  return { on() {}, destroy: async () => place.replaceChildren() };
}

function widgets(keys) {
  let amount;
  return {
    async setAmount(value) {
      amount = value;
    },
    renderPaymentMethods: async ({ selector }) => ({
      ...render(selector, 'Sandbox: you choose how to pay in the next step.'),
      getSelectedPaymentMethod: async () => ({ code: 'CARD' }),
    }),
    renderAgreement: async ({ selector }) => render(selector, 'Sandbox: there are no terms to agree to.'),
    requestPayment: (request) => requestPayment({ ...request, ...keys, amount, method: 'CARD', paymentType: 'NORMAL' }),
  };
}

window.TossPayments = (clientKey) => ({
  payment: ({ customerKey }) => ({
    requestPayment: (request) => requestPayment({ ...request, clientKey, customerKey }),
  }),
  widgets: ({ customerKey }) => widgets({ clientKey, customerKey }),
});
window.TossPayments.ANONYMOUS = '@@ANONYMOUS';
