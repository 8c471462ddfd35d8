/** Toss's payout service, version 2: sellers, the balance, and transfers on the same day. */
import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { sum } from '../../platform/money.js';
import { seoulDate, seoulDateTime } from '../../platform/seoul.js';
import type { Operation } from '../control/inputs.js';
import type { PayoutRecord, SellerRecord } from '../state/payout-book.js';
import { paidInLastWeek, payoutNow, payoutsNow } from '../state/payout-desk.js';
import type { Processor } from '../state/processor.js';
import { GatewayError, parse, type Protocol, type Route, type WireRequest } from '../wire/protocol.js';
import { decrypt, encrypt } from './encryption.js';
import { tossStatusOf } from './errors.js';
import { TOSS } from './protocol.js';

const WEEKLY_CAP = 10_000_000;
const VERSION = '2022-11-16';

const contact = { name: z.string().min(1), email: z.email(), phone: z.string().regex(/^\d{8,15}$/) };
const sellerFields = z.object({
  individual: z.object(contact).optional(),
  company: z
    .object({ ...contact, representativeName: z.string().min(1), businessRegistrationNumber: z.string().length(10) })
    .optional(),
  account: z.object({
    bankCode: z.string().regex(/^\d{2,3}$/),
    accountNumber: z.string().regex(/^\d{1,14}$/),
    holderName: z.string().min(1),
  }),
});
const newSeller = sellerFields.extend({
  refSellerId: z.string().min(7).max(20),
  businessType: z.enum(['INDIVIDUAL', 'INDIVIDUAL_BUSINESS', 'CORPORATE']),
});
const payoutRequest = z.object({
  refPayoutId: z.string().min(1).max(50),
  destination: z.string(),
  scheduleType: z.literal('EXPRESS'),
  amount: z.object({ currency: z.literal('KRW'), value: z.int().min(1).max(999_999_999) }),
  transactionDescription: z.string().min(1).max(7),
});
const listQuery = z.object({
  limit: z.coerce.number().int().min(1).max(10_000).default(10),
  startingAfter: z.string().optional(),
  payoutDateGte: z.iso.date().default('1970-01-01'),
  payoutDateLte: z.iso.date().default('9999-12-31'),
});

function checkSeller({ book }: Processor, { businessType, individual, company, account }: SellerRecord): void {
  if (!(businessType === 'INDIVIDUAL' ? individual : company)) {
    throw new GatewayError('INVALID_SELLER_INFO', `The details do not fit the type ${businessType}.`);
  }
  if ((book.paidOut.holders.get(account.accountNumber) ?? account.holderName) !== account.holderName) {
    throw new GatewayError('NOT_SELLER_ACCOUNT', 'The bank has another name for this account.');
  }
}

function createSeller(processor: Processor, body: unknown): SellerRecord {
  const given = parse(newSeller, body);
  const { book } = processor;
  if ([...book.paidOut.sellers.values()].some(({ refSellerId }) => refSellerId === given.refSellerId)) {
    throw new GatewayError('DUPLICATE_SELLER', 'This refSellerId has been used.');
  }
  const status = given.businessType === 'CORPORATE' ? 'PARTIALLY_APPROVED' : 'APPROVAL_REQUIRED';
  const seller = { id: `sbx${book.identity.tag}s${book.paidOut.sellers.size}`, ...given, status } as const;
  checkSeller(processor, seller);
  book.write({ seller });
  return seller;
}

function updateSeller(processor: Processor, body: unknown, { params }: WireRequest): SellerRecord {
  const before = sellerOf(processor, params.id);
  const seller = { ...before, ...parse(sellerFields, body) };
  const busy = payoutsNow(processor).some((one) => one.destination === seller.id && one.status === 'REQUESTED');
  if (busy || seller.company?.businessRegistrationNumber !== before.company?.businessRegistrationNumber) {
    throw new GatewayError('FORBIDDEN_SELLER_MODIFY', 'A payout is open, or the business number differs.', 403);
  }
  checkSeller(processor, seller);
  processor.book.write({ seller });
  return seller;
}

function sellerOf({ book }: Processor, id = ''): SellerRecord {
  const seller = book.paidOut.sellers.get(id);
  if (!seller) throw new GatewayError('NOT_FOUND_SELLER', 'There is no such seller.', 404);
  return seller;
}

function requestPayouts(processor: Processor, body: unknown): object {
  const requests = parse(z.array(payoutRequest).min(1).max(100), body);
  const { book, switches } = processor;
  const now = seoulDateTime(new Date(processor.now()));
  if (new Date(now.slice(0, 10)).getUTCDay() % 6 === 0 || now.slice(11) < '08' || now.slice(11) >= '15') {
    throw new GatewayError('INVALID_REQUEST', 'Express payouts are taken on business days from 08:00 to 15:00.');
  }
  for (const { refPayoutId, destination, amount } of requests) {
    if (!switches.tossReusesPayoutRefs && payoutsNow(processor).some((one) => one.refPayoutId === refPayoutId)) {
      throw new GatewayError('DUPLICATE_PAYOUT_REQUEST', 'This refPayoutId has been used.');
    }
    const seller = sellerOf(processor, destination);
    if (seller.status === 'PARTIALLY_APPROVED' && paidInLastWeek(processor, seller.id) + amount.value >= WEEKLY_CAP) {
      book.write({ seller: { ...seller, status: 'KYC_REQUIRED' } });
    }
    if (sellerOf(processor, destination).status.endsWith('_REQUIRED')) {
      throw new GatewayError('FORBIDDEN_SELLER_PAYOUT', 'The seller has not passed its checks.', 403);
    }
  }
  if (sum(requests, ({ amount }) => amount.value) > book.paidOut.balance) {
    throw new GatewayError('EXCEEDED_PAYOUT_BALANCE_AMOUNT', 'The balance is too low.');
  }
  const items = requests.map(({ refPayoutId, destination, amount: { value: amount } }) => {
    const id = `sbx${book.identity.tag}o${book.paidOut.payouts.size}`;
    const { accountNumber } = sellerOf(processor, destination).account;
    const payout = {
      id,
      refPayoutId,
      destination,
      accountNumber,
      amount,
      status: 'REQUESTED',
      requestedAt: processor.now(),
    } as const;
    book.write({ payout, payoutBalance: book.paidOut.balance - amount });
    return payoutView(payout);
  });
  return { items, hasMore: false, nextCursor: null, size: items.length };
}

function payoutView({ id, refPayoutId, destination, amount, status, requestedAt }: PayoutRecord) {
  return {
    id,
    refPayoutId,
    destination,
    scheduleType: 'EXPRESS',
    payoutDate: seoulDate(new Date(requestedAt)),
    amount: { currency: 'KRW', value: amount },
    requestedAt: `${seoulDateTime(new Date(requestedAt))}+09:00`,
    status,
    error:
      status === 'FAILED' ? { code: 'INVALID_ACCOUNT_INFO', message: 'The bank did not take the transfer.' } : null,
  };
}

function getPayout(processor: Processor, { params }: WireRequest): object {
  const payout = processor.book.paidOut.payouts.get(params.id ?? '');
  if (!payout) throw new GatewayError('NOT_FOUND', 'There is no such payout.');
  return payoutView(payoutNow(processor, payout));
}

function listPayouts(processor: Processor, { query }: WireRequest): object {
  const { payoutDateGte: from, payoutDateLte: to } = parse(listQuery, query);
  const within = payoutsNow(processor)
    .map(payoutView)
    .filter(({ payoutDate }) => payoutDate >= from && payoutDate <= to);
  return pageOf(within, query);
}

function pageOf(all: { id: string }[], query: unknown): object {
  const { limit, startingAfter } = parse(listQuery, query);
  const rest = all.slice(all.findIndex(({ id }) => id === startingAfter) + 1);
  const [items, hasMore] = [rest.slice(0, limit), rest.length > limit];
  return { items, hasMore, nextCursor: hasMore ? items.at(-1)?.id : null, size: items.length };
}

function envelope(entityType: string, entityBody: object): object {
  return { version: VERSION, traceId: randomUUID(), entityType, entityBody };
}

function get(
  path: string,
  operation: Operation,
  type: string,
  read: (processor: Processor, request: WireRequest) => object,
): Route {
  return {
    method: 'GET',
    path,
    identify: () => ({ operation, orderId: null }),
    handle: (processor, request) => envelope(type, read(processor, request)),
  };
}

function post(
  path: string,
  operation: Operation,
  type: string,
  act: (processor: Processor, body: unknown, request: WireRequest) => object,
): Route {
  return {
    method: 'POST',
    path,
    identify: () => ({ operation, orderId: null }),
    handle: (processor, request) =>
      encrypt(processor, envelope(type, act(processor, decrypt(processor, request), request))),
  };
}

export const TOSS_PAYOUTS: Protocol = {
  ...TOSS,
  codes: { ...TOSS.codes, inFlight: 'PREVIOUS_REQUEST_IN_PROGRESS', serverError: 'COMMON_ERROR' },
  envelope: ({ code, message, status }) => ({
    status: status ?? tossStatusOf(code),
    body: { version: VERSION, traceId: randomUUID(), error: { code, message } },
  }),
  routes: [
    get('/v2/balances', 'balance', 'balance', ({ book }) => ({
      availableAmount: { currency: 'KRW', value: book.paidOut.balance },
      pendingAmount: { currency: 'KRW', value: 0 },
    })),
    post('/v2/sellers', 'seller', 'seller', createSeller),
    post('/v2/sellers/:id', 'seller', 'seller', updateSeller),
    get('/v2/sellers', 'sellerLookup', 'seller-list', ({ book }, { query }) =>
      pageOf([...book.paidOut.sellers.values()], query),
    ),
    get('/v2/sellers/:id', 'sellerLookup', 'seller', (processor, { params }) => sellerOf(processor, params.id)),
    post('/v2/payouts', 'payout', 'payout-list', requestPayouts),
    get('/v2/payouts', 'payoutLookup', 'payout-list', listPayouts),
    get('/v2/payouts/:id', 'payoutLookup', 'payout', getPayout),
  ],
};
