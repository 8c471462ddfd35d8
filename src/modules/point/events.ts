import { z } from 'zod';
import { defineEvent } from '../../platform/outbox/event.js';

const change = {
  changeId: z.string().describe('Unique to this fact.'),
  buyerId: z.string(),
  kind: z.enum(['POINTS', 'WALLET']),
};

/**
 * The shop gave value (a positive amount) or withdrew it. Spending, refunds and top-ups are not announced here:
 * they are part of the payment's own events.
 */
export const ValueIssued = defineEvent(
  'value.issued',
  z.object({ ...change, cause: z.enum(['GRANTED', 'EARNED', 'EXPIRED', 'TAKEN_BACK', 'ADJUSTED']), amount: z.int() }),
);

/**
 * Value was withdrawn that the buyer had already spent (a positive amount), or a later credit paid some of that off.
 * The withdrawal itself is announced in full, so this moves the shortfall from the balance to what the buyer owes.
 */
export const DebtChanged = defineEvent('value.debt_changed', z.object({ ...change, amount: z.int() }));
