import { randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Clock } from '../../platform/clock.js';
import { Database } from '../../platform/database/database.js';
import type { RowOf } from '../../platform/database/table.js';
import type { Transaction } from '../../platform/database/transaction.js';
import { pageQuery, text, toPage, type Page } from '../../platform/schemas.js';
import { Settings } from '../../platform/settings.js';
import { payoutRecipients, sellers } from './tables.js';
import { BANK_FILE, recipientStatus, type RecipientStatus } from './vocabulary.js';

export type RecipientRow = RowOf<typeof payoutRecipients>;

export const PAYABLE: readonly RecipientStatus[] = ['LIMITED', 'APPROVED'];

export const recipientView = z
  .object({
    sellerId: z.string(),
    recipientId: z.string().nullable().describe("The service's id for the seller."),
    status: recipientStatus,
    problem: z.string().nullable().describe("Why the service does not have the seller's present details."),
    createdAt: z.iso.datetime().describe('Of the seller.'),
  })
  .meta({ id: 'PayoutRecipient' });
export type RecipientView = z.output<typeof recipientView>;

export const recipientsQuery = pageQuery.extend({
  sellerId: text(128).optional(),
  only: z.literal('BLOCKED').optional().describe('Only those who cannot be paid, or have a problem.'),
});
export type RecipientsQuery = z.output<typeof recipientsQuery>;

export function unregistered(): Omit<RecipientRow, 'sellerId' | 'dueAt'> {
  const reference = randomBytes(10).toString('hex');
  return {
    reference,
    recipientId: null,
    status: 'UNREGISTERED',
    accountVersion: 0,
    digest: null,
    problem: null,
    retryCount: 0,
  };
}

/** Sellers as the payout service knows them. `RecipientSync` does the talking. */
@Injectable()
export class Recipients {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly settings: Settings,
  ) {}

  /** Has these sellers registered or brought up to date, if a service is in use. */
  request(tx: Transaction, sellerIds: string[]): void {
    if (this.settings.PAYOUT_PROVIDER === BANK_FILE) return;
    const rows = sellerIds.map((sellerId) => ({ sellerId, ...unregistered(), dueAt: this.clock.now() }));
    tx.insert(payoutRecipients, rows, { set: ['dueAt'] });
  }

  async list({ sellerId, only, cursor = '', limit }: RecipientsQuery): Promise<Page<RecipientView>> {
    const rows = await this.db.query(
      { ...payoutRecipients.pick('sellerId', 'recipientId', 'status', 'problem'), ...sellers.pick('createdAt') },
      `SELECT sellerId, recipientId, status, problem, createdAt FROM payout_recipients JOIN sellers ON sellers.id = sellerId
       WHERE sellerId > ? AND (? IS NULL OR sellerId = ?) AND (? OR status NOT IN (?) OR problem IS NOT NULL)
       ORDER BY sellerId LIMIT ?`,
      [cursor, sellerId ?? null, sellerId ?? null, !only, PAYABLE, limit + 1],
    );
    return toPage(
      rows,
      limit,
      (row) => row.sellerId,
      (row) => ({ ...row, createdAt: row.createdAt.toISOString() }),
    );
  }
}
