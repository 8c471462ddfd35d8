import { z } from 'zod';
import { withoutSeparators } from '../../../../platform/banks.js';
import type { GatewayClient } from '../gateway-client.js';
import { classify, done, hasCode, refused, unsettled, type Reply } from '../outcomes.js';
import type { CashReceiptRequest, Charge, Done, Gateway, IssuedCashReceipt, Outcome, Unknown } from '../port.js';
import { CASH_RECEIPT_VERDICTS } from './portone-errors.js';
import { paymentPath, quoted, type PortOneStore } from './portone-store.js';

const issueReply = z.object({ cashReceipt: z.object({ issueNumber: z.string().min(1), url: z.string().nullish() }) });

const receipt = z.object({
  status: z.string(),
  amount: z.int().nullish(),
  issueNumber: z.string().nullish(),
  url: z.string().nullish(),
});

export async function issuePortOneCashReceipt(
  client: GatewayClient,
  { storeId, channelKey }: Pick<PortOneStore, 'storeId'> & { channelKey: string },
  request: CashReceiptRequest,
): Promise<Outcome<IssuedCashReceipt>> {
  const reply = await client.post({
    lane: 'other',
    operation: 'issueCashReceipt',
    gatewayOrderId: request.gatewayOrderId,
    path: '/cash-receipts',
    idempotencyKey: quoted(request.idempotencyKey),
    body: {
      storeId,
      channelKey,
      paymentId: request.gatewayOrderId,
      type: request.type === 'PERSONAL' ? 'PERSONAL' : 'CORPORATE',
      orderName: request.orderName,
      currency: 'KRW',
      amount: { total: request.amount, taxFree: request.taxFreeAmount },
      customer: { identityNumber: withoutSeparators(request.identityNumber) },
    },
    reply: issueReply,
  });
  if (reply.kind === 'done') return issued(reply.value.cashReceipt.issueNumber, reply.value.cashReceipt.url);
  if (hasCode(reply, 'CASH_RECEIPT_ALREADY_ISSUED')) {
    const found = await latestReceipt(client, storeId, request.gatewayOrderId);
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
  if (found.value.status === 'CANCELLED' || found.value.issueNumber !== receiptKey) return done(undefined);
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
