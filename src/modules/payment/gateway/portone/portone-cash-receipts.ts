import type {
  CashReceipt,
  IssueCashReceiptBody,
  IssueCashReceiptResponse,
} from '@portone/server-sdk/payment/cashReceipt';
import { z } from 'zod';
import { withoutSeparators } from '../../../../platform/banks.js';
import type { GatewayClient } from '../gateway-client.js';
import { classify, done, hasCode, refused, unsettled, type Reply } from '../outcomes.js';
import type { CashReceiptRequest, Charge, Done, Gateway, IssuedCashReceipt, Outcome, Unknown } from '../port.js';
import { CASH_RECEIPT_VERDICTS } from './portone-errors.js';
import { methodOf, type Payment } from './portone-payment.js';
import { fitOrderName, providerOfPayment } from './portone-providers.js';
import { readerOf } from './portone-replies.js';
import { paymentPath, quoted, UNNUMBERED_RECEIPT, type PortOneStore } from './portone-store.js';

const issueReply = readerOf<IssueCashReceiptResponse>()(
  z.object({ cashReceipt: z.object({ issueNumber: z.string().min(1), url: z.string().nullish() }) }),
);

const receipt = readerOf<CashReceipt>()(
  z.object({
    status: z.string(),
    amount: z.int().nullish(),
    issueNumber: z.string().nullish(),
    url: z.string().nullish(),
    /** False for one that was issued in the window. */
    isManual: z.boolean().nullish(),
  }),
);

/** The request as the payment's provider wants it, or the reason why that provider would not take it. */
function issueBody(store: PortOneStore, payment: Payment, request: CashReceiptRequest): Outcome<IssueCashReceiptBody> {
  const provider = providerOfPayment(payment.channel?.pgProvider, store.provider);
  const { title, receipts = {} } = provider;
  // With no channel configured, the receipt goes through the one that took the payment.
  const channelKey = store.channelKey ?? payment.channel?.key;
  const identityNumber = withoutSeparators(request.identityNumber);
  const numberType = numberTypeOf(identityNumber);

  if (!channelKey) return refused('CHANNEL_KEY_REQUIRED', 'A PortOne channel key must be set to issue cash receipts');
  if (receipts.refuseCardNumbers && numberType === 'CARD') {
    return refused('IDENTITY_NUMBER_NOT_TAKEN', `${title} takes a mobile or a business number, but no card's number`);
  }
  if (receipts.needShopDetails && !store.businessNumber) {
    return refused('BUSINESS_NUMBER_REQUIRED', `${title} issues no receipt until PORTONE_BUSINESS_NUMBER is set`);
  }
  if (receipts.needOwnId && request.gatewayOrderId === payment.id) {
    return { ...refused('OWN_ID_REQUIRED', `${title} issues no receipt under a payment's id`), needsOwnId: true };
  }
  return done<IssueCashReceiptBody>({
    storeId: store.storeId,
    channelKey,
    paymentId: request.gatewayOrderId,
    type: request.type === 'PERSONAL' ? 'PERSONAL' : 'CORPORATE',
    orderName: fitOrderName(request.orderName, provider),
    currency: 'KRW',
    amount: { total: request.amount, taxFree: request.taxFreeAmount },
    customer: { identityNumber, identityNumberType: receipts.needNumberType && numberType },
    businessRegistrationNumber: receipts.needShopDetails && withoutSeparators(store.businessNumber ?? ''),
    paymentMethod: receipts.needShopDetails && (methodOf(payment) ?? undefined),
  });
}

/** A business number has 10 digits as some mobile numbers do, but never starts with 0. */
function numberTypeOf(digits: string): 'PHONE' | 'BUSINESS' | 'CARD' {
  if (/^01\d{8,9}$/.test(digits)) return 'PHONE';
  return digits.length === 10 ? 'BUSINESS' : 'CARD';
}

export async function issuePortOneCashReceipt(
  client: GatewayClient,
  store: PortOneStore,
  payment: Payment,
  request: CashReceiptRequest,
): Promise<Outcome<IssuedCashReceipt>> {
  const body = issueBody(store, payment, request);
  if (body.kind !== 'done') return body;
  const reply = await client.post({
    lane: 'other',
    operation: 'issueCashReceipt',
    gatewayOrderId: request.gatewayOrderId,
    path: '/cash-receipts',
    idempotencyKey: quoted(request.idempotencyKey),
    body: body.value,
    reply: issueReply,
  });
  if (reply.kind === 'done') return issued(reply.value.cashReceipt.issueNumber, reply.value.cashReceipt.url);
  if (hasCode(reply, 'CASH_RECEIPT_ALREADY_ISSUED')) {
    const found = await latestReceipt(client, store.storeId, request.gatewayOrderId);
    // A receipt exists, so a lookup that is refused must not make this request a failure.
    if (found.kind !== 'done') return unsettled(found);
    // A receipt from before a refund must not pass for the one that replaces it.
    const { status, amount, issueNumber, url } = found.value;
    if (status === 'ISSUED' && amount === request.amount && issueNumber) return issued(issueNumber, url);
    if (status === 'CANCELLED')
      return { ...refused('CASH_RECEIPT_ALREADY_ISSUED', 'This id has had its receipt'), orderIdSpent: true };
  }
  return classify(reply, CASH_RECEIPT_VERDICTS);
}

export async function findPortOneCashReceipt(
  client: GatewayClient,
  storeId: string,
  request: Omit<Charge, 'taxFreeAmount'>,
): Promise<Done<IssuedCashReceipt | null> | Unknown> {
  const found = await latestReceipt(client, storeId, request.gatewayOrderId);
  if (found.kind !== 'done') return hasCode(found, 'CASH_RECEIPT_NOT_FOUND') ? done(null) : unsettled(found);
  const { status, amount, issueNumber, url } = found.value;
  return status === 'ISSUED' && amount === request.amount && issueNumber ? issued(issueNumber, url) : done(null);
}

export async function cancelPortOneCashReceipt(
  client: GatewayClient,
  storeId: string,
  { gatewayOrderId, receiptKey, idempotencyKey }: Parameters<Gateway['cancelCashReceipt']>[0],
): Promise<Outcome<void>> {
  // PortOne cancels whichever receipt the payment has now, so a repeated request could take the reissued one.
  const found = await latestReceipt(client, storeId, gatewayOrderId);
  if (found.kind !== 'done') return classify(found, CASH_RECEIPT_VERDICTS);
  const { status, issueNumber, isManual } = found.value;
  const isTheOne = receiptKey === UNNUMBERED_RECEIPT ? !isManual : issueNumber === receiptKey;
  if (status === 'CANCELLED' || !isTheOne) return done(undefined);
  const reply = await client.post({
    lane: 'other',
    operation: 'cancelCashReceipt',
    gatewayOrderId,
    path: `${paymentPath(gatewayOrderId)}/cash-receipt/cancel`,
    query: { storeId },
    idempotencyKey: quoted(idempotencyKey),
    reply: z.object({}),
  });
  if (reply.kind === 'done' || hasCode(reply, 'CASH_RECEIPT_NOT_ISSUED')) return done(undefined);
  return classify(reply, CASH_RECEIPT_VERDICTS);
}

/** PortOne gives a receipt no id of its own, so the tax office's number stands in. */
function issued(issueNumber: string, url: string | null | undefined): Done<IssuedCashReceipt> {
  return done({ receiptKey: issueNumber, issueNumber, url: url ?? null });
}

function latestReceipt(
  client: GatewayClient,
  storeId: string,
  gatewayOrderId: string,
): Promise<Reply<z.infer<typeof receipt>>> {
  return client.get({
    lane: 'other',
    operation: 'findCashReceipt',
    gatewayOrderId,
    path: `${paymentPath(gatewayOrderId)}/cash-receipt`,
    query: { storeId },
    reply: receipt,
  });
}
