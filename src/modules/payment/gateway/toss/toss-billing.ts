import { z } from 'zod';
import { faultAmong } from '../charge-faults.js';
import type { GatewayClient } from '../gateway-client.js';
import { classify, done, hasCode } from '../outcomes.js';
import type {
  Billing,
  BillingCharge,
  BillingKeyRequest,
  ChargeFault,
  Gateway,
  IssuedBillingKey,
  Outcome,
  Snapshot,
} from '../port.js';
import { pathSegment } from '../wire.js';
import { tossCustomer } from './toss-customer.js';
import { detailFields, tossDetails } from './toss-details.js';
import { BILLING_VERDICTS, KEY_IS_GONE, TOSS_FAULTS } from './toss-errors.js';
import { tossPayment } from './toss-payment.js';

const issueReply = detailFields.extend({ billingKey: z.string().min(1).max(200) });

/** Toss's automatic payments. `gateway` and `client` hold the secret of the merchant id that has the contract. */
export class TossBilling implements Billing {
  /** Toss has no lookup of a billing key, so nothing could show whose one from a browser is. */
  readonly issuesInWindow: boolean = false;

  constructor(
    readonly gateway: Gateway,
    private readonly client: GatewayClient,
    readonly chargesPerSecond: number,
  ) {}

  /** Toss wants one of the signs - _ = . @ in a customer key. */
  customerKeyFor(customerId: string): string {
    return `c-${customerId}`;
  }

  async issue({ authKey, customerKey, idempotencyKey }: BillingKeyRequest): Promise<Outcome<IssuedBillingKey>> {
    const reply = await this.client.post({
      lane: 'billingKey',
      operation: 'issueBillingKey',
      gatewayOrderId: null,
      path: '/v1/billing/authorizations/issue',
      secret: authKey,
      idempotencyKey,
      body: { authKey, customerKey },
      reply: issueReply,
    });
    if (reply.kind !== 'done') return classify(reply, BILLING_VERDICTS);
    const { card } = tossDetails(reply.value);
    const { billingKey } = reply.value;
    return done({ billingKey, card: { issuer: card?.issuer ?? null, number: card?.number ?? null } });
  }

  async charge(request: BillingCharge): Promise<Outcome<Snapshot>> {
    const { billingKey, customerKey, customer, gatewayOrderId, orderName, amount, taxFreeAmount } = request;
    const reply = await this.client.post({
      lane: 'charge',
      operation: 'charge',
      gatewayOrderId,
      path: `/v1/billing/${pathSegment(billingKey)}`,
      secret: billingKey,
      idempotencyKey: request.idempotencyKey,
      body: { customerKey, orderId: gatewayOrderId, orderName, amount, taxFreeAmount, ...tossCustomer(customer) },
      reply: tossPayment,
    });
    return reply.kind === 'done' ? reply : classify(reply, BILLING_VERDICTS);
  }

  async delete(billingKey: string): Promise<Outcome<void>> {
    const reply = await this.client.delete({
      lane: 'billingKey',
      operation: 'deleteBillingKey',
      gatewayOrderId: null,
      path: `/v1/billing/${pathSegment(billingKey)}`,
      secret: billingKey,
      reply: z.unknown(),
    });
    return reply.kind === 'done' || hasCode(reply, ...KEY_IS_GONE)
      ? done(undefined)
      : classify(reply, BILLING_VERDICTS);
  }

  faultOf(code: string): ChargeFault {
    return faultAmong(TOSS_FAULTS, code);
  }
}
