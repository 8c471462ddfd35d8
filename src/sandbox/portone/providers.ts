/**
 * What the provider behind the channel refuses. These rules are written apart from the adapter's table on purpose: a
 * sandbox that read that table would agree with any mistake in it.
 */
import type { IssueBillingKeyRequest, PaymentRequest } from '@portone/browser-sdk/v2';
import type { BillingKeyPaymentInput, PgProvider } from '@portone/server-sdk/common';
import type { CancelPaymentBody } from '@portone/server-sdk/payment';
import type { IssueCashReceiptBody } from '@portone/server-sdk/payment/cashReceipt';
import { seoulDateTime } from '../../platform/seoul.js';
import type { Switches } from '../control/inputs.js';
import { balanceOf, isOnPhoneBill, type Payment } from '../state/records.js';
import { GatewayError } from '../wire/protocol.js';

type Provider = Switches['portoneProvider'];

export const PG_PROVIDERS: Record<Provider, PgProvider> = {
  toss: 'TOSSPAYMENTS',
  kcp: 'KCP_V2',
  kpn: 'KPN',
  nice: 'NICE_V2',
  inicis: 'INICIS_V2',
  welcome: 'WELCOME',
  ksnet: 'KSNET',
  smartro: 'SMARTRO_V2',
  galaxia: 'GALAXIA',
  kakaopay: 'KAKAOPAY',
  tosspay: 'TOSSPAY_V2',
};

const NAME_BYTES: Partial<Record<Provider, number>> = { nice: 40, smartro: 40, ksnet: 50, kcp: 100 };
const NAME_SIGNS: Partial<Record<Provider, RegExp>> = { nice: /[%&|$+=[\]-]/, tosspay: /[,\\]/ };

/** Each rule is its message, and whether the request breaks it. */
type Rules = Record<string, unknown>;

function enforce(code: string, rules: Rules): void {
  const [broken] = Object.entries(rules).find(([, breaks]) => breaks) ?? [];
  if (broken) throw new GatewayError(code, broken);
}

function nameRules(provider: Provider, orderName: string): Rules {
  return {
    'orderName is too long.': Buffer.byteLength(orderName) > (NAME_BYTES[provider] ?? Infinity),
    'orderName holds a forbidden sign.': NAME_SIGNS[provider]?.test(orderName),
  };
}

export function checkWindow(
  provider: Provider,
  request: Pick<PaymentRequest, 'orderName' | 'payMethod' | 'customer' | 'productType' | 'bypass' | 'easyPay'>,
): void {
  const { payMethod, customer = {} } = request;
  const is = (...names: Provider[]): boolean => names.includes(provider);
  const needsPhone = is('inicis', 'welcome', 'smartro') || (is('galaxia') && payMethod === 'TRANSFER');
  const needsId = is('galaxia') || (is('smartro') && payMethod === 'EASY_PAY');
  const isEasyPay = is('kakaopay', 'tosspay');
  enforce('BadRequest', {
    ...nameRules(provider, request.orderName),
    'customer.fullName is required.': is('inicis', 'welcome', 'ksnet') && !customer.fullName,
    'customer.phoneNumber is required.': needsPhone && !customer.phoneNumber,
    'customer.email is required.': is('inicis', 'welcome') && !customer.email,
    'customer.customerId must have 1 to 20 characters.': needsId && !/^.{1,20}$/.test(customer.customerId ?? ''),
    'bypass.galaxia.ITEM_CODE is required.': is('galaxia') && !request.bypass?.galaxia?.ITEM_CODE,
    'productType is required.': is('ksnet', 'smartro') && payMethod === 'MOBILE' && !request.productType,
    'payMethod must be EASY_PAY.': isEasyPay && payMethod !== 'EASY_PAY',
    'easyPay.easyPayProvider is required.': !isEasyPay && payMethod === 'EASY_PAY' && !request.easyPay?.easyPayProvider,
  });
}

export function checkCardWindow(
  provider: Provider,
  { billingKeyMethod, issueId, issueName, customer = {} }: Omit<IssueBillingKeyRequest, 'locale'>,
): void {
  const is = (...names: Provider[]): boolean => names.includes(provider);
  const method = is('kakaopay', 'tosspay', 'nice') ? 'EASY_PAY' : 'CARD';
  const needsId = is('smartro', 'kpn', 'tosspay');
  enforce('BadRequest', {
    [`billingKeyMethod must be ${method}.`]: billingKeyMethod !== method,
    'issueId is required.': is('inicis', 'welcome', 'kcp', 'nice', 'smartro') && !issueId,
    'issueName is required.': is('inicis', 'welcome', 'kcp', 'nice', 'kakaopay') && !issueName,
    'customer.fullName is required.': is('inicis', 'welcome', 'kpn') && !customer.fullName,
    'customer.phoneNumber and email are required.':
      is('inicis', 'welcome') && !(customer.phoneNumber && customer.email),
    'customer.customerId must have 1 to 20 characters.': needsId && !/^.{1,20}$/.test(customer.customerId ?? ''),
  });
}

export function checkCharge(
  provider: Provider,
  { orderName, customer = {} }: Pick<BillingKeyPaymentInput, 'orderName' | 'customer'>,
): void {
  const lacksBuyer = !(customer.name?.full && customer.phoneNumber && customer.email);
  enforce('INVALID_REQUEST', {
    ...nameRules(provider, orderName),
    "The customer's name, phoneNumber and email are required.": ['inicis', 'welcome'].includes(provider) && lacksBuyer,
  });
}

export function checkCancel(payment: Payment, { amount, refundAccount }: CancelPaymentBody, now: number): void {
  const { provider, method } = payment.terms;
  const hour = Number(seoulDateTime(new Date(now)).slice(11, 13));
  const partial = amount !== undefined && amount < balanceOf(payment).amount;
  enforce('PROVIDER_REFUSED', {
    'refundAccount.holderPhoneNumber is required.':
      provider === 'smartro' && payment.account && !refundAccount?.holderPhoneNumber,
    'Deposits are refunded from 06:00 to 23:00.': provider === 'ksnet' && payment.account && (hour < 6 || hour >= 23),
    'A phone payment is canceled only in full.': provider === 'ksnet' && method === 'MOBILE' && partial,
    'After its month, a phone payment goes back only to a refundAccount.':
      isOnPhoneBill(payment, now) && !refundAccount,
  });
}

/** `isPayment` says whether the receipt is asked for under the id of a payment that went through PortOne. */
export function checkReceipt(provider: Provider, body: IssueCashReceiptBody, isPayment: boolean): void {
  const { identityNumber, identityNumberType } = body.customer;
  enforce('PROVIDER_REFUSED', {
    ...nameRules(provider, body.orderName),
    'A payment gets its receipt only in the window.': provider === 'nice' && isPayment,
    'A cash receipt card is not taken.': provider === 'nice' && identityNumber.length > 13,
    'customer.identityNumberType is required.': provider === 'galaxia' && !identityNumberType,
    'businessRegistrationNumber and paymentMethod are required.':
      provider === 'welcome' && !(body.businessRegistrationNumber && body.paymentMethod),
  });
}
