import { Injectable } from '@nestjs/common';
import type { Transaction } from '../../../platform/database/transaction.js';
import { Settings } from '../../../platform/settings.js';
import type { Order } from '../../order/index.js';
import { Gateways, isUndecided, type Gateway, type Outcome, type Payment, type Snapshot } from '../../payment/index.js';
import { OrderFiles, paymentIn, type FileWork, type OrderFile } from '../order-file.js';
import { Applier, describes } from './applier.js';
import { Attempts } from './attempts.js';
import { PaymentSteps } from './payment-steps.js';
import { PaymentSync } from './payment-sync.js';

/** The second and third step of a payment: one call to the gateway, and the commit of its outcome. */
@Injectable()
export class Approver {
  constructor(
    private readonly gateways: Gateways,
    private readonly files: OrderFiles,
    private readonly steps: PaymentSteps,
    private readonly attempts: Attempts,
    private readonly applier: Applier,
    private readonly sync: PaymentSync,
    private readonly settings: Settings,
  ) {}

  /** `conclude` runs in the last transaction, so that a request's answer can commit with the outcome. */
  async approve<T>(order: Order, attempt: Payment, conclude: (tx: Transaction, file: OrderFile) => T): Promise<T> {
    const gateway = this.gateways.get(attempt.gateway);
    const outcome = await this.send(order, gateway, attempt);
    const work: FileWork<{ result: T } | null> = async (tx, file) => {
      const settled = await this.record(tx, file, paymentIn(file, attempt.id), outcome);
      return settled ? { result: conclude(tx, file) } : null;
    };
    // A decline gives stock back, and buyers who have been charged must not wait with it for a busy sku.
    const charged = outcome.kind === 'done' && outcome.value.state === 'CHARGED';
    const concluded = await (charged ? this.steps.commitCharge(order, work) : this.files.change(order, work));
    if (concluded) return concluded.result;
    await this.sync.sync(order, gateway, attempt);
    return this.files.change(order, conclude);
  }

  /** When the gateway can no longer act on the attempt's approval. */
  windowEndOf({ gateway, createdAt }: Payment): Date {
    const windowMs = this.settings.GATEWAY_TIMEOUT_MS + this.gateways.get(gateway).approvalWindowMs;
    return new Date(createdAt.getTime() + windowMs);
  }

  private async send(order: Order, gateway: Gateway, attempt: Payment): Promise<Outcome<Snapshot>> {
    const { id: idempotencyKey, gatewayOrderId, amount, taxFreeAmount, token } = attempt;
    const outcome = await gateway.approve({ idempotencyKey, gatewayOrderId, amount, taxFreeAmount, token });
    if (outcome.kind !== 'refused' || !outcome.orderIdSpent) return outcome;
    // The id may be spent because it was paid. A new one would then let the buyer pay twice.
    const looked = await this.sync.sync(order, gateway, { gatewayOrderId, paymentKey: null });
    return looked.kind === 'unknown' ? looked : outcome;
  }

  /** Returns false if a lookup now would tell more. */
  private async record(
    tx: Transaction,
    file: OrderFile,
    payment: Payment,
    outcome: Outcome<Snapshot>,
  ): Promise<boolean> {
    // A webhook or recovery was first. A reply may be a replay, so it never overrules them, but a lookup may.
    if (!isUndecided(payment)) return payment.status !== 'ABORTED' || outcome.kind !== 'done';

    if (outcome.kind === 'refused') {
      const { code, message, orderIdSpent } = outcome;
      await this.attempts.abort(tx, file, payment, { code, message }, orderIdSpent ? 'REOPEN_UNDER_NEW_ID' : 'REOPEN');
      return true;
    }
    if (outcome.kind === 'unknown') {
      this.attempts.askAgainLater(tx, payment, outcome, this.windowEndOf(payment));
      return outcome.cause !== 'already_handled';
    }

    const snapshot = outcome.value;
    if (!describes(snapshot, payment)) {
      const message = `The gateway's reply is about ${snapshot.gatewayOrderId}, payment ${snapshot.paymentKey}`;
      this.attempts.askAgainLater(tx, payment, { kind: 'unknown', cause: 'gateway_error', message });
      return false;
    }
    const failed = snapshot.state === 'FAILED' || snapshot.state === 'EXPIRED' || snapshot.state === 'CLOSED';
    if (failed || (snapshot.state === 'OPEN' && payment.token === null)) {
      await this.applier.end(tx, file, payment, snapshot);
      return true;
    }
    await this.applier.apply(tx, file, snapshot);
    if (isUndecided(payment)) this.attempts.askAgainLater(tx, payment, null, this.windowEndOf(payment));
    return true;
  }
}
