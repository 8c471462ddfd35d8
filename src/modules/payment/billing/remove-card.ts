import type { OnModuleInit } from '@nestjs/common';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { Clock } from '../../../platform/clock.js';
import { Database } from '../../../platform/database/database.js';
import { clip, notFound } from '../../../platform/errors.js';
import { Jobs } from '../../../platform/jobs/jobs.js';
import { Log } from '../../../platform/log.js';
import { Settings } from '../../../platform/settings.js';
import { Gateways } from '../gateway/gateways.js';
import { Payments } from '../payments.js';
import { BillingMethods } from './billing-methods.js';
import { billingMethods, type BillingMethod } from './tables.js';
import { toBillingMethodView, type BillingMethodView } from './view.js';

export class RemoveCard extends Command<BillingMethodView> {
  constructor(
    readonly buyerId: string,
    readonly id: string,
  ) {
    super();
  }
}

/** A removed card is charged no more from that moment. A job deletes its key at the gateway, and never gives up. */
@CommandHandler(RemoveCard)
export class CardRemoval implements ICommandHandler<RemoveCard>, OnModuleInit {
  constructor(
    private readonly db: Database,
    private readonly methods: BillingMethods,
    private readonly payments: Payments,
    private readonly gateways: Gateways,
    private readonly jobs: Jobs,
    private readonly clock: Clock,
    private readonly settings: Settings,
    private readonly log: Log,
  ) {}

  execute({ buyerId, id }: RemoveCard): Promise<BillingMethodView> {
    return this.db.transaction(async (tx) => {
      const method = await this.methods.lock(tx, id);
      if (method?.buyerId !== buyerId) throw notFound('BILLING_METHOD_NOT_FOUND', 'There is no such card.');
      this.methods.remove(tx, method);
      return toBillingMethodView(method);
    });
  }

  onModuleInit(): void {
    this.jobs.queue({
      name: 'delete-billing-keys',
      table: billingMethods,
      concurrency: 5,
      leaseMs: 2 * this.settings.GATEWAY_TIMEOUT_MS,
      handle: async (method) => {
        const changes = await this.deleteKey(method);
        const where = { id: method.id, dueAt: { not: null } };
        await this.db.transaction(async (tx) => tx.update(billingMethods, changes, where));
      },
    });
  }

  /** Deleting twice does no harm, so a lost reply needs no lookup. */
  private async deleteKey(method: BillingMethod): Promise<Partial<BillingMethod>> {
    const { id: billingMethodId, gateway } = method;
    // Recovery may have to send that charge again, unchanged.
    if (await this.payments.isCharging(this.db, billingMethodId)) {
      return { dueAt: this.clock.after(this.settings.GATEWAY_TIMEOUT_MS) };
    }
    const credentials = this.methods.credentialsOf(method);
    const outcome = credentials && (await this.gateways.billingOf(gateway).delete(credentials.billingKey));
    if (!outcome || outcome.kind === 'done') return { sealedCredentials: null, lastError: null, dueAt: null };

    this.log.warn('billing key not deleted', { billingMethodId, gateway, outcome });
    const retryCount = method.retryCount + 1;
    return { retryCount, lastError: clip(outcome.message, 500), dueAt: this.jobs.retryAt(retryCount) };
  }
}
