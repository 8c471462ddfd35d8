import { z } from 'zod';
import { institutionCodeOf, withoutSeparators } from '../../../../platform/banks.js';
import { GatewayClient, type Call, type Write } from '../gateway-client.js';
import { classify, done, hasCode, refused, unknown, unsettled } from '../outcomes.js';
import type { Done, GatewayName, GatewayOptions, Outcome, Unknown } from '../port.js';
import {
  TRY_LATER,
  type PayoutService,
  type PayoutTerms,
  type Recipient,
  type RecipientProfile,
  type ServiceTransfer,
  type TransferRequest,
} from '../seller-port.js';
import { pathSegment } from '../wire.js';
import { tossEncryption } from './toss-encryption.js';
import {
  entity,
  money,
  PAYOUT_VERDICTS,
  payoutError,
  SHOP_REFUSALS,
  tossPayout,
  tossSeller,
} from './toss-payout-replies.js';

const PAGE_SIZE = 1000;
/** Far more than any marketplace has. It ends a list that never does. */
const MAX_PAGES = 1000;

/** What the seller's bank statement shows. Toss takes up to 7 characters. */
const DESCRIPTION = '판매대금정산';

const page = entity(
  z.object({
    items: z.array(z.looseObject({ id: z.string() })),
    hasMore: z.boolean(),
    nextCursor: z.string().nullish(),
  }),
);

const LOOKUP = { lane: 'payoutLookup', gatewayOrderId: null } as const;
type Own = keyof typeof LOOKUP;

/** Toss's payout service (지급대행), version 2. */
export class TossPayoutService implements PayoutService {
  readonly name: GatewayName = 'toss';
  readonly terms: PayoutTerms = {
    maxAmount: 999_999_999,
    weeklyLimit: 9_999_999,
    // Toss closes at 15:00. The margin is for a slow request and for a difference between the clocks.
    hours: { from: '08:00', until: '14:55' },
    // Toss states no figure. This is as long as it keeps a payment open.
    landsWithinMs: 10 * 60_000,
  };

  private readonly client: GatewayClient;

  constructor({ secretKey, securityKey }: { secretKey: string; securityKey: string }, options: GatewayOptions) {
    this.client = new GatewayClient(
      {
        gateway: 'toss',
        authorization: `Basic ${Buffer.from(`${secretKey}:`).toString('base64')}`,
        errorBody: payoutError,
        traceHeader: 'x-tosspayments-trace-id',
        encryption: tossEncryption(securityKey, options.clock),
      },
      options,
    );
  }

  balance(): Promise<Done<number> | Unknown> {
    const reply = entity(z.object({ availableAmount: money })).transform(({ availableAmount }) => availableAmount);
    return this.read({ operation: 'payoutBalance', path: '/v2/balances', reply });
  }

  /** Toss can say that it has no such seller only after it has decrypted the request. */
  async tryWriting(): Promise<Outcome<null>> {
    const account = { bankCode: '088', accountNumber: '0', holderName: 'Tongbo' };
    const outcome = await this.write({
      operation: 'probe',
      path: '/v2/sellers/tongbodoctor00',
      body: { account },
      reply: z.unknown(),
    });
    const understood = outcome.kind === 'done' || (outcome.kind === 'refused' && outcome.code !== TRY_LATER);
    return understood ? done(null) : outcome;
  }

  putRecipient(
    { reference, name, business, email, phone, account }: RecipientProfile,
    id: string | null,
  ): Promise<Outcome<Recipient>> {
    const businessType = business
      ? business.type === 'CORPORATE'
        ? 'CORPORATE'
        : 'INDIVIDUAL_BUSINESS'
      : 'INDIVIDUAL';
    const body = {
      ...(id === null && { refSellerId: reference, businessType }),
      ...(business
        ? {
            company: {
              name,
              representativeName: business.representativeName,
              businessRegistrationNumber: business.number,
              email,
              phone,
            },
          }
        : { individual: { name: account.holder, email, phone } }),
      account: {
        bankCode: institutionCodeOf(account.bank) ?? account.bank,
        accountNumber: withoutSeparators(account.number),
        holderName: account.holder,
      },
    };
    const path = id === null ? '/v2/sellers' : `/v2/sellers/${pathSegment(id)}`;
    return this.write({ operation: 'putSeller', path, body, reply: entity(tossSeller) });
  }

  async recipient(id: string): Promise<Done<Recipient | null> | Unknown> {
    const path = `/v2/sellers/${pathSegment(id)}`;
    const reply = await this.client.get({ ...LOOKUP, operation: 'getSeller', path, reply: entity(tossSeller) });
    if (hasCode(reply, 'NOT_FOUND_SELLER')) return done(null);
    return reply.kind === 'done' ? reply : unsettled(reply);
  }

  findRecipient(reference: string): Promise<Done<Recipient | null> | Unknown> {
    return this.scan({ operation: 'listSellers', path: '/v2/sellers', reply: tossSeller }, 'refSellerId', reference);
  }

  /** One transfer in each request, because one bad item would fail all the others. */
  send({ reference, recipientId, amount, idempotencyKey }: TransferRequest): Promise<Outcome<ServiceTransfer>> {
    const payout = {
      refPayoutId: reference,
      destination: recipientId,
      scheduleType: 'EXPRESS',
      amount: { currency: 'KRW', value: amount },
      transactionDescription: DESCRIPTION,
    };
    const reply = entity(z.object({ items: z.tuple([tossPayout]) })).transform(({ items }) => items[0]);
    return this.write({ operation: 'payout', path: '/v2/payouts', body: [payout], idempotencyKey, reply });
  }

  transfer(id: string): Promise<Done<ServiceTransfer> | Unknown> {
    return this.read({ operation: 'getPayout', path: `/v2/payouts/${pathSegment(id)}`, reply: entity(tossPayout) });
  }

  findTransfer(reference: string, since: string): Promise<Done<ServiceTransfer | null> | Unknown> {
    const list = { operation: 'listPayouts', path: '/v2/payouts', query: { payoutDateGte: since }, reply: tossPayout };
    return this.scan(list, 'refPayoutId', reference);
  }

  close(): Promise<void> {
    return this.client.close();
  }

  private async read<T>(call: Omit<Call<T>, Own>): Promise<Done<T> | Unknown> {
    const reply = await this.client.get({ ...call, ...LOOKUP });
    return reply.kind === 'done' ? reply : unsettled(reply);
  }

  private async write<T>(call: Omit<Write<T>, Own>): Promise<Outcome<T>> {
    const reply = await this.client.post({ ...call, lane: 'payout', gatewayOrderId: null });
    if (reply.kind === 'done') return reply;
    const outcome = classify(reply, PAYOUT_VERDICTS);
    const ours = outcome.kind === 'refused' && SHOP_REFUSALS.includes(outcome.code);
    return ours ? refused(TRY_LATER, `${outcome.code}: ${outcome.message}`) : outcome;
  }

  /** Toss has no lookup by our references, so the list is read. Absence counts only once its last page has been seen. */
  private async scan<T>(list: Omit<Call<T>, Own>, field: string, reference: string): Promise<Done<T | null> | Unknown> {
    let startingAfter: string | undefined;
    for (let pages = 0; pages < MAX_PAGES; pages++) {
      const read = await this.read({ ...list, query: { ...list.query, limit: PAGE_SIZE, startingAfter }, reply: page });
      if (read.kind !== 'done') return read;
      const { items, hasMore, nextCursor } = read.value;
      const found = items.find((item) => item[field] === reference);
      if (found) {
        const item = list.reply.safeParse(found);
        return item.success ? done(item.data) : unknown('no_answer', `The entry for ${reference} cannot be read`);
      }
      // An entry that shows no reference could be the one that is looked for.
      if (items.some((item) => !(field in item))) return unknown('no_answer', `The list does not show ${field}`);
      if (!hasMore) return done(null);
      startingAfter = nextCursor ?? items.at(-1)?.id;
    }
    return unknown('no_answer', 'The list does not end');
  }
}
