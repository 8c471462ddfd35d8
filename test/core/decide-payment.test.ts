import { describe, expect, it } from '@jest/globals';
import { decideAbsence, decideConfirm, decidePayment } from '../../src/modules/checkout/pay/decide-payment.js';
import { decideRecovery, decideReply } from '../../src/modules/checkout/pay/decide-payment.js';
import { decideClosing, decideWatch } from '../../src/modules/checkout/pay/decide-watch.js';
import { PAYMENT_STATUSES } from '../../src/modules/payment/index.js';
import { markSent } from '../../src/platform/outside-call.js';
import { ACCOUNT, cellsOf, done, fileOf, minute, payment, REFUSED, sent, snapshot, unknown } from './given.js';

/** The gateway can act on an approval for 10 minutes. */
const timing = (now = 1) => ({ now: minute(now), windowMsOf: () => 600_000 });

const account = { method: 'VIRTUAL_ACCOUNT', virtualAccount: ACCOUNT };
const other = { paymentKey: 'other' };
/** A registered card's charge, whose key the gateway names only in its reply. */
const ofCard = { billingMethodId: 'card', token: null, paymentKey: null };
const HELD = {
  'no payment': fileOf('PENDING_PAYMENT'),
  'order closed': fileOf('EXPIRED'),
  IN_PROGRESS: fileOf('PAYMENT_IN_PROGRESS', [payment('IN_PROGRESS')]),
  UNKNOWN: fileOf('PAYMENT_IN_PROGRESS', [payment('UNKNOWN')]),
  WAITING_FOR_DEPOSIT: fileOf('WAITING_FOR_DEPOSIT', [payment('WAITING_FOR_DEPOSIT', account)]),
  DONE: fileOf('PAID', [payment('DONE')]),
  PARTIAL_CANCELED: fileOf('PAID', [payment('PARTIAL_CANCELED', { ...account, canceledAmount: 1 })]),
  CANCELED: fileOf('CANCELED', [payment('CANCELED', { canceledAmount: 30_000 })]),
  ABORTED: fileOf('PENDING_PAYMENT', [payment('ABORTED')]),
  EXPIRED: fileOf('EXPIRED', [payment('EXPIRED', account)]),
  deposited: fileOf('PAID', [payment('DONE', account)]),
  'rejected account': fileOf('FAILED', [payment('WAITING_FOR_DEPOSIT', { ...account, rejected: true })]),
  'another unknown': fileOf('PAYMENT_IN_PROGRESS', [payment('UNKNOWN', other)]),
  'another account': fileOf('WAITING_FOR_DEPOSIT', [payment('WAITING_FOR_DEPOSIT', { ...account, ...other })]),
  'another paid': fileOf('PAID', [payment('DONE', other)]),
  'card in progress': fileOf('PAYMENT_IN_PROGRESS', [payment('IN_PROGRESS', ofCard)]),
  'card unknown': fileOf('PAYMENT_IN_PROGRESS', [payment('UNKNOWN', ofCard)]),
  'card given up': fileOf('FAILED', [payment('ABORTED', ofCard)]),
};
const nameOf = (decision) => decision.do.replace('report-contradiction', 'report').replace('nothing', '-');

describe('a lookup', () => {
  const cells = cellsOf(`
    we hold              OPEN    PROCESSING  WAITING_FOR_DEPOSIT  CHARGED     FAILED   EXPIRED          CLOSED
    no payment           -       -           admit                admit       -        -                -
    order closed         -       -           turn-away            turn-away   -        -                -
    IN_PROGRESS          -       -           await-deposit        accept      -        -                -
    UNKNOWN              -       -           await-deposit        accept      decline  decline          decline
    WAITING_FOR_DEPOSIT  -       -           -                    accept      decline  decline          decline
    DONE                 report  report      report               -           report   report           report
    PARTIAL_CANCELED     report  report      report               -           report   report           report
    CANCELED             report  report      report               -           report   report           report
    ABORTED              -       -           admit                admit       -        -                -
    EXPIRED              -       -           -                    turn-away   -        -                -
    deposited            report  report      reverse-deposit      -           report   reverse-deposit  reverse-deposit
    rejected account     -       -           -                    compensate  decline  decline          decline
    another unknown      -       -           turn-away            displace    -        -                -
    another account      -       -           turn-away            reject      -        -                -
    another paid         -       -           turn-away            turn-away   -        -                -
    card in progress     -       -           await-deposit        accept      -        -                -
    card unknown         -       -           await-deposit        accept      decline  decline          decline
    card given up        -       -           turn-away            turn-away   -        -                -`);

  it('is tabled for every status of a payment', () => {
    expect(cells.map(([held]) => held)).toEqual(expect.arrayContaining([...PAYMENT_STATUSES]));
  });

  it.each(cells)('with %s held and %s shown: %s', (held, state, expected) => {
    expect(nameOf(decidePayment(HELD[held], snapshot(state), timing()))).toBe(expected);
  });

  it.each([
    [{ amount: 100 }, 'AMOUNT_MISMATCH'],
    [{ currency: 'JPY' }, 'AMOUNT_MISMATCH'],
    [{ taxFreeAmount: 1 }, 'AMOUNT_MISMATCH'],
    [{ wrongChannel: 'A test channel' }, 'WRONG_CHANNEL'],
    [{ cancels: [{ state: 'DONE', amount: 30_000 }] }, 'CANCELED_AT_GATEWAY'],
  ])('never accepts a charge with %j', (fields, code) => {
    const decide = (held) => decidePayment(HELD[held], snapshot('CHARGED', fields), timing());
    expect(decide('UNKNOWN')).toMatchObject({ do: 'reject', failure: { code }, fate: 'FAILED' });
    expect(decide('card unknown')).toMatchObject({ do: 'reject', failure: { code }, fate: 'FAILED' });
    expect(decide('no payment')).toMatchObject({ do: 'turn-away', failure: { code } });
  });

  it.each([
    ['DONE', { hasCashReceipt: true }, 'refresh'],
    ['DONE', { details: { card: null, easyPay: null, receiptUrl: 'https://receipts.example/1' } }, 'refresh'],
    ['DONE', { transactionKey: 'later' }, '-'],
    ['deposited', { transactionKey: 'later' }, 'refresh'],
    ['DONE', { amount: 100 }, 'report'],
  ])('with %s held and a charge with %j shown: %s', (held, fields, expected) => {
    expect(nameOf(decidePayment(HELD[held], snapshot('CHARGED', fields), timing()))).toBe(expected);
  });

  it.each([
    ['UNKNOWN', '-'],
    ['DONE', 'report'],
  ])('with %s held and no such payment shown: %s', (held, expected) => {
    expect(nameOf(decideAbsence(HELD[held], 'g', { paymentKey: 'key' }))).toBe(expected);
  });
});

describe('the reply to an approval', () => {
  const REPLIES = {
    charged: done(snapshot('CHARGED')),
    account: done(snapshot('WAITING_FOR_DEPOSIT')),
    failed: done(snapshot('FAILED')),
    open: done(snapshot('OPEN')),
    "another's": done(snapshot('CHARGED', other)),
    refused: REFUSED,
    silence: unknown('no_answer'),
    error: unknown('gateway_error'),
    handled: unknown('already_handled'),
  };
  const resent = { callState: { ...sent(), sends: 2, unanswered: 2 } };
  const ATTEMPTS = {
    ...HELD,
    resent: fileOf('PAYMENT_IN_PROGRESS', [payment('UNKNOWN', resent)]),
    'no token': fileOf('PAYMENT_IN_PROGRESS', [payment('IN_PROGRESS', { token: null })]),
  };

  it.each(
    cellsOf(`
      we hold              charged  account        failed   open     another's  refused  silence  error  handled
      IN_PROGRESS          accept   await-deposit  decline  wait     look-up    decline  wait     wait   look-up
      no token             accept   await-deposit  decline  decline  look-up    decline  wait     wait   look-up
      card in progress     accept   await-deposit  decline  wait     accept     decline  wait     wait   look-up
      card given up        look-up  look-up        look-up  look-up  look-up    -        -        -      -
      resent               accept   await-deposit  decline  wait     look-up    look-up  wait     wait   look-up
      WAITING_FOR_DEPOSIT  -        -              -        -        -          -        -        -      -
      DONE                 -        -              -        -        -          -        -        -      -
      PARTIAL_CANCELED     -        -              -        -        -          -        -        -      -
      CANCELED             -        -              -        -        -          -        -        -      -
      EXPIRED              -        -              -        -        -          -        -        -      -
      ABORTED              look-up  look-up        look-up  look-up  look-up    -        -        -      -`),
  )('with %s held and %s replied: %s', (held, reply, expected) => {
    const file = ATTEMPTS[held];
    expect(nameOf(decideReply(file, file.payments[0], REPLIES[reply], timing()))).toBe(expected);
  });
});

describe('recovery of an attempt', () => {
  const LOOKUPS = {
    silence: unknown('no_answer'),
    absent: done(null),
    open: done(snapshot('OPEN')),
    processing: done(snapshot('PROCESSING')),
    failed: done(snapshot('FAILED')),
    'open for less': done(snapshot('OPEN', { amount: 100 })),
    "another order's": done(snapshot('CHARGED', { gatewayOrderId: 'another' })),
  };
  const ATTEMPTS = {
    unanswered: [{}, 1],
    'too late': [{}, 10],
    'no token': [{ token: null }, 1],
    'then refused': [{ callState: sent(unknown('no_answer'), REFUSED) }, 1],
    'error, refused': [{ callState: sent(unknown('gateway_error'), REFUSED) }, 1],
    'said handled': [{ callState: sent(unknown('already_handled')) }, 1],
    decided: [{ status: 'DONE' }, 1],
  };

  it.each(
    cellsOf(`
      the attempt     silence  absent   open     processing  failed   open for less  another order's
      unanswered      wait     wait     resend   wait        decline  decline        decline
      too late        wait     decline  decline  wait        decline  decline        decline
      no token        wait     decline  decline  wait        decline  decline        decline
      then refused    wait     wait     wait     wait        decline  decline        decline
      error, refused  wait     decline  decline  wait        decline  decline        decline
      said handled    wait     wait     wait     wait        decline  decline        decline
      decided         -        -        -        -           -        -              -`),
  )('that is %s, when the lookup shows %s: %s', (attempt, lookup, expected) => {
    const [fields, now] = ATTEMPTS[attempt];
    const decision = decideRecovery(HELD.UNKNOWN.order, payment('UNKNOWN', fields), LOOKUPS[lookup], timing(now));
    expect(nameOf(decision)).toBe(expected);
  });

  const resentLate = markSent(sent(unknown('gateway_error')), minute(8));
  const CHARGES = {
    unanswered: [sent(), 1],
    'too late': [sent(), 10],
    'never sent': [sent(unknown('circuit_open')), 1],
    'met an error': [sent(unknown('gateway_error')), 1],
    'error, too late': [sent(unknown('gateway_error')), 10],
    'resent late': [resentLate, 17],
    'resent long ago': [resentLate, 18],
    'said handled': [sent(unknown('already_handled')), 1],
  };

  it.each(
    cellsOf(`
      the charge       silence  absent   open     processing  failed
      unanswered       wait     wait     wait     wait        decline
      too late         wait     decline  decline  wait        decline
      never sent       wait     resend   resend   wait        decline
      met an error     wait     resend   resend   wait        decline
      error, too late  wait     decline  decline  wait        decline
      resent late      wait     wait     wait     wait        decline
      resent long ago  wait     decline  decline  wait        decline
      said handled     wait     wait     wait     wait        decline`),
  )('on a registered card (%s), when the lookup shows %s: %s', (charge, lookup, expected) => {
    const [callState, now] = CHARGES[charge];
    const attempt = payment('UNKNOWN', { ...ofCard, callState });
    expect(nameOf(decideRecovery(HELD.UNKNOWN.order, attempt, LOOKUPS[lookup], timing(now)))).toBe(expected);
  });
});

describe('a confirm', () => {
  it.each(
    cellsOf(`
      we hold              key                  other
      no payment           begin                begin
      order closed         ORDER_NOT_PAYABLE    ORDER_NOT_PAYABLE
      IN_PROGRESS          PAYMENT_IN_PROGRESS  PAYMENT_IN_PROGRESS
      UNKNOWN              answer               PAYMENT_IN_PROGRESS
      WAITING_FOR_DEPOSIT  answer               ORDER_NOT_PAYABLE
      DONE                 answer               ORDER_NOT_PAYABLE
      PARTIAL_CANCELED     answer               ORDER_NOT_PAYABLE
      CANCELED             ORDER_NOT_PAYABLE    ORDER_NOT_PAYABLE
      ABORTED              begin                begin
      EXPIRED              ORDER_NOT_PAYABLE    ORDER_NOT_PAYABLE
      rejected account     answer               ORDER_NOT_PAYABLE`),
  )('with %s held, of the payment "%s": %s', (held, paymentKey, expected) => {
    const decision = decideConfirm(HELD[held], { paymentKey, token: paymentKey }, minute(1));
    expect(decision.failure?.code ?? decision.do).toBe(expected);
  });

  it('is refused from the moment that the order expires', () => {
    expect(decideConfirm(HELD['no payment'], { paymentKey: 'key', token: 'key' }, minute(30)).do).toBe('refuse');
  });
});

describe('a virtual account', () => {
  const ACCOUNTS = {
    waiting: [{}, 1],
    overdue: [{}, 600],
    canceled: [{ closeRequested: true }, 1],
    rejected: [{ rejected: true }, 1],
    paid: [{ status: 'DONE' }, 1],
  };
  const STEPS = {
    'looked up': (held, now) => decideWatch(held, held, done(null), now),
    'no lookup': (held, now) => decideWatch(held, held, unknown('no_answer'), now),
    closed: (held, now) => decideClosing(held, done(undefined), null, now),
    silence: (held, now) => decideClosing(held, unknown('no_answer'), null, now),
    refused: (held, now) => decideClosing(held, REFUSED, done(null), now),
  };

  it.each(
    cellsOf(`
      the account  looked up      no lookup  closed               silence  refused
      waiting      wait           wait       REOPEN_UNDER_NEW_ID  wait     wait
      overdue      close-account  wait       EXPIRED              wait     EXPIRED
      canceled     close-account  wait       CANCELED             wait     wait
      rejected     close-account  wait       decline              wait     wait
      paid         stop-watching  wait       -                    -        -`),
  )('that is %s, after %s: %s', (name, step, expected) => {
    const [fields, now] = ACCOUNTS[name];
    const decision = STEPS[step](payment('WAITING_FOR_DEPOSIT', { ...account, ...fields }), minute(now));
    expect(decision.fate ?? nameOf(decision)).toBe(expected);
  });
});
