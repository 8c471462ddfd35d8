import { Injectable } from '@nestjs/common';
import { Clock } from '../../../platform/clock.js';
import type { Transaction } from '../../../platform/database/transaction.js';
import { conflict, invalid, Refusal } from '../../../platform/errors.js';
import { Settings } from '../../../platform/settings.js';
import { hasRestToCancel, planRefund, type RefundPlan, type RefundScope } from '../../order/index.js';
import { Gateways, Refunds, type BankAccount, type Payment, type Refund } from '../../payment/index.js';
import { StoredValue } from '../../point/index.js';
import { livePayment, OrderFiles, refundIn, refundInFlight, type OrderFile } from '../order-file.js';
import { claimOf } from '../paying/tenders.js';
import { CancelSender } from './cancel-sender.js';
import { RefundOutcomes } from './refund-outcomes.js';

export interface RefundOrder extends RefundScope {
  cause: 'CUSTOMER' | 'OPERATOR' | 'FRAUD';
  reason: string;
  refundAccount?: BankAccount | null | undefined;
}

export function refundInProgress(): Refusal {
  return new Refusal('busy', 'REFUND_IN_PROGRESS', 'The gateway has yet to answer a refund of this order.');
}

export function refundRefused({ id, failureCode, lastError }: Refund): Refusal {
  const message = `The gateway refused the refund, and nothing was returned. ${lastError}`;
  return new Refusal('conflict', 'REFUND_REFUSED', message, { refundId: id, declineCode: failureCode });
}

/** Refunds an order, for the storefront and for operators: `begin` in a transaction, then `finish` after its commit. */
@Injectable()
export class Refunder {
  constructor(
    private readonly refunds: Refunds,
    private readonly gateways: Gateways,
    private readonly storedValue: StoredValue,
    private readonly files: OrderFiles,
    private readonly outcomes: RefundOutcomes,
    private readonly sender: CancelSender,
    private readonly clock: Clock,
    private readonly settings: Settings,
  ) {}

  /** What the refund would return. Refuses whatever `begin` would refuse for the state of the order. */
  plan(file: OrderFile, request: RefundOrder): { payment: Payment; plan: RefundPlan } {
    const { order } = file;
    const payment = livePayment(file);
    // The storefront's cancel also takes back the units of an order whose money is all back.
    const cancels = request.cause === 'CUSTOMER' && !request.items && request.amount === undefined;
    const refundable = order.status === 'PAID' || (cancels && hasRestToCancel(order));
    if (!refundable || !payment) throw conflict('ORDER_NOT_REFUNDABLE', `The order is ${order.status}.`);
    // No seller may keep any of a fraudulent payment, and a top-up has no seller.
    const plan = planRefund(order, { ...request, includeKept: request.cause === 'FRAUD' || order.kind === 'TOP_UP' });
    if (refundInFlight(file)) throw refundInProgress();
    if (plan.gatewayAmount > 0 && payment.method === 'VIRTUAL_ACCOUNT' && !request.refundAccount) {
      throw invalid('refundAccount', "is required: a virtual account's deposit goes back by bank transfer");
    }
    return { payment, plan };
  }

  /** Commits the intent. A refund in which the gateway has no share is done at once. */
  async begin(tx: Transaction, file: OrderFile, request: RefundOrder): Promise<Refund> {
    const { payment, plan } = this.plan(file, request);
    const viaGateway = plan.gatewayAmount > 0;
    if (viaGateway) this.gateways.get(payment.gateway);
    const refund = this.refunds.open(tx, payment, {
      ...plan,
      cause: request.cause,
      reason: request.reason,
      refundAccount: (viaGateway && payment.method === 'VIRTUAL_ACCOUNT' && request.refundAccount) || undefined,
      // If this process dies, the job takes over once the gateway's answer is overdue.
      dueAt: this.clock.after(this.settings.GATEWAY_TIMEOUT_MS),
    });
    file.refunds.push(refund);
    if (file.order.kind === 'TOP_UP') await this.reserveTopUp(tx, file, refund);
    if (!viaGateway) await this.outcomes.complete(tx, file, refund, null);
    return refund;
  }

  /** Returns the refund as it stands afterwards. One that is still `PENDING` is finished in the background. */
  async finish(refund: Refund): Promise<Refund> {
    if (refund.status !== 'PENDING') return refund;
    await this.sender.start(refund);
    return refundIn(await this.files.read(refund.orderNo), refund.id);
  }

  /** What a top-up could still be refunded. */
  unspent(tx: Transaction, file: OrderFile): Promise<number> {
    const paymentId = livePayment(file)?.id ?? '';
    return this.storedValue.unspentTopUp(tx, { buyerId: file.order.buyerId, paymentId });
  }

  /** Otherwise the buyer could spend it while the gateway is returning it. */
  private async reserveTopUp(tx: Transaction, file: OrderFile, { id, paymentId, amount }: Refund): Promise<void> {
    if (await this.storedValue.reserveTopUpRefund(tx, { ...claimOf(file.order, id), paymentId, amount })) return;
    const unspent = await this.unspent(tx, file);
    throw conflict('REFUND_EXCEEDS_BALANCE', `Only ${unspent} won of this top-up is unspent and can be refunded.`);
  }
}
