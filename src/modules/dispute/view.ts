import { z } from 'zod';
import { BEARERS } from '../order/index.js';
import { DISPUTE_STATUSES, type Dispute } from './tables.js';

export const disputeStatus = z.enum(DISPUTE_STATUSES);

export const disputeView = z
  .object({
    id: z.string(),
    orderNo: z.string(),
    status: disputeStatus,
    amount: z.int().describe('What the buyer disputes. Once it is lost, what was lost.'),
    reason: z.string(),
    gatewayReference: z.string().nullable(),
    resolvedAtGateway: z.boolean().describe('The gateway says that it has ended. It does not say who won.'),
    respondBy: z.iso.datetime().nullable(),
    openedBy: z.string().nullable().describe("Null if the gateway's report opened it."),
    refundId: z.string().nullable().describe('The refund that holds the loss, or that a win has reversed.'),
    bearer: z.enum(BEARERS).nullable().describe('Null unless it is lost.'),
    fee: z.int(),
    note: z.string().nullable(),
    createdAt: z.iso.datetime(),
    closedAt: z.iso.datetime().nullable(),
  })
  .meta({ id: 'Dispute' });
export type DisputeView = z.output<typeof disputeView>;

export function toDisputeView(dispute: Dispute): DisputeView {
  return disputeView.parse({
    ...dispute,
    respondBy: dispute.respondBy?.toISOString() ?? null,
    createdAt: dispute.createdAt.toISOString(),
    closedAt: dispute.closedAt?.toISOString() ?? null,
  });
}
