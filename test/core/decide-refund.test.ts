import { describe, expect, it } from '@jest/globals';
import { decideCancelReply, decideDoubt, decideRefund } from '../../src/modules/checkout/refund/decide-refund.js';
import { planRefund } from '../../src/modules/order/index.js';
import { unsentCall } from '../../src/platform/outside-call.js';
import { cellsOf, done, fileOf, minute, payment, REFUSED, sent, snapshot, unknown } from './given.js';

const ID = 'R'.repeat(26);
const [SILENCE, ERROR] = [unknown('no_answer'), unknown('gateway_error')];
const nameOf = (decision) =>
  decision.do.replace('nothing', '-').replace('adopt-cancel', 'adopt').replace('ask-operator', 'ask');

/** A refund of 5,000 won of 30,000, or the compensation of all of it. */
function fileWith(fields: object) {
  const compensates = fields.cause === 'COMPENSATION';
  const file = fileOf('PAID', [payment('DONE', { rejected: compensates })]);
  const plan = planRefund(file.order, { amount: compensates ? 30_000 : 5000 });
  const request = { callState: sent(), expectedBalance: 30_000, transactionKey: null, retryCount: 0, doubt: null };
  file.refunds.push({
    id: ID,
    paymentId: 'payment',
    cause: 'CUSTOMER',
    status: 'PENDING',
    ...plan,
    ...request,
    ...fields,
  });
  return file;
}

const cancel = (fields: object = {}) => ({
  transactionKey: 'cancel',
  state: 'DONE',
  amount: 5000,
  taxFreeAmount: 0,
  reason: `[${ID}-1] 단순 변심`,
  at: minute(0),
  ...fields,
});

describe('the reply to a cancel', () => {
  const REPLIES = {
    done: done(cancel()),
    unmarked: done(cancel({ reason: '' })),
    short: done(cancel({ amount: 4999 })),
    pending: done(cancel({ state: 'PENDING' })),
    failed: done(cancel({ state: 'FAILED' })),
    refused: REFUSED,
    silence: SILENCE,
    error: ERROR,
    handled: unknown('already_handled'),
  };
  const REFUNDS = {
    PENDING: {},
    'under a later key': { callState: unsentCall(2) },
    DONE: { status: 'DONE', transactionKey: 'cancel' },
    FAILED: { status: 'FAILED' },
  };

  it.each(
    cellsOf(`
      the refund         done      unmarked  short    pending  failed   refused  silence  error  handled
      PENDING            complete  complete  look-up  wait     look-up  look-up  wait     wait   look-up
      under a later key  complete  complete  -        -        -        -        -        -      -
      DONE               -         -         -        -        -        -        -        -      -
      FAILED             adopt     adopt     adopt    -        -        -        -        -      -`),
  )('of a refund that is %s, saying %s: %s', (refund, reply, expected) => {
    const file = fileWith(REFUNDS[refund]);
    expect(nameOf(decideCancelReply(file, file.refunds[0], 1, REPLIES[reply]))).toBe(expected);
  });
});

describe('a lookup for a refund', () => {
  const showing = (fields?: object) => done(snapshot('CHARGED', { cancels: fields ? [cancel(fields)] : [] }));
  const decide = (fields: object, looked: object, now = 1) => {
    const file = fileWith(fields);
    return decideRefund(file, file.refunds[0], looked, { now: minute(now), windowMs: 600_000 });
  };
  const LOOKUPS = {
    silence: SILENCE,
    none: showing(),
    ours: showing({}),
    short: showing({ amount: 4999 }),
    pending: showing({ state: 'PENDING' }),
    failed: showing({ state: 'FAILED' }),
    alike: showing({ reason: '' }),
    foreign: showing({ reason: '', amount: 3000 }),
    'too much': showing({ reason: '', amount: 26_000 }),
  };
  const REFUNDS = {
    unanswered: { callState: sent(SILENCE) },
    'answered by an error': { callState: sent(ERROR) },
    'never sent': { callState: sent(unknown('circuit_open')) },
    refused: { callState: sent(REFUSED) },
    'refused after silence': { callState: sent(SILENCE, REFUSED) },
    'known by its key': { callState: sent(done(null)), transactionKey: 'cancel' },
    'errors after silence': { callState: sent(SILENCE, ERROR, ERROR, ERROR) },
    DONE: { status: 'DONE', transactionKey: 'cancel' },
    FAILED: { status: 'FAILED' },
  };

  it.each(
    cellsOf(`
      the refund             silence  none  ours      short  pending  failed  alike     foreign  too much
      unanswered             wait     send  complete  ask    wait     fail    ask       adopt    fail
      answered by an error   wait     send  complete  ask    wait     fail    ask       adopt    fail
      never sent             wait     send  complete  ask    wait     fail    adopt     adopt    fail
      refused                wait     fail  complete  ask    wait     fail    adopt     adopt    fail
      refused after silence  wait     wait  complete  ask    wait     fail    ask       adopt    fail
      known by its key       wait     wait  complete  ask    wait     fail    complete  ask      ask
      errors after silence   wait     ask   complete  ask    wait     fail    ask       adopt    fail
      DONE                   -        -     -         -      -        -       -         -        -
      FAILED                 -        -     adopt     adopt  -        -       adopt     adopt    adopt`),
  )('that is %s, showing %s: %s', (refund, lookup, expected) => {
    expect(nameOf(decide(REFUNDS[refund], LOOKUPS[lookup]))).toBe(expected);
  });

  it.each([
    ['the same key after silence', { callState: sent(SILENCE) }, 1],
    ['a new key after three errors', { callState: sent(ERROR, ERROR, ERROR) }, 2],
    ['a new key after a refusal of another balance', { callState: sent(REFUSED), expectedBalance: 31_000 }, 2],
  ])('sends under %s', (_, fields, keyNo) => {
    expect(decide(fields, showing()).request).toMatchObject({ callState: { keyNo }, expectedBalance: 30_000 });
  });

  it('does not fail a refund whose resend has failed while the first request can still land', () => {
    const refund = { callState: sent(SILENCE, { ...REFUSED, code: 'CANCEL_FAILED' }) };

    expect([decide(refund, LOOKUPS.failed).do, decide(refund, LOOKUPS.failed, 10).do]).toEqual(['wait', 'fail']);
  });

  it('fails a refund that was refused after silence once the first request can no longer land', () => {
    expect(decide(REFUNDS['refused after silence'], showing(), 10)).toMatchObject({
      do: 'fail',
      failure: { code: 'NO' },
    });
  });

  it.each([
    [{ callState: sent(REFUSED) }, undefined, 'wait'],
    [{ callState: sent(REFUSED), retryCount: 4 }, undefined, 'give-up'],
    [{ callState: sent(SILENCE, ERROR, ERROR, ERROR) }, undefined, 'send'],
    [{}, { reason: '', amount: 30_000 }, 'complete'],
    [{}, { reason: '', amount: 3000 }, 'adopt'],
    [{ status: 'FAILED' }, { reason: '', amount: 30_000 }, 'complete'],
    [{ gatewayAmount: 31_000 }, undefined, 'lower-compensation'],
  ])('never fails a compensation (case %#)', (fields, shown, expected) => {
    expect(nameOf(decide({ cause: 'COMPENSATION', ...fields }, showing(shown)))).toBe(expected);
  });
});

describe("the operators' word on a doubt", () => {
  const settle = (shown: object | null, key: string | null) => {
    const file = fileWith({ doubt: shown && { cancels: [cancel({ ...shown, at: minute(0).toISOString() })] } });
    return decideDoubt(file, file.refunds[0], key);
  };

  it.each([4999, 5000, 5001])('completes the refund with the %d won that really went back', (amount) => {
    expect(settle({ amount }, 'cancel')).toMatchObject({
      do: 'complete',
      plan: { amount, gatewayAmount: amount, items: [{ lineNo: 1, amount }] },
    });
  });

  it("starts over under a new key when the cancel was somebody else's", () => {
    expect(settle({ reason: '' }, null)).toMatchObject({
      do: 'start-over',
      request: { callState: { keyNo: 2, sends: 0 } },
    });
  });

  it('is not taken without a doubt, for another cancel, or against a cancel that names the refund', () => {
    expect([settle(null, null), settle({}, 'another'), settle({ amount: 4999 }, null)]).toEqual([null, null, null]);
  });
});
