import { payments, type Payment } from '../../src/modules/payment/tables.js';
import { orderNoOf } from '../gateway/gateways.js';
import { doneCancels, heldOf } from './accounts.js';
import { expectEqual, expectWithin, total, type Check } from './check.js';

/** Tongbo's books never run ahead of a gateway, and end equal to it. A gateway keeps only what paid for an order. */
export const GATEWAYS: Check = {
  rule: 'gateway',
  watch({ world: { store, gateways } }, expect) {
    gateways.watchers.push(({ payment, cancel }) => {
      const refundId = cancel && gateways.refundIdOf(cancel);
      if (!refundId) return;
      const made = payment.cancels.filter((one) => gateways.refundIdOf(one) === refundId && one.state !== 'FAILED');
      // A compensation is topped up after a cancel that came out short.
      const [booked] = store.rows(payments, { orderNo: orderNoOf(payment.orderId), rejected: true });
      expect(made.length <= 1 || booked !== undefined, () => `Refund ${refundId} of ${payment.orderId} was made twice`);
    });

    store.watchers.push((changed) => {
      for (const { table, committed } of changed) {
        const payment = committed as Payment;
        if (table.description !== payments || !payment.approvedAt || !payment.gateway) continue;
        const charge = gateways.chargeUnder(payment.gateway, payment.paymentKey);
        // A bank may have taken a deposit back since.
        const charged = charge?.state === 'PAID' || charge?.account !== undefined;
        expect(
          charged && charge.amount === payment.amount,
          () => `${payment.orderNo} books a charge that was not made`,
        );
        const returned = charge ? total(doneCancels(charge), ({ amount }) => amount) : 0;
        expectWithin(expect, `What ${payment.orderNo} books as canceled`, payment.canceledAmount, 0, returned);
      }
    });
  },

  atRest({ world: { store, gateways, contradicted } }, accounts, expect) {
    for (const { purchase, orderNo, attempts, charge } of accounts) {
      for (const attempt of attempts) {
        const what = `Attempt ${attempt.id} of ${orderNo}`;
        if (attempt.id !== charge?.id)
          expectEqual(expect, `${what} paid for nothing. What it holds`, heldOf(attempt), 0);
        const takesMoney = attempt.state === 'WAITING_FOR_DEPOSIT' && attempt.account!.dueAt > gateways.now();
        expect(!takesMoney, () => `${what} still takes deposits`);
      }
      for (const payment of store.rows(payments, { orderNo, approvedAt: { not: null }, gateway: { not: null } })) {
        const attempt = gateways.chargeUnder(payment.gateway, payment.paymentKey)!;
        const taxFreeHeld = attempt.terms.taxFreeAmount - total(doneCancels(attempt), (one) => one.taxFreeAmount);
        const { amount, canceledAmount, taxFreeAmount, canceledTaxFreeAmount, rejected } = payment;
        expectEqual(expect, `The balance of ${orderNo}`, amount - canceledAmount, heldOf(attempt));
        if (rejected) continue;
        expectEqual(expect, `The tax-free balance of ${orderNo}`, taxFreeAmount - canceledTaxFreeAmount, taxFreeHeld);
      }
      const falseAlarm = contradicted.has(orderNo) && !purchase.mayBeContradicted;
      expect(!falseAlarm, () => `${orderNo} was reported as contradicted by its gateway, for no cause`);
    }
  },
};
