import type { PayWithBillingKeyResponse } from '@portone/server-sdk/payment';
import type { ConfirmedBillingKeySummary, DeleteBillingKeyResponse } from '@portone/server-sdk/payment/billingKey';
import { z } from 'zod';
import { positiveWon, won } from '../../platform/money.js';
import type { Fault } from '../control/inputs.js';
import { billingKeyOf, findByAuthKey, findByBillingKey, openCharge } from '../state/cards.js';
import type { Processor } from '../state/processor.js';
import { wentThrough, type Card } from '../state/records.js';
import { GatewayError, injectedDecline, parse, type Route, type WireRequest } from '../wire/protocol.js';
import { identifyAs } from './payments.js';
import { checkCharge } from './providers.js';
import { portOneTime, PortOneViews } from './views.js';

const confirmBody = z.object({ billingIssueToken: z.string().min(1), isTest: z.boolean().optional() });

const chargeBody = z.object({
  billingKey: z.string().min(1),
  orderName: z.string().min(1),
  amount: z.object({ total: positiveWon, taxFree: won.default(0) }),
  currency: z.literal('KRW'),
  customer: z
    .object({ name: z.object({ full: z.string() }), phoneNumber: z.string(), email: z.string() })
    .partial()
    .optional(),
});

function existing({ book }: Processor, key: string = ''): Card {
  const card = findByBillingKey(book, 'portone', key);
  if (!card) throw new GatewayError('BILLING_KEY_NOT_FOUND', `There is no billing key ${key}.`);
  return card;
}

function issued(processor: Processor, key: string | undefined): Card {
  const card = existing(processor, key);
  if (card.state === 'DELETED') throw new GatewayError('BILLING_KEY_ALREADY_DELETED', `${key} has been deleted.`);
  return card;
}

function confirm({ book }: Processor, request: WireRequest): ConfirmedBillingKeySummary {
  const body = parse(confirmBody, request.body);
  const card = findByAuthKey(book, 'portone', body.billingIssueToken);
  if (!card) throw new GatewayError('BILLING_KEY_NOT_FOUND', 'The token is unknown.');
  if (card.state !== 'AUTHENTICATED') throw new GatewayError('BILLING_KEY_ALREADY_ISSUED', 'The token is used.');
  const isTest = card.channelType === 'TEST';
  if ((body.isTest ?? isTest) !== isTest) throw new GatewayError('INFORMATION_MISMATCH', 'It is of the other mode.');
  book.write({ card: { ...card, state: 'ISSUED' } });
  return { billingKey: billingKeyOf(book, card) };
}

function charge(processor: Processor, request: WireRequest, fault?: Fault): PayWithBillingKeyResponse {
  const body = parse(chargeBody, request.body);
  const { total: amount, taxFree: taxFreeAmount } = body.amount;
  const orderId = request.params.paymentId ?? '';
  if (processor.attempts('portone', orderId).some(wentThrough)) {
    throw new GatewayError('ALREADY_PAID', 'This payment has been paid already.');
  }
  const card = issued(processor, body.billingKey);
  if (taxFreeAmount > amount) throw new GatewayError('SUM_OF_PARTS_EXCEEDS_TOTAL_AMOUNT', 'taxFree is too large.');
  checkCharge(card.provider ?? 'toss', body);
  const payment = openCharge(processor, card, { orderId, orderName: body.orderName, amount, taxFreeAmount });
  const decline = injectedDecline(fault) ?? payment.terms.declineCode;
  if (!decline) return { payment: new PortOneViews(processor).approval(processor.charge(payment)) };
  processor.fail(payment, decline);
  throw new GatewayError(decline, 'The payment was declined.', fault?.status);
}

function remove(processor: Processor, { params }: WireRequest): DeleteBillingKeyResponse {
  processor.deleteCard(issued(processor, params.billingKey));
  return { deletedAt: portOneTime(processor.now()) };
}

const PATH = '/billing-keys/:billingKey';

export const BILLING_ROUTES: Route[] = [
  { method: 'POST', path: '/billing-keys/confirm', identify: identifyAs('issueKey'), handle: confirm },
  {
    method: 'GET',
    path: PATH,
    identify: identifyAs('keyLookup'),
    handle: (processor, { params }) => new PortOneViews(processor).billingKey(existing(processor, params.billingKey)),
  },
  { method: 'DELETE', path: PATH, identify: identifyAs('deleteKey'), handle: remove },
  { method: 'POST', path: '/payments/:paymentId/billing-key', identify: identifyAs('approve'), handle: charge },
];
