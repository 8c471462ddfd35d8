import { DEFAULT_SWITCHES, type Switches } from '../../src/sandbox/control/inputs.js';
import type { Dice } from '../time/dice.js';

const EITHER = [true, false];
/** For the lists of transactions and payouts, which only reconciliation reads. */
const NOT_READ = null;

/** How a gateway may behave where its documents are silent. A new switch does not compile until it is listed here. */
const CHOICES: { [Name in keyof Switches]: readonly Switches[Name][] | typeof NOT_READ } = {
  replayRefusals: EITHER,
  replayServerErrors: EITHER,
  ignoreBalanceGuard: EITHER,
  ignoreIdempotencyKeys: EITHER,
  echoCancelReasons: EITHER,
  reissueCashReceipts: EITHER,
  tossLanguage: ['korean', 'english'],
  tossShowsUnapproved: EITHER,
  tossDeclineAborts: EITHER,
  tossReusesFailedOrderId: EITHER,
  tossReusesPaidOrderId: EITHER,
  tossReusesPayoutRefs: EITHER,
  tossWrongAmountCode: ['INVALID_REQUEST', 'AN_UNDOCUMENTED_CODE'],
  tossApiVersion: ['2024-06-01', '2022-06-08'],
  tossFlagsEscrow: EITHER,
  // KSNET refunds no deposit at night. The other providers differ in the fields that they ask for, which no fault bears on.
  portoneProvider: ['toss', 'ksnet'],
  portoneNumbersReceipts: EITHER,
  portoneManualConfirm: EITHER,
  portoneConfirmWindowMs: [120_000, 600_000, 1_500_000],
  portoneAbandonedStatus: ['READY', 'FAILED'],
  portoneClosedStatus: ['FAILED', 'CANCELLED', 'VIRTUAL_ACCOUNT_ISSUED'],
  portoneEmptiedStatus: ['CANCELLED', 'PARTIAL_CANCELLED'],
  portoneResendsAfter4xx: EITHER,
  listNewestFirst: NOT_READ,
  tossNegativeCancelRows: NOT_READ,
  tossListsUnpaidRows: NOT_READ,
  tossFeeBps: NOT_READ,
  tossSumsFees: NOT_READ,
  tossPayoutDays: NOT_READ,
  portoneFromInclusive: NOT_READ,
  portoneUntilInclusive: NOT_READ,
};

export function drawSwitches(dice: Dice): Switches {
  const drawn = Object.entries(CHOICES).flatMap(([name, values]) =>
    values ? [[name, dice.pick<unknown>(values)]] : [],
  );
  const switches: Switches = { ...DEFAULT_SWITCHES, ...Object.fromEntries(drawn) };
  // No client can keep a gateway that has neither guard from carrying out a request that lands after its resend.
  return switches.ignoreIdempotencyKeys && switches.ignoreBalanceGuard ? drawSwitches(dice) : switches;
}
