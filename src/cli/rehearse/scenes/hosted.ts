import { sum } from '../../../platform/money.js';
import { asCode } from '../report.js';
import { AMOUNT, expectThat, REASON, type Scene } from '../stage.js';

const TIME_TO_PAY_MS = 20 * 60_000;
const PARTS = [3000, 2000];

/** What a shop does every day: the hosted page, lookups, two partial refunds and the rest. */
export const hosted: Scene = {
  name: 'hosted',
  questions: {},

  async play(stage) {
    const { payer, probe, signal } = stage.props;
    const placed = await stage.placeOrder();
    const { orderNo, checkout } = placed;
    await payer.payOnHostedPage(placed);
    const order = await stage.until(
      () => stage.reread(placed),
      ({ status }) => signal.aborted || (status !== 'PENDING_PAYMENT' && status !== 'PAYMENT_IN_PROGRESS'),
      payer.isPerson ? TIME_TO_PAY_MS : undefined,
    );
    const payment = { gatewayOrderId: order.checkout.gatewayOrderId, paymentKey: order.payment?.paymentKey ?? null };
    if (payment.paymentKey) stage.payments.set(payment.paymentKey, payment);
    signal.throwIfAborted();
    const failure = order.payment?.failure;
    expectThat(
      order.status === 'PAID',
      `Order ${orderNo} is ${order.status}${failure ? ` after ${asCode(failure.code)}` : ''}.`,
    );
    stage.passed('pay', `Order ${orderNo} is paid by ${order.payment?.method}.`);

    const charged = await stage.expectBalance(payment, AMOUNT);
    expectThat(
      charged.taxFreeAmount === checkout.taxFreeAmount,
      `The gateway took ${charged.taxFreeAmount} won as tax-free, and not ${checkout.taxFreeAmount}.`,
    );
    if (probe.gateway.findsByOrderId) await stage.expectBalance({ ...payment, paymentKey: null }, AMOUNT);
    stage.passed('lookup', `The gateway shows ${AMOUNT} won, ${checkout.taxFreeAmount} of it tax-free.`);

    const buyer = stage.buyerOf(order);
    const expectRefunded = async (step: string, won: number): Promise<void> => {
      const ours = await stage.until(
        () => stage.reread(order),
        ({ refundedAmount }) => refundedAmount === won,
      );
      expectThat(ours.refundedAmount === won, `Tongbo shows ${ours.refundedAmount} won as refunded, and not ${won}.`);
      const { cancels } = await stage.expectBalance(payment, AMOUNT - won);
      const [theirTaxFree, ourTaxFree] = [
        taxFreeOf(cancels),
        taxFreeOf(ours.refunds.map((one) => ({ ...one, state: one.status }))),
      ];
      expectThat(
        theirTaxFree === ourTaxFree,
        `The gateway canceled ${theirTaxFree} won as tax-free, and not ${ourTaxFree}.`,
      );
      stage.passed(step, `Both sides show ${won} won as refunded, ${ourTaxFree} of it tax-free.`);
    };
    let refunded = 0;
    for (const amount of PARTS) {
      await stage.pause();
      await buyer.refund(orderNo, { amount, reason: REASON });
      await expectRefunded('partial-refund', (refunded += amount));
    }
    await stage.pause();
    await buyer.cancel(orderNo, { reason: REASON });
    await expectRefunded('full-refund', AMOUNT);
  },
};

function taxFreeOf(cancels: { state: string; taxFreeAmount: number }[]): number {
  return sum(cancels, ({ state, taxFreeAmount }) => (state === 'DONE' ? taxFreeAmount : 0));
}
