import { Injectable } from '@nestjs/common';
import { Cipher } from '../../../platform/cipher.js';
import { Clock } from '../../../platform/clock.js';
import type { Locked } from '../../../platform/database/locked.js';
import type { Sql, Transaction } from '../../../platform/database/transaction.js';
import { clip, conflict, notFound } from '../../../platform/errors.js';
import { withStep } from '../../../platform/history.js';
import { Log } from '../../../platform/log.js';
import { unsentCall } from '../../../platform/outside-call.js';
import { DAY_MS } from '../../../platform/seoul.js';
import { Settings } from '../../../platform/settings.js';
import { isCharged, isLive } from '../payment.js';
import { Payments } from '../payments.js';
import { cashHeld, stepBetween, withNewKey, type CashReceipt } from './cash-receipt.js';
import { cashReceipts } from './tables.js';

export type NewCashReceipt = Pick<CashReceipt, 'orderNo' | 'gateway' | 'orderName' | 'type'> & {
  /** Digits only. */
  identityNumber: string;
  orderExpiresAt: Date;
};

const NEVER_ISSUED = {
  filedAs: null,
  receiptKey: null,
  issueNumber: null,
  url: null,
  issuedAt: null,
  checkAt: null,
  openCall: null,
  history: null,
};

/** The tax office's number for a buyer who is not known. The buyer can claim such a receipt there by its number. */
export const UNKNOWN_BUYER = '0100001234';

/** Keeps buyers' requests. `CashReceiptIssuer` carries them out. */
@Injectable()
export class CashReceipts {
  /** Room for a lookup with its retries and the call itself. */
  readonly leaseMs: number;

  constructor(
    private readonly payments: Payments,
    private readonly cipher: Cipher,
    private readonly clock: Clock,
    private readonly log: Log,
    settings: Settings,
  ) {
    this.leaseMs = 5 * settings.GATEWAY_TIMEOUT_MS;
  }

  ofOrders(sql: Sql, orderNos: string[]): Promise<CashReceipt[]> {
    return sql.select(cashReceipts, { orderNo: { in: orderNos } });
  }

  async lock(tx: Transaction, orderNo: string): Promise<Locked<CashReceipt>> {
    const [receipt] = await tx.lock(cashReceipts, { orderNo });
    if (!receipt) throw notFound('CASH_RECEIPT_NOT_FOUND', 'No cash receipt was requested for this order.');
    return receipt;
  }

  /**
   * Expects the order to be locked, so that a payment either is seen here or finds the request when its event comes.
   * A request that has led to no receipt yet is replaced. If it returns `PENDING`, the caller holds the lease.
   */
  async request(tx: Transaction, { identityNumber, orderExpiresAt, ...details }: NewCashReceipt): Promise<CashReceipt> {
    const [earlier] = await tx.lock(cashReceipts, { orderNo: details.orderNo });
    if (earlier && (earlier.receiptKey !== null || earlier.status === 'PENDING')) {
      throw conflict('CASH_RECEIPT_EXISTS', 'This order has a cash receipt, or one is being issued.');
    }
    const payment = (await this.payments.ofOrders(tx, [details.orderNo])).find(isLive);
    const paid = payment !== undefined && isCharged(payment);
    if (paid && cashHeld(payment).amount === 0) {
      throw conflict('CASH_RECEIPT_NOT_AVAILABLE', 'Only money paid by transfer or virtual account gets a receipt.');
    }
    if (paid && payment.hasCashReceipt) {
      throw conflict('CASH_RECEIPT_EXISTS', 'The gateway issued a cash receipt with the payment.');
    }

    // The check at expiry can still find a payment, and after an outage that check comes late.
    const waitUntil = new Date(orderExpiresAt.getTime() + 7 * DAY_MS);
    const fields = {
      ...details,
      sealedIdentityNumber: this.cipher.seal(identityNumber),
      identityLast4: identityNumber.slice(-4),
      status: paid || earlier?.openCall ? ('PENDING' as const) : ('WAITING_FOR_PAYMENT' as const),
      retryCount: 0,
      lastError: null,
      waitUntil,
    };
    const dueAt = fields.status === 'PENDING' ? this.clock.after(this.leaseMs) : waitUntil;
    if (earlier) this.change(tx, earlier, { ...fields, ...withNewKey(earlier), dueAt });
    else
      tx.insert(cashReceipts, [
        { ...fields, ...NEVER_ISSUED, callState: unsentCall(0), dueAt, createdAt: this.clock.now() },
      ]);
    return this.lock(tx, details.orderNo);
  }

  /**
   * After a refund, makes ours each receipt from the window that the gateway leaves standing. The issuer then cancels
   * it and issues the rest, as for any other. The gateway does not tell us the number that the buyer gave.
   */
  async takeOver(tx: Transaction, orderNos: string[]): Promise<void> {
    if (orderNos.length === 0) return;
    for (const payment of (await this.payments.ofOrders(tx, orderNos)).filter(isLive)) {
      const { orderNo, gateway, refundRules } = payment;
      if (!gateway || !refundRules?.unattendedReceipt) continue;
      const [earlier] = await tx.lock(cashReceipts, { orderNo });
      // Once we have filed a receipt under the payment's id, the gateway may show ours as its own.
      if (earlier?.issuedAt || earlier?.openCall) continue;

      const now = this.clock.now();
      const fields = {
        receiptKey: refundRules.unattendedReceipt.receiptKey,
        orderName: clip(refundRules.unattendedReceipt.orderName, 100),
        takenOver: true,
        status: 'PENDING',
        type: 'PERSONAL',
        sealedIdentityNumber: this.cipher.seal(UNKNOWN_BUYER),
        identityLast4: UNKNOWN_BUYER.slice(-4),
        amount: payment.amount,
        taxFreeAmount: payment.taxFreeAmount,
        filedAs: payment.gatewayOrderId,
        issuedAt: payment.approvedAt ?? now,
        retryCount: 0,
        dueAt: now,
      } as const;
      if (earlier) this.change(tx, earlier, fields);
      else
        tx.insert(cashReceipts, [
          {
            ...NEVER_ISSUED,
            ...fields,
            orderNo,
            gateway,
            lastError: null,
            callState: unsentCall(0),
            waitUntil: now,
            createdAt: now,
          },
        ]);
    }
  }

  /** Changes a locked receipt, in memory too. */
  change(tx: Transaction, receipt: Locked<CashReceipt>, changes: Partial<CashReceipt>): void {
    const from = receipt.status;
    const step = stepBetween(receipt, { ...receipt, ...changes });
    tx.change(cashReceipts, receipt, {
      ...changes,
      ...(step && { history: withStep(receipt.history, this.clock.now(), step) }),
    });
    const { orderNo, gateway, status, amount, lastError } = receipt;
    if (status === from) return;
    const level = status === 'FAILED' ? 'error' : 'info';
    tx.afterCommit(() =>
      this.log[level]('cash receipt changed', { orderNo, gateway, from, status, amount, lastError }),
    );
  }
}
