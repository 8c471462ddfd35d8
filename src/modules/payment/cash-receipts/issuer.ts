import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Cipher } from '../../../platform/cipher.js';
import { Clock } from '../../../platform/clock.js';
import { Database } from '../../../platform/database/database.js';
import type { Sql, Transaction } from '../../../platform/database/transaction.js';
import { clip, invariant } from '../../../platform/errors.js';
import { Jobs } from '../../../platform/jobs/jobs.js';
import { Outbox } from '../../../platform/outbox/outbox.js';
import { DAY_MS } from '../../../platform/seoul.js';
import { PaymentCanceled, PaymentConfirmed, PaymentReversed } from '../events.js';
import { Gateways } from '../gateway/gateways.js';
import { done } from '../gateway/outcomes.js';
import type { Done, IssuedCashReceipt, Outcome, Refused, Unknown } from '../gateway/port.js';
import { isLive, type Payment } from '../payment.js';
import { Payments } from '../payments.js';
import { cashHeld, isCash, nextStep, withNewKey, type Call, type CashReceipt } from './cash-receipt.js';
import { CashReceipts } from './cash-receipts.js';

const MAX_TRIES = 5;
const NO_RECEIPT = { amount: 0, taxFreeAmount: 0, receiptKey: null, issueNumber: null, url: null };

/** Keeps each requested receipt equal to the cash that its payment holds, one stored gateway call at a time. */
@Injectable()
export class CashReceiptIssuer implements OnModuleInit {
  constructor(
    private readonly db: Database,
    private readonly receipts: CashReceipts,
    private readonly payments: Payments,
    private readonly gateways: Gateways,
    private readonly cipher: Cipher,
    private readonly outbox: Outbox,
    private readonly jobs: Jobs,
    private readonly clock: Clock,
  ) {}

  onModuleInit(): void {
    this.jobs.queue<CashReceipt>({
      name: 'cash-receipts',
      table: 'cash_receipts',
      key: 'orderNo',
      concurrency: 4,
      leaseMs: this.receipts.leaseMs,
      handle: async (receipt) => void (await this.advance(receipt)),
    });
    this.outbox.listen({
      name: 'cash-receipts',
      events: [PaymentConfirmed, PaymentCanceled, PaymentReversed],
      wants: ({ data }) => data.gatewayAmount > 0 && (!('method' in data) || isCash(data)),
      // A receipt with a call open needs no telling: it looks at its payment again when the call ends.
      handle: async (tx, events) =>
        void (await tx.run(
          `UPDATE cash_receipts SET dueAt = ?
           WHERE orderNo IN (?) AND openCall IS NULL AND sealedIdentityNumber IS NOT NULL`,
          [this.clock.now(), events.map(({ orderNo }) => orderNo)],
        )),
    });
  }

  /** Goes on until the receipt is right or has to wait, and returns it. Call it with no transaction open. */
  async advance(seen: CashReceipt): Promise<CashReceipt> {
    const gatewaysOwn = await this.lookForGatewaysOwn(seen);
    if (gatewaysOwn.kind === 'unknown') return this.update(seen, (tx, found) => this.putOff(tx, found, gatewaysOwn));

    let receipt = await this.update(seen, (tx, found) => this.plan(tx, found, gatewaysOwn.value));
    // Any other key number means that someone else has moved the receipt on, and will see it through.
    for (let keyNo = receipt.keyNo; receipt.status === 'PENDING' && receipt.openCall; keyNo++) {
      const call = receipt.openCall;
      const outcome = await this.send(receipt, call);
      receipt = await this.update(receipt, (tx, found) => this.record(tx, found, call, outcome));
      if (receipt.retryCount > 0 || receipt.keyNo !== keyNo + 1) break;
    }
    return receipt;
  }

  /** Runs `work` on the locked receipt, unless it has moved on to another call since it was `seen`. */
  private update(
    seen: CashReceipt,
    work: (tx: Transaction, receipt: CashReceipt) => void | Promise<void>,
  ): Promise<CashReceipt> {
    return this.db.transaction(async (tx) => {
      const receipt = await this.receipts.lock(tx, seen.orderNo);
      if (receipt.keyNo === seen.keyNo) await work(tx, receipt);
      return receipt;
    });
  }

  /** The gateway may have issued one since we heard of the payment. After our first call, ours could pass for its. */
  private async lookForGatewaysOwn(receipt: CashReceipt): Promise<Done<boolean> | Unknown> {
    if (receipt.openCall || receipt.issuedAt) return done(false);
    const payment = await this.paymentOf(this.db, receipt);
    if (!payment || payment.hasCashReceipt || cashHeld(payment).amount === 0) return done(false);
    const found = await this.gateways.get(receipt.gateway).lookUp(payment);
    return found.kind === 'done' ? done(found.value?.hasCashReceipt ?? false) : found;
  }

  private async plan(tx: Transaction, receipt: CashReceipt, gatewayHasOwn = false): Promise<void> {
    if (receipt.openCall) return;
    const payment = await this.paymentOf(tx, receipt);
    const step = gatewayHasOwn ? 'ISSUED_BY_GATEWAY' : nextStep(receipt, payment, this.clock.now());
    const afresh = { retryCount: 0, lastError: null };
    if (typeof step === 'object') {
      const dueAt = this.clock.after(this.receipts.leaseMs);
      const filedAs = receipt.filedAs ?? payment?.gatewayOrderId ?? null;
      const call = { openCall: step, keyNo: receipt.keyNo + 1, filedAs };
      this.receipts.change(tx, receipt, { ...afresh, ...call, status: 'PENDING', dueAt });
    } else if (step === 'WAITING_FOR_PAYMENT') {
      this.receipts.change(tx, receipt, { ...afresh, status: step, dueAt: this.clock.after(DAY_MS) });
    } else {
      const sealedIdentityNumber = step === 'ISSUED' ? receipt.sealedIdentityNumber : null;
      this.receipts.change(tx, receipt, { ...afresh, status: step, sealedIdentityNumber, dueAt: null });
    }
  }

  private async send(receipt: CashReceipt, call: Call): Promise<Outcome<IssuedCashReceipt | void>> {
    const { filedAs, receiptKey, sealedIdentityNumber, orderName, type } = receipt;
    invariant(filedAs && sealedIdentityNumber, 'a receipt with a call open has an id and a number');
    const gateway = this.gateways.get(receipt.gateway);
    const request = { gatewayOrderId: filedAs, idempotencyKey: `${receipt.orderNo}-receipt-${receipt.keyNo}` };
    if (call.kind === 'CANCEL') {
      invariant(receiptKey, 'only a receipt that stands is canceled');
      return gateway.cancelCashReceipt({ ...request, receiptKey });
    }
    const { amount, taxFreeAmount } = call;
    const identityNumber = this.cipher.open(sealedIdentityNumber);
    const paidAs = (await this.paymentOf(this.db, receipt))?.gatewayOrderId ?? filedAs;
    return gateway.issueCashReceipt({ ...request, paidAs, amount, taxFreeAmount, orderName, type, identityNumber });
  }

  private async record(
    tx: Transaction,
    receipt: CashReceipt,
    call: Call,
    outcome: Outcome<IssuedCashReceipt | void>,
  ): Promise<void> {
    if (!receipt.openCall) return;
    if (outcome.kind === 'unknown') return this.putOff(tx, receipt, outcome);
    if (outcome.kind === 'done') {
      const issue = { ...outcome.value, issuedAt: this.clock.now(), issueCount: receipt.issueCount + 1 };
      const standing =
        call.kind === 'ISSUE' ? { ...issue, amount: call.amount, taxFreeAmount: call.taxFreeAmount } : NO_RECEIPT;
      this.receipts.change(tx, receipt, { ...standing, openCall: null });
    } else if (outcome.orderIdSpent && receipt.issuedAt && !call.rekeyed && receipt.filedAs !== spareId(receipt)) {
      // What stands in the way is our own canceled receipt: this gateway takes each id once.
      this.receipts.change(tx, receipt, { filedAs: spareId(receipt), openCall: null });
    } else {
      const openCall = call.inDoubt ? call : null;
      return this.receipts.change(tx, receipt, { status: 'FAILED', openCall, lastError: why(outcome), dueAt: null });
    }
    await this.plan(tx, receipt);
  }

  private putOff(tx: Transaction, receipt: CashReceipt, outcome: Unknown): void {
    const retryCount = receipt.retryCount + 1;
    // An open breaker made no call, so it leaves no doubt and is no reason to give up.
    const called = outcome.cause !== 'circuit_open';
    const openCall = receipt.openCall && called ? { ...receipt.openCall, inDoubt: true as const } : receipt.openCall;
    const givesUp = called && retryCount >= MAX_TRIES;
    this.receipts.change(tx, receipt, {
      openCall,
      ...(outcome.cause === 'gateway_error' && withNewKey({ ...receipt, openCall })),
      status: givesUp ? 'FAILED' : 'PENDING',
      retryCount,
      lastError: why(outcome),
      dueAt: givesUp ? null : this.jobs.retryAt(retryCount),
    });
  }

  private async paymentOf(sql: Sql, { orderNo }: CashReceipt): Promise<Payment | undefined> {
    return (await this.payments.ofOrders(sql, [orderNo])).find(isLive);
  }
}

/** The same until another receipt is issued, so that a gateway that refuses it too is offered no third. */
function spareId({ orderNo, issueCount }: CashReceipt): string {
  return `${orderNo}R${issueCount}`;
}

/** A gateway's complaint about an identity number may quote it. */
function why(outcome: Refused | Unknown): string {
  const message = outcome.kind === 'refused' ? `${outcome.code}: ${outcome.message}` : outcome.message;
  return clip(message.replace(/\d(?:[ -]?\d){9,}/g, '[number]'), 500);
}
