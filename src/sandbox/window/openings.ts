import { z } from 'zod';
import { positiveWon, won } from '../../platform/money.js';
import type { PayResult } from '../control/api.js';
import { portOneRefusal } from '../control/buyer.js';
import {
  easyPayProvider,
  httpUrl,
  INPUTS,
  orderId,
  paymentMethod,
  type GatewayName,
  type Parsed,
} from '../control/inputs.js';
import { checkWindow } from '../portone/providers.js';
import type { Processor } from '../state/processor.js';
import { LEAST_INSTALLMENT_WON } from '../state/terms.js';
import { GatewayError, parse } from '../wire/protocol.js';
import type { Language } from './texts.js';

const MAX_VALID_HOURS = 2160;
const USUAL_PLANS = [0, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12];

/** How the shop's page hears of the end: by the fields of a redirect, or as the outcome of the SDK's promise. */
export interface Answer {
  url: string | undefined;
  fields: Record<string, string | number | undefined>;
}

/** What a shop's page asked an SDK for. */
export interface Opening {
  purchase: Parsed<'pay'>;
  /** The instalment plans that the buyer may choose from, in months. 0 is a single payment. */
  plans: number[];
  language?: Language;
  redirects: boolean;
  /** Without a result, the buyer quit. */
  answer(result?: PayResult): Answer;
}

const expiry = z.object({
  validHours: z.int().min(1).max(MAX_VALID_HOURS).optional(),
  dueDate: z.iso.datetime({ offset: true, local: true }).optional(),
});

const sale = { orderName: z.string().min(1).max(100), taxFreeAmount: won.default(0) };

export const tossCustomer = {
  clientKey: z.string(),
  customerKey: z
    .string()
    .regex(/^(?=.*[-_=.@])[\w=.@-]{2,50}$/, 'Expected 2 to 50 letters, digits and at least one of "-_=.@"'),
  customerName: z.string().max(100).nullish(),
  customerEmail: z.string().max(100).nullish(),
};

export const portOneCustomer = z
  .object({ customerId: z.string(), fullName: z.string(), phoneNumber: z.string(), email: z.string() })
  .partial()
  .optional();

export function languageOfLocale(locale: string | undefined): Language | undefined {
  return locale === undefined ? undefined : locale === 'KO_KR' ? 'ko' : 'en';
}

const tossRequest = z
  .object({
    ...sale,
    ...tossCustomer,
    customerMobilePhone: z
      .string()
      .regex(/^\d{8,15}$/, 'Expected 8 to 15 digits')
      .nullish(),
    card: z.object({ maxCardInstallmentPlan: z.literal(USUAL_PLANS).nullish() }).nullish(),
    /** Only the payment widget's redirect has it. */
    paymentType: z.literal('NORMAL').optional(),
    method: z.enum(['CARD', 'TRANSFER', 'VIRTUAL_ACCOUNT', 'MOBILE_PHONE', 'NAVERPAY']),
    orderId,
    amount: z.object({ currency: z.literal('KRW'), value: positiveWon }),
    successUrl: httpUrl.optional(),
    failUrl: httpUrl.optional(),
    virtualAccount: expiry.optional(),
  })
  .refine(({ successUrl, failUrl }) => !successUrl === !failUrl, 'successUrl and failUrl go together')
  .refine(
    ({ method, paymentType }) => method !== 'NAVERPAY' || paymentType,
    'Only the widget names an app as its method',
  );

const portOneRequest = z.object({
  ...sale,
  storeId: z.string(),
  channelKey: z.string(),
  payMethod: paymentMethod,
  paymentId: orderId,
  totalAmount: positiveWon,
  currency: z.enum(['KRW', 'CURRENCY_KRW']),
  customer: portOneCustomer,
  card: z
    .object({
      installment: z
        .object({
          monthOption: z
            .object({ availableMonthList: z.array(z.int().min(0).max(36)).min(1).max(37).optional() })
            .optional(),
        })
        .optional(),
    })
    .optional(),
  easyPay: z.object({ easyPayProvider: easyPayProvider.optional() }).optional(),
  productType: z.enum(['REAL', 'DIGITAL', 'PRODUCT_TYPE_REAL', 'PRODUCT_TYPE_DIGITAL']).optional(),
  bypass: z.object({ galaxia: z.object({ ITEM_CODE: z.string().max(10) }).optional() }).optional(),
  locale: z.string().optional(),
  redirectUrl: httpUrl.optional(),
  forceRedirect: z.boolean().default(false),
  virtualAccount: z.object({ accountExpiry: expiry.optional() }).optional(),
});

function purchaseOf(
  processor: Processor,
  chosen: Pick<Parsed<'pay'>, 'gateway' | 'orderId' | 'amount' | 'taxFreeAmount' | 'orderName' | 'method'>,
  { validHours, dueDate }: z.infer<typeof expiry> = {},
): Parsed<'pay'> {
  if (chosen.taxFreeAmount > chosen.amount) throw new GatewayError('INVALID_REQUEST', 'taxFreeAmount is too large.');
  const purchase = INPUTS.pay.parse({ ...chosen, validHours });
  if (dueDate === undefined) return purchase;
  const dueAt = Date.parse(/Z$|[+-]\d\d:\d\d$/.test(dueDate) ? dueDate : `${dueDate}+09:00`);
  const hours = (dueAt - processor.now()) / 3_600_000;
  if (validHours === undefined && hours > 0 && hours <= MAX_VALID_HOURS) return { ...purchase, validHours: hours };
  throw new GatewayError('INVALID_REQUEST', 'Give validHours, or a dueDate within the next 90 days, but not both.');
}

function plansFor(amount: number, offered: number[] = USUAL_PLANS): number[] {
  return amount < LEAST_INSTALLMENT_WON ? [0] : offered;
}

function openToss(processor: Processor, input: unknown): Opening {
  const request = parse(tossRequest, input);
  if (request.clientKey !== processor.credentials.tossClientKey) {
    throw new GatewayError('INVALID_CLIENT_KEY', 'Unknown client key.');
  }
  if (request.clientKey.includes('_gck_') !== (request.paymentType !== undefined)) {
    const code = request.paymentType ? 'NOT_SUPPORTED_API_INDIVIDUAL_KEY' : 'NOT_SUPPORTED_WIDGET_KEY';
    throw new GatewayError(code, 'The widget takes only a gck key, and the payment window only a ck key.');
  }
  const { orderId, orderName, taxFreeAmount, paymentType, successUrl, failUrl } = request;
  const method =
    request.method === 'MOBILE_PHONE' ? 'MOBILE' : request.method === 'NAVERPAY' ? 'EASY_PAY' : request.method;
  const amount = request.amount.value;
  const chosen = { gateway: 'toss', orderId, amount, taxFreeAmount, orderName, method } as const;
  const quit = { code: failUrl ? 'PAY_PROCESS_CANCELED' : 'USER_CANCEL', message: 'The buyer closed the window.' };
  return {
    purchase: purchaseOf(processor, chosen, request.virtualAccount),
    plans: plansFor(
      amount,
      USUAL_PLANS.filter((months) => months <= (request.card?.maxCardInstallmentPlan ?? months)),
    ),
    redirects: successUrl !== undefined,
    answer: (result) =>
      result
        ? { url: successUrl, fields: { paymentType, orderId, paymentKey: result.paymentKey, amount } }
        : { url: failUrl, fields: { ...quit, orderId } },
  };
}

function openPortOne(processor: Processor, input: unknown): Opening {
  const request = parse(portOneRequest, input);
  const { portoneStoreId, portoneChannelKey } = processor.credentials;
  if (request.storeId !== portoneStoreId) throw new GatewayError('StoreNotFound', 'There is no such store.');
  if (request.channelKey !== portoneChannelKey) throw new GatewayError('ChannelNotFound', 'There is no such channel.');
  checkWindow(processor.switches.portoneProvider, request);
  const { paymentId, orderName, taxFreeAmount, totalAmount: amount, payMethod: method, locale } = request;
  const chosen = { gateway: 'portone' as const, orderId: paymentId, amount, taxFreeAmount, orderName, method };
  const purchase = purchaseOf(processor, chosen, request.virtualAccount?.accountExpiry);
  const refusal = portOneRefusal(processor, purchase);
  if (refusal) throw new GatewayError(refusal.code, refusal.message);

  const url = request.forceRedirect ? request.redirectUrl : undefined;
  const quit = { code: 'FAILURE_TYPE_PG', message: 'The buyer closed the window.', pgCode: 'PAY_PROCESS_CANCELED' };
  return {
    purchase: {
      ...purchase,
      phone: request.customer?.phoneNumber,
      easyPayProvider: request.easyPay?.easyPayProvider ?? purchase.easyPayProvider,
    },
    plans: plansFor(amount, request.card?.installment?.monthOption?.availableMonthList),
    language: languageOfLocale(locale),
    redirects: url !== undefined,
    answer(result) {
      const outcome = result ? { ...result, orderId: undefined } : quit;
      return { url, fields: { transactionType: 'PAYMENT', paymentId, ...outcome } };
    },
  };
}

/** Each throws a `GatewayError` for what the real SDK would refuse before it shows a window. */
export const OPENERS: Record<GatewayName, (processor: Processor, input: unknown) => Opening> = {
  toss: openToss,
  portone: openPortOne,
};
