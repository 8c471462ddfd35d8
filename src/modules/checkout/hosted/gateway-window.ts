import type { Settings } from '../../../platform/settings.js';
import type { GatewayName } from '../../payment/index.js';
import type { Language } from './texts.js';

export type HostedMethod = Settings['HOSTED_PAYMENT_METHODS'][number];

const REAL = {
  toss: { api: 'https://api.tosspayments.com', sdk: 'https://js.tosspayments.com/v2/standard' },
  portone: { api: 'https://api.portone.io', sdk: 'https://cdn.portone.io/v2/browser-sdk.js' },
};

export interface Sdk {
  url: string;
  /** The CSP source that the SDK may call, frame and post to. */
  reaches: string;
}

/** A gateway at any other address than its own is the sandbox, which serves a stand-in with the same API. */
export function sdkOf(gateway: GatewayName, settings: Settings): Sdk {
  const api = gateway === 'toss' ? settings.TOSS_BASE_URL : settings.PORTONE_BASE_URL;
  // A real SDK hands over to card issuers, banks and, under PortOne, other gateways. Nobody lists their hosts.
  if (api === REAL[gateway].api) return { url: REAL[gateway].sdk, reaches: 'https:' };
  return { url: `${api}/sdk/${gateway}.js`, reaches: new URL(api).origin };
}

/** What the page's script passes to the SDK. It adds the return address, which depends on how the page was reached. */
export type WindowRequest =
  { gateway: 'toss'; clientKey: string; request: object } | { gateway: 'portone'; request: object };

interface Purchase {
  gatewayOrderId: string;
  orderName: string;
  amount: number;
  taxFreeAmount: number;
  method: HostedMethod;
  language: Language;
}

export function windowRequest(gateway: GatewayName, purchase: Purchase, settings: Settings): WindowRequest {
  const { gatewayOrderId, orderName, amount, taxFreeAmount, method, language } = purchase;
  const expiry = { validHours: settings.HOSTED_DEPOSIT_HOURS };
  if (gateway === 'toss') {
    const request = {
      method,
      orderId: gatewayOrderId,
      orderName,
      amount: { currency: 'KRW', value: amount },
      taxFreeAmount,
      // A redirect on every device, so that there is one way back.
      windowTarget: 'self',
      ...(method === 'VIRTUAL_ACCOUNT' && { virtualAccount: expiry }),
    };
    return { gateway, clientKey: required(settings, 'TOSS_CLIENT_KEY'), request };
  }
  const request = {
    storeId: required(settings, 'PORTONE_STORE_ID'),
    channelKey: required(settings, 'PORTONE_CHANNEL_KEY'),
    payMethod: method,
    paymentId: gatewayOrderId,
    orderName,
    totalAmount: amount,
    taxFreeAmount,
    currency: 'KRW',
    locale: language === 'ko' ? 'KO_KR' : 'EN_US',
    forceRedirect: true,
    ...(method === 'VIRTUAL_ACCOUNT' && { virtualAccount: { accountExpiry: expiry } }),
  };
  return { gateway, request };
}

/** These are optional at start-up, because a shop with a payment page of its own never needs them here. */
function required(settings: Settings, name: 'TOSS_CLIENT_KEY' | 'PORTONE_STORE_ID' | 'PORTONE_CHANNEL_KEY'): string {
  const value = settings[name];
  if (!value) throw new Error(`The hosted checkout needs the setting ${name}`);
  return value;
}
