import { hash, randomBytes } from 'node:crypto';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Clock } from '../../../platform/clock.js';
import { Database } from '../../../platform/database/database.js';
import { notFound } from '../../../platform/errors.js';
import { PublicUrl } from '../../../platform/http/public-url.js';
import { Jobs } from '../../../platform/jobs/jobs.js';
import type { LinkView } from '../../../platform/schemas.js';
import { DAY_MS } from '../../../platform/seoul.js';
import { SubscriptionRecords } from '../subscription-records.js';
import { links } from '../tables.js';

/** A link that is sent with the notice of a charge must still work on the day of that charge. */
export const LINK_DAYS = 8;

/** The links to a buyer's page. The token in one is the only credential, and opens one subscription. */
@Injectable()
export class PortalLinks implements OnModuleInit {
  constructor(
    private readonly db: Database,
    private readonly subscriptions: SubscriptionRecords,
    private readonly publicUrl: PublicUrl,
    private readonly jobs: Jobs,
    private readonly clock: Clock,
  ) {}

  onModuleInit(): void {
    this.jobs.schedule({
      name: 'purge-subscription-links',
      next: (now) => new Date(now.getTime() + DAY_MS / 24),
      run: async () => {
        const purge = 'DELETE FROM subscription_links WHERE expiresAt <= ? ORDER BY expiresAt LIMIT 2000';
        while ((await this.db.run(purge, [this.clock.now()])) > 0);
      },
    });
  }

  async make(subscriptionId: string, buyerId: string): Promise<LinkView> {
    await this.subscriptions.get(this.db, subscriptionId, buyerId);
    const [token, expiresAt] = [randomBytes(32).toString('base64url'), this.clock.after(LINK_DAYS * DAY_MS)];
    await this.db.transaction(async (tx) =>
      tx.insert(links, [{ tokenHash: digest(token), subscriptionId, expiresAt }]),
    );
    return { url: this.urlOf(token), expiresAt: expiresAt.toISOString() };
  }

  urlOf(token: string): string {
    return this.publicUrl.of(`/subscription/${token}`);
  }

  async subscriptionIdOf(token: string): Promise<string> {
    const [link] = await this.db.select(links, { tokenHash: digest(token), expiresAt: { gt: this.clock.now() } });
    if (!link) throw notFound('LINK_NOT_FOUND', 'This link is wrong or has expired.');
    return link.subscriptionId;
  }
}

function digest(token: string): Buffer {
  return hash('sha256', token, 'buffer');
}
