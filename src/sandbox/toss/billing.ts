import { z } from 'zod';
import { positiveWon, won } from '../../platform/money.js';
import { orderId, type Fault } from '../control/inputs.js';
import { billingKeyOf, findByAuthKey, findByBillingKey, openCharge } from '../state/cards.js';
import type { Processor } from '../state/processor.js';
import type { Card } from '../state/records.js';
import { TEST_CARD_NUMBER } from '../state/terms.js';
import { GatewayError, injectedDecline, parse, PlainText, textField } from '../wire/protocol.js';
import type { Route, WireRequest } from '../wire/protocol.js';
import { mayChargeCards } from './merchants.js';
import { requireUnusedOrderId } from './payments.js';
import { MERCHANT_ID, tossTime, TossViews } from './views.js';

const customerKey = z.string().min(2).max(300);
const issueBody = z.object({ authKey: z.string().min(1).max(300), customerKey });
const chargeBody = z
  .object({
    customerKey,
    orderId,
    orderName: z.string().min(1).max(100),
    amount: positiveWon,
    taxFreeAmount: won.default(0),
    customerName: z.string().max(100).optional(),
    customerEmail: z.string().max(100).optional(),
  })
  .refine(({ amount, taxFreeAmount }) => taxFreeAmount <= amount, 'taxFreeAmount is more than amount.');

function requireContract(processor: Processor, request: WireRequest): void {
  if (mayChargeCards(processor, request)) return;
  throw new GatewayError('NOT_SUPPORTED_METHOD', 'This key has no contract for automatic payments.');
}

function requireOwner(card: Card, key: string): void {
  if (card.customerKey !== key) throw new GatewayError('NOT_MATCHES_CUSTOMER_KEY', "The card is another customer's.");
}

/** Its errors quote the key, so that a shop which passes messages on finds out here that it must blank it. */
function inPath(processor: Processor, request: WireRequest): Card {
  requireContract(processor, request);
  const key = request.params.billingKey ?? '';
  const card = findByBillingKey(processor.book, 'toss', key);
  if (!card) throw new GatewayError('NOT_FOUND_BILLING', `There is no billing key ${key}.`);
  if (card.state === 'DELETED') throw new GatewayError('ALREADY_REMOVED_BILLING_KEY', `${key} has been deleted.`);
  return card;
}

function issue(processor: Processor, request: WireRequest): object {
  requireContract(processor, request);
  const body = parse(issueBody, request.body);
  const card = findByAuthKey(processor.book, 'toss', body.authKey);
  if (card?.state !== 'AUTHENTICATED')
    throw new GatewayError('INVALID_BILLING_AUTH', 'The authKey is unknown or used.');
  requireOwner(card, body.customerKey);
  processor.book.write({ card: { ...card, state: 'ISSUED' } });
  return {
    mId: MERCHANT_ID,
    customerKey: card.customerKey,
    billingKey: billingKeyOf(processor.book, card),
    authenticatedAt: tossTime(card.registeredAt),
    method: new TossViews(processor, request).method('CARD'),
    card: { issuerCode: '41', acquirerCode: '41', number: TEST_CARD_NUMBER, cardType: '신용', ownerType: '개인' },
    transfers: null,
  };
}

function charge(processor: Processor, request: WireRequest, fault?: Fault): object {
  const card = inPath(processor, request);
  const { customerKey, orderId, orderName, amount, taxFreeAmount } = parse(chargeBody, request.body);
  requireOwner(card, customerKey);
  requireUnusedOrderId(processor, orderId);
  const payment = openCharge(processor, card, { orderId, orderName, amount, taxFreeAmount });
  const decline = injectedDecline(fault) ?? payment.terms.declineCode;
  if (!decline) return new TossViews(processor, request).payment(processor.charge(payment));
  processor.fail(payment, decline);
  throw new GatewayError(decline, 'The payment was declined.', fault?.status);
}

function deleteKey(processor: Processor, request: WireRequest): PlainText {
  processor.deleteCard(inPath(processor, request));
  return new PlainText('');
}

export const BILLING_ROUTES: Route[] = [
  {
    method: 'POST',
    path: '/v1/billing/authorizations/issue',
    identify: () => ({ operation: 'issueKey', orderId: null }),
    handle: issue,
  },
  {
    method: 'POST',
    path: '/v1/billing/:billingKey',
    identify: (_, { body }) => ({ operation: 'approve', orderId: textField(body, 'orderId') }),
    handle: charge,
  },
  {
    method: 'DELETE',
    path: '/v1/billing/:billingKey',
    identify: () => ({ operation: 'deleteKey', orderId: null }),
    handle: deleteKey,
  },
];
