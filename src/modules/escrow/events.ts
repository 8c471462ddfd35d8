import { z } from 'zod';
import { defineEvent } from '../../platform/outbox/event.js';

/** How a tax return tells payments apart. */
export const TAX_TENDERS = ['CARD', 'CASH_RECEIPT', 'OTHER'] as const;
export type TaxTender = (typeof TAX_TENDERS)[number];

const takings = z.object({
  taxFree: z.boolean(),
  tender: z.enum(TAX_TENDERS).describe('Of `gatewayAmount`.'),
  gatewayAmount: z.int(),
  walletAmount: z.int(),
});
/** The money that pays for a line. Points and the platform's discount make up the rest of its hold. */
export type Takings = z.output<typeof takings>;

const knownTakings = takings.nullable().default(null);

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
    takings: knownTakings.describe('The money in `amount`. The rest is points and the platform discount.'),
    earnedPoints: z.int(),
    automatic: z.boolean(),
  }),
);

/** A refund, or a reversed deposit, changed what a released hold is worth or how it is paid for. `reclaimId` is unique to this fact. */
export const EscrowReclaimed = defineEvent(
  'escrow.reclaimed',
  z.object({
    ...hold,
    reclaimId: z.string(),
    amountBefore: z.int(),
    amountAfter: z.int(),
    keptBefore: z.int().default(0),
    keptAfter: z.int().default(0),
    takingsBefore: knownTakings,
    takingsAfter: knownTakings,
    pointsTakenBack: z
      .int()
      .describe('Negative when points went back to the buyer, so that more of this line is money.'),
  }),
);

/** A dispute has changed how much of a released hold is kept out of payouts. `reserveId` is unique to this fact. */
export const EscrowReserved = defineEvent(
  'escrow.reserved',
  z.object({ ...hold, reserveId: z.string(), reservedBefore: z.int(), reservedAfter: z.int() }),
);
