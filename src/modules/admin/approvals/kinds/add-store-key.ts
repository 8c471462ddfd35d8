import { Injectable } from '@nestjs/common';
import type { z } from 'zod';
import { Database } from '../../../../platform/database/database.js';
import type { Transaction } from '../../../../platform/database/transaction.js';
import { keyTerms, StoreKeys } from '../../../../platform/keys/store-keys.js';
import { reason, type Action, type ApprovalOf, type Plan } from '../action.js';
import type { Proposal } from '../approval.js';

export const keyRequest = keyTerms.safeExtend({ reason });
export type KeyRequest = z.output<typeof keyRequest>;

/**
 * Makes a store key. Whoever holds one can refund, grant points or change a seller's account with nobody looking on,
 * so making one takes two people. Until it is approved only the request knows its digest, and the key opens nothing.
 */
@Injectable()
export class AddStoreKey implements Action<'STORE_KEY'> {
  constructor(
    private readonly db: Database,
    private readonly keys: StoreKeys,
  ) {}

  propose({ name, scopes, dailyPointCap = null, reason }: KeyRequest, digest: Buffer): Proposal {
    const details = { scopes, dailyPointCap, digest: digest.toString('hex') };
    return { kind: 'STORE_KEY', subject: name, amount: 0, reason, details, sealedAccount: null };
  }

  async plan({ subject: name, details, requestedBy }: ApprovalOf<'STORE_KEY'>, tx: Transaction | null): Promise<Plan> {
    await this.keys.requireFree(tx ?? this.db, name);
    const { digest, ...terms } = details;
    return {
      facts: { amount: 0, details, destinations: [] },
      perform: (tx) => this.keys.add(tx, { name, ...terms }, Buffer.from(digest, 'hex'), requestedBy),
    };
  }
}
