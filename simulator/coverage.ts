/** The branches that a run must reach. A new decision does not compile until it is listed here. */
import type { PaymentDecision } from '../src/modules/checkout/pay/decide-payment.js';
import type { RefundDecision } from '../src/modules/checkout/refund/decide-refund.js';
import { STEP_NAMES } from '../src/modules/subscription/tables.js';
import { FAULT_NAMES, OUTAGES } from './faults.js';
import type { Counts } from './tally.js';

/** For each decision, its variants as `variantOf` names them. The empty name stands for the plain one. */
type Branches<Decision extends { do: string }> = Record<Exclude<Decision['do'], 'nothing'>, string[]>;

const PAYMENT: Branches<PaymentDecision> = {
  admit: [''],
  'turn-away': ['AMOUNT_MISMATCH', 'WRONG_CHANNEL', 'ORDER_NOT_PAYABLE', 'CANCELED_AT_GATEWAY'],
  reject: ['AMOUNT_MISMATCH FAILED', 'WRONG_CHANNEL FAILED', 'CANCELED_AT_GATEWAY FAILED', 'ORDER_NOT_PAYABLE REOPEN'],
  displace: ['ORDER_NOT_PAYABLE'],
  accept: ['', 'without a gateway'],
  compensate: [''],
  'await-deposit': [''],
  'reverse-deposit': [''],
  decline: [
    'REJECT_CARD_PAYMENT REOPEN',
    'NOT_PAID REOPEN',
    'AMOUNT_MISMATCH REOPEN',
    'DUPLICATED_ORDER_ID REOPEN_UNDER_NEW_ID',
    'ACCOUNT_CLOSED',
    'ACCOUNT_CLOSED CANCELED',
    'ACCOUNT_CLOSED EXPIRED',
    'ACCOUNT_CLOSED REOPEN_UNDER_NEW_ID',
  ],
  refresh: [''],
  'report-contradiction': [''],
  'look-up': [''],
  resend: [''],
  wait: ['', 'no_answer', 'gateway_error', 'circuit_open'],
  'close-account': [''],
  'start-watching': [''],
  'stop-watching': [''],
};

const REFUND: Branches<RefundDecision> = {
  complete: ['', 'without a gateway', 'as operators say'],
  'adopt-cancel': [''],
  'lower-compensation': [''],
  fail: ['BALANCE_CHANGED', 'CANCEL_FAILED', 'GATEWAY_ERROR', 'NOT_CANCELABLE_PAYMENT'],
  send: ['', 'under a new key'],
  'look-up': [''],
  wait: ['no_answer', 'gateway_error', 'circuit_open'],
  'ask-operator': ['LOOKALIKE', 'NO_ANSWER'],
  'wait-for-bank': [''],
  'start-over': [''],
  'give-up': [''],
};

const named = (...parts: (string | null | undefined)[]): string => parts.filter(Boolean).join(' ');

const REQUIRED = [
  ...Object.entries({ payment: PAYMENT, refund: REFUND }).flatMap(([about, decisions]) =>
    Object.entries(decisions).flatMap(([name, variants]) => variants.map((variant) => named(about, name, variant))),
  ),
  ...['send', 'follow', 'pay', 'return', 'requeue', 'wait'].map((decision) => named('transfer', decision)),
  ...STEP_NAMES.filter((step) => step !== 'CANCELED').map((step) => named('subscription', step)),
  ...['REQUESTED', 'UNPAID', 'NO_CONSENT', 'FIRST_CHARGE_FAILED'].map((cause) => named('subscription CANCELED', cause)),
  'refund arrive',
  'refund bounce',
  'group committed',
  'group fell back',
  'group unanswered',
];

export function branchOf(about: string, decision: PaymentDecision | RefundDecision): string {
  return named(about, decision.do, variantOf(decision));
}

function variantOf(made: PaymentDecision | RefundDecision): string | undefined {
  if ('failure' in made) return named(made.failure.code, 'fate' in made ? made.fate : null);
  if (made.do === 'wait') return made.trouble?.cause;
  if (made.do === 'ask-operator') return made.doubt.kind;
  if (made.do === 'send' && made.request.callState.keyNo > 1) return 'under a new key';
  if (made.do === 'complete' && made.plan) return 'as operators say';
  const unaided = (made.do === 'accept' && !made.snapshot) || (made.do === 'complete' && !made.cancel);
  return unaided ? 'without a gateway' : undefined;
}

/** The branches and the faults that never came about. */
export function unreached({ branches, faults }: Counts): string[] {
  return [
    ...REQUIRED.filter((name) => !branches[name]),
    ...[...FAULT_NAMES, ...OUTAGES].filter((name) => !faults[name]),
  ];
}
