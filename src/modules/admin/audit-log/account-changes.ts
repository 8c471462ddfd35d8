import { Injectable, type OnModuleInit } from '@nestjs/common';
import { bankName } from '../../../platform/banks.js';
import { Outbox } from '../../../platform/outbox/outbox.js';
import { SellerAccountChanged } from '../../settlement/events.js';
import type { MaskedAccount } from '../../settlement/index.js';
import { AuditLog, STOREFRONT } from './audit-log.js';

export const ACCOUNT_CHANGES_LISTENER = 'audit-log';

/** Logs each change of a seller's account. It comes with a store key, so the operators' guard never sees it. */
@Injectable()
export class AccountChanges implements OnModuleInit {
  constructor(
    private readonly outbox: Outbox,
    private readonly auditLog: AuditLog,
  ) {}

  onModuleInit(): void {
    this.outbox.listen({
      name: ACCOUNT_CHANGES_LISTENER,
      events: [SellerAccountChanged],
      handle: async (tx, events) => {
        for (const { type: action, data } of events) {
          const { sellerId, accountVersion, previousBankAccount, bankAccount } = data;
          const details = { sellerId, accountVersion, from: inWords(previousBankAccount), to: inWords(bankAccount) };
          const id = await this.auditLog.append(tx, { operator: STOREFRONT, action, target: sellerId, details });
          await this.auditLog.conclude(tx, id, {});
        }
      },
    });
  }
}

function inWords(account: MaskedAccount | null): string {
  return account ? `${bankName(account.bank)} ${account.number} ${account.holder}` : 'none';
}
