import type { IncomingHttpHeaders } from 'node:http';
import type {
  CancelPaymentBody,
  CancelPaymentResponse,
  ConfirmPaymentBody,
  PreRegisterPaymentBody,
} from '@portone/server-sdk/payment';
import { z } from 'zod';
import type { Period } from '../../../../platform/seoul.js';
import { withoutSeparators } from '../../../../platform/banks.js';
import { GatewayClient, type Protocol } from '../gateway-client.js';
import {
  classify,
  done,
  hasCode,
  isAbsent,
  refused,
  unknown,
  unsettled,
  type ErrorReply,
  type Reply,
  type Verdicts,
} from '../outcomes.js';
import type {
  ApproveRequest,
  Billing,
  CancelRequest,
  CashReceiptRequest,
  Charge,
  Done,
  Gateway,
  GatewayCancel,
  GatewayName,
  GatewayOptions,
  GatewayPayout,
  GatewayTransaction,
  IssuedCashReceipt,
  Outcome,
  PaymentRef,
  Snapshot,
  Unknown,
  WebhookReading,
} from '../port.js';
import { portOneBank } from './portone-banks.js';
import { PortOneBilling } from './portone-billing.js';
import { cancelPortOneCashReceipt, findPortOneCashReceipt, issuePortOneCashReceipt } from './portone-cash-receipts.js';
import { APPROVE_VERDICTS, CANCEL_VERDICTS, portOneError, RELAYED_ERROR } from './portone-errors.js';
import { portOneTransactions } from './portone-events.js';
import { portOneCancellation, portOnePayment, toSnapshot, type Payment } from './portone-payment.js';
import { providerOfPayment, type ProviderName } from './portone-providers.js';
import { readerOf } from './portone-replies.js';
import { paymentPath, quoted, type PortOneStore } from './portone-store.js';
import { PortOneWebhooks } from './portone-webhook.js';

export interface PortOneCredentials {
  apiSecret: string;
  storeId: string;
  channelKey: string | undefined;
  provider?: ProviderName | undefined;
  businessNumber?: string | undefined;
  webhookSecrets: string[];
  billing?: { channelKey: string | undefined; provider: ProviderName | undefined; chargesPerSecond: number };
}

const acknowledgement = z.object({});
const cancelReply = readerOf<CancelPaymentResponse>()(z.object({ cancellation: portOneCancellation }));

/** Whether a payment in each state has been approved. An account that awaits its deposit has. */
const APPROVED: Record<Snapshot['state'], 'yes' | 'no' | 'undecided'> = {
  CHARGED: 'yes',
  WAITING_FOR_DEPOSIT: 'yes',
  PROCESSING: 'undecided',
  OPEN: 'no',
  FAILED: 'no',
  EXPIRED: 'no',
  CLOSED: 'no',
};

/** Whether a virtual account that PortOne says is not waiting may have taken its deposit. */
const MAY_HOLD_MONEY: Record<Snapshot['state'], boolean> = {
  CHARGED: true,
  PROCESSING: true,
  WAITING_FOR_DEPOSIT: false,
  OPEN: false,
  FAILED: false,
  EXPIRED: false,
  CLOSED: false,
};

export function portOneProtocol(apiSecret: string): Protocol {
  return {
    gateway: 'portone',
    authorization: `PortOne ${apiSecret}`,
    errorBody: portOneError,
    relayedErrorCode: RELAYED_ERROR,
  };
}

/** PortOne's V2 API, on channels with automatic approval and with manual confirm. */
export class PortOneGateway implements Gateway {
  readonly name: GatewayName = 'portone';
  readonly chargesUnasked: boolean = true;
  readonly findsByOrderId: boolean = true;
  /** PortOne gives no figure, as it depends on the gateway behind the channel. This is three times Toss's. */
  readonly approvalWindowMs: number = 30 * 60_000;
  readonly billing: Billing | null;

  private readonly store: PortOneStore;
  private readonly webhooks: PortOneWebhooks;
  private readonly client: GatewayClient;

  constructor(credentials: PortOneCredentials, options: GatewayOptions) {
    const { apiSecret, storeId, channelKey, provider, businessNumber, webhookSecrets, billing } = credentials;
    this.store = {
      storeId,
      channelKey,
      provider,
      businessNumber,
      billingChannelKey: billing?.channelKey,
      billingProvider: billing?.provider,
      channelType: options.mode === 'live' ? 'LIVE' : 'TEST',
    };
    this.webhooks = new PortOneWebhooks(webhookSecrets);
    this.client = new GatewayClient(portOneProtocol(apiSecret), options);
    this.billing = billing
      ? new PortOneBilling(this, this.client, this.store, this.conclude.bind(this), billing.chargesPerSecond)
      : null;
  }

  paymentKeyFor(gatewayOrderId: string): string {
    return gatewayOrderId;
  }

  async preRegister(charge: Charge): Promise<Outcome<void>> {
    const reply = await this.client.post({
      lane: 'other',
      operation: 'preRegister',
      gatewayOrderId: charge.gatewayOrderId,
      path: `${paymentPath(charge.gatewayOrderId)}/pre-register`,
      body: this.terms(charge),
      reply: acknowledgement,
    });
    return reply.kind === 'done' ? done(undefined) : classify(reply, APPROVE_VERDICTS);
  }

  async approve(request: ApproveRequest): Promise<Outcome<Snapshot>> {
    const { gatewayOrderId, token } = request;
    if (token === null) {
      const found = await this.lookUp(request);
      if (found.kind === 'unknown') return found;
      return found.value ? done(found.value) : refused('NOT_PAID', 'PortOne has no payment for this order');
    }
    const reply = await this.client.post({
      lane: 'approve',
      operation: 'approve',
      gatewayOrderId,
      path: `${paymentPath(gatewayOrderId)}/confirm`,
      idempotencyKey: quoted(request.idempotencyKey),
      body: {
        ...this.terms(request),
        paymentToken: token,
        isTest: this.store.channelType === 'TEST',
      } satisfies ConfirmPaymentBody,
      reply: acknowledgement,
    });
    return this.conclude(request, reply, APPROVE_VERDICTS);
  }

  async lookUp({ gatewayOrderId }: Pick<PaymentRef, 'gatewayOrderId'>): Promise<Done<Snapshot | null> | Unknown> {
    const reply = await this.fetchPayment(gatewayOrderId);
    if (reply.kind === 'done') return done(toSnapshot(reply.value, this.store));
    return isAbsent(reply, 'PAYMENT_NOT_FOUND') ? done(null) : unsettled(reply);
  }

  async cancel(request: CancelRequest): Promise<Outcome<GatewayCancel>> {
    const { gatewayOrderId, refundAccount: account } = request;
    const phone = account && !account.phone ? await this.phoneFromWindow(gatewayOrderId) : done(account?.phone);
    if (phone.kind !== 'done') return phone;
    const reply = await this.client.post({
      lane: 'cancel',
      operation: 'cancel',
      gatewayOrderId,
      path: `${paymentPath(gatewayOrderId)}/cancel`,
      idempotencyKey: quoted(request.idempotencyKey),
      body: {
        storeId: this.store.storeId,
        reason: request.reason,
        amount: request.amount,
        taxFreeAmount: request.taxFreeAmount,
        currentCancellableAmount: request.expectedBalance,
        refundAccount: account
          ? {
              bank: portOneBank(account.bank),
              number: withoutSeparators(account.number),
              holderName: account.holder,
              holderPhoneNumber: phone.value && withoutSeparators(phone.value),
            }
          : undefined,
      } satisfies CancelPaymentBody,
      reply: cancelReply,
    });
    return reply.kind === 'done' ? done(reply.value.cancellation) : classify(reply, CANCEL_VERDICTS);
  }

  async closeVirtualAccount(ref: PaymentRef, idempotencyKey: string): Promise<Outcome<void>> {
    const reply = await this.client.post({
      lane: 'cancel',
      operation: 'closeVirtualAccount',
      gatewayOrderId: ref.gatewayOrderId,
      path: `${paymentPath(ref.gatewayOrderId)}/virtual-account/close`,
      query: { storeId: this.store.storeId },
      idempotencyKey: quoted(idempotencyKey),
      reply: acknowledgement,
    });
    if (reply.kind === 'done') return done(undefined);
    if (hasCode(reply, 'PAYMENT_NOT_WAITING_FOR_DEPOSIT')) {
      // Either just paid, or closed already. PortOne names no status for a closed account, so we rule out the first.
      const found = await this.lookUp(ref);
      if (found.kind === 'unknown') return found;
      if (!found.value) return unknown('gateway_error', 'PortOne knows the account, but does not show its payment');
      if (!MAY_HOLD_MONEY[found.value.state]) return done(undefined);
    }
    return classify(reply, CANCEL_VERDICTS);
  }

  async issueCashReceipt(request: CashReceiptRequest): Promise<Outcome<IssuedCashReceipt>> {
    const payment = await this.fetchPayment(request.paidAs ?? request.gatewayOrderId);
    if (payment.kind !== 'done') return classify(payment, APPROVE_VERDICTS);
    return issuePortOneCashReceipt(this.client, this.store, payment.value, request);
  }

  findCashReceipt(request: Omit<Charge, 'taxFreeAmount'>): Promise<Done<IssuedCashReceipt | null> | Unknown> {
    return findPortOneCashReceipt(this.client, this.store.storeId, request);
  }

  cancelCashReceipt(request: Parameters<Gateway['cancelCashReceipt']>[0]): Promise<Outcome<void>> {
    return cancelPortOneCashReceipt(this.client, this.store.storeId, request);
  }

  transactions(period: Period): AsyncIterable<GatewayTransaction[]> {
    return portOneTransactions(this.client, this.store, period);
  }

  async *payouts(): AsyncIterable<GatewayPayout[]> {
    // PortOne's API has no list of fees or payouts.
  }

  readWebhook(rawBody: Buffer, headers: IncomingHttpHeaders): WebhookReading {
    return this.webhooks.read(rawBody, headers);
  }

  close(): Promise<void> {
    return this.client.close();
  }

  /** What PortOne checks the browser's request against. */
  private terms({ amount, taxFreeAmount }: Charge): PreRegisterPaymentBody {
    return { storeId: this.store.storeId, totalAmount: amount, taxFreeAmount, currency: 'KRW' };
  }

  private fetchPayment(gatewayOrderId: string): Promise<Reply<Payment>> {
    return this.client.get({
      lane: 'lookup',
      operation: 'lookUp',
      gatewayOrderId,
      path: paymentPath(gatewayOrderId),
      query: { storeId: this.store.storeId },
      reply: portOnePayment,
    });
  }

  /** What the reply to an approval or to a charge means, which mostly takes a lookup. */
  private async conclude(charge: Charge, reply: Reply<unknown>, meanings: Verdicts): Promise<Outcome<Snapshot>> {
    if (reply.kind === 'done') return this.afterConfirm(charge);
    const outcome = classify(reply, meanings);
    // Recovery looks any other error up later, when PortOne may be better.
    const settles = outcome.kind === 'refused' || outcome.cause === 'already_handled';
    return reply.kind === 'error' && (settles || reply.code === RELAYED_ERROR)
      ? this.afterError(charge, reply, meanings)
      : outcome;
  }

  /** The confirm reply has no status. It did succeed, so a lookup that lags behind it is never a decline. */
  private async afterConfirm(charge: Charge): Promise<Outcome<Snapshot>> {
    const found = await this.lookUp(charge);
    // Not `circuit_open`, whatever stopped the lookup: that would say that the approval was never sent.
    if (found.kind === 'unknown') return unknown('no_answer', `Confirmed, but the lookup failed: ${found.message}`);
    if (found.value && APPROVED[found.value.state] !== 'no') return done(found.value);
    return unknown('already_handled', 'Confirmed, but the lookup does not show it yet');
  }

  /** Whatever the error says, the channel may have charged the buyer by itself. */
  private async afterError(charge: Charge, error: ErrorReply, meanings: Verdicts): Promise<Outcome<Snapshot>> {
    const found = await this.lookUp(charge);
    if (found.kind === 'unknown') return unknown('no_answer', `${error.code}, and the lookup failed: ${found.message}`);
    const snapshot = found.value;
    if (snapshot && APPROVED[snapshot.state] === 'yes') return done(snapshot);
    // Next to ALREADY_PAID, a failure can only be an earlier attempt's.
    if (snapshot?.failure && error.code !== 'ALREADY_PAID')
      return refused(snapshot.failure.code, snapshot.failure.message);
    return classify(error, meanings);
  }

  /** For a provider that needs the account holder's phone, the one that its window was given. */
  private async phoneFromWindow(gatewayOrderId: string): Promise<Outcome<string | undefined>> {
    const reply = await this.fetchPayment(gatewayOrderId);
    const payment = reply.kind === 'done' ? reply.value : undefined;
    const { needsHolderPhone, title } = providerOfPayment(payment?.channel?.pgProvider, this.store.provider);
    if (!needsHolderPhone) return done(undefined);
    if (payment?.customer?.phoneNumber) return done(payment.customer.phoneNumber);
    // The provider's own refusal would reach us as an error that settles nothing, and be tried for hours.
    return refused('HOLDER_PHONE_REQUIRED', `${title} needs refundAccount.phone.`);
  }
}
