import { z } from 'zod';
import { text } from '../../../../platform/schemas.js';
import { sdkAt, windowKey, windowScript, type GatewayWindow, type WindowResult } from '../descriptor.js';
import { TOSS_API, type TossSettings } from './toss-settings.js';

const SDK = 'https://js.tosspayments.com/v2/standard';
const BUYER_LEFT = ['PAY_PROCESS_CANCELED', 'USER_CANCEL'];

export const tossWindow: GatewayWindow<TossSettings> = {
  sdk: (settings) => sdkAt(settings.TOSS_BASE_URL, 'toss', { api: TOSS_API, sdk: SDK }),
  script: windowScript(import.meta.url),
  needs: () => [],
  widget: () => null,

  request: ({ gatewayOrderId, orderName, amount, taxFreeAmount, method }, settings) => ({
    clientKey: windowKey(settings, 'TOSS_CLIENT_KEY'),
    request: {
      method,
      orderId: gatewayOrderId,
      orderName,
      amount: { currency: 'KRW', value: amount },
      taxFreeAmount,
      // A redirect on every device, so that there is one way back.
      windowTarget: 'self',
      ...(method === 'VIRTUAL_ACCOUNT' && { virtualAccount: { validHours: settings.HOSTED_DEPOSIT_HOURS } }),
    },
  }),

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
