import type { ChargeFault } from './port.js';

/** The failure code of a charge that was not sent, because its card had been removed or flagged. */
export const CARD_UNUSABLE: string = 'BILLING_METHOD_UNUSABLE';

/** The codes that Tongbo itself gives an attempt which no card issuer has declined. */
const OUR_OWN = [
  'AMOUNT_MISMATCH',
  'CANCELED_AT_GATEWAY',
  'ENDED_BY_OPERATORS',
  'NOT_PAID',
  'ORDER_NOT_PAYABLE',
  'WRONG_CHANNEL',
  'WRONG_PAYMENT_KEY',
];

export interface FaultCodes {
  hard: string[];
  notTheBuyers: string[];
}

/** A code that nobody listed is soft. The card then gets its few further tries, and is neither given up nor tried for ever. */
export function faultAmong({ hard, notTheBuyers }: FaultCodes, code: string): ChargeFault {
  if (code === CARD_UNUSABLE || hard.includes(code)) return 'HARD';
  return OUR_OWN.includes(code) || notTheBuyers.includes(code) ? 'NOT_THE_BUYERS' : 'SOFT';
}
