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
    keptAmount: z.int().default(0).describe('The part of `amount` that was kept for returned units. It bears no fee.'),
    earnedPoints: z.int(),
    automatic: z.boolean(),
  }),
);

/** A refund, or a reversed deposit, changed what a released hold is worth. `reclaimId` is unique to this fact. */
export const EscrowReclaimed = defineEvent(
  'escrow.reclaimed',
  z.object({
    ...hold,
    reclaimId: z.string(),
    amountBefore: z.int(),
    amountAfter: z.int(),
    keptBefore: z.int().default(0),
    keptAfter: z.int().default(0),
    pointsTakenBack: z
      .int()
      .describe('Negative when points went back to the buyer, so that more of this line is money.'),
  }),
);
