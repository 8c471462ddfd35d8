/**
 * What to do about a transfer after hearing from the payout service. A second transfer cannot be taken back, and the
 * service's own guards against one are unconfirmed. So while a send could still land, a transfer that the list does not
 * show is neither sent again nor given up.
 */
import {
  deservesLookup,
  isFinallyRefused,
  nextMove,
  unsentCall,
  type CallState,
  type Done,
  type Failure,
  type Outcome,
  type Unknown,
} from '../../../platform/outside-call.js';
import { TRY_LATER, type ServiceTransfer } from '../../payment/index.js';

export type TransferDecision =
  | { do: 'follow' | 'pay'; transferId: string }
  | { do: 'return' | 'requeue'; failure: Failure }
  | { do: 'send'; call: CallState }
  | { do: 'look-up' }
  | { do: 'wait'; trouble: Unknown | null; until?: Date }
  | { do: 'ask-operator'; because: string };

export interface Sought {
  amount: number;
  recipientId: string | null;
  callState: CallState;
}

export interface Circumstances {
  /** When the lookup began. */
  lookedAt: Date;
  landsWithinMs: number;
  /** Null while the service takes transfers. */
  opensAt: Date | null;
  sellerIsHeld: boolean;
}

export const ON_HOLD: Failure = {
  code: 'ON_HOLD',
  message: 'The seller was put on hold before the transfer was made.',
};
const KEPT_FAILING: Failure = {
  code: 'GATEWAY_ERROR',
  message: 'The service kept failing, and shows no such transfer.',
};

/** `callState` has counted the reply already. */
export function decideReply(transfer: Sought, outcome: Outcome<ServiceTransfer>): TransferDecision {
  if (outcome.kind === 'done') return decideFound(transfer, outcome.value);
  if (isFinallyRefused(transfer.callState)) return giveUp(transfer.callState.refusal);
  if (outcome.kind === 'refused' || deservesLookup(outcome)) return { do: 'look-up' };
  return { do: 'wait', trouble: outcome };
}

export function decideLookup(
  transfer: Sought,
  lookup: Done<ServiceTransfer | null> | Unknown,
  given: Circumstances,
): TransferDecision {
  if (lookup.kind === 'unknown') return { do: 'wait', trouble: lookup };
  if (lookup.value) return decideFound(transfer, lookup.value);

  const { callState: call } = transfer;
  const { lookedAt, landsWithinMs, opensAt } = given;
  const landedBy = new Date(call.sentAt + landsWithinMs);
  if (call.sends > 0 && lookedAt < landedBy) return { do: 'wait', trouble: null, until: landedBy };

  const move = nextMove(call, 'absent', { landsWithinMs, newKeys: 'once' }, lookedAt);
  if (move === 'wait') return { do: 'wait', trouble: null, until: landedBy };
  if (move === 'fail') return giveUp(call.refusal ?? KEPT_FAILING);
  if (move === 'ask-operator')
    return { do: 'ask-operator', because: 'The service may have taken it, but its list does not show it.' };
  if (given.sellerIsHeld) return giveUp(ON_HOLD);
  if (opensAt) return { do: 'wait', trouble: null, until: opensAt };
  return { do: 'send', call: move === 'send' ? call : unsentCall(call.keyNo + 1) };
}

function decideFound({ amount, recipientId }: Sought, found: ServiceTransfer): TransferDecision {
  if (found.amount !== amount || found.recipientId !== recipientId) {
    return { do: 'ask-operator', because: `The service shows it as ${found.amount} won to ${found.recipientId}.` };
  }
  if (found.failure) return { do: 'return', failure: found.failure };
  return { do: found.state === 'PAID' ? 'pay' : 'follow', transferId: found.id };
}

/** Only for a transfer that has surely not been made. */
function giveUp({ code, message }: Failure): TransferDecision {
  return { do: code === TRY_LATER ? 'requeue' : 'return', failure: { code, message } };
}
