import { z } from 'zod';
import { defineEvent } from '../../platform/outbox/event.js';

const dispute = { disputeId: z.string(), buyerId: z.string(), amount: z.int() };

export const DisputeOpened = defineEvent(
  'dispute.opened',
  z.object({ ...dispute, reason: z.string(), respondBy: z.iso.datetime().nullable() }),
);

/** A dispute that is lost and then won is announced twice. */
export const DisputeClosed = defineEvent(
  'dispute.closed',
  z.object({
    ...dispute,
    outcome: z.enum(['WON', 'LOST']),
    bearer: z.enum(['SELLER', 'PLATFORM']).nullable().describe('Null unless it is lost.'),
    fee: z.int().describe("The gateway's fee, which the platform bears."),
    refundId: z.string().nullable().describe('The refund that holds the loss, or that the win has reversed.'),
  }),
);
