import { isDeepStrictEqual } from 'node:util';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Cipher } from '../../../platform/cipher.js';
import { Clock } from '../../../platform/clock.js';
import { Database } from '../../../platform/database/database.js';
import type { Locked } from '../../../platform/database/locked.js';
import type { Sql, Transaction } from '../../../platform/database/transaction.js';
import { clip, invariant } from '../../../platform/errors.js';
import { Jobs } from '../../../platform/jobs/jobs.js';
import { Outbox } from '../../../platform/outbox/outbox.js';
import { afterReply, backOff, deservesLookup, isFinallyRefused, isLastTry } from '../../../platform/outside-call.js';
import { makeCall, markSent, nextMove, unsentCall } from '../../../platform/outside-call.js';
import { DAY_MS } from '../../../platform/seoul.js';
import { Settings } from '../../../platform/settings.js';
import { PaymentCanceled, PaymentConfirmed, PaymentReversed, RefundReversed } from '../events.js';
import { Gateways } from '../gateway/gateways.js';
import { done, unknown } from '../gateway/outcomes.js';
import type { Done, IssuedCashReceipt, Outcome, Refused, Unknown } from '../gateway/port.js';
import { isLive, type Payment } from '../payment.js';
import { Payments } from '../payments.js';
import {
  cashHeld,
  isCash,
  nextStep,
  NO_RECEIPT,
  withNewKey,
  withoutNumbers,
  type CashReceipt,
} from './cash-receipt.js';
import { CashReceipts } from './cash-receipts.js';
import { cashReceipts } from './tables.js';
import { TaxOfficeCheck } from './tax-office-check.js';

/** The receipt that our open call has issued, or word of one that the gateway issued by itself. Null for neither. */
type Looked = Done<IssuedCashReceipt | 'ISSUED_BY_GATEWAY' | null> | Unknown;

/** Keeps each requested receipt equal to the cash that its payment holds, one stored gateway call at a time. */
@Injectable()
export class CashReceiptIssuer implements OnModuleInit {
  constructor(
    private readonly db: Database,
    private readonly receipts: CashReceipts,
    private readonly taxOffice: TaxOfficeCheck,
    private readonly payments: Payments,
    private readonly gateways: Gateways,
    private readonly cipher: Cipher,
    private readonly outbox: Outbox,
    private readonly jobs: Jobs,
    private readonly clock: Clock,
    private readonly settings: Settings,
  ) {}

  onModuleInit(): void {
    this.jobs.queue({
      name: 'cash-receipts',
      table: cashReceipts,
      concurrency: 4,
      leaseMs: this.receipts.leaseMs,
      handle: async (receipt) => void (await this.advance(receipt)),
    });
    this.outbox.listen({
      name: 'cash-receipts',
      events: [PaymentConfirmed, PaymentCanceled, PaymentReversed, RefundReversed],
      wants: ({ data }) => data.gatewayAmount > 0 && (!('method' in data) || isCash(data)),
      handle: async (tx, events) => {
        const orderNos = (some: typeof events): string[] => some.flatMap(({ orderNo }) => orderNo ?? []);
        await this.receipts.takeOver(tx, orderNos(events.filter(({ data }) => 'refundId' in data)));
        // A receipt with a call open needs no telling: it looks at its payment again when the call ends.
        const idle = { orderNo: { in: orderNos(events) }, openCall: null, sealedIdentityNumber: { not: null } };
        tx.update(cashReceipts, { dueAt: this.clock.now() }, idle);
      },
    });
  }

  /** Goes on until the receipt is right or has to wait, and returns it. Call it with no transaction open. */
  async advance(seen: CashReceipt): Promise<CashReceipt> {
    let latest = await this.taxOffice.run(seen);
    /** Runs `work` on the locked receipt, unless somebody else has moved it on to another key and will see it through. */
    const update = async (
      work: (tx: Transaction, receipt: Locked<CashReceipt>) => Promise<boolean>,
    ): Promise<boolean> => {
      const [receipt, goOn] = await this.db.transaction(async (tx) => {
        const receipt = await this.receipts.lock(tx, seen.orderNo);
        return [receipt, receipt.callState.keyNo === latest.callState.keyNo && (await work(tx, receipt))] as const;
      });
      latest = receipt;
      return goOn;
    };

    await makeCall<CashReceipt, IssuedCashReceipt | void>({
      send: (sent) => this.send(sent),
      record: (_, outcome) => update((tx, receipt) => this.record(tx, receipt, outcome)),
      lookUp: async () => {
        const [before, lookedAt] = [latest.callState, this.clock.now()];
        const looked = await (latest.openCall ? this.lookForOurs(latest) : this.lookForGatewaysOwn(latest));
        const send = await update(
          async (tx, receipt) =>
            isDeepStrictEqual(receipt.callState, before) && this.review(tx, receipt, looked, lookedAt),
        );
        return send ? latest : null;
      },
    });
    return latest;
  }

  /** A cancel needs no lookup, because the gateway answers a repeated one as done. */
  private async lookForOurs(receipt: CashReceipt): Promise<Looked> {
    const { openCall, callState, filedAs } = receipt;
    const since = mayDuplicateItself(receipt) ? receipt.issuedAt : null;
    if (openCall?.kind !== 'ISSUE' || (callState.sends === 0 && !since) || !filedAs) return done(null);
    const search = { gatewayOrderId: filedAs, amount: openCall.amount, ...(since && { since }) };
    return this.gateways.get(receipt.gateway).findCashReceipt(search);
  }

  /** The gateway may have issued one since we heard of the payment. After our first call, ours could pass for its. */
  private async lookForGatewaysOwn(receipt: CashReceipt): Promise<Looked> {
    const payment = await this.paymentOf(this.db, receipt);
    if (receipt.issuedAt || !payment || payment.hasCashReceipt || cashHeld(payment).amount === 0) return done(null);
    const found = await this.gateways.get(receipt.gateway).lookUp(payment);
    return found.kind === 'done' ? done(found.value?.hasCashReceipt ? 'ISSUED_BY_GATEWAY' : null) : found;
  }

  /** Books what a lookup has shown. Returns whether the open call is now marked as sent. */
  private async review(tx: Transaction, receipt: Locked<CashReceipt>, looked: Looked, now: Date): Promise<boolean> {
    if (looked.kind === 'unknown') return this.putOff(tx, receipt, looked);
    if (looked.value === 'ISSUED_BY_GATEWAY' || !looked.value) await this.plan(tx, receipt, looked.value !== null);
    else await this.conclude(tx, receipt, done(looked.value));
    if (receipt.status !== 'PENDING') return false;

    const { callState } = receipt;
    if (this.waitsForEarlierKey(tx, receipt, now)) return false;
    const move = nextMove(callState, 'absent', { landsWithinMs: this.landsWithinMs(receipt), newKeys: 'freely' }, now);
    if (move === 'fail' && callState.refusal) {
      await this.conclude(tx, receipt, callState.refusal);
      return this.review(tx, receipt, done(null), now);
    }
    if (move !== 'send' && move !== 'send-under-new-key') {
      return this.putOff(tx, receipt, unknown('no_answer', 'The gateway may still be working on an earlier request.'));
    }
    const call = move === 'send' ? { callState } : withNewKey(receipt);
    this.receipts.change(tx, receipt, { ...call, callState: markSent(call.callState, now) });
    return true;
  }

  private async plan(tx: Transaction, receipt: Locked<CashReceipt>, gatewayHasOwn = false): Promise<void> {
    // A failed receipt waits for an operator's retry, or for the next change of its payment to make it due.
    if (receipt.openCall || (receipt.status === 'FAILED' && receipt.dueAt === null)) return;
    const payment = await this.paymentOf(tx, receipt);
    const step = gatewayHasOwn ? 'ISSUED_BY_GATEWAY' : nextStep(receipt, payment, this.clock.now());
    const afresh = { retryCount: 0, lastError: null };
    if (typeof step === 'object') {
      const dueAt = this.clock.after(this.receipts.leaseMs);
      const filedAs = receipt.filedAs ?? payment?.gatewayOrderId ?? null;
      const call = { openCall: step, callState: unsentCall(receipt.callState.keyNo + 1), filedAs };
      this.receipts.change(tx, receipt, { ...afresh, ...call, status: 'PENDING', dueAt });
    } else if (step === 'WAITING_FOR_PAYMENT') {
      this.receipts.change(tx, receipt, { ...afresh, status: step, dueAt: this.clock.after(DAY_MS) });
    } else {
      const sealedIdentityNumber = step === 'ISSUED' ? receipt.sealedIdentityNumber : null;
      this.receipts.change(tx, receipt, { ...afresh, status: step, sealedIdentityNumber, dueAt: receipt.checkAt });
    }
  }

  private async send(receipt: CashReceipt): Promise<Outcome<IssuedCashReceipt | void>> {
    const { openCall: call, filedAs, receiptKey, sealedIdentityNumber, orderName, type } = receipt;
    invariant(call && filedAs && sealedIdentityNumber, 'a receipt with a call open has an id and a number');
    const gateway = this.gateways.get(receipt.gateway);
    const request = {
      gatewayOrderId: filedAs,
      idempotencyKey: `${receipt.orderNo}-receipt-${receipt.callState.keyNo}`,
    };
    if (call.kind === 'CANCEL') {
      invariant(receiptKey, 'only a receipt that stands is canceled');
      return gateway.cancelCashReceipt({ ...request, receiptKey });
    }
    const { amount, taxFreeAmount } = call;
    const identityNumber = this.cipher.open(sealedIdentityNumber);
    const paidAs = (await this.paymentOf(this.db, receipt))?.gatewayOrderId ?? filedAs;
    return gateway.issueCashReceipt({ ...request, paidAs, amount, taxFreeAmount, orderName, type, identityNumber });
  }

  /** Books a reply. Returns whether to go on at once, with a lookup or with the next call. */
  private async record(
    tx: Transaction,
    receipt: Locked<CashReceipt>,
    reply: Outcome<IssuedCashReceipt | void>,
  ): Promise<boolean> {
    if (!receipt.openCall) return false;
    // A gateway's complaint about an identity number may quote it.
    const outcome = reply.kind === 'done' ? reply : { ...reply, message: withoutNumbers(reply.message) };
    const callState = afterReply(receipt.callState, outcome);
    this.receipts.change(tx, receipt, { callState });
    if (outcome.kind === 'unknown') return deservesLookup(outcome) || this.putOff(tx, receipt, outcome);
    if (outcome.kind === 'refused' && mayDuplicateItself(receipt))
      return !this.waitsForEarlierKey(tx, receipt, this.clock.now());
    if (outcome.kind === 'done' || isFinallyRefused(callState)) await this.conclude(tx, receipt, outcome);
    return receipt.status === 'PENDING';
  }

  /** Ends the open call, and plans the next if the receipt is still not right. */
  private async conclude(
    tx: Transaction,
    receipt: Locked<CashReceipt>,
    outcome: Done<IssuedCashReceipt | void> | Refused,
  ): Promise<void> {
    const call = receipt.openCall;
    if (!call) return;
    if (outcome.kind === 'done') {
      const issue = {
        ...outcome.value,
        issuedAt: this.clock.now(),
        issueCount: receipt.issueCount + 1,
        checkAt: this.taxOffice.firstAt(receipt),
      };
      const standing =
        call.kind === 'ISSUE' ? { ...issue, amount: call.amount, taxFreeAmount: call.taxFreeAmount } : NO_RECEIPT;
      this.receipts.change(tx, receipt, { ...standing, status: 'PENDING', openCall: null });
    } else if (needsSpareId(receipt, outcome)) {
      this.receipts.change(tx, receipt, { filedAs: spareId(receipt), openCall: null });
    } else {
      // A request under an earlier key may still have taken effect, so a retry must begin with this very call.
      const openCall = call.rekeyed ? call : null;
      const lastError = clip(`${outcome.code}: ${outcome.message}`, 500);
      this.receipts.change(tx, receipt, { status: 'FAILED', openCall, lastError, dueAt: null });
    }
    await this.plan(tx, receipt);
  }

  /** Only a lookup that is made once every send has had time to land shows that none of them issued the receipt. */
  private waitsForEarlierKey(tx: Transaction, receipt: Locked<CashReceipt>, now: Date): boolean {
    const dueAt = new Date(receipt.callState.sentAt + this.landsWithinMs(receipt));
    if (!mayDuplicateItself(receipt) || now >= dueAt) return false;
    this.receipts.change(tx, receipt, { dueAt });
    return true;
  }

  private landsWithinMs({ gateway }: CashReceipt): number {
    return this.settings.GATEWAY_TIMEOUT_MS + this.gateways.get(gateway).approvalWindowMs;
  }

  private putOff(tx: Transaction, receipt: Locked<CashReceipt>, trouble: Unknown): false {
    const next = backOff(receipt.retryCount, trouble, { now: this.clock.now(), baseMs: this.settings.RETRY_BASE_MS });
    const givesUp = isLastTry(receipt.retryCount, trouble);
    this.receipts.change(
      tx,
      receipt,
      givesUp ? { ...next, status: 'FAILED', dueAt: null } : { ...next, status: 'PENDING' },
    );
    return false;
  }

  private async paymentOf(sql: Sql, { orderNo }: CashReceipt): Promise<Payment | undefined> {
    return (await this.payments.ofOrders(sql, [orderNo])).find(isLive);
  }
}

/** The gateway calls the request a duplicate: of our canceled receipt, or of this very call under an earlier key. */
function mayDuplicateItself({ callState, openCall, issuedAt }: CashReceipt): boolean {
  return callState.refusal?.orderIdSpent === true && openCall?.rekeyed === true && issuedAt !== null;
}

function needsSpareId(receipt: CashReceipt, { needsOwnId, orderIdSpent }: Refused): boolean {
  // Where the gateway takes each id once, what stands in the way is our own canceled receipt.
  const spentByUs = orderIdSpent === true && receipt.issuedAt !== null;
  return (needsOwnId === true || spentByUs) && receipt.filedAs !== spareId(receipt);
}

/** The same until another receipt is issued, so that a gateway that refuses it too is offered no third. */
function spareId({ orderNo, issueCount }: CashReceipt): string {
  return `${orderNo}R${issueCount}`;
}
