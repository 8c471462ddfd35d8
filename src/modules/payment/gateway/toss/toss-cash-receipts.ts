import { z } from 'zod';
import type { Clock } from '../../../../platform/clock.js';
import { addDays, datesBetween, seoulDate } from '../../../../platform/seoul.js';
import { withoutSeparators } from '../../../../platform/banks.js';
import type { GatewayClient } from '../gateway-client.js';
import { classify, done, hasCode, refused, unknown, unsettled } from '../outcomes.js';
import type {
  CashReceiptRequest,
  Done,
  FiledCashReceipt,
  Gateway,
  IssuedCashReceipt,
  Outcome,
  ReceiptSearch,
  Unknown,
} from '../port.js';
import { pathSegment } from '../wire.js';
import { CASH_RECEIPT_VERDICTS, tossError } from './toss-errors.js';

/** Toss lists receipts only by the day of the request, so a duplicate is looked for this many days back. */
const SEARCH_DAYS = 7;
const RECEIPTS_PER_PAGE = 5000;
/** All the receipts of a day fall due for their check together, and share one reading of its list. */
const LIST_KEPT_MS = 10 * 60_000;

const receipt = z.object({
  receiptKey: z.string().min(1),
  orderId: z.string(),
  amount: z.int().nullish(),
  issueNumber: z.string().nullish(),
  /** The issue number, in API versions up to 2022-06-08. */
  approvalNumber: z.string().nullish(),
  issueStatus: z.string().nullish(),
  transactionType: z.string().nullish(),
  receiptUrl: z.string().nullish(),
  failure: tossError.nullish(),
});
type Receipt = z.infer<typeof receipt>;

const receiptPage = z.object({ hasNext: z.boolean(), lastCursor: z.int().nullish(), data: z.array(receipt) });

export async function issueTossCashReceipt(
  client: GatewayClient,
  request: CashReceiptRequest,
  now: Date,
): Promise<Outcome<IssuedCashReceipt>> {
  const identityNumber = withoutSeparators(request.identityNumber);
  const reply = await client.post({
    lane: 'other',
    operation: 'issueCashReceipt',
    gatewayOrderId: request.gatewayOrderId,
    path: '/v1/cash-receipts',
    idempotencyKey: request.idempotencyKey,
    body: {
      orderId: request.gatewayOrderId,
      orderName: request.orderName,
      amount: request.amount,
      taxFreeAmount: request.taxFreeAmount,
      type: request.type === 'PERSONAL' ? '소득공제' : '지출증빙',
      customerIdentityNumber: identityNumber,
      // Its name in API versions up to 2022-06-08. The key decides the version, and Toss skips the name it does not know.
      registrationNumber: identityNumber,
    },
    reply: receipt,
  });
  if (reply.kind === 'done') return issued(reply.value);
  if (hasCode(reply, 'DUPLICATED_CASH_RECEIPT')) {
    const found = await findStanding(client, request, seoulDate(now));
    if (found.kind === 'unknown') return found;
    if (found.value) return issued(found.value);
    return { ...refused('DUPLICATED_CASH_RECEIPT', 'This order id has had its receipt'), orderIdSpent: true };
  }
  return classify(reply, CASH_RECEIPT_VERDICTS);
}

export async function findTossCashReceipt(
  client: GatewayClient,
  request: ReceiptSearch,
  now: Date,
): Promise<Done<IssuedCashReceipt | null> | Unknown> {
  const found = await findStanding(client, request, seoulDate(now));
  return found.kind === 'done' ? done(found.value && toIssued(found.value)) : found;
}

export async function cancelTossCashReceipt(
  client: GatewayClient,
  { gatewayOrderId, receiptKey, idempotencyKey }: Parameters<Gateway['cancelCashReceipt']>[0],
): Promise<Outcome<void>> {
  const reply = await client.post({
    lane: 'other',
    operation: 'cancelCashReceipt',
    gatewayOrderId,
    path: `/v1/cash-receipts/${pathSegment(receiptKey)}/cancel`,
    idempotencyKey,
    body: {},
    reply: receipt,
  });
  if (reply.kind === 'done') return rejection(reply.value) ?? done(undefined);
  if (hasCode(reply, 'ALREADY_CANCELED_CASH_RECEIPT', 'ALREADY_CANCELED_PAYMENT')) return done(undefined);
  return classify(reply, CASH_RECEIPT_VERDICTS);
}

/** The tax office's verdicts, which Toss shows only in its list of the day on which a receipt was asked for. */
export class TossReceiptVerdicts {
  private readonly days = new Map<string, Promise<Done<Receipt[]> | Unknown>>();
  private keptUntil = 0;

  constructor(
    private readonly client: GatewayClient,
    private readonly clock: Clock,
  ) {}

  async of({ receiptKey, issuedAt }: FiledCashReceipt): Promise<Outcome<'ACCEPTED' | 'UNDECIDED'>> {
    // After a lost reply we learn of a receipt later than Toss dates it.
    for (let daysBack = 0; daysBack < SEARCH_DAYS; daysBack++) {
      const day = await this.day(addDays(seoulDate(issuedAt), -daysBack));
      if (day.kind === 'unknown') return day;
      const row = day.value.find((one) => one.receiptKey === receiptKey && one.transactionType !== 'CANCEL');
      if (row) return rejection(row) ?? done(row.issueStatus === 'COMPLETED' ? 'ACCEPTED' : 'UNDECIDED');
    }
    return done('UNDECIDED');
  }

  private day(date: string): Promise<Done<Receipt[]> | Unknown> {
    const now = this.clock.now().getTime();
    if (now >= this.keptUntil) {
      this.days.clear();
      this.keptUntil = now + LIST_KEPT_MS;
    }
    const day = this.days.get(date) ?? receiptsOfDay(this.client, date, null);
    this.days.set(date, day);
    return day;
  }
}

function rejection({ issueStatus, failure }: Receipt): Outcome<never> | null {
  if (issueStatus !== 'FAILED') return null;
  return refused(failure?.code ?? 'CASH_RECEIPT_FAILED', failure?.message ?? 'Toss could not file the cash receipt');
}

/** `IN_PROGRESS` counts as issued: the tax office takes a day or two over every receipt, and we check again then. */
function issued(row: Receipt): Outcome<IssuedCashReceipt> {
  return rejection(row) ?? done(toIssued(row));
}

function toIssued(row: Receipt): IssuedCashReceipt {
  return {
    receiptKey: row.receiptKey,
    issueNumber: row.issueNumber ?? row.approvalNumber ?? '',
    url: row.receiptUrl ?? null,
  };
}

/** The order's receipt for this amount, unless it was canceled. One from before a refund must not pass for the new one. */
async function findStanding(
  client: GatewayClient,
  request: ReceiptSearch,
  today: string,
): Promise<Done<Receipt | null> | Unknown> {
  const days = Math.max(SEARCH_DAYS, request.since ? datesBetween(seoulDate(request.since), today).length : 0);
  let cancels = 0;
  for (let daysBack = 0; daysBack < days; daysBack++) {
    const day = await receiptsOfDay(client, addDays(today, -daysBack), request.gatewayOrderId);
    if (day.kind === 'unknown') return day;
    const rows = day.value
      .filter((row) => row.orderId === request.gatewayOrderId)
      .filter((row) => Math.abs(row.amount ?? 0) === request.amount && row.issueStatus !== 'FAILED');
    const issues = rows.filter((row) => row.transactionType !== 'CANCEL');
    cancels += rows.length - issues.length;
    if (issues.length > 0) return done(issues.length > cancels ? (issues.at(-1) ?? null) : null);
  }
  return done(null);
}

async function receiptsOfDay(
  client: GatewayClient,
  requestDate: string,
  gatewayOrderId: string | null,
): Promise<Done<Receipt[]> | Unknown> {
  const rows: Receipt[] = [];
  const seen = new Set<number>();
  let cursor: number | undefined;
  for (;;) {
    const reply = await client.get({
      lane: 'other',
      operation: 'findCashReceipt',
      gatewayOrderId,
      path: '/v1/cash-receipts',
      query: { requestDate, cursor, limit: RECEIPTS_PER_PAGE },
      reply: receiptPage,
    });
    if (reply.kind !== 'done') return unsettled(reply);
    rows.push(...reply.value.data);
    if (!reply.value.hasNext) return done(rows);
    cursor = reply.value.lastCursor ?? undefined;
    if (cursor === undefined || seen.has(cursor)) return unknown('no_answer', 'The cash receipt list does not advance');
    seen.add(cursor);
  }
}
