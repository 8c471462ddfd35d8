import { expect, it } from '@jest/globals';
import { unsentCall, type CallState } from '../../../platform/outside-call.js';
import { decideLookup, type Circumstances } from './decide-transfer.js';

const LOST: CallState = { ...unsentCall(), sends: 1, unanswered: 1 };
const refusal = (code: string) => ({ refusal: { kind: 'refused', code, message: '' } as const });
const EARLY = { lookedAt: new Date(599_999) };

function decide(call: Partial<CallState>, found: object | null, given: Partial<Circumstances> = {}) {
  const value = found && {
    id: 't',
    recipientId: 'r',
    amount: 1000,
    state: 'UNDER_WAY' as const,
    failure: null,
    ...found,
  };
  return decideLookup(
    { amount: 1000, recipientId: 'r', callState: { ...LOST, ...call } },
    { kind: 'done', value },
    { lookedAt: new Date(600_000), landsWithinMs: 600_000, opensAt: null, sellerIsHeld: false, ...given },
  ).do;
}

it.each<[string, Partial<CallState>, Partial<Circumstances>, string]>([
  ['could still land', {}, EARLY, 'wait'],
  ['could still land after an error', { unanswered: 0, errors: 2, keyNo: 2 }, EARLY, 'wait'],
  ['could still land, though a resend was refused', refusal('INVALID_ACCOUNT_INFO'), EARLY, 'wait'],
  ['could still land, though the seller is held', {}, { ...EARLY, sellerIsHeld: true }, 'wait'],
  ['never left', { sends: 0, unanswered: 0 }, EARLY, 'send'],
  ['was lost', {}, {}, 'send'],
  ['was lost, after hours', {}, { opensAt: new Date(9e7) }, 'wait'],
  ['was lost, and the seller is held', {}, { sellerIsHeld: true }, 'return'],
  ['was lost, and then refused', refusal('INVALID_ACCOUNT_INFO'), {}, 'return'],
  ['was lost, and then met a short balance', refusal('TRY_LATER'), {}, 'requeue'],
  ['the service says it has', { taken: true }, {}, 'ask-operator'],
])('a transfer that the list does not show and that %s', (_, call, given, decision) => {
  expect(decide(call, null, given)).toBe(decision);
});

it.each([
  [{}, 'follow'],
  [{ state: 'PAID' }, 'pay'],
  [{ state: 'FAILED', failure: { code: 'X', message: '' } }, 'return'],
  [{ state: 'PAID', amount: 999 }, 'ask-operator'],
  [{ state: 'PAID', recipientId: 'other' }, 'ask-operator'],
])('a transfer that is found as %j, whatever was refused since', (found, decision) => {
  expect(decide(refusal('TRY_LATER'), found, { sellerIsHeld: true })).toBe(decision);
});
