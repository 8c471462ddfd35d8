// Stands in for Toss Payments' V2 browser SDK: the payment window, the payment widget, and the window for cards.
/* global openWindow */
function failure(code, message) {
  return Object.assign(new Error(message), { code });
}

async function requestPayment(request) {
  const { code, message, amount, ...result } = await openWindow('toss', request);
  if (code) throw failure(code, message);
  return { ...result, amount: { currency: 'KRW', value: amount } };
}

const WIDGET_METHODS = {
  CARD: 'Card',
  NAVERPAY: 'Naver Pay',
  TRANSFER: 'Bank transfer',
  VIRTUAL_ACCOUNT: 'Virtual account',
  MOBILE_PHONE: 'Phone',
};

function render(selector, ...content) {
  const place = document.querySelector(selector);
  if (!place) throw failure('INVALID_SELECTOR', `Nothing on the page matches ${selector}.`);
  place.replaceChildren(...content);
  return { on() {}, destroy: async () => place.replaceChildren() };
}

function widgets(keys) {
  let amount;
  const choice = Object.assign(document.createElement('select'), { ariaLabel: 'Payment method' });
  for (const [value, text] of Object.entries(WIDGET_METHODS)) {
    choice.append(Object.assign(document.createElement('option'), { value, text }));
  }
  return {
    async setAmount(value) {
      amount = value;
    },
    async renderPaymentMethods({ selector }) {
      if (!amount) throw failure('NOT_SETUP_AMOUNT', 'Call setAmount first.');
      return {
        ...render(selector, "In place of Toss's widget: ", choice),
        getSelectedPaymentMethod: async () => ({ code: choice.value }),
      };
    },
    renderAgreement: async ({ selector }) => render(selector, 'Sandbox: there are no terms to agree to.'),
    async requestPayment(request) {
      if (!choice.isConnected) throw failure('NOT_RENDERED_PAYMENT_METHODS_UI', 'Call renderPaymentMethods first.');
      return requestPayment({ ...request, ...keys, amount, method: choice.value, paymentType: 'NORMAL' });
    },
  };
}

window.TossPayments = (clientKey) => ({
  payment: ({ customerKey }) => ({
    requestPayment: (request) => requestPayment({ ...request, clientKey, customerKey }),
    async requestBillingAuth(request) {
      // It always ends in a redirect, so it comes back only if the window did not open.
      const { code, message } = await openWindow('toss', { ...request, clientKey, customerKey }, 'card-windows');
      throw failure(code, message);
    },
  }),
  widgets: ({ customerKey }) => widgets({ clientKey, customerKey }),
});
window.TossPayments.ANONYMOUS = '@@ANONYMOUS';
