import { z } from 'zod';
import { customerRequest } from '../../../platform/customer.js';
import { feeRate, positiveWon, won } from '../../../platform/money.js';
import { oneLine, shopUrl, text } from '../../../platform/schemas.js';
import { HOSTED_METHODS, MAX_INSTALLMENT_MONTHS } from '../../../platform/settings.js';
import { DISCOUNT_BEARERS } from '../../order/index.js';
import { GATEWAY_NAMES } from '../../payment/index.js';
import { lineNos, MAX_LINES, quantity } from '../limits.js';

const MAX_DISCOUNTS = 20;
const MAX_METADATA_KEYS = 50;

const line = z.strictObject({
  sku: text(128),
  name: text(200),
  unitPrice: won,
  quantity,
  sellerId: text(128).nullish().describe("Left out for the shop's own goods."),
  taxFree: z.boolean().optional(),
  sellerDiscount: won.optional().describe('For the whole line, borne by the seller.'),
  platformDiscount: won.optional().describe('For the whole line, borne by the shop.'),
  feeBps: feeRate.optional().describe("Overrides the seller's rate, as 0 does for shipping."),
});

const discount = z.strictObject({
  name: oneLine(100),
  amount: positiveWon,
  bearer: z.enum(DISCOUNT_BEARERS),
  lineNos,
});

export const metadata = z
  .record(text(40), text(500, { mayBeEmpty: true }), {
    error: ({ code }) => (code === 'invalid_key' ? 'a key must be well-formed text of 1 to 40 characters' : undefined),
  })
  .refine((given) => Object.keys(given).length <= MAX_METADATA_KEYS, `may have at most ${MAX_METADATA_KEYS} keys`);

/** The browser opens these itself, and some of them run what follows the colon. None belongs to a shop's app. */
const BROWSER_SCHEMES = /^(javascript|vbscript|data|blob|file|filesystem|about|view-source|intent|https?)(:|$)/i;

const appScheme = z
  .string()
  .max(200)
  .regex(/^[A-Za-z][A-Za-z0-9+.-]*(:\/\/[\w./?=&%~-]*)?$/, 'must be the scheme of an app, such as myshop://')
  .refine((value) => !BROWSER_SCHEMES.test(value), "must be an app's own scheme, not one that a browser opens");

const common = {
  gateway: z.enum(GATEWAY_NAMES).optional().describe('By default the first of these that is set up.'),
  reference: text(128).nullish().describe("The storefront's own id. No two open or paid orders share one."),
  customer: customerRequest.nullish().describe("Handed to the gateway's window. It is stored sealed, and in no event."),
  metadata: metadata
    .nullish()
    .describe(`Up to ${MAX_METADATA_KEYS} keys, repeated in each event. It is not sealed: put no personal data here.`),
  methods: z
    .array(z.enum(HOSTED_METHODS))
    .min(1)
    .max(HOSTED_METHODS.length)
    .nullish()
    .describe('The hosted page offers these, in this order, as far as `HOSTED_PAYMENT_METHODS` has them.'),
  maxInstallmentMonths: z
    .int()
    .min(0)
    .max(MAX_INSTALLMENT_MONTHS)
    .nullish()
    .describe('For the hosted page, within `HOSTED_MAX_INSTALLMENT_MONTHS`. 0 or 1 allows only a single payment.'),
  returnUrl: shopUrl.nullish().describe('Where the hosted page sends the buyer afterwards, with `orderNo` added.'),
  cancelUrl: shopUrl.nullish().describe('Where it sends a buyer who leaves without paying, with `orderNo` added.'),
  appScheme: appScheme.nullish().describe("The shop's app, such as `myshop://`, to which a card issuer's app returns."),
};

export const orderRequest = z.strictObject({
  items: z.array(line).min(1).max(MAX_LINES),
  discounts: z
    .array(discount)
    .max(MAX_DISCOUNTS)
    .nullish()
    .describe('Coupons. Each in turn is spread over its lines, in proportion to what is left to pay for them.'),
  pointAmount: won.optional(),
  walletAmount: won.optional(),
  ...common,
});
export type OrderRequest = z.output<typeof orderRequest>;

export const topUpRequest = z.strictObject({ amount: positiveWon, ...common });
export type TopUpRequest = z.output<typeof topUpRequest>;
