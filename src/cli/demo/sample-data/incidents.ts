import { FIRST_DAY } from './history.js';
import { line } from './goods.js';
import type { Order, Stage } from './stage.js';

/** The stand-in storefront refuses the events of the order with this reference. */
export const UNDELIVERED = 'sample-order-undelivered';

const REGULAR = 'sample-buyer-1';
const WATCHED = 'sample-buyer-watched';

/** Leaves something in most of the queues that need a person. Every fault names its order, and is gone at the end. */
export async function playIncidents(stage: Stage): Promise<void> {
  stage.goTo(1, 12);
  await exhaustRetries(stage);
  await refundInVain(stage);
  await disputeCharge(stage);
  await findMismatch(stage);

  stage.goToMinutesAgo(55);
  await payByDeposit(stage);
  stage.goToMinutesAgo(45);
  await requestApprovals(stage);
  stage.goToMinutesAgo(30);
  await openReview(stage);
  stage.goToMinutesAgo(16);
  await loseAnswers(stage);
}

const idOf = (order: Order): { orderId: string } => ({ orderId: order.checkout.gatewayOrderId });

/** A compensation that the gateway refuses, and an event that the storefront does. */
async function exhaustRetries(stage: Stage): Promise<void> {
  const underpaid = await stage.place('sample-buyer-4', { gateway: 'portone', items: [line('cups')] });
  await stage.gateway.addFault({ ...idOf(underpaid), operation: 'cancel', kind: 'refuse', times: 'always' });
  await stage.pay(underpaid, { amount: 45_000, ignorePreRegistration: true }, 'AMOUNT_MISMATCH');

  const unheard = await stage.buy('sample-buyer-6', { reference: UNDELIVERED, items: [line('sweets', 2)] });
  await stage.act(unheard, 'refunds', { items: [{ lineNo: 1, quantity: 1 }], reason: 'Ordered one too many' });
  for (let tries = 0; tries < 10; tries++) await stage.wait(61, 'send-cancels', 'relay:store-webhook', 'relay:ledger');
}

/** A refund that the gateway refuses, one that cannot be told from a cancel in its console, and such a cancel itself. */
async function refundInVain(stage: Stage): Promise<void> {
  const refused = await stage.buy('sample-buyer-3', { items: [line('cups')] });
  await stage.gateway.addFault({
    ...idOf(refused),
    operation: 'cancel',
    kind: 'refuse',
    code: 'EXCEED_MAX_REFUND_DUE',
  });
  const asBuyer = { buyerId: refused.buyerId, expected: 'REFUND_REFUSED' };
  await stage.call('store', `POST /orders/${refused.orderNo}/cancel`, { reason: 'Chipped' }, asBuyer);

  const doubted = await stage.buy('sample-buyer-7', { items: [line('tea', 2)] });
  await stage.gateway.addFault({ ...idOf(doubted), operation: 'cancel', kind: 'dropRequest' });
  await stage.act(doubted, 'refunds', { amount: 5000, reason: 'Arrived late' });
  await stage.gateway.cancelInConsole({ ...idOf(doubted), amount: 5000 });

  const buyerId = 'sample-buyer-9';
  await stage.call('store', 'POST /points/grants', { amount: 2000, reason: 'Welcome' }, { buyerId });
  const canceled = await stage.buy(buyerId, { items: [line('sweets')], pointAmount: 2000 });
  await stage.gateway.cancelInConsole(idOf(canceled));
  await stage.gateway.deliverWebhooks(idOf(canceled));
  await stage.wait(1, 'send-cancels', 'follow-hints', 'relay:ledger');
}

async function disputeCharge(stage: Stage): Promise<void> {
  const { orderNo, totalAmount: amount } = await stage.buy('sample-buyer-10', { items: [line('teapot')] });
  await stage.call('demo', 'POST /admin/disputes', {
    orderNo,
    amount,
    reason: 'The cardholder says that it never arrived',
  });
}

/** A charge at the gateway that belongs to no order. */
async function findMismatch(stage: Stage): Promise<void> {
  const at = `${stage.date(2)}T14:20:00+09:00`;
  await stage.gateway.seed({ gateway: 'toss', payments: [{ orderId: 'sample-phone-order', amount: 64_000, at }] });
  for (const gateway of ['toss', 'portone']) {
    await stage.call('demo', 'POST /admin/reconciliations/run', {
      gateway,
      from: stage.date(FIRST_DAY),
      to: stage.date(2),
    });
  }
}

async function payByDeposit(stage: Stage): Promise<void> {
  const order = await stage.buy('sample-buyer-2', { items: [line('teapot')] }, { method: 'VIRTUAL_ACCOUNT' });
  await stage.act(order, 'cash-receipt', { type: 'PERSONAL', identityNumber: '01000001234' });
  await stage.wait(4, 'relay:ledger');
  await stage.gateway.deposit(idOf(order));
  await stage.gateway.deliverWebhooks(idOf(order));
  await stage.wait(0, 'follow-hints', 'relay:cash-receipts', 'cash-receipts', 'relay:ledger');
}

/** One from each operator, so that either has one to approve. */
async function requestApprovals(stage: Stage): Promise<void> {
  const buyer = { buyerId: REGULAR };
  await stage.call('store', 'POST /points/grants', { amount: 5000, reason: 'Welcome' }, buyer);
  await stage.pay(await stage.call('store', 'POST /wallet/top-ups', { amount: 50_000, gateway: 'toss' }, buyer));
  const order = await stage.buy(REGULAR, {
    items: [line('tea', 2), line('cups')],
    pointAmount: 3000,
    walletAmount: 20_000,
  });
  await stage.gateway.deliverWebhooks(idOf(order));
  await stage.wait(0, 'follow-hints', 'relay:ledger');

  await stage.call('approver', 'POST /admin/force-cancels', {
    orderNo: order.orderNo,
    amount: 38_000,
    reason: 'The seller is out of one tin',
  });
  await stage.call('demo', 'POST /admin/balance-adjustments', {
    ...buyer,
    kind: 'POINTS',
    amount: 2000,
    reason: 'An apology for the delay',
  });
}

/** The rule names one sample buyer, so it can stay without catching anyone else. */
async function openReview(stage: Stage): Promise<void> {
  const condition = { kind: 'BLOCKLIST', buyerId: WATCHED };
  await stage.call('demo', 'POST /admin/fraud-rules', { name: 'Earlier chargeback', action: 'REVIEW', condition });
  await stage.buy(WATCHED, { items: [line('teapot', 2)] });
  await stage.wait(0, 'relay:ledger');
}

/** A charge and a refund whose replies are lost. After four failed lookups the next is most of an hour away. */
async function loseAnswers(stage: Stage): Promise<void> {
  const refunded = await stage.buy('sample-buyer-8', { items: [line('fruit')] });
  const charged = await stage.place('sample-buyer-5', { items: [line('tea')] });
  for (const [order, operation] of [
    [refunded, 'cancel'],
    [charged, 'approve'],
  ] as const) {
    await stage.gateway.addFault({ ...idOf(order), operation, kind: 'badGateway' });
    await stage.gateway.addFault({ ...idOf(order), operation: 'lookup', kind: 'outage' });
  }
  await stage.act(refunded, 'cancel', { reason: 'Wrong address' });
  await stage.pay(charged);
  for (const minutes of [0, 0.5, 2, 10])
    await stage.wait(minutes, 'recover-payments', 'watch-payments', 'send-cancels', 'relay:ledger');
}
