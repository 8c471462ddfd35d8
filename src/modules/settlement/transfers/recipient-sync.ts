import { hash } from 'node:crypto';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Cipher } from '../../../platform/cipher.js';
import { Clock } from '../../../platform/clock.js';
import { Database } from '../../../platform/database/database.js';
import { clip } from '../../../platform/errors.js';
import { Jobs } from '../../../platform/jobs/jobs.js';
import { backOff, type Outcome } from '../../../platform/outside-call.js';
import { Settings } from '../../../platform/settings.js';
import { Gateways, type PayoutService, type Recipient, type RecipientProfile } from '../../payment/index.js';
import { openAccount } from '../bank-account.js';
import { PAYABLE, Recipients, unregistered, type RecipientRow } from '../recipients.js';
import { Sellers, type Seller } from '../sellers.js';
import { payoutRecipients, payouts, sellers } from '../tables.js';

const ENROL_EVERY_MS = 10 * 60_000;
const ENROL_AT_ONCE = 10_000;
/** How often to ask about a seller who cannot be paid yet, and about any other. Each transfer asks again too. */
const BLOCKED_POLL_MS = 30 * 60_000;
const PAYABLE_POLL_MS = 12 * 3_600_000;

/** Registers sellers with the payout service, keeps their details there up to date, and follows their checks. */
@Injectable()
export class RecipientSync implements OnModuleInit {
  constructor(
    private readonly db: Database,
    private readonly sellers: Sellers,
    private readonly recipients: Recipients,
    private readonly gateways: Gateways,
    private readonly cipher: Cipher,
    private readonly jobs: Jobs,
    private readonly clock: Clock,
    private readonly settings: Settings,
  ) {}

  onModuleInit(): void {
    const service = this.gateways.payoutServices.find(({ name }) => name === this.settings.PAYOUT_PROVIDER);
    if (!service) return;
    this.jobs.schedule({
      name: 'enrol-sellers',
      next: (now) => new Date(now.getTime() + ENROL_EVERY_MS),
      run: () => this.enrol(),
    });
    this.jobs.queue({
      name: 'sync-sellers',
      table: payoutRecipients,
      concurrency: 2,
      leaseMs: 5 * this.settings.GATEWAY_TIMEOUT_MS,
      handle: (row) => this.sync(service, row),
    });
  }

  /** For the sellers who were put before the service was turned on. */
  private enrol(): Promise<void> {
    return this.db.transaction(async (tx) => {
      const unknown = await tx.query(
        sellers.pick('id'),
        'SELECT id FROM sellers s WHERE NOT EXISTS (SELECT 1 FROM payout_recipients WHERE sellerId = s.id) LIMIT ?',
        [ENROL_AT_ONCE],
      );
      this.recipients.request(
        tx,
        unknown.map(({ id }) => id),
      );
    });
  }

  private async sync(service: PayoutService, row: RecipientRow): Promise<void> {
    const seller = await this.sellers.get(this.db, row.sellerId);
    const changes = await this.exchange(service, row, seller);
    await this.db.transaction(async (tx) => {
      const present = await this.sellers.lock(tx, row.sellerId);
      const changedMeanwhile =
        digestOf(present) !== digestOf(seller) || present.unconfirmedAccounts !== seller.unconfirmedAccounts;
      tx.update(
        payoutRecipients,
        { ...changes, ...(changedMeanwhile && { dueAt: this.clock.now() }) },
        { sellerId: row.sellerId },
      );
    });
  }

  /** A lookup comes first, so a registration whose answer was lost is found, and is not made again. */
  private async exchange(service: PayoutService, row: RecipientRow, seller: Seller): Promise<Partial<RecipientRow>> {
    const profile = this.profileOf(seller, row.reference);
    // The next change of the seller makes this due again.
    if (typeof profile === 'string' && row.recipientId === null) return { problem: profile, dueAt: null };

    const found = await (row.recipientId ? service.recipient(row.recipientId) : service.findRecipient(row.reference));
    if (found.kind !== 'done') return this.after(row, found);
    const known = found.value;
    // It was deleted at the service, which never takes a reference again.
    if (!known && row.recipientId) return { ...unregistered(), dueAt: this.clock.now() };
    const standing = known && this.after(row, { kind: 'done', value: known });

    if (typeof profile === 'string') return { ...standing, problem: profile };
    if (known?.paysTo(profile.account) && row.digest === digestOf(seller)) return { ...standing };
    // An open payout was approved for the account that the service has now.
    const open = { sellerId: seller.id, status: 'EXPORTED', provider: service.name } as const;
    if (known && (await this.db.select(payouts, open, { columns: ['id'], limit: 1 })).length > 0) {
      return {
        ...standing,
        problem: 'The new details wait for an open payout to end.',
        dueAt: this.clock.after(BLOCKED_POLL_MS),
      };
    }

    const put = await service.putRecipient(profile, known?.id ?? null);
    const accepted = put.kind === 'done' && { accountVersion: seller.accountVersion, digest: digestOf(seller) };
    return { ...standing, ...this.after(row, put), ...accepted };
  }

  private after({ retryCount }: RecipientRow, outcome: Outcome<Recipient>): Partial<RecipientRow> {
    if (outcome.kind === 'done') {
      const { id: recipientId, status } = outcome.value;
      const dueAt = this.clock.after(PAYABLE.includes(status) ? PAYABLE_POLL_MS : BLOCKED_POLL_MS);
      return { recipientId, status, problem: null, retryCount: 0, dueAt };
    }
    if (outcome.kind === 'refused') {
      return { problem: clip(`${outcome.code}: ${outcome.message}`, 500), dueAt: this.clock.after(PAYABLE_POLL_MS) };
    }
    const next = backOff(retryCount, outcome, { now: this.clock.now(), baseMs: this.settings.RETRY_BASE_MS });
    return { problem: next.lastError, retryCount: next.retryCount, dueAt: next.dueAt };
  }

  /** Or why the service cannot be given one. An account goes there only once it may be paid. */
  private profileOf(seller: Seller, reference: string): RecipientProfile | string {
    const { name, businessType: type, businessNumber: number, email, phone } = seller;
    if (!seller.account) return 'The seller has no bank account.';
    if (seller.unconfirmedAccounts > 0) return 'The account waits for an operator to confirm it.';
    if (!type || !email || !phone) return 'The seller needs a businessType, an email and a phone.';
    const account = openAccount(this.cipher, seller.account);
    const person = { reference, name, email, phone, account };
    if (type === 'INDIVIDUAL') return { ...person, business: null };
    if (!number) return 'The seller needs a businessNumber.';
    return { ...person, business: { type, number, representativeName: seller.representativeName ?? account.holder } };
  }
}

function digestOf({
  name,
  businessType,
  businessNumber,
  representativeName,
  email,
  phone,
  accountVersion,
}: Seller): string {
  return hash(
    'sha256',
    JSON.stringify([name, businessType, businessNumber, representativeName, email, phone, accountVersion]),
  );
}
