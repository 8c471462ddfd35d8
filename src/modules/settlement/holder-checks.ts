import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Cipher } from '../../platform/cipher.js';
import { Clock } from '../../platform/clock.js';
import { Database } from '../../platform/database/database.js';
import type { Locked } from '../../platform/database/locked.js';
import type { Transaction } from '../../platform/database/transaction.js';
import { clip } from '../../platform/errors.js';
import { Jobs } from '../../platform/jobs/jobs.js';
import { backOff, isLastTry, type Outcome } from '../../platform/outside-call.js';
import { Settings } from '../../platform/settings.js';
import { Gateways } from '../payment/index.js';
import { isSameHolder, openAccount } from './bank-account.js';
import { Sellers, type Seller } from './sellers.js';
import { sellers } from './tables.js';
import type { HolderCheck } from './vocabulary.js';

const NO_GATEWAY = {
  kind: 'refused',
  code: 'GATEWAY_NOT_CONFIGURED',
  message: 'No gateway can ask the bank.',
} as const;

/** Asks the bank in whose name a seller's account is, where a gateway can. It never keeps a request waiting. */
@Injectable()
export class HolderChecks implements OnModuleInit {
  constructor(
    private readonly db: Database,
    private readonly sellers: Sellers,
    private readonly gateways: Gateways,
    private readonly cipher: Cipher,
    private readonly jobs: Jobs,
    private readonly clock: Clock,
    private readonly settings: Settings,
  ) {}

  onModuleInit(): void {
    this.jobs.queue({
      name: 'check-holders',
      table: sellers,
      concurrency: 2,
      leaseMs: 4 * this.settings.GATEWAY_TIMEOUT_MS,
      handle: (seller) => this.check(seller),
    });
  }

  /** `holder` is the name that the bank gave before, if the account is still the same. */
  request(tx: Transaction, seller: Locked<Seller>, holder: string | null = null): void {
    const asks = seller.account !== null && this.gateways.holders !== null;
    const holderCheck: HolderCheck = { result: 'PENDING', holder, problem: null, tries: 0 };
    tx.change(sellers, seller, asks ? { holderCheck, dueAt: this.clock.now() } : { holderCheck: null, dueAt: null });
  }

  private async check({ id, account, accountVersion }: Seller): Promise<void> {
    const outcome =
      (account && (await this.gateways.holders?.holderOf(openAccount(this.cipher, account)))) ?? NO_GATEWAY;
    await this.db.transaction(async (tx) => {
      const seller = await this.sellers.lock(tx, id);
      // An account that was given meanwhile has asked for a check of its own.
      if (seller.accountVersion === accountVersion) tx.change(sellers, seller, this.changesFor(seller, outcome));
    });
  }

  private changesFor(seller: Seller, outcome: Outcome<string>): Partial<Seller> {
    const { tries = 0, holder: before = null } = seller.holderCheck ?? {};
    if (outcome.kind === 'done') {
      const holder = clip(outcome.value, 100);
      const matches = isSameHolder(holder, seller.account?.holder ?? '');
      // An operator must see another name before it is paid, even on a first account or on one confirmed before the answer.
      const unseen = !matches && holder !== before;
      return {
        holderCheck: { result: matches ? 'MATCHES' : 'DIFFERS', holder, problem: null, tries },
        unconfirmedAccounts: Math.max(seller.unconfirmedAccounts, unseen ? 1 : 0),
        dueAt: null,
      };
    }
    if (outcome.kind === 'unknown' && !isLastTry(tries, outcome)) {
      const next = backOff(tries, outcome, { now: this.clock.now(), baseMs: this.settings.RETRY_BASE_MS });
      return {
        holderCheck: { result: 'PENDING', holder: before, problem: next.lastError, tries: next.retryCount },
        dueAt: next.dueAt,
      };
    }
    const problem = clip(outcome.kind === 'refused' ? `${outcome.code}: ${outcome.message}` : outcome.message, 500);
    return { holderCheck: { result: 'UNAVAILABLE', holder: before, problem, tries }, dueAt: null };
  }
}
