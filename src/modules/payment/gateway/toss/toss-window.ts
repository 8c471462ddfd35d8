import { z } from 'zod';
import { text } from '../../../../platform/schemas.js';
import { sdkAt, windowKey, windowScript } from '../descriptor.js';
import type { CardWindow, GatewayWindow, Purchase, WindowResult } from '../descriptor.js';
import { tossCustomer } from './toss-customer.js';
import type { CardOpening, WidgetOpening, WidgetRequest, WindowOpening, WindowRequest } from './toss-opening.js';
import { billingClientKeyOf, isWidgetKey, TOSS_API, type TossSettings } from './toss-settings.js';

const SDK = 'https://js.tosspayments.com/v2/standard';
const BUYER_LEFT = ['PAY_PROCESS_CANCELED', 'USER_CANCEL'];
const WIDGET_IDS = { methodsId: 'widget-methods', termsId: 'widget-terms' };
const MAX_INSTALLMENT_MONTHS = 12;

export const tossWindow: GatewayWindow<TossSettings> = {
  sdk: (settings) => sdkAt(settings.TOSS_BASE_URL, 'toss', { api: TOSS_API, sdk: SDK }),
  script: windowScript(import.meta.url),
  needs: () => [],
  widget: (settings) => (isWidgetKey(settings.TOSS_CLIENT_KEY) ? { elementIds: Object.values(WIDGET_IDS) } : null),

  request(purchase, settings): WindowOpening | WidgetOpening {
    // Toss wants one of the signs - _ = . @ in a customer key.
    const keys = { clientKey: windowKey(settings, 'TOSS_CLIENT_KEY'), customerKey: `c-${purchase.customerId}` };
    if (!isWidgetKey(keys.clientKey))
      return { ...keys, request: windowRequest(purchase, settings.HOSTED_DEPOSIT_HOURS) };
    // The widget takes its instalments and its deposit deadline from Toss's console, not from the request.
    return {
      ...keys,
      widget: { ...WIDGET_IDS, amount: { currency: 'KRW', value: purchase.amount } },
      request: { ...saleOf(purchase), card: { appScheme: purchase.appScheme ?? undefined } },
    };
  },

  result: z
    .object({
      /** Present only after a failure. */
      code: z.string().optional(),
      orderId: z.string().optional(),
      amount: z.coerce.number().int().optional(),
      paymentKey: text(200).optional(),
    })
    .transform(({ code, orderId, amount, paymentKey }): WindowResult => {
      if (code === undefined) return { kind: 'completed', gatewayOrderId: orderId, amount, token: paymentKey };
      return { kind: BUYER_LEFT.includes(code) ? 'left' : 'failed' };
    }),
  confirmToken: "Toss's `paymentKey`",
};

export const tossCardWindow: CardWindow<TossSettings> = {
  script: windowScript(import.meta.url, 'card-window'),
  needs: () => [],

  request({ customerKey, customer }, settings): CardOpening {
    const clientKey = windowKey({ TOSS_BILLING_CLIENT_KEY: billingClientKeyOf(settings) }, 'TOSS_BILLING_CLIENT_KEY');
    // A redirect on every device, so that there is one way back.
    return { clientKey, customerKey, request: { ...tossCustomer(customer), windowTarget: 'self' } };
  },

  result: z.object({ code: z.string().optional(), authKey: text(300).optional() }).transform(({ code, authKey }) => {
    if (code === undefined && authKey) return { kind: 'completed' as const, proof: { authKey } };
    return { kind: BUYER_LEFT.includes(code ?? '') ? ('left' as const) : ('failed' as const) };
  }),
};

function saleOf({ gatewayOrderId, orderName, taxFreeAmount, customer }: Purchase) {
  const phone = customer.phone?.replace(/\D/g, '') ?? '';

  return {
    orderId: gatewayOrderId,
    orderName,
    taxFreeAmount,
    ...tossCustomer(customer),
    customerMobilePhone: /^\d{8,15}$/.test(phone) ? phone : undefined,
    // A redirect on every device, so that there is one way back.
    windowTarget: 'self',
  } satisfies WidgetRequest;
}

function windowRequest(purchase: Purchase, depositHours: number): WindowRequest {
  const sale = { ...saleOf(purchase), amount: { currency: 'KRW', value: purchase.amount } };
  switch (purchase.method) {
    // Toss offers Naver Pay, Kakao Pay and the others in its card window.
    case 'EASY_PAY':
    case 'CARD': {
      const { appScheme, maxInstallmentMonths: months } = purchase;
      // Toss knows no plan of one month: that is a single payment, which it writes as 0.
      const plan = months === null ? undefined : months < 2 ? 0 : Math.min(months, MAX_INSTALLMENT_MONTHS);
      return { ...sale, method: 'CARD', card: { maxCardInstallmentPlan: plan, appScheme: appScheme ?? undefined } };
    }
    case 'TRANSFER':
      return { ...sale, method: 'TRANSFER' };
    case 'VIRTUAL_ACCOUNT':
      return { ...sale, method: 'VIRTUAL_ACCOUNT', virtualAccount: { validHours: depositHours } };
    case 'MOBILE':
      return { ...sale, method: 'MOBILE_PHONE' };
  }
}
