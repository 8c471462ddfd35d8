import { Injectable } from '@nestjs/common';
import type { z } from 'zod';
import { Cipher } from '../../platform/cipher.js';
import { Clock } from '../../platform/clock.js';
import type { Locked } from '../../platform/database/locked.js';
import type { Transaction } from '../../platform/database/transaction.js';
import { conflict } from '../../platform/errors.js';
import { Outbox } from '../../platform/outbox/outbox.js';
import type { bankAccount } from '../../platform/schemas.js';
import { isSameAccount, maskAccount, sealAccount } from './bank-account.js';
import { SellerAccountChanged } from './events.js';
import { HolderChecks } from './holder-checks.js';
import type { Seller } from './sellers.js';
import { sellers } from './tables.js';

/** A store key can change where a seller is paid, so a change takes an operator too. The seller must be locked. */
@Injectable()
export class SellerAccounts {
  constructor(
    private readonly cipher: Cipher,
    private readonly holders: HolderChecks,
    private readonly outbox: Outbox,
    private readonly clock: Clock,
  ) {}

  /** Null removes the account. */
  set(tx: Transaction, seller: Locked<Seller>, given: z.output<typeof bankAccount> | null): void {
    const previous = seller.account;
    const account = given && sealAccount(this.cipher, given);
    const same = previous && given ? isSameAccount(this.cipher, previous, given) : previous === account;
    // The same account is stored again, because that is what seals it under a new key.
    if (same) return tx.change(sellers, seller, { account });
    if (seller.accountVersion === 0) {
      tx.change(sellers, seller, { account, accountVersion: 1 });
      return this.holders.request(tx, seller);
    }

    const accountVersion = seller.accountVersion + 1;
    const unconfirmedAccounts = seller.unconfirmedAccounts + (account ? 1 : 0);
    const accountChangedAt = this.clock.now();
    tx.change(sellers, seller, { account, accountVersion, unconfirmedAccounts, accountChangedAt });
    this.holders.request(tx, seller);
    this.outbox.publish(
      tx,
      SellerAccountChanged,
      { stream: `seller:${seller.id}` },
      {
        sellerId: seller.id,
        accountVersion,
        bankAccount: account && maskAccount(account),
        previousBankAccount: previous && maskAccount(previous),
      },
    );
  }

  /** Without `seenVersion` there must be only one new account, so that the operator cannot have meant another. */
  confirm(tx: Transaction, seller: Locked<Seller>, seenVersion: number | undefined): void {
    if (!seller.account) throw conflict('ACCOUNT_MISSING', 'The seller has no account to confirm.');
    if (seenVersion === undefined ? seller.unconfirmedAccounts > 1 : seenVersion !== seller.accountVersion) {
      throw conflict(
        'ACCOUNT_CHANGED',
        'The account has been changed again. Check the present one, and confirm it with its `accountVersion`.',
      );
    }
    tx.change(sellers, seller, { unconfirmedAccounts: 0 });
  }
}
