import type { BillingKeyPaymentInput } from '@portone/server-sdk/common';
import type { ConfirmBillingKeyBody } from '@portone/server-sdk/payment/billingKey';
import { z } from 'zod';
import { withoutSeparators } from '../../../../platform/banks.js';
import { faultAmong } from '../charge-faults.js';
import type { GatewayClient } from '../gateway-client.js';
import { classify, done, hasCode, isAbsent, refused, unsettled, type Reply, type Verdicts } from '../outcomes.js';
import type {
  Billing,
  BillingCharge,
  BillingKeyRequest,
  Charge,
  ChargeFault,
  Gateway,
  IssuedBillingKey,
  Outcome,
  Snapshot,
} from '../port.js';
import { pathSegment } from '../wire.js';
import { billingMethodFields, portOneCard } from './portone-details.js';
import { BILLING_VERDICTS, KEY_IS_GONE, PORTONE_FAULTS } from './portone-errors.js';
import { fitOrderName, providerNamed } from './portone-providers.js';
import { paymentPath, quoted, type PortOneStore } from './portone-store.js';

const billingKeyInfo = z.object({
  status: z.string(),
  storeId: z.string(),
  customer: z.object({ id: z.string().nullish() }),
  channels: z.array(z.object({ type: z.string(), key: z.string().nullish() })),
  methods: z.array(billingMethodFields).nullish().catch(null),
});

/** One answer for a key that is missing and for one that is somebody else's, so that keys cannot be told by trying. */
const NOT_THIS_SETUPS = refused(
  'BILLING_KEY_MISMATCH',
  "PortOne has no billing key that was issued in the billing channel with this setup's customerKey as its customerId.",
);

/** Turns the reply to a request for money, which has no status, into an outcome by a lookup. */
type Conclude = (charge: Charge, reply: Reply<unknown>, meanings: Verdicts) => Promise<Outcome<Snapshot>>;

export class PortOneBilling implements Billing {
  readonly issuesInWindow: boolean = true;

  constructor(
    readonly gateway: Gateway,
    private readonly client: GatewayClient,
    private readonly store: PortOneStore,
    private readonly conclude: Conclude,
    readonly chargesPerSecond: number,
  ) {}

  customerKeyFor(customerId: string): string {
    return customerId;
  }

  /** The window has issued the key, unless the channel confirms manually. Either way it is then checked by a lookup. */
  async issue(request: BillingKeyRequest): Promise<Outcome<IssuedBillingKey>> {
    const key = request.billingKey ? done(request.billingKey) : await this.confirm(request);
    if (key.kind !== 'done') return key;
    const billingKey = key.value;
    const reply = await this.client.get({
      ...this.about(billingKey),
      operation: 'lookUpBillingKey',
      query: { storeId: this.store.storeId },
      reply: billingKeyInfo,
    });
    if (reply.kind !== 'done') return isAbsent(reply, 'BILLING_KEY_NOT_FOUND') ? NOT_THIS_SETUPS : unsettled(reply);
    if (!this.isOurs(reply.value, request.customerKey)) return NOT_THIS_SETUPS;
    return done({ billingKey, card: portOneCard(reply.value.methods?.[0]) });
  }

  async charge(request: BillingCharge): Promise<Outcome<Snapshot>> {
    const { billingKey, gatewayOrderId, customer } = request;
    const reply = await this.client.post({
      lane: 'charge',
      operation: 'charge',
      gatewayOrderId,
      path: `${paymentPath(gatewayOrderId)}/billing-key`,
      secret: billingKey,
      idempotencyKey: quoted(request.idempotencyKey),
      // No channel is named, so a key goes on working through its own after the shop has moved to another.
      body: {
        storeId: this.store.storeId,
        billingKey,
        orderName: fitOrderName(request.orderName, providerNamed(this.store.billingProvider)),
        amount: { total: request.amount, taxFree: request.taxFreeAmount },
        currency: 'KRW',
        customer: {
          id: request.customerKey,
          name: customer.name ? { full: customer.name } : undefined,
          phoneNumber: customer.phone && withoutSeparators(customer.phone),
          email: customer.email,
        },
      } satisfies BillingKeyPaymentInput,
      reply: z.object({}),
    });
    return this.conclude(request, reply, BILLING_VERDICTS);
  }

  async delete(billingKey: string): Promise<Outcome<void>> {
    const reply = await this.client.delete({
      ...this.about(billingKey),
      operation: 'deleteBillingKey',
      // Naver Pay deletes no key without a reason and a requester.
      query: { storeId: this.store.storeId, reason: '결제수단 삭제', requester: 'CUSTOMER' },
      reply: z.object({}),
    });
    return reply.kind === 'done' || hasCode(reply, ...KEY_IS_GONE)
      ? done(undefined)
      : classify(reply, BILLING_VERDICTS);
  }

  faultOf(code: string): ChargeFault {
    return faultAmong(PORTONE_FAULTS, code);
  }

  private about(billingKey: string) {
    const path = `/billing-keys/${pathSegment(billingKey)}`;
    return { lane: 'billingKey', gatewayOrderId: null, path, secret: billingKey } as const;
  }

  private async confirm({ authKey = '', idempotencyKey }: BillingKeyRequest): Promise<Outcome<string>> {
    const { storeId, channelType } = this.store;
    const reply = await this.client.post({
      lane: 'billingKey',
      operation: 'issueBillingKey',
      gatewayOrderId: null,
      path: '/billing-keys/confirm',
      secret: authKey,
      idempotencyKey: quoted(idempotencyKey),
      body: { storeId, billingIssueToken: authKey, isTest: channelType === 'TEST' } satisfies ConfirmBillingKeyBody,
      reply: z.object({ billingKey: z.string().min(1).max(200) }),
    });
    return reply.kind === 'done' ? done(reply.value.billingKey) : classify(reply, BILLING_VERDICTS);
  }

  /** The browser names the store, the channel and the customer, so it could bring a test key, or another buyer's. */
  private isOurs(info: z.output<typeof billingKeyInfo>, customerKey: string): boolean {
    const { storeId, channelType, billingChannelKey } = this.store;
    return (
      info.status === 'ISSUED' &&
      info.storeId === storeId &&
      info.customer.id === customerKey &&
      info.channels.every(({ type }) => type === channelType) &&
      info.channels.some(({ key }) => !billingChannelKey || !key || key === billingChannelKey)
    );
  }
}
