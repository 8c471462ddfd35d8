import { Injectable, type OnModuleInit } from '@nestjs/common';
import type { Transaction } from '../../../platform/database/transaction.js';
import { clip } from '../../../platform/errors.js';
import { Jobs } from '../../../platform/jobs/jobs.js';
import { Settings } from '../../../platform/settings.js';
import {
  balanceOf,
  Gateways,
  madeCancel,
  madeUnderPresentKey,
  Refunds,
  type GatewayCancel,
  type Outcome,
  type Refund,
  type Snapshot,
  type Unknown,
} from '../../payment/index.js';
import { gatewayLeaseMs } from '../lease.js';
import { OrderFiles, paymentIn, refundIn, type OrderFile } from '../order-file.js';
import type { Failure } from '../paying/attempts.js';
import { PaymentSync } from '../paying/payment-sync.js';
import { GatewayCancels } from './gateway-cancels.js';
import { RefundOutcomes } from './refund-outcomes.js';

const COMPENSATION_TRIES = 5;
/** A gateway may replay an error of its own for as long as it keeps the key, which is 15 days at Toss. */
const ERRORS_UNDER_FIRST_KEY = 3;
/** Errors under a fresh key too are the gateway's answer. This is how PortOne passes on a refusal from behind it. */
const ERRORS_UNDER_LATER_KEY = 2;
/** Each send after the first follows a change of the balance at the gateway. */
const MAX_SENDS = 3;

type RefundRef = Pick<Refund, 'id' | 'orderNo'>;

/** The second step of every refund and compensation: gets the gateway to make its cancel exactly once. */
@Injectable()
export class CancelSender implements OnModuleInit {
  constructor(
    private readonly refunds: Refunds,
    private readonly gateways: Gateways,
    private readonly files: OrderFiles,
    private readonly outcomes: RefundOutcomes,
    private readonly cancels: GatewayCancels,
    private readonly sync: PaymentSync,
    private readonly jobs: Jobs,
    private readonly settings: Settings,
  ) {}

  onModuleInit(): void {
    this.jobs.queue<Refund>({
      name: 'send-cancels',
      ...this.refunds.due,
      concurrency: 10,
      leaseMs: gatewayLeaseMs(this.settings),
      handle: (refund) => this.resume(refund),
    });
  }

  /** For a refund that this caller has just committed, and that therefore was never sent. */
  async start(refund: RefundRef): Promise<void> {
    for (let sends = 1; await this.send(refund); sends++) {
      if (!(await this.review(refund)) || sends === MAX_SENDS) return;
    }
  }

  /** For one that may have been sent before. */
  async resume(refund: RefundRef): Promise<void> {
    if (await this.review(refund)) await this.start(refund);
  }

  /** Returns whether a lookup must follow. */
  private async send({ id, orderNo }: RefundRef): Promise<boolean> {
    const before = await this.files.read(orderNo);
    const sent = refundIn(before, id);
    if (sent.status !== 'PENDING') return false;
    const payment = paymentIn(before, sent.paymentId);
    const outcome = await this.gateways.get(payment.gateway).cancel(this.refunds.cancelRequest(payment, sent));
    return this.files.change(before.order, (tx, file) => this.record(tx, file, sent, outcome));
  }

  private async record(
    tx: Transaction,
    file: OrderFile,
    sent: Refund,
    outcome: Outcome<GatewayCancel>,
  ): Promise<boolean> {
    const refund = refundIn(file, sent.id);
    if (outcome.kind === 'done' && outcome.value.state === 'DONE') {
      await this.cancels.adopt(tx, file, paymentIn(file, refund.paymentId), [outcome.value]);
      return false;
    }
    if (refund.status !== 'PENDING' || refund.keyNo !== sent.keyNo) return false;

    if (outcome.kind === 'unknown') {
      if (outcome.cause === 'gateway_error') this.refunds.change(tx, refund, { keyErrors: refund.keyErrors + 1 });
      // A request that got no answer may still land, so the errors before it no longer speak against the cancel.
      if (outcome.cause === 'no_answer') this.refunds.change(tx, refund, { keyErrors: 0 });
      this.postpone(tx, refund, outcome);
      return outcome.cause === 'already_handled';
    }
    if (outcome.kind === 'done' && outcome.value.state === 'PENDING') {
      this.postpone(tx, refund, STILL_PENDING);
      return false;
    }
    // Stored first: only a lookup that begins after the refusal can prove that no earlier send went through.
    const { code, message } = outcome.kind === 'refused' ? outcome : CANCEL_FAILED;
    this.refunds.change(tx, refund, { failureCode: clip(code, 100), lastError: clip(message, 500) });
    return true;
  }

  /** Looks the payment up, which completes the refund if its cancel is there. Returns whether to send it. */
  private async review({ id, orderNo }: RefundRef): Promise<boolean> {
    const before = await this.files.read(orderNo);
    const seen = refundIn(before, id);
    if (seen.status !== 'PENDING') return false;
    const payment = paymentIn(before, seen.paymentId);

    let send = false;
    const looked = await this.sync.sync(before.order, this.gateways.get(payment.gateway), payment, async (...now) => {
      send = await this.decide(...now, seen);
    });
    if (looked.kind === 'done') return send;
    await this.files.change(before.order, (tx, file) => this.postpone(tx, refundIn(file, id), looked));
    return false;
  }

  private async decide(tx: Transaction, file: OrderFile, snapshot: Snapshot | null, seen: Refund): Promise<boolean> {
    const refund = refundIn(file, seen.id);
    if (refund.status !== 'PENDING') return false;
    const payment = paymentIn(file, refund.paymentId);
    const own = snapshot?.cancels.findLast((cancel) => madeCancel(refund, cancel));
    if (own?.state === 'PENDING') {
      this.postpone(tx, refund, STILL_PENDING);
      return false;
    }
    if (payment.method === 'VIRTUAL_ACCOUNT' && refund.sealedRefundAccount === null) {
      const lastError = "A virtual account's deposit can only be returned to a refundAccount. Retry with one.";
      this.refunds.change(tx, refund, { status: 'FAILED', lastError, dueAt: null });
      return false;
    }
    if (refund.keyNo !== seen.keyNo) return true;

    const refusal = refusalOf(seen, own);
    if (!refusal) {
      if (refund.keyErrors >= ERRORS_UNDER_FIRST_KEY) this.cancels.rekey(tx, payment, refund);
      return true;
    }

    // Refused, and the lookup shows no such cancel. The gateway would replay that refusal under the same key.
    const balanceMoved = balanceOf(payment) !== refund.expectedBalance;
    if (balanceMoved || refund.cause === 'COMPENSATION') this.cancels.rekey(tx, payment, refund);
    if (balanceMoved) return true;
    if (refund.cause !== 'COMPENSATION') await this.outcomes.fail(tx, file, refund, refusal);
    else this.postpone(tx, refund, { cause: 'gateway_error', message: `${refusal.code}: ${refusal.message}` });
    return false;
  }

  /** A refund is tried until the gateway decides. A compensation is handed to an operator after a few tries. */
  private postpone(tx: Transaction, refund: Refund, trouble: Omit<Unknown, 'kind'>): void {
    if (refund.status !== 'PENDING') return;
    const { cause, message } = trouble;
    // An open breaker made no call, so that was no try.
    const tried = cause !== 'circuit_open';
    const retryCount = refund.retryCount + (tried ? 1 : 0);
    // A cancel that the gateway has taken may need days, and no person.
    const givenUp = refund.cause === 'COMPENSATION' && trouble !== STILL_PENDING && retryCount >= COMPENSATION_TRIES;
    this.refunds.change(tx, refund, {
      retryCount,
      // A stored refusal keeps its own message until a lookup has confirmed it.
      lastError: refund.failureCode === null ? clip(message, 500) : refund.lastError,
      ...(givenUp ? { status: 'FAILED', dueAt: null } : { dueAt: this.jobs.retryAt(tried ? retryCount : 1) }),
    });
  }
}

/** What the gateway has said against the refund's present key, before the lookup that showed `own`. */
function refusalOf(refund: Refund, own: GatewayCancel | undefined): Failure | null {
  const { failureCode, keyNo, keyErrors } = refund;
  const message = refund.lastError ?? '';
  if (failureCode !== null) return { code: failureCode, message };
  if (own?.state === 'FAILED' && madeUnderPresentKey(refund, own)) return CANCEL_FAILED;
  const keepsFailing = refund.cause !== 'COMPENSATION' && keyNo > 1 && keyErrors >= ERRORS_UNDER_LATER_KEY;
  return keepsFailing ? { code: 'GATEWAY_ERROR', message } : null;
}

const STILL_PENDING = { cause: 'no_answer', message: 'The gateway has taken the cancel, and not finished it' } as const;
const CANCEL_FAILED = { code: 'CANCEL_FAILED', message: 'The gateway took the cancel, and then failed it.' };
