import { z } from 'zod';

export const MAX_VIOLATIONS = 1000;

const violation = z.object({
  check: z
    .string()
    .describe(
      'The account that is off, or `journal`, `order`, `balance`, `statement`, `deposit`, `subscription` or `stock`.',
    ),
  message: z.string(),
  orderNo: z.string().optional(),
  buyerId: z.string().optional(),
  sellerId: z.string().optional(),
  subscriptionId: z.string().optional(),
  sku: z.string().optional(),
});
export type Violation = z.output<typeof violation>;

export const auditReport = z
  .object({
    ok: z.boolean(),
    pendingWork: z.int().describe('Undelivered in-process events, and unresolved payments, refunds and compensations.'),
    violations: z.array(violation).describe(`At most ${MAX_VIOLATIONS}.`),
    checkedAt: z.iso.datetime(),
    coveredSince: z.iso.datetime().describe('Every record, however old, has been checked at or after this time.'),
  })
  .meta({ id: 'Audit' });
export type AuditReport = z.output<typeof auditReport>;
