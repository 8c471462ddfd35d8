import { describe, expect, it } from '@jest/globals';
import { afterReply, backOff, isFinallyRefused, markSent, nextMove, unsentCall } from './outside-call.js';

const at = (minutes: number) => new Date(minutes * 60_000);
const unknown = (cause: string) => ({ kind: 'unknown', cause, message: cause });
const REPLIES = {
  done: { kind: 'done', value: null },
  refusal: { kind: 'refused', code: 'NO', message: 'No' },
  silence: unknown('no_answer'),
  error: unknown('gateway_error'),
  breaker: unknown('circuit_open'),
  handled: unknown('already_handled'),
};

/** A call that was sent once for each word, all at minute 0. */
const after = (replies: string, keyNo = 1) =>
  replies.split(' ').reduce((call, reply) => afterReply(markSent(call, at(0)), REPLIES[reply]), unsentCall(keyNo));

describe('a call that a lookup does not show, and that can land for 10 minutes', () => {
  it.each([
    // replies, key, new keys, the move after 1 minute, the move after 11
    ['silence', 1, 'once', 'send', 'send'],
    ['breaker', 1, 'once', 'send', 'send'],
    ['error error', 1, 'once', 'send', 'send'],
    ['refusal', 1, 'once', 'fail', 'fail'],
    ['error refusal', 1, 'once', 'fail', 'fail'],
    ['silence refusal', 1, 'once', 'wait', 'fail'],
    ['done', 1, 'once', 'wait', 'ask-operator'],
    ['handled', 1, 'once', 'wait', 'ask-operator'],
    ['error error error', 1, 'once', 'send-under-new-key', 'send-under-new-key'],
    ['error error error', 1, 'never', 'send', 'send'],
    ['error error', 2, 'once', 'fail', 'fail'],
    ['error error', 2, 'freely', 'send-under-new-key', 'send-under-new-key'],
    ['error silence error', 2, 'once', 'send', 'send'],
    ['error silence error error', 2, 'once', 'ask-operator', 'ask-operator'],
    ['silence error error error', 1, 'once', 'ask-operator', 'ask-operator'],
    ['silence error error error', 1, 'freely', 'send-under-new-key', 'send-under-new-key'],
  ])('after "%s" under key %d (new keys: %s): %s, and later %s', (replies, keyNo, newKeys, ...moves) => {
    const moveAt = (minute: number) =>
      nextMove(after(replies, keyNo), 'absent', { landsWithinMs: 600_000, newKeys }, at(minute));
    expect([moveAt(1), moveAt(11)]).toEqual(moves);
  });
});

it('never sends a call again once something that may be its effect is there', () => {
  for (const reply of Object.keys(REPLIES)) {
    const moveOn = (sight) => nextMove(after(reply), sight, { landsWithinMs: 0, newKeys: 'freely' }, at(99));
    expect([moveOn('under-way'), moveOn('lookalike')]).toEqual(['wait', 'ask-operator']);
  }
});

it.each([
  ['refusal', true],
  ['breaker refusal', true],
  ['silence refusal', false],
  ['error refusal', false],
])('takes "%s" as final without a lookup: %s', (replies, final) => {
  expect(isFinallyRefused(after(replies))).toBe(final);
});

it('backs off, but not past a deadline, and not for a call that a breaker kept from being sent', () => {
  const timing = { now: at(0), baseMs: 60_000 };
  expect(backOff(1, REPLIES.error, timing)).toMatchObject({ retryCount: 2, dueAt: at(6) });
  expect(backOff(1, REPLIES.error, { ...timing, deadline: at(2) })).toMatchObject({ dueAt: at(2) });
  expect(backOff(3, REPLIES.breaker, timing)).toMatchObject({ retryCount: 3, dueAt: at(1) });
});
