import { z } from 'zod';
import { text } from '../../../../platform/schemas.js';
import { sdkAt, windowKey, windowScript, type GatewayWindow, type WindowResult } from '../descriptor.js';
import { PORTONE_API, type PortOneSettings } from './portone-settings.js';

const SDK = 'https://cdn.portone.io/v2/browser-sdk.js';
const BUYER_LEFT = ['FAILURE_TYPE_STOPPED', 'PAY_PROCESS_CANCELED', 'USER_CANCEL'];

export const portOneWindow: GatewayWindow<PortOneSettings> = {
  sdk: (settings) => sdkAt(settings.PORTONE_BASE_URL, 'portone', { api: PORTONE_API, sdk: SDK }),
  script: windowScript(import.meta.url),
  needs: () => ['name', 'phone', 'email'],
  widget: () => null,

  request: ({ gatewayOrderId, orderName, amount, taxFreeAmount, method, language, customer }, settings) => ({
    request: {
      storeId: windowKey(settings, 'PORTONE_STORE_ID'),
      channelKey: windowKey(settings, 'PORTONE_CHANNEL_KEY'),
      payMethod: method,
      paymentId: gatewayOrderId,
      orderName,
      totalAmount: amount,
      taxFreeAmount,
      currency: 'KRW',
      locale: language === 'ko' ? 'KO_KR' : 'EN_US',
      customer: { fullName: customer.name, phoneNumber: customer.phone, email: customer.email },
      forceRedirect: true,
      ...(method === 'VIRTUAL_ACCOUNT' && {
        virtualAccount: { accountExpiry: { validHours: settings.HOSTED_DEPOSIT_HOURS } },
      }),
    },
  }),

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
      return { kind: BUYER_LEFT.some((left) => left === code || left === pgCode) ? 'left' : 'failed' };
    }),
  confirmToken: "PortOne's `paymentToken` under manual confirm",
};
