/** Every rule of a refund's cancel, as pure functions. The amounts of a refund are planned by the order module. */
import {
  afterReply,
  deservesLookup,
  isLastTry,
  markSent,
  nextMove,
  unsentCall,
  type CallRules,
  type CallState,
  type Done,
  type Failure,
  type Outcome,
  type Sight,
  type Unknown,
} from '../../../platform/outside-call.js';
import { applyRefund, fitTaxFree, planGatewayCancel, withGatewayAmount, type RefundPlan } from '../../order/index.js';
import {
  balanceOf,
  canceledBy,
  markOf,
  unreturnedOf,
  type Doubt,
  type GatewayCancel,
  type Payment,
  type Refund,
  type Snapshot,
} from '../../payment/index.js';
import { openRefundOf, paymentIn, refundsOf, type OrderFile } from '../order-file.js';
import {
  isForbiddenPart,
  isInBankHours,
  isOnPhoneBill,
  nextBankOpening,
  ON_PHONE_BILL,
  onlyInFull,
} from './method-rules.js';
import { ENDED_BY_OPERATORS, shareCancel, type CancelShares } from './share-cancel.js';

/** The part of a cancel request that changes with its key. */
export type Request = Pick<Refund, 'callState' | 'expectedBalance' | 'taxFreeAmount' | 'transactionKey'>;

export type RefundDecision =
  | { do: 'nothing' }
  /** Without a cancel, the gateway has no share, or operators vouch for it. `plan` is what really went back, if that may differ. */
  | { do: 'complete'; refundId: string; cancel: GatewayCancel | null; plan?: RefundPlan }
  /** Records a cancel that no open refund made. `plan` is for the share of it that is a new refund. */
  | { do: 'adopt-cancel'; paymentId: string; cancel: GatewayCancel; plan: RefundPlan; shares: CancelShares }
  /** Part of a rejected charge went back by hand, so its compensation owes less. */
  | { do: 'lower-compensation'; refundId: string; amount: number; request: Request }
  /** The gateway has not made the cancel, and never will. */
  | { do: 'fail'; refundId: string; failure: Failure }
  | { do: 'send'; refundId: string; request: Request }
  | { do: 'look-up'; refundId: string; request: Partial<Request> }
  | { do: 'wait'; refundId: string; trouble: Unknown; request?: Partial<Request>; deadline?: Date }
  /** The bank was closed, so the cancel goes once more when it opens, under a new key. */
  | { do: 'wait-for-bank'; refundId: string; request: Request; because: string; until: Date }
  /** Nothing more is sent, and the refund stays pending. */
  | { do: 'ask-operator'; refundId: string; doubt: Doubt }
  /** No send so far has had an effect. The next lookup books the lookalikes as somebody else's, and then sends it. */
  | { do: 'start-over'; refundId: string; request: Request }
  /** A compensation is still owed, and waits for an operator's retry. */
  | { do: 'give-up'; refundId: string; because: string; tries: number; request?: Partial<Request> };

export const BALANCE_CHANGED = 'BALANCE_CHANGED';

/** A gateway that rounds does so to 10 or 100 won, so a cancel that is off by less may still be ours. */
const ROUNDING_WON = 100;

const NOTHING = { do: 'nothing' } as const;
const CANCEL_FAILED = {
  kind: 'refused',
  code: 'CANCEL_FAILED',
  message: 'The gateway took the cancel, and then failed it.',
} as const;
const UNDER_WAY = {
  kind: 'unknown',
  cause: 'no_answer',
  message: 'The gateway may still be working on the cancel.',
} as const;

/** These change what we hold. Once one is booked, the same news is decided again. */
export function makesWay(decision: RefundDecision): boolean {
  return ['complete', 'adopt-cancel', 'lower-compensation', 'fail'].includes(decision.do);
}

/** The next thing to book of the cancels that a gateway shows, however we came to ask. */
export function decideCancels(file: OrderFile, payment: Payment, shown: GatewayCancel[]): RefundDecision {
  const cancels = unbooked(file, shown).filter(({ state }) => state === 'DONE');
  const open = openRefundOf(file, payment);
  const balance = unreturnedOf(payment);

  // Ours comes first: taken for somebody else's, it would be sent a second time.
  const own = open && cancels.find((cancel) => isOwn(open, cancel) && cancel.amount === open.gatewayAmount);
  if (open && own) return { do: 'complete', refundId: open.id, cancel: own };

  if (payment.rejected) {
    if (open && open.gatewayAmount > balance) {
      return {
        do: 'lower-compensation',
        refundId: open.id,
        amount: balance,
        request: newRequest(payment, open, balance),
      };
    }
    // It does not matter who returned a rejected charge.
    const [cancel] = cancels;
    if (!cancel) return NOTHING;
    if (open?.gatewayAmount === cancel.amount) return { do: 'complete', refundId: open.id, cancel };
    const shares = shareCancel(payment, [], cancel);
    const amount = shares.refunded;
    const taxFreeAmount = taxFreePartOf(payment, amount, cancel.taxFreeAmount);
    const plan = { amount, pointAmount: 0, walletAmount: 0, gatewayAmount: amount, taxFreeAmount, items: [] };
    return { do: 'adopt-cancel', paymentId: payment.id, cancel: fitted(payment, cancel), plan, shares };
  }

  const cancel = cancels.find((one) => !open || !mayBeOwn(open, one));
  if (!cancel) return NOTHING;
  const shares = shareCancel(payment, refundsOf(file, payment), cancel);
  const left = balance + Math.min(payment.awaitedAmount, 0) - shares.refunded - shares.disputed;
  if (open && open.gatewayAmount > left) {
    // What is missing may be the refund's own cancel. To fail it would tell the storefront that nothing went back.
    if (cancels.some((one) => mayBeOwn(open, one))) return NOTHING;
    const message = 'A cancel made at the gateway left too little for this refund.';
    return { do: 'fail', refundId: open.id, failure: { code: BALANCE_CHANGED, message } };
  }
  // The cancel must leave the lines that our own refund is still to take.
  const cart = open ? applyRefund(file.order, open).cart : file.order;
  const plan = planGatewayCancel(cart, shares.refunded, cancel.taxFreeAmount);
  const made = fitted(payment, cancel);
  // While the order and the gateway agree on what is left, the order follows the gateway's split of tax.
  const { taxFreeAmount } = shares.refunded === cancel.amount && payment.outsideAmount === 0 ? made : plan;
  return { do: 'adopt-cancel', paymentId: payment.id, cancel: made, plan: { ...plan, taxFreeAmount }, shares };
}

/** What follows from the reply to a cancel that was sent under the key `keyNo`. */
export function decideCancelReply(
  file: OrderFile,
  refund: Refund,
  keyNo: number,
  outcome: Outcome<GatewayCancel>,
): RefundDecision {
  const refundId = refund.id;
  const payment = paymentIn(file, refund.paymentId);
  if (openRefundOf(file, payment) !== refund) {
    return outcome.kind === 'done' ? decideCancels(file, payment, [outcome.value]) : NOTHING;
  }
  const [cancel] = outcome.kind === 'done' ? unbooked(file, [outcome.value]) : [];
  if (cancel?.state === 'DONE' && cancel.amount === refund.gatewayAmount) return { do: 'complete', refundId, cancel };
  if (refund.status !== 'PENDING' || refund.callState.keyNo !== keyNo) return NOTHING;

  const failed = cancel?.state === 'FAILED';
  const request = {
    callState: afterReply(refund.callState, failed ? CANCEL_FAILED : outcome),
    // With its key, the cancel is recognised later even if the gateway drops our reason.
    transactionKey: cancel && !failed ? cancel.transactionKey : refund.transactionKey,
  };
  if (cancel?.state === 'PENDING') return { do: 'wait', refundId, trouble: UNDER_WAY, request };
  if (outcome.kind === 'unknown' && !deservesLookup(outcome)) return retryLater(refund, outcome, request);
  // Even a refusal needs the lookup, because its cause may be a cancel that we have not heard of.
  return { do: 'look-up', refundId, request };
}

/** What follows from a lookup that was made for a pending refund. Null is "no such payment". */
export function decideRefund(
  file: OrderFile,
  refund: Refund,
  looked: Done<Snapshot | null> | Unknown,
  { now, windowMs }: { now: Date; windowMs: number },
): RefundDecision {
  const refundId = refund.id;
  if (looked.kind === 'unknown') return refund.status === 'PENDING' ? retryLater(refund, looked) : NOTHING;
  const payment = paymentIn(file, refund.paymentId);
  const shown = looked.value?.cancels ?? [];
  const toBook = decideCancels(file, payment, shown);
  if (toBook.do !== 'nothing' || refund.status !== 'PENDING') return toBook;
  const candidates = unbooked(file, shown).filter((cancel) => mayBeOwn(refund, cancel));
  const lookalikes = candidates.filter(({ state }) => state === 'DONE');
  const underWay = candidates.some(({ state }) => state === 'PENDING');
  const sight: Sight = underWay ? 'under-way' : lookalikes.length > 0 ? 'lookalike' : 'absent';
  if (sight === 'absent' && payment.method === 'VIRTUAL_ACCOUNT' && refund.sealedRefundAccount === null) {
    const because = "A virtual account's deposit can only be returned to a refundAccount. Retry with one.";
    return { do: 'give-up', refundId, because, tries: refund.retryCount };
  }
  const nothingInFlight = sight === 'absent' && refund.callState.unanswered === 0 && !refund.callState.taken;
  const refundRules = looked.value?.refundRules;
  if (nothingInFlight && isForbiddenPart(payment, refundRules, refund.gatewayAmount)) {
    return { do: 'fail', refundId, failure: onlyInFull(refundRules) };
  }
  if (nothingInFlight && refund.sealedRefundAccount === null && isOnPhoneBill(payment, now)) {
    if (refund.cause !== 'COMPENSATION') return { do: 'fail', refundId, failure: ON_PHONE_BILL };
    return { do: 'give-up', refundId, because: ON_PHONE_BILL.message, tries: refund.retryCount };
  }

  const failedThere = candidates.some((cancel) => cancel.state === 'FAILED' && isUnderPresentKey(refund, cancel));
  const call = failedThere ? afterFailedCancel(refund.callState) : refund.callState;
  // A compensation asks for the whole balance, so the gateway cannot carry it out twice.
  const compensates = refund.cause === 'COMPENSATION';
  const rules: CallRules = { landsWithinMs: compensates ? 0 : windowMs, newKeys: compensates ? 'freely' : 'once' };
  const renewed = newRequest(payment, refund);
  const send = (request: Request): RefundDecision => {
    const { callState, expectedBalance, taxFreeAmount, transactionKey } = request;
    const marked = { callState: markSent(callState, now), expectedBalance, taxFreeAmount, transactionKey };
    return { do: 'send', refundId, request: marked };
  };

  switch (nextMove(call, sight, rules, now)) {
    case 'send':
      return send(refund);
    case 'send-under-new-key':
      return send(renewed);
    case 'wait':
      return { do: 'wait', refundId, trouble: UNDER_WAY, deadline: new Date(call.sentAt + rules.landsWithinMs) };
    case 'ask-operator':
      if (compensates)
        return retryLater(refund, { ...UNDER_WAY, message: 'The lookup shows no such cancel.' }, renewed);
      return { do: 'ask-operator', refundId, doubt: doubtOver(lookalikes) };
    case 'fail': {
      // The gateway refuses a cancel that expects another balance, and would replay that refusal under the same key.
      if (balanceOf(payment) !== refund.expectedBalance) return send(renewed);
      const { code, message } = call.refusal ?? { code: 'GATEWAY_ERROR', message: refund.lastError ?? '' };
      if (!compensates && refund.sealedRefundAccount !== null && mayPassInBankHours(call)) {
        const because = `To be sent again when the banks open. ${code}: ${message}`;
        return { do: 'wait-for-bank', refundId, request: renewed, because, until: nextBankOpening(now) };
      }
      if (!compensates) return { do: 'fail', refundId, failure: { code, message } };
      return retryLater(refund, { kind: 'unknown', cause: 'gateway_error', message: `${code}: ${message}` }, renewed);
    }
  }
}

/** What follows from the operators' word on a doubt. Null if the refund has none, or none about that cancel. */
export function decideDoubt(file: OrderFile, refund: Refund, transactionKey: string | null): RefundDecision | null {
  if (!refund.doubt) return null;
  const payment = paymentIn(file, refund.paymentId);
  const candidates = lookalikesOf(file, refund);
  if (transactionKey === null) {
    // A cancel that names the refund is its own, whatever its amount.
    if (candidates.some((cancel) => isOwn(refund, cancel))) return null;
    return { do: 'start-over', refundId: refund.id, request: newRequest(payment, refund) };
  }

  const cancel = candidates.find((one) => one.transactionKey === transactionKey);
  if (!cancel) return null;
  const taxFreeAmount = taxFreePartOf(payment, cancel.amount, refund.taxFreeAmount);
  const plan = { ...withGatewayAmount(file.order, refund, cancel.amount), taxFreeAmount };
  return { do: 'complete', refundId: refund.id, cancel, plan };
}

/**
 * What follows from the operators' word on a pending refund whose cancel no lookup shows. Null if it is not pending, or
 * if the gateway does show a cancel that speaks against them or that they could name.
 */
export function decideEnding(file: OrderFile, refund: Refund, outcome: 'MADE' | 'NOT_MADE'): RefundDecision | null {
  if (refund.status !== 'PENDING' || refund.cause === 'COMPENSATION') return null;
  const candidates = lookalikesOf(file, refund);
  if (outcome === 'MADE') return candidates.length > 0 ? null : { do: 'complete', refundId: refund.id, cancel: null };
  if (candidates.some((cancel) => isOwn(refund, cancel))) return null;
  const failure = { code: ENDED_BY_OPERATORS, message: "The gateway's support found no such cancel." };
  return { do: 'fail', refundId: refund.id, failure };
}

/** The refund's request under its next key, for the balance that the gateway holds now. */
export function newRequest(payment: Payment, refund: Refund, amount = refund.gatewayAmount): Request {
  return {
    callState: unsentCall(refund.callState.keyNo + 1),
    expectedBalance: balanceOf(payment),
    taxFreeAmount: taxFreePartOf(payment, amount, refund.taxFreeAmount),
    transactionKey: null,
  };
}

/** A refund is tried until the gateway decides. A compensation is handed to an operator after a few tries. */
function retryLater(refund: Refund, trouble: Unknown, request?: Partial<Request>): RefundDecision {
  if (refund.cause === 'COMPENSATION' && isLastTry(refund.retryCount, trouble)) {
    return { do: 'give-up', refundId: refund.id, because: trouble.message, tries: refund.retryCount + 1, request };
  }
  return { do: 'wait', refundId: refund.id, trouble, request };
}

/** Some gateways say that the bank is closed. Others give only an error, and then the hour is all there is to go by. */
function mayPassInBankHours({ refusal, keyNo, sentAt }: CallState): boolean {
  const sentAtNight = !isInBankHours(new Date(sentAt));
  return refusal ? refusal.bankClosed === true && (sentAtNight || keyNo === 1) : sentAtNight;
}

/** A failed cancel is the outcome of one send. Another that got no answer may still land, and succeed. */
function afterFailedCancel(call: CallState): CallState {
  const replied = call.taken || call.refusal?.code === CANCEL_FAILED.code;
  const unanswered = replied ? call.unanswered : Math.max(call.unanswered - 1, 0);
  return { ...call, unanswered, taken: false, refusal: CANCEL_FAILED };
}

function doubtOver(lookalikes: GatewayCancel[]): Doubt {
  const cancels = lookalikes.map(({ state, at, ...cancel }) => ({ ...cancel, at: at.toISOString() }));
  return { kind: cancels.length > 0 ? 'LOOKALIKE' : 'NO_ANSWER', cancels };
}

function lookalikesOf(file: OrderFile, { doubt }: Refund): GatewayCancel[] {
  const shown = (doubt?.cancels ?? []).map((one) => ({ ...one, state: 'DONE' as const, at: new Date(one.at) }));
  return unbooked(file, shown);
}

function fitted(payment: Payment, cancel: GatewayCancel): GatewayCancel {
  return { ...cancel, taxFreeAmount: taxFreePartOf(payment, cancel.amount, cancel.taxFreeAmount) };
}

function unbooked({ refunds }: OrderFile, cancels: GatewayCancel[]): GatewayCancel[] {
  const booked = (key: string): boolean => refunds.some((one) => canceledBy(one) > 0 && one.transactionKey === key);
  return cancels.filter(({ amount, transactionKey }) => amount > 0 && !booked(transactionKey));
}

function isOwn(refund: Refund, cancel: GatewayCancel): boolean {
  return markOf(cancel)?.refundId === refund.id || cancel.transactionKey === refund.transactionKey;
}

function isUnderPresentKey(refund: Refund, cancel: GatewayCancel): boolean {
  const mark = markOf(cancel);
  if (!mark) return cancel.transactionKey === refund.transactionKey;
  return mark.refundId === refund.id && mark.keyNo === refund.callState.keyNo;
}

/** A gateway may drop our reason, so a cancel without a mark is somebody else's only if ours cannot have made it. */
function mayBeOwn(refund: Refund, cancel: GatewayCancel): boolean {
  if (isOwn(refund, cancel)) return true;
  const alike = Math.abs(cancel.amount - refund.gatewayAmount) < ROUNDING_WON;
  return alike && markOf(cancel) === null && refund.callState.sends > 0 && refund.transactionKey === null;
}

/** The tax-free part of a cancel, as near to `wanted` as what the gateway holds of the payment allows. */
function taxFreePartOf(payment: Payment, amount: number, wanted: number): number {
  const taxFreeAmount = payment.taxFreeAmount - payment.canceledTaxFreeAmount;
  return fitTaxFree(wanted, amount, { gatewayAmount: balanceOf(payment), taxFreeAmount });
}
