import type { Transaction } from '../../../platform/database/transaction.js';
import { text } from '../../../platform/schemas.js';
import type { Refund } from '../../payment/index.js';
import type { Approval } from './approval.js';
import type { Facts } from './facts.js';

export const reason = text(200);

export type ApprovalOf<Kind extends Approval['kind']> = Extract<Approval, { kind: Kind }>;

/** Its facts and its deed come from the same rows, so what is approved is what moves. */
export interface Plan {
  facts: Facts;
  /** Touches only the database, so it commits with the decision. Returns the refund that it began, if any. */
  perform(tx: Transaction): Promise<Refund | void> | void;
}

/** One kind of thing that takes two people. Each has a file in `kinds/`, and a line in `actions.ts`. */
export interface Action<Kind extends Approval['kind']> {
  /** Refuses what cannot be done at present. With `tx` it locks what it reads, and without, it is only for showing. */
  plan(approval: ApprovalOf<Kind>, tx: Transaction | null): Plan | Promise<Plan>;
}
