/** Scenes about money that does not come by card. */
import type { WindowMethod } from '../../../modules/payment/index.js';
import { newId } from '../../../platform/ids.js';
import { asCode } from '../report.js';
import { expectThat, REASON, Skipped, valueOf, type Scene, type Stage } from '../stage.js';

/** The tax office's number for a buyer who gives none. */
const ANONYMOUS_BUYER = '0100001234';

function skipUnlessTaken({ props: { descriptor, probe } }: Stage, method: WindowMethod): void {
  const taken = probe.settings.HOSTED_PAYMENT_METHODS.includes(method) && descriptor.methods(probe.settings)[method];
  if (!taken) throw new Skipped(`The hosted page does not offer ${method}.`);
}

export const transfer: Scene = {
  name: 'transfer',
  questions: {},

  async play(stage) {
    skipUnlessTaken(stage, 'TRANSFER');
    const order = await stage.placeOrder();
    const payment = await stage.passWindow(
      order,
      'TRANSFER',
      'Pay by transfer. Ask for a cash receipt and for escrow, where the window offers them.',
    );
    const { status } = await stage.confirm(order, payment);
    expectThat(status === 'PAID', `Order ${order.orderNo} is ${status}.`);
    await stage.ask('transferred', payment);

    await stage.pause();
    await stage.buyerOf(order).cancel(order.orderNo, { reason: REASON });
    await stage.expectBalance(payment, 0);
    stage.passed('pay', `Order ${order.orderNo} was paid by transfer, and refunded.`);
  },
};

export const virtualAccount: Scene = {
  name: 'account',
  questions: {},

  async play(stage) {
    skipUnlessTaken(stage, 'VIRTUAL_ACCOUNT');
    const order = await stage.placeOrder();
    const payment = await stage.passWindow(order, 'VIRTUAL_ACCOUNT', 'Ask for a virtual account, and deposit nothing.');
    const issued = await stage.confirm(order, payment);
    expectThat(
      issued.status === 'WAITING_FOR_DEPOSIT' && issued.payment?.virtualAccount,
      `Order ${order.orderNo} is ${issued.status}, and waits for no deposit.`,
    );
    stage.passed('issue', `Order ${order.orderNo} has an account, and waits for its deposit.`);

    await stage.pause();
    await stage.buyerOf(order).cancel(order.orderNo, { reason: REASON });
    const { status } = await stage.until(
      () => stage.reread(order),
      (now) => now.status !== 'WAITING_FOR_DEPOSIT',
    );
    expectThat(status === 'CANCELED', `After its cancel, order ${order.orderNo} is ${status}.`);
    stage.passed('close', 'The gateway closed the account.');
    await stage.ask('closed', payment);
  },
};

/** The receipt is filed under an id of its own, because a card payment, such as the first order's, takes none. */
export const cashReceipt: Scene = {
  name: 'receipt',
  questions: { reissuesCashReceipts: 'Can an order whose cash receipt was canceled have another?' },

  async play(stage) {
    const { gateway } = stage.props.probe;
    const sale = {
      gatewayOrderId: newId(),
      paidAs: stage.orders[0]?.checkout.gatewayOrderId,
      orderName: REASON,
      amount: 1000,
      taxFreeAmount: 0,
    };
    const issue = async () => {
      await stage.pause();
      return gateway.issueCashReceipt({
        ...sale,
        type: 'PERSONAL',
        identityNumber: ANONYMOUS_BUYER,
        idempotencyKey: newId(),
      });
    };
    const cancel = async ({ receiptKey }: { receiptKey: string }): Promise<void> => {
      await stage.pause();
      const request = { gatewayOrderId: sale.gatewayOrderId, receiptKey, idempotencyKey: newId() };
      valueOf(await gateway.cancelCashReceipt(request), 'cancel of the cash receipt');
    };

    const first = await issue();
    if (first.kind === 'refused')
      throw new Skipped(`The gateway issues no cash receipt for this shop: ${asCode(first.code)}.`);
    await cancel(valueOf(first, 'cash receipt'));
    stage.passed('issue', 'The gateway issued a cash receipt, and canceled it.');

    const second = await issue();
    if (second.kind !== 'unknown') stage.answer('reissuesCashReceipts', second.kind === 'done');
    if (second.kind === 'done') await cancel(second.value);
  },
};
