import { payoutsNow } from '../state/payout-desk.js';
import type { Processor } from '../state/processor.js';
import { balanceOf, isHeldInEscrow, refundsOf, type Payment } from '../state/records.js';
import { confirmToss } from '../toss/payments.js';
import type { World } from '../world.js';
import type { SandboxControl } from './api.js';
import { deposit, pay } from './buyer.js';
import { cardRecords, deleteCard, registerCard, setCard } from './cards.js';
import type { ControlName, Parsed } from './inputs.js';
import { gatewayOf, orderPage, orderRecord } from './orders.js';
import { failPayoutByRef, setSellerStatus } from './payouts.js';
import { ControlRefusal } from './refusal.js';
import { seed } from './seed.js';

type Result<Name extends ControlName> = ReturnType<SandboxControl[Name]>;
export type Operations = { [Name in ControlName]: (input: Parsed<Name>) => Result<Name> | Awaited<Result<Name>> };

/** The server's side of `SandboxControl`. */
export function controlOperations(world: World): Operations {
  const { processor, faults, courier } = world;
  const report = (payment: Payment): ReturnType<typeof orderRecord> => orderRecord(processor, payment);
  return {
    pay: (input) => pay(processor, input),
    approve: ({ paymentKey }) => report(approve(processor, paymentKey)),
    cancelInConsole: (input) => report(cancelInConsole(processor, input)),
    deposit: (order) => report(deposit(processor, attemptOf(processor, order, isWaiting))),
    reverseDeposit: (order) => report(reverseDeposit(processor, order)),
    confirmEscrow: (order) => report(confirmEscrow(processor, order)),
    rejectCashReceipt(order) {
      const receipt = processor.book.receiptsOf('toss', order.orderId).at(-1);
      if (!receipt) throw new ControlRefusal(`Toss has no cash receipt for ${order.orderId}.`, 404);
      processor.book.write({ receipt: { ...receipt, rejected: true } });
      return orderRecord(processor, order);
    },
    finishCancel: (input) => report(finishCancel(processor, input)),
    setRefundTransfer: (input) => report(setRefundTransfer(processor, input)),
    openDispute: (input) => report(processor.openDispute(chargeOf(processor, input), input.reason)),
    resolveDispute: (order) => report(processor.resolveDisputes(chargeOf(processor, order))),
    seed: (input) => seed(processor, input),

    registerCard: (input) => registerCard(processor, input),
    setCard: (input) => setCard(processor, input),
    deleteCard: (input) => deleteCard(processor, input),
    cards: (filter) => cardRecords(processor, filter),

    setPayoutBalance: ({ amount }) => processor.book.write({ payoutBalance: amount }),
    setSellerStatus: (input) => setSellerStatus(processor, input),
    failPayout: (input) => failPayoutByRef(processor, input),
    setAccountHolder: (holder) => processor.book.write({ holder }),
    payouts: () => payoutsNow(processor),

    addFault: (fault) => faults.add(fault),
    clearFaults: () => world.clearFaults(),
    async waitForHeld({ count, timeoutMs, ...filter }) {
      if (await faults.waitForHeld(filter, count, timeoutMs)) return;
      throw new ControlRefusal(`Fewer than ${count} such requests were held within ${timeoutMs} ms.`);
    },
    release: (filter) => ({ released: faults.release(filter) }),
    setSwitches: (changes) => (processor.switches = { ...processor.switches, ...changes }),
    setChaos: (rates) => world.chaos.set(rates),
    reset: () => world.reset(),

    order: (order) => orderRecord(processor, order),
    orders: (page) => orderPage(processor, page),
    calls: (filter) => world.calls.list(filter),
    callCounts: ({ gateway }) => world.calls.counts(gateway),

    setWebhookTarget: ({ baseUrl, deliver = courier.target.deliver }) => courier.retarget({ baseUrl, deliver }),
    webhooks: (filter) => courier.list(filter),
    deliverWebhooks(input) {
      if (courier.target.baseUrl === null) throw new ControlRefusal('No webhook target is set.');
      return courier.deliver(input);
    },
    dropWebhooks: (filter) => courier.drop(filter),
  };
}

const isWaiting = ({ state }: Payment): boolean => state === 'WAITING_FOR_DEPOSIT';
const isPending = ({ state }: Payment['cancels'][number]): boolean => state === 'PENDING';

/** The order's latest attempt that fits, or else its latest, for the caller to refuse with a reason. */
function attemptOf(processor: Processor, order: Parsed<'order'>, fits: (attempt: Payment) => boolean): Payment {
  const gateway = gatewayOf(processor, order);
  const attempts = gateway ? processor.attempts(gateway, order.orderId) : [];
  const attempt = attempts.findLast(fits) ?? attempts.at(-1);
  if (!attempt) throw new ControlRefusal(`There is no payment for ${order.orderId}.`, 404);
  return attempt;
}

function chargeOf(processor: Processor, order: Parsed<'order'>): Payment {
  const payment = attemptOf(processor, order, ({ state }) => state === 'PAID');
  if (payment.state !== 'PAID') throw new ControlRefusal(`${order.orderId} is not paid: it is ${payment.state}.`);
  return payment;
}

function setRefundTransfer(processor: Processor, input: Parsed<'setRefundTransfer'>): Payment {
  const payment = chargeOf(processor, input);
  const latest = refundsOf(payment).at(-1);
  if (!payment.account || !latest) throw new ControlRefusal(`${input.orderId} has no refund of a virtual account.`);
  return processor.setTransfer(payment, { transactionId: latest.transactionId, state: input.state });
}

function approve(processor: Processor, paymentKey: string): Payment {
  const payment = processor.find('toss', paymentKey);
  if (!payment) throw new ControlRefusal(`Toss has no payment ${paymentKey}.`, 404);
  return confirmToss(processor, { paymentKey, orderId: payment.orderId, amount: payment.amount });
}

function cancelInConsole(processor: Processor, input: Parsed<'cancelInConsole'>): Payment {
  const payment = attemptOf(processor, input, (attempt) => attempt.state === 'PAID' && balanceOf(attempt).amount > 0);
  if (isWaiting(payment) && input.amount === undefined) return processor.closeAccount(payment, input.reason);
  if (payment.state !== 'PAID') throw new ControlRefusal(`${input.orderId} is not paid: it is ${payment.state}.`);
  const balance = balanceOf(payment);
  const taxable = balance.amount - balance.taxFreeAmount;
  const { reason, amount = balance.amount, taxFreeAmount = Math.max(0, amount - taxable) } = input;
  if (amount === 0 || taxFreeAmount > Math.min(amount, balance.taxFreeAmount) || amount - taxFreeAmount > taxable) {
    throw new ControlRefusal(`${input.orderId} has ${taxable} taxable and ${balance.taxFreeAmount} tax-free left.`);
  }
  const cancel = { amount, taxFreeAmount, reason, refundAccount: null };
  return processor.cancel(payment, { ...cancel, state: 'DONE', trigger: input.chargeback ? 'CHARGEBACK' : 'CONSOLE' });
}

function reverseDeposit(processor: Processor, order: Parsed<'order'>): Payment {
  const reversible = (attempt: Payment): boolean =>
    attempt.state === 'PAID' && attempt.account !== undefined && balanceOf(attempt).amount === attempt.amount;
  const payment = attemptOf(processor, order, reversible);
  if (!reversible(payment)) throw new ControlRefusal(`${order.orderId} has no deposit, or has been refunded from it.`);
  return processor.reverseDeposit(payment);
}

function confirmEscrow(processor: Processor, order: Parsed<'order'>): Payment {
  const held = attemptOf(processor, order, isHeldInEscrow);
  if (!isHeldInEscrow(held)) throw new ControlRefusal(`${order.orderId} is not held in escrow.`);
  // Toss announces nothing when this happens.
  const payment = { ...held, escrowConfirmed: true };
  processor.book.write({ payment });
  return payment;
}

function finishCancel(processor: Processor, input: Parsed<'finishCancel'>): Payment {
  const payment = attemptOf(processor, input, ({ cancels }) => cancels.some(isPending));
  const pending = payment.cancels.find(isPending);
  if (!pending) throw new ControlRefusal(`${input.orderId} has no pending cancel.`);
  return processor.finishCancel(payment, pending, input.outcome);
}
