import { randomBytes } from 'node:crypto';
import type { IssueBillingKeyRequest, PaymentRequest } from '@portone/browser-sdk/v2';
import { z } from 'zod';
import { text } from '../../../../platform/schemas.js';
import { sdkAt, windowKey, windowScript } from '../descriptor.js';
import type { CardWindow, GatewayWindow, Purchase, WindowResult } from '../descriptor.js';
import { fitOrderName, providerNamed, type Provider } from './portone-providers.js';
import { billingChannelOf, PORTONE_API, type PortOneSettings } from './portone-settings.js';

const SDK = 'https://cdn.portone.io/v2/browser-sdk.js';
const BUYER_LEFT = ['FAILURE_TYPE_STOPPED', 'PAY_PROCESS_CANCELED', 'USER_CANCEL'];
/** Card issuers split no smaller amount. */
const LEAST_INSTALLMENT_WON = 50_000;

export const portOneWindow: GatewayWindow<PortOneSettings> = {
  sdk: (settings) => sdkAt(settings.PORTONE_BASE_URL, 'portone', { api: PORTONE_API, sdk: SDK }),
  script: windowScript(import.meta.url),
  widget: () => null,

  needs(method, settings) {
    const { needs = [], needsFor } = providerNamed(settings.PORTONE_PROVIDER);
    return [...needs, ...(needsFor?.[method] ?? [])];
  },

  request(purchase, settings): { request: PaymentRequest } {
    const { customer, customerId, method } = purchase;
    const provider = providerNamed(settings.PORTONE_PROVIDER);
    const payMethod = payMethodOf(purchase, provider);
    const itemCode = settings.PORTONE_ITEM_CODE;
    return {
      request: {
        storeId: windowKey(settings, 'PORTONE_STORE_ID'),
        channelKey: windowKey(settings, 'PORTONE_CHANNEL_KEY'),
        payMethod,
        paymentId: purchase.gatewayOrderId,
        orderName: fitOrderName(purchase.orderName, provider),
        totalAmount: purchase.amount,
        taxFreeAmount: purchase.taxFreeAmount,
        currency: 'KRW',
        customer: { customerId, fullName: customer.name, phoneNumber: customer.phone, email: customer.email },
        locale: purchase.language === 'ko' ? 'KO_KR' : 'EN_US',
        forceRedirect: true,
        appScheme: purchase.appScheme ?? undefined,
        card: payMethod === 'CARD' ? cardOptions(purchase, provider) : undefined,
        virtualAccount:
          method === 'VIRTUAL_ACCOUNT' ? { accountExpiry: { validHours: settings.HOSTED_DEPOSIT_HOURS } } : undefined,
        productType: method === 'MOBILE' ? settings.PORTONE_PRODUCT_TYPE : undefined,
        // PortOne hands each provider only the part under its own name.
        bypass: {
          galaxia: itemCode ? { ITEM_CODE: itemCode } : undefined,
          // Without this, KSNET's card window may show no easy pay.
          ksnet: method === 'EASY_PAY' ? { sndQpayType: '1' } : undefined,
        },
      },
    };
  },

  result: z
    .object({
      /** Present only after a failure. */
      code: z.string().optional(),
      /** The code of the provider behind the channel. */
      pgCode: z.string().optional(),
      paymentId: z.string().optional(),
      paymentToken: text(200).optional(),
    })
    .transform(({ code, pgCode, paymentId, paymentToken }): WindowResult => {
      if (code === undefined) return { kind: 'completed', gatewayOrderId: paymentId, token: paymentToken };
      if (code === 'PaymentAlreadyPaid') return { kind: 'already_paid' };
      return { kind: endingOf(code, pgCode) };
    }),
  confirmToken: "PortOne's `paymentToken` under manual confirm",
};

export const portOneCardWindow: CardWindow<PortOneSettings> = {
  script: windowScript(import.meta.url, 'card-window'),
  needs: (settings) => providerNamed(billingChannelOf(settings).provider).cards?.needs ?? [],

  request({ setupId, customerKey, customer, language }, settings): { request: IssueBillingKeyRequest } {
    const channel = billingChannelOf(settings);
    const provider = providerNamed(channel.provider);
    return {
      request: {
        storeId: windowKey(settings, 'PORTONE_STORE_ID'),
        channelKey: windowKey({ PORTONE_BILLING_CHANNEL_KEY: channel.channelKey }, 'PORTONE_BILLING_CHANNEL_KEY'),
        billingKeyMethod: provider.easyPayOnly ? 'EASY_PAY' : 'CARD',
        // A provider may take an id only once, and a buyer may open the window several times.
        issueId: setupId + randomBytes(3).toString('hex'),
        issueName: fitOrderName(
          `${settings.SHOP_NAME ?? ''} ${language === 'ko' ? '정기 결제' : 'Subscription'}`,
          provider,
        ),
        customer: {
          customerId: customerKey,
          fullName: customer.name,
          phoneNumber: customer.phone,
          email: customer.email,
        },
        // The window only shows this. A card is registered before its plan is known, and most plans are monthly.
        offerPeriod: provider.cards?.needOfferPeriod ? { interval: '1m' } : undefined,
        locale: language === 'ko' ? 'KO_KR' : 'EN_US',
        forceRedirect: true,
      },
    };
  },

  result: z
    .object({
      code: z.string().optional(),
      pgCode: z.string().optional(),
      billingKey: text(200).optional(),
      /** Under manual confirm, when `billingKey` is only a placeholder. */
      billingIssueToken: text(2000).optional(),
    })
    .transform(({ code, pgCode, billingKey, billingIssueToken: authKey }) => {
      if (code === undefined && (authKey ?? billingKey)) {
        return { kind: 'completed' as const, proof: authKey ? { authKey } : { billingKey } };
      }
      return { kind: endingOf(code, pgCode) };
    }),
};

function endingOf(code: string | undefined, pgCode: string | undefined): 'left' | 'failed' {
  return BUYER_LEFT.some((left) => left === code || left === pgCode) ? 'left' : 'failed';
}

/** PortOne's `EASY_PAY` goes straight to one named app. The buyer's choice among them is in the card window. */
function payMethodOf({ method }: Purchase, { easyPayOnly }: Provider): PaymentRequest['payMethod'] {
  if (easyPayOnly) return 'EASY_PAY';
  return method === 'EASY_PAY' ? 'CARD' : method;
}

function cardOptions({ amount, maxInstallmentMonths: most }: Purchase, provider: Provider): PaymentRequest['card'] {
  if (most === null || amount < LEAST_INSTALLMENT_WON || provider.ignoresInstallmentLimit) return undefined;
  // A single payment is 0, and there is no plan of one month.
  const availableMonthList = Array.from({ length: most + 1 }, (_, months) => months).filter((months) => months !== 1);
  return { installment: { monthOption: { availableMonthList } } };
}
