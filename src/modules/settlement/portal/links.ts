import { hash, randomBytes } from 'node:crypto';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Clock } from '../../../platform/clock.js';
import { Database } from '../../../platform/database/database.js';
import { notFound } from '../../../platform/errors.js';
import { PublicUrl } from '../../../platform/http/public-url.js';
import { Jobs } from '../../../platform/jobs/jobs.js';
import type { LinkView } from '../../../platform/schemas.js';
import { nextSeoulHour } from '../../../platform/seoul.js';
import { Sellers, type Seller } from '../sellers.js';
import { sellerLinks } from '../tables.js';

export const LINK_MINUTES = 30;
const PURGE_HOUR = 4;

const digest = (token: string): Buffer => hash('sha256', token, 'buffer');

/** The links to a seller's own page. The token in one is the only credential. */
@Injectable()
export class SellerLinks implements OnModuleInit {
  constructor(
    private readonly db: Database,
    private readonly sellers: Sellers,
    private readonly publicUrl: PublicUrl,
    private readonly jobs: Jobs,
    private readonly clock: Clock,
  ) {}

  onModuleInit(): void {
    this.jobs.schedule({
      name: 'purge-seller-links',
      next: (now) => nextSeoulHour(now, PURGE_HOUR),
      run: () =>
        this.db.transaction(async (tx) => tx.deleteWhere(sellerLinks, { expiresAt: { lte: this.clock.now() } })),
    });
  }

  async make(sellerId: string): Promise<LinkView> {
    await this.sellers.get(this.db, sellerId);
    const token = randomBytes(32).toString('base64url');
    const expiresAt = this.clock.after(LINK_MINUTES * 60_000);
    await this.db.transaction(async (tx) =>
      tx.insert(sellerLinks, [{ tokenHash: digest(token), sellerId, expiresAt }]),
    );
    return { url: this.publicUrl.of(`/seller/${token}`), expiresAt: expiresAt.toISOString() };
  }

  async sellerOf(token: string): Promise<Seller> {
    const [link] = await this.db.select(sellerLinks, { tokenHash: digest(token), expiresAt: { gt: this.clock.now() } });
    if (!link) throw notFound('LINK_NOT_FOUND', 'This link is unknown or has expired.');
    return this.sellers.get(this.db, link.sellerId);
  }
}
