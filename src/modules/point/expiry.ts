import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Database } from '../../platform/database/database.js';
import { invariant } from '../../platform/errors.js';
import { newId } from '../../platform/ids.js';
import { Jobs } from '../../platform/jobs/jobs.js';
import { Accounts } from './accounts.js';
import { valueLots, type Lot } from './tables.js';

/** Books the expiry of lots. They stop being spendable at their time, whether or not this has run. */
@Injectable()
export class Expiry implements OnModuleInit {
  constructor(
    private readonly db: Database,
    private readonly jobs: Jobs,
    private readonly accounts: Accounts,
  ) {}

  onModuleInit(): void {
    this.jobs.queue({
      name: 'expire-points',
      table: valueLots,
      // A campaign's lots all expire at one moment, and must leave the pool to checkouts.
      concurrency: 4,
      leaseMs: 60_000,
      handle: (lot) => this.expire(lot),
    });
  }

  private expire({ buyerId, kind, operationId }: Lot): Promise<void> {
    return this.db.transaction((tx) =>
      this.accounts.change(tx, { buyerId }, async ({ [kind]: account }) => {
        const lot = await account.lotOf(operationId);
        invariant(lot, 'lots are never deleted');
        // A lot expires again whenever value returns to it, so its own id cannot name the operation.
        account.record('EXPIRED', newId(), -account.expire(lot), { expiresAt: lot.expiresAt });
      }),
    );
  }
}
