/**
 * The one way to ask another system to do something that must happen at most once: approve a payment, cancel part of
 * one, issue a cash receipt. A kind of call supplies how to send it, how to look it up, and how to recognise its effect.
 * Its row keeps a `CallState`, which is committed before each send and after each reply.
 */
import { clip } from './errors.js';
import { backoffMs } from './jobs/backoff.js';

/** Why something was not done. The code is the other system's, or one of ours. */
export interface Failure {
  code: string;
  message: string;
}

export interface Done<T> {
  kind: 'done';
  value: T;
}

/** The other system said no, and this request changed nothing. */
export interface Refused extends Failure {
  kind: 'refused';
  /** The gateway will not take this order id again. It may have been paid under another payment key. */
  orderIdSpent?: boolean;
  /** The gateway files a cash receipt only under an id that none of its payments has. */
  needsOwnId?: boolean;
  /** The bank is out of service hours, so the same request may pass later under a new key. */
  bankClosed?: boolean;
}

/** The request may or may not have taken effect. Only a lookup can tell. */
export interface Unknown {
  kind: 'unknown';
  /**
   * - `circuit_open`: the gateway is failing for everyone, so its breaker kept the request from being sent.
   * - `no_answer`: a timeout, a broken reply, or word that the same request is still running.
   * - `gateway_error`: the gateway finished the request with an error that settles nothing. It may replay that error.
   * - `already_handled`: the gateway is well and holds the result, so a lookup now will find it.
   */
  cause: 'circuit_open' | 'no_answer' | 'gateway_error' | 'already_handled';
  message: string;
}

export type Outcome<T> = Done<T> | Refused | Unknown;

/** What is known of the sends under a call's present idempotency key. */
export interface CallState {
  /** Counted from 1. */
  keyNo: number;
  /** The sends that may have had an effect: all but those that were refused or never left. */
  sends: number;
  /** The sends that got no answer, and so may have their effect later. */
  unanswered: number;
  /** When the latest send was committed, in milliseconds since 1970. */
  sentAt: number;
  /** How often in a row the answer was an error that settles nothing. */
  errors: number;
  /** The other system has said that it took the call. */
  taken: boolean;
  refusal: Refused | null;
}

export interface CallRules {
  /** How long after a send the other system could still act on it. */
  landsWithinMs: number;
  /**
   * Whether errors in a row lead to a new key, because a gateway may replay its error for as long as it keeps the old
   * one. `freely` is only for a call that the other system cannot carry out twice.
   */
  newKeys: 'never' | 'once' | 'freely';
}

const ERRORS_UNDER_FIRST_KEY = 3;
/** Errors under a fresh key too are taken as the answer. Some gateways pass on a firm refusal in no other way. */
const ERRORS_UNDER_LATER_KEY = 2;
const TRIES_BEFORE_OPERATOR = 5;
/** A request sends this often at most. What is still open then is left to the background job. */
const MAX_SENDS_AT_ONCE = 3;

export function unsentCall(keyNo = 1): CallState {
  return { keyNo, sends: 0, unanswered: 0, sentAt: 0, errors: 0, taken: false, refusal: null };
}

/** Commit this before sending. A crash from then on looks like a send that got no answer. */
export function markSent(call: CallState, now: Date): CallState {
  return { ...call, sends: call.sends + 1, unanswered: call.unanswered + 1, sentAt: now.getTime() };
}

export function afterReply(call: CallState, outcome: Outcome<unknown>): CallState {
  const answered = { ...call, unanswered: Math.max(call.unanswered - 1, 0) };
  const withoutEffect = { ...answered, sends: Math.max(call.sends - 1, 0) };
  if (outcome.kind === 'done') return { ...answered, taken: true };
  if (outcome.kind === 'refused') return { ...withoutEffect, refusal: outcome };
  switch (outcome.cause) {
    case 'circuit_open':
      return withoutEffect;
    case 'no_answer':
      return { ...call, errors: 0 };
    case 'gateway_error':
      return { ...answered, errors: call.errors + 1 };
    case 'already_handled':
      return { ...answered, taken: true };
  }
}

/** A refusal speaks only for its own send, so it is the call's answer only if no other send is in doubt. */
export function isFinallyRefused(call: CallState): call is CallState & { refusal: Refused } {
  return call.refusal !== null && call.sends === 0;
}

/** Whether a lookup at once would tell more than the reply has. */
export function deservesLookup(outcome: Outcome<unknown>): boolean {
  return outcome.kind !== 'unknown' || outcome.cause === 'already_handled';
}

/** What a lookup shows of a call that it does not show as done. A `lookalike` may be its effect, or somebody else's. */
export type Sight = 'absent' | 'under-way' | 'lookalike';

export type Move = 'send' | 'send-under-new-key' | 'wait' | 'fail' | 'ask-operator';

/** What to do after a lookup. The call must not have changed since `lookedAt`, which is when the lookup began. */
export function nextMove(call: CallState, sight: Sight, rules: CallRules, lookedAt: Date): Move {
  if (sight === 'under-way') return 'wait';
  if (sight === 'lookalike') return 'ask-operator';

  const recent = lookedAt.getTime() < call.sentAt + rules.landsWithinMs;
  if (call.taken) return recent ? 'wait' : 'ask-operator';
  if (call.refusal) return recent && call.unanswered > 0 ? 'wait' : 'fail';

  const keyIsSpent = call.errors >= (call.keyNo === 1 ? ERRORS_UNDER_FIRST_KEY : ERRORS_UNDER_LATER_KEY);
  if (!keyIsSpent || rules.newKeys === 'never') return 'send';
  if (rules.newKeys === 'freely') return 'send-under-new-key';
  // Errors say nothing about a request that may still be queued there, and a new key could double it.
  if (call.unanswered > 0) return 'ask-operator';
  return call.keyNo === 1 ? 'send-under-new-key' : 'fail';
}

/** When a call that is still open is taken up again. */
export interface NextTry {
  retryCount: number;
  lastError: string | null;
  dueAt: Date;
}

/** The usual backoff, cut short by a `deadline` that is still ahead. */
export function backOff(
  triesSoFar: number,
  trouble: Unknown | null,
  { now, baseMs, deadline }: { now: Date; baseMs: number; deadline?: Date | undefined },
): NextTry {
  // An open breaker made no call. That uses up no try, and must not leave the call waiting once the gateway is back.
  const tried = trouble?.cause !== 'circuit_open';
  const retryCount = triesSoFar + (tried ? 1 : 0);
  const backedOff = new Date(now.getTime() + backoffMs(baseMs, tried ? retryCount : 1));
  const dueAt = deadline && deadline > now && deadline < backedOff ? deadline : backedOff;
  return { retryCount, lastError: trouble && clip(trouble.message, 500), dueAt };
}

/** For a call that an operator can retry, and that is therefore given up on. */
export function isLastTry(triesSoFar: number, trouble: Unknown): boolean {
  return trouble.cause !== 'circuit_open' && triesSoFar + 1 >= TRIES_BEFORE_OPERATOR;
}

/** The three steps of one call. `Sent` is its row, as it was committed with the mark that it is sent. */
export interface OutsideCall<Sent, Reply> {
  /** Runs with no transaction open. */
  send(sent: Sent): Promise<Outcome<Reply>>;
  /** Commits the reply. Returns whether to look the call up at once. */
  record(sent: Sent, outcome: Outcome<Reply>): Promise<boolean>;
  /** Looks it up and commits what follows. Returns the row if that is to send it again. */
  lookUp(): Promise<Sent | null>;
}

/** Carries a call as far as it can go now. Without `sent`, it may have been sent before, so a lookup comes first. */
export async function makeCall<Sent, Reply>(call: OutsideCall<Sent, Reply>, sent?: Sent): Promise<void> {
  let next = sent ?? (await call.lookUp());
  for (let sends = 1; next; sends++) {
    const lookNow = await call.record(next, await call.send(next));
    next = lookNow && sends < MAX_SENDS_AT_ONCE ? await call.lookUp() : null;
  }
}
