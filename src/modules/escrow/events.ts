import { z } from 'zod';
import { defineEvent } from '../../platform/outbox/event.js';

const hold = {
  holdId: z.string(),
  lineNo: z.int(),
  buyerId: z.string(),
  sellerId: z.string().nullable().describe("Null for the shop's own goods."),
  feeBps: z.int(),
};

export const EscrowReleased = defineEvent(
  'escrow.released',
  z.object({
    ...hold,
    amount: z.int().describe('What was left of the hold: the price, less the seller discount and refunds.'),
    earnedPoints: z.int(),
    automatic: z.boolean(),
  }),
);

/** A refund, or a reversed deposit, took back money that had been released. `reclaimId` is unique to this fact. */
export const EscrowReclaimed = defineEvent(
  'escrow.reclaimed',
  z.object({
    ...hold,
    reclaimId: z.string(),
    amountBefore: z.int(),
    amountAfter: z.int(),
    pointsTakenBack: z.int(),
  }),
);
