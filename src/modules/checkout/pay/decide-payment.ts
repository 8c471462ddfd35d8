/** Every rule of paying, as pure functions: what we hold, what was said and the time give a decision. */
import { isDeepStrictEqual } from 'node:util';
import { sum } from '../../../platform/money.js';
import {
  afterReply,
  deservesLookup,
  isFinallyRefused,
  markSent,
  nextMove,
  unsentCall,
  type CallState,
  type Done,
  type Failure,
  type Outcome,
  type Unknown,
} from '../../../platform/outside-call.js';
import { isClosed, type Order } from '../../order/index.js';
import {
  isCharged,
  isOpen,
  isUndecided,
  mergeDetails,
  NO_DETAILS,
  type Payment,
  type PaymentDetails,
  type PaymentRef,
  type Snapshot,
  type VirtualAccount,
} from '../../payment/index.js';
import { livePayment, type OrderFile } from '../order-file.js';

/** What becomes of an order whose attempt has ended without paying it. */
export type OrderFate = 'REOPEN' | 'REOPEN_UNDER_NEW_ID' | 'EXPIRED' | 'CANCELED' | 'FAILED';

export type PaymentDecision =
  | { do: 'nothing' }
  /** Makes a payment that we never asked for the order's attempt, if its stock and points can be reserved. */
  | { do: 'admit'; snapshot: Snapshot }
  /** Records a payment that we never asked for as one that the order cannot accept. */
  | { do: 'turn-away'; snapshot: Snapshot; failure: Failure }
  /** The order lets go of its attempt, whose charge is then compensated or whose account is closed. */
  | { do: 'reject'; paymentId: string; failure: Failure; fate: 'FAILED' | 'REOPEN' }
  /** The order lets go of an undecided attempt, because another payment's money has arrived. */
  | { do: 'displace'; paymentId: string; failure: Failure; lookAgainAt: Date }
  | { do: 'accept'; paymentId: string; snapshot: Snapshot | null }
  | { do: 'compensate'; paymentId: string; snapshot: Snapshot }
  | { do: 'await-deposit'; paymentId: string; account: VirtualAccount }
  | { do: 'reverse-deposit'; paymentId: string }
  /** The attempt took no money. Without a fate, the order has let go of it already. */
  | { do: 'decline'; paymentId: string; failure: Failure; fate: OrderFate | null }
  /** Takes over what the gateway reports later than the charge itself. */
  | {
      do: 'refresh';
      paymentId: string;
      paymentKey: string;
      transactionKey: string | null;
      hasCashReceipt: boolean;
      details: PaymentDetails;
      refundRules: Payment['refundRules'];
    }
  | { do: 'report-contradiction'; paymentId: string; because: string }
  | { do: 'look-up'; paymentId: string; call: CallState | null }
  | { do: 'resend'; paymentId: string; call: CallState }
  /** Reservations stay, and the gateway is asked again after a backoff, at the latest at `deadline`. */
  | { do: 'wait'; paymentId: string; trouble: Unknown | null; call?: CallState; deadline?: Date }
  | { do: 'close-account'; paymentId: string; idempotencyKey: string }
  | { do: 'start-watching'; paymentId: string }
  | { do: 'stop-watching'; paymentId: string };

/** Null if the gateway has no such payment. */
export type Looked = Done<Snapshot | null> | Unknown;

/** The time, and how long after we began an attempt its gateway could still act on our approval. */
export interface Timing {
  now: Date;
  windowMsOf(payment: Payment): number;
}

const NOTHING = { do: 'nothing' } as const;
const NOT_PAID = { code: 'NOT_PAID', message: 'The buyer has not paid at the gateway.' };
const ALREADY_PAID = { code: 'ORDER_NOT_PAYABLE', message: 'The order has another payment.' };

/** These only make way. Once one is booked, the same news is decided again. */
export function makesWay(decision: PaymentDecision): boolean {
  return ['admit', 'turn-away', 'reject', 'displace', 'reverse-deposit'].includes(decision.do);
}

/** A gateway may name the key of a registered card's charge only in its reply. Until then the order id alone tells. */
export function describes({ gateway, gatewayOrderId, paymentKey }: Snapshot, payment: Payment): boolean {
  const isSameOrder = gateway === payment.gateway && gatewayOrderId === payment.gatewayOrderId;
  return isSameOrder && paymentKey === (payment.paymentKey ?? paymentKey);
}

export type ConfirmDecision =
  | { do: 'begin' }
  /** The confirm repeats an earlier one, and gets that payment's outcome. */
  | { do: 'answer'; paymentId: string }
  | { do: 'refuse'; failure: Failure };

/** Whether a buyer's confirm may begin an attempt. An order has one attempt at a time. */
export function decideConfirm(
  file: OrderFile,
  { paymentKey, token }: Pick<Payment, 'paymentKey' | 'token'>,
  now: Date,
): ConfirmDecision {
  const { status, expiresAt } = file.order;
  const refuse = (code: string, message: string): ConfirmDecision => ({ do: 'refuse', failure: { code, message } });
  const isThisOne = (payment: Payment): boolean =>
    payment.paymentKey === paymentKey && (payment.token === null || token === null || payment.token === token);

  const live = livePayment(file);
  if (live && isUndecided(live) && (live.status === 'IN_PROGRESS' || !isThisOne(live))) {
    return refuse('PAYMENT_IN_PROGRESS', 'Another payment of this order is not decided yet.');
  }
  const earlier = file.payments.findLast((payment) => (payment === live || payment.rejected) && isThisOne(payment));
  if (earlier && status !== 'CANCELED') return { do: 'answer', paymentId: earlier.id };
  if (status !== 'PENDING_PAYMENT') return refuse('ORDER_NOT_PAYABLE', `The order is ${status}.`);
  return expiresAt <= now ? refuse('ORDER_NOT_PAYABLE', 'The order has expired.') : { do: 'begin' };
}

/** What follows from a payment as its gateway shows it, however we came to ask. It must name the file's order. */
export function decidePayment(file: OrderFile, snapshot: Snapshot, timing: Timing): PaymentDecision {
  const known = file.payments.filter((payment) => describes(snapshot, payment));
  const charged = known.find(isCharged);
  if (charged) return revisitCharge(charged, snapshot);

  const open = known.find(isOpen);
  switch (snapshot.state) {
    case 'CHARGED':
      if (!open) return decideUnasked(file, snapshot, timing);
      if (open.rejected) return { do: 'compensate', paymentId: open.id, snapshot };
      return rejection(file.order, open, snapshot) ?? { do: 'accept', paymentId: open.id, snapshot };
    case 'WAITING_FOR_DEPOSIT': {
      const account = snapshot.virtualAccount;
      // A gateway may go on showing an account that we have closed.
      if (!account || known.some((payment) => payment.virtualAccount?.number === account.number)) return NOTHING;
      if (!open) return decideUnasked(file, snapshot, timing);
      return rejection(file.order, open, snapshot) ?? { do: 'await-deposit', paymentId: open.id, account };
    }
    case 'FAILED':
    case 'EXPIRED':
    case 'CLOSED':
      // While our approval is on its way, the gateway may be showing the buyer's previous try under the same id.
      return open && open.status !== 'IN_PROGRESS' ? endUnpaid(open, snapshot, timing.now) : NOTHING;
    case 'OPEN':
    case 'PROCESSING':
      return NOTHING;
  }
}

/** What follows from a gateway's word that it has no such payment. An attempt that is undecided waits for recovery. */
export function decideAbsence({ payments }: OrderFile, gateway: string, { paymentKey }: PaymentRef): PaymentDecision {
  const charged = payments.find((one) => one.gateway === gateway && one.paymentKey === paymentKey && isCharged(one));
  if (!charged) return NOTHING;
  return { do: 'report-contradiction', paymentId: charged.id, because: 'The gateway knows no such charge.' };
}

/** What follows from the reply to our approval of `payment`. */
export function decideReply(
  file: OrderFile,
  payment: Payment,
  outcome: Outcome<Snapshot>,
  timing: Timing,
): PaymentDecision {
  const paymentId = payment.id;
  if (!isUndecided(payment)) {
    // A webhook or recovery was first. A reply may be an old one replayed, so only a lookup may overrule them.
    return payment.status === 'ABORTED' && outcome.kind === 'done' ? { do: 'look-up', paymentId, call: null } : NOTHING;
  }

  const call = afterReply(payment.callState ?? unsentCall(), outcome);
  const wait = { do: 'wait', paymentId, call, deadline: windowEndOf(payment, timing) } as const;
  if (isFinallyRefused(call)) return declineFor(payment, call);
  if (outcome.kind === 'unknown' && !deservesLookup(outcome)) return { ...wait, trouble: outcome };
  if (outcome.kind !== 'done' || !describes(outcome.value, payment)) return { do: 'look-up', paymentId, call };

  const snapshot = outcome.value;
  // Where we ask for nothing, a payment that is still open is one that the buyer has not made.
  const unpaid = hasEnded(snapshot) || (snapshot.state === 'OPEN' && !isOursToAsk(payment));
  if (unpaid) return endUnpaid(payment, snapshot, timing.now);
  const decision = decidePayment(file, snapshot, timing);
  return decision.do === 'nothing' ? { ...wait, trouble: null } : decision;
}

/** What to do about an attempt that a lookup, already booked, has left undecided. */
export function decideRecovery(order: Order, payment: Payment, looked: Looked, timing: Timing): PaymentDecision {
  if (!isUndecided(payment)) return NOTHING;
  const paymentId = payment.id;
  if (looked.kind === 'unknown') return { do: 'wait', paymentId, trouble: looked };

  const shown = looked.value;
  if (shown && shown.gatewayOrderId !== payment.gatewayOrderId) {
    return decline(payment, { code: 'WRONG_PAYMENT_KEY', message: 'The payment key belongs to another order.' });
  }
  if (shown && hasEnded(shown)) return endUnpaid(payment, shown, timing.now);
  if (shown && shown.state !== 'OPEN') return { do: 'wait', paymentId, trouble: null };

  // The gateway would refuse such an approval for ever, perhaps under a code that we do not know.
  const objection = shown && objectionTo(shown, order);
  if (objection) return decline(payment, objection);

  // Nothing is charged so far. That is final only if we sent no approval, or the gateway can no longer act on it.
  const call = payment.callState ?? unsentCall();
  const deadline = windowEndOf(payment, timing);
  const move = nextMove(call, 'absent', { landsWithinMs: timing.windowMsOf(payment), newKeys: 'never' }, timing.now);
  if (move === 'fail' || !isOursToAsk(payment)) return declineFor(payment, call);

  // No buyer's session runs out under a registered card's charge, so each send of it can land for a window of its own.
  const isOfCard = payment.billingMethodId !== null;
  const landsUntil = isOfCard && call.unanswered > 0 ? new Date(call.sentAt + timing.windowMsOf(payment)) : deadline;
  if (landsUntil <= timing.now) return declineFor(payment, call);
  // Nor can a session be used up. Only the gateway's own guards would keep two sends that land from being two charges.
  const isSafe = isOfCard ? call.unanswered === 0 : shown !== null;
  const mayResend = move === 'send' && isSafe && timing.now < deadline;
  if (mayResend) return { do: 'resend', paymentId, call: markSent(call, timing.now) };
  return { do: 'wait', paymentId, trouble: null, deadline: landsUntil };
}

/** Ends a virtual account that takes no more money, which lets its order's stock and points go. */
export function endAccount(payment: Payment, now: Date): PaymentDecision {
  const failure = { code: 'ACCOUNT_CLOSED', message: 'The virtual account was closed with no deposit in it.' };
  if (payment.closeRequested) return decline(payment, failure, 'CANCELED');
  // An order that was paid once may have been partly refunded, so it cannot simply be paid again.
  const over = isOverdue(payment, now) || payment.depositNo > 0;
  return decline(payment, failure, over ? 'EXPIRED' : 'REOPEN_UNDER_NEW_ID');
}

export function isOverdue({ virtualAccount }: Payment, now: Date): boolean {
  return virtualAccount !== null && new Date(virtualAccount.dueAt) <= now;
}

/** The gateway has a charge or an account that we never asked for, or had given up on. */
function decideUnasked(file: OrderFile, snapshot: Snapshot, timing: Timing): PaymentDecision {
  const { status } = file.order;
  const closed = isClosed(status) ? { code: 'ORDER_NOT_PAYABLE', message: `The order is ${status}.` } : null;
  const failure = objectionTo(snapshot, file.order) ?? closed;
  if (failure) return { do: 'turn-away', snapshot, failure };

  const live = livePayment(file);
  if (!live) return { do: 'admit', snapshot };
  if (live.depositNo > 0 || live.closeRequested || snapshot.state !== 'CHARGED') {
    return { do: 'turn-away', snapshot, failure: ALREADY_PAID };
  }
  // Money that has arrived goes before an attempt that may still come to nothing.
  if (!isUndecided(live)) return { do: 'reject', paymentId: live.id, failure: ALREADY_PAID, fate: 'REOPEN' };
  const lookAgainAt = new Date(timing.now.getTime() + timing.windowMsOf(live));
  return { do: 'displace', paymentId: live.id, failure: ALREADY_PAID, lookAgainAt };
}

/** A charge that is in the books is never judged again. Only the bank can undo it, by taking a deposit back. */
function revisitCharge(payment: Payment, snapshot: Snapshot): PaymentDecision {
  const { state, amount, transactionKey, hasCashReceipt } = snapshot;
  const paymentId = payment.id;
  if (state !== 'CHARGED') {
    const emptied = state === 'WAITING_FOR_DEPOSIT' || state === 'EXPIRED' || state === 'CLOSED';
    const untouched = payment.canceledAmount === 0 && payment.outsideAmount === 0 && payment.disputedAmount === 0;
    if (emptied && payment.virtualAccount && untouched) return { do: 'reverse-deposit', paymentId };
    return { do: 'report-contradiction', paymentId, because: `The gateway shows the charge as ${state}.` };
  }
  if (amount !== payment.amount) {
    return { do: 'report-contradiction', paymentId, because: `The gateway shows ${amount}, not ${payment.amount}.` };
  }

  // A deposit under a new key was reversed and made again between two of our lookups. The books end the same.
  const mayChangeKey = payment.transactionKey === null || payment.method === 'VIRTUAL_ACCOUNT';
  const latest = {
    paymentKey: snapshot.paymentKey,
    transactionKey: (mayChangeKey ? transactionKey : null) ?? payment.transactionKey,
    hasCashReceipt: hasCashReceipt || payment.hasCashReceipt,
    details: mergeDetails(payment.details, snapshot.details),
    refundRules: snapshot.refundRules ?? payment.refundRules,
  };
  const same =
    latest.paymentKey === payment.paymentKey &&
    latest.transactionKey === payment.transactionKey &&
    latest.hasCashReceipt === payment.hasCashReceipt &&
    isDeepStrictEqual(latest.details, payment.details ?? NO_DETAILS) &&
    isDeepStrictEqual(latest.refundRules, payment.refundRules);
  return same ? NOTHING : { do: 'refresh', paymentId, ...latest };
}

function rejection(order: Order, attempt: Payment, snapshot: Snapshot): PaymentDecision | null {
  const failure = attempt.rejected ? null : objectionTo(snapshot, order);
  return failure && { do: 'reject', paymentId: attempt.id, failure, fate: 'FAILED' };
}

/** Why this is not the payment that the order asked for, or null if it is. The browser chose all of these. */
function objectionTo(snapshot: Snapshot, order: Order): Failure | null {
  const { gateway, wrongChannel, amount, currency, taxFreeAmount } = snapshot;
  if (gateway !== order.gateway) return { code: 'WRONG_CHANNEL', message: `The payment went through ${gateway}.` };
  if (wrongChannel) return { code: 'WRONG_CHANNEL', message: wrongChannel };
  if (amount !== order.gatewayAmount || currency !== 'KRW') {
    const message = `The payment is ${amount} ${currency}, not ${order.gatewayAmount} KRW.`;
    return { code: 'AMOUNT_MISMATCH', message };
  }
  if (taxFreeAmount !== order.taxFreeAmount) {
    const message = `The payment's tax-free amount is ${taxFreeAmount}, not ${order.taxFreeAmount}.`;
    return { code: 'AMOUNT_MISMATCH', message };
  }
  // Accepting it would tell the storefront to ship an order whose money is gone.
  const canceled = sum(snapshot.cancels, (cancel) => (cancel.state === 'DONE' ? cancel.amount : 0));
  return canceled >= amount
    ? { code: 'CANCELED_AT_GATEWAY', message: 'The payment was canceled at the gateway.' }
    : null;
}

/** Whether we ask the gateway for the money. Otherwise its window takes it, and we only hear of that. */
function isOursToAsk({ token, billingMethodId }: Payment): boolean {
  return token !== null || billingMethodId !== null;
}

function hasEnded({ state }: Snapshot): boolean {
  return state === 'FAILED' || state === 'EXPIRED' || state === 'CLOSED';
}

function endUnpaid(payment: Payment, { state, failure }: Snapshot, now: Date): PaymentDecision {
  if (payment.status === 'WAITING_FOR_DEPOSIT') return endAccount(payment, now);
  return decline(payment, failure ?? NOT_PAID, state === 'CLOSED' ? 'REOPEN_UNDER_NEW_ID' : 'REOPEN');
}

function declineFor(payment: Payment, { refusal }: CallState): PaymentDecision {
  return decline(payment, refusal ?? NOT_PAID, refusal?.orderIdSpent ? 'REOPEN_UNDER_NEW_ID' : 'REOPEN');
}

function decline({ id, rejected }: Payment, { code, message }: Failure, fate: OrderFate = 'REOPEN'): PaymentDecision {
  return { do: 'decline', paymentId: id, failure: { code, message }, fate: rejected ? null : fate };
}

function windowEndOf(payment: Payment, timing: Timing): Date {
  return new Date(payment.createdAt.getTime() + timing.windowMsOf(payment));
}
