import { z } from 'zod';
import type { Period } from '../../../../platform/seoul.js';
import { withoutSeparators } from '../../../../platform/banks.js';
import { GatewayClient, type Protocol } from '../gateway-client.js';
import { classify, done, isAbsent, refused, unknown, unsettled } from '../outcomes.js';
import { merged } from '../paging.js';
import type {
  ApproveRequest,
  Billing,
  CancelRequest,
  CashReceiptRequest,
  Done,
  FiledCashReceipt,
  Gateway,
  GatewayCancel,
  GatewayName,
  GatewayOptions,
  GatewayPayout,
  GatewayTransaction,
  IssuedCashReceipt,
  Outcome,
  PaymentRef,
  ReceiptSearch,
  Snapshot,
  Unknown,
  WebhookReading,
} from '../port.js';
import { pathSegment } from '../wire.js';
import { tossBankCode } from './toss-banks.js';
import { TossBilling } from './toss-billing.js';
import {
  cancelTossCashReceipt,
  findTossCashReceipt,
  issueTossCashReceipt,
  TossReceiptVerdicts,
} from './toss-cash-receipts.js';
import { APPROVE_VERDICTS, classifyCancel, tossError } from './toss-errors.js';
import { tossPayouts, tossTransactions } from './toss-lists.js';
import { CLOSE_REASON, tossPayment } from './toss-payment.js';
import { isWidgetKey } from './toss-settings.js';
import { readTossWebhook } from './toss-webhook.js';

export interface TossCredentials {
  secretKey: string;
  billing?: { secretKey: string; chargesPerSecond: number };
}

/** What to do with a request to close a virtual account, in each state of its payment. */
const CLOSING: Record<Snapshot['state'], 'send' | 'needless' | 'refuse'> = {
  WAITING_FOR_DEPOSIT: 'send',
  CLOSED: 'needless',
  EXPIRED: 'needless',
  OPEN: 'refuse',
  PROCESSING: 'refuse',
  CHARGED: 'refuse',
  FAILED: 'refuse',
};

/** The first API version whose replies are all as this adapter expects. Versions are dates, and before those 1.x. */
export const LEAST_VERSION: string = '2022-11-16';

const approveReply = z.intersection(tossPayment, z.object({ version: z.string().nullish() }));
const cancelReply = z.intersection(tossPayment, z.object({ lastTransactionKey: z.string().nullish() }));

export function tossProtocol(secretKey: string): Protocol {
  return {
    gateway: 'toss',
    authorization: `Basic ${Buffer.from(`${secretKey}:`).toString('base64')}`,
    errorBody: tossError,
    traceHeader: 'x-tosspayments-trace-id',
  };
}

/** Toss Payments' Core API. No money moves until we confirm. */
export class TossGateway implements Gateway {
  readonly name: GatewayName = 'toss';
  readonly chargesUnasked: boolean = false;
  /** Toss expires a payment 10 minutes after the buyer authenticates. */
  readonly approvalWindowMs: number = 10 * 60_000;
  readonly findsByOrderId: boolean;
  readonly billing: Billing | null = null;

  private readonly client: GatewayClient;
  /** Set if registered cards are charged under another secret key, whose lists this adapter gives with its own. */
  private readonly billingAccount: TossGateway | null = null;
  private readonly receiptVerdicts: TossReceiptVerdicts;
  private warnedOfVersion = false;

  constructor(
    { secretKey, billing }: TossCredentials,
    private readonly options: GatewayOptions,
  ) {
    // Toss refuses lookups by order id under the payment widget's secret.
    this.findsByOrderId = !isWidgetKey(secretKey);
    this.client = new GatewayClient(tossProtocol(secretKey), options);
    this.receiptVerdicts = new TossReceiptVerdicts(this.client, options.clock);
    if (!billing || isWidgetKey(billing.secretKey)) return;
    if (billing.secretKey === secretKey) {
      this.billing = new TossBilling(this, this.client, billing.chargesPerSecond);
    } else {
      this.billingAccount = new TossGateway({ secretKey: billing.secretKey, billing }, options);
      this.billing = this.billingAccount.billing;
    }
  }

  paymentKeyFor(_gatewayOrderId: string, token: string | null): string | null {
    return token;
  }

  preRegister(): Promise<Outcome<void>> {
    return Promise.resolve(done(undefined));
  }

  async approve({ gatewayOrderId, amount, token, idempotencyKey }: ApproveRequest): Promise<Outcome<Snapshot>> {
    if (token === null) return refused('PAYMENT_KEY_REQUIRED', 'Toss approves a payment only by its paymentKey');
    const reply = await this.client.post({
      lane: 'approve',
      operation: 'approve',
      gatewayOrderId,
      path: '/v1/payments/confirm',
      idempotencyKey,
      body: { paymentKey: token, orderId: gatewayOrderId, amount },
      reply: approveReply,
    });
    if (reply.kind === 'done') {
      const { version, ...snapshot } = reply.value;
      if (version && version < LEAST_VERSION) this.warnOfVersion(version);
      return done(snapshot);
    }
    const outcome = classify(reply, APPROVE_VERDICTS);
    const spent = outcome.kind === 'refused' && outcome.code === 'DUPLICATED_ORDER_ID';
    return spent ? { ...outcome, orderIdSpent: true } : outcome;
  }

  async lookUp({ gatewayOrderId, paymentKey }: PaymentRef): Promise<Done<Snapshot | null> | Unknown> {
    if (paymentKey === null && !this.findsByOrderId) {
      return unknown('gateway_error', "The payment widget's secret key may not look a payment up by its order id");
    }
    const reply = await this.client.get({
      lane: 'lookup',
      operation: 'lookUp',
      gatewayOrderId,
      path: `/v1/payments/${paymentKey === null ? `orders/${pathSegment(gatewayOrderId)}` : pathSegment(paymentKey)}`,
      reply: tossPayment,
    });
    if (reply.kind === 'done') return reply;
    return isAbsent(reply, 'NOT_FOUND_PAYMENT', 'NOT_FOUND') ? done(null) : unsettled(reply);
  }

  async cancel(request: CancelRequest): Promise<Outcome<GatewayCancel>> {
    const { gatewayOrderId, paymentKey, refundAccount: account } = request;
    const target = paymentKey === null ? await this.existing(request) : done({ gatewayOrderId, paymentKey });
    if (target.kind !== 'done') return target;
    const outcome = await this.sendCancel('cancel', target.value, request.idempotencyKey, {
      cancelReason: request.reason,
      cancelAmount: request.amount,
      taxFreeAmount: request.taxFreeAmount,
      refundableAmount: request.expectedBalance,
      refundReceiveAccount: account
        ? {
            bank: tossBankCode(account.bank),
            accountNumber: withoutSeparators(account.number),
            holderName: account.holder,
          }
        : undefined,
    });
    if (outcome.kind !== 'done') return outcome;
    // The reply is the payment's whole history. Our cancel is the one with our reason, or else its latest transaction.
    const { cancels, lastTransactionKey } = outcome.value;
    const own =
      cancels.findLast(({ reason }) => reason === request.reason) ??
      cancels.find(({ transactionKey }) => transactionKey === lastTransactionKey);
    return own ? done(own) : unknown('already_handled', 'Toss accepted the cancel, but its reply shows no such refund');
  }

  async closeVirtualAccount(ref: PaymentRef, idempotencyKey: string): Promise<Outcome<void>> {
    // The same request would refund a card in full, so it goes only to an account that is waiting.
    const found = await this.existing(ref);
    if (found.kind !== 'done') return found;
    const { state } = found.value;
    if (CLOSING[state] === 'needless') return done(undefined);
    if (CLOSING[state] === 'refuse') return refused('NOT_WAITING_FOR_DEPOSIT', `The payment is ${state}`);
    // Should the deposit arrive meanwhile, Toss refuses this for want of a refund account.
    const outcome = await this.sendCancel('closeVirtualAccount', found.value, idempotencyKey, {
      cancelReason: CLOSE_REASON,
    });
    return outcome.kind === 'done' ? done(undefined) : outcome;
  }

  issueCashReceipt(request: CashReceiptRequest): Promise<Outcome<IssuedCashReceipt>> {
    return issueTossCashReceipt(this.client, request, this.options.clock.now());
  }

  findCashReceipt(request: ReceiptSearch): Promise<Done<IssuedCashReceipt | null> | Unknown> {
    return findTossCashReceipt(this.client, request, this.options.clock.now());
  }

  checkCashReceipt(receipt: FiledCashReceipt): Promise<Outcome<'ACCEPTED' | 'UNDECIDED'>> {
    return this.receiptVerdicts.of(receipt);
  }

  cancelCashReceipt(request: Parameters<Gateway['cancelCashReceipt']>[0]): Promise<Outcome<void>> {
    return cancelTossCashReceipt(this.client, request);
  }

  transactions(period: Period): AsyncIterable<GatewayTransaction[]> {
    const own = tossTransactions(this.client, this, period);
    return this.billingAccount ? merged(this.billingAccount.transactions(period), own) : own;
  }

  payouts(date: string): AsyncIterable<GatewayPayout[]> {
    const own = tossPayouts(this.client, date);
    return this.billingAccount ? merged(this.billingAccount.payouts(date), own) : own;
  }

  readWebhook(rawBody: Buffer): WebhookReading {
    return readTossWebhook(rawBody);
  }

  async close(): Promise<void> {
    await Promise.all([this.client.close(), this.billingAccount?.close()]);
  }

  private warnOfVersion(version: string): void {
    if (this.warnedOfVersion) return;
    this.warnedOfVersion = true;
    const advice = `The secret key is on API version ${version}. Choose ${LEAST_VERSION} or later in Toss's console.`;
    this.options.observer.warned({ gateway: this.name, advice });
  }

  private async existing(ref: PaymentRef): Promise<Outcome<Snapshot>> {
    const found = await this.lookUp(ref);
    if (found.kind === 'unknown') return found;
    return found.value ? done(found.value) : refused('NOT_FOUND_PAYMENT', 'Toss has no such payment');
  }

  private async sendCancel(
    operation: string,
    { gatewayOrderId, paymentKey }: Pick<Snapshot, 'gatewayOrderId' | 'paymentKey'>,
    idempotencyKey: string,
    body: object,
  ): Promise<Outcome<z.output<typeof cancelReply>>> {
    const reply = await this.client.post({
      lane: 'cancel',
      operation,
      gatewayOrderId,
      path: `/v1/payments/${pathSegment(paymentKey)}/cancel`,
      idempotencyKey,
      body,
      reply: cancelReply,
    });
    return reply.kind === 'done' ? reply : classifyCancel(reply);
  }
}
