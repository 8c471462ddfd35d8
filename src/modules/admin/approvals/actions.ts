import { Injectable } from '@nestjs/common';
import { Cipher } from '../../../platform/cipher.js';
import { Database } from '../../../platform/database/database.js';
import type { Transaction } from '../../../platform/database/transaction.js';
import { OrderFiles, RefundFlow } from '../../checkout/index.js';
import { Refunds, type BankAccount, type Refund } from '../../payment/index.js';
import { StoredValue } from '../../point/index.js';
import { Payouts } from '../../settlement/index.js';
import type { Approval } from './approval.js';

/** What approving each kind does. */
@Injectable()
export class Actions {
  constructor(
    private readonly db: Database,
    private readonly files: OrderFiles,
    private readonly refundFlow: RefundFlow,
    private readonly refunds: Refunds,
    private readonly payouts: Payouts,
    private readonly storedValue: StoredValue,
    private readonly cipher: Cipher,
  ) {}

  /** Touches only the database, so it commits with the decision. Returns the refund that it began, if any. */
  async perform(tx: Transaction, approval: Approval): Promise<string | null> {
    const { id, subject, amount, reason, sealedAccount } = approval;
    switch (approval.kind) {
      case 'FORCE_CANCEL': {
        const refund = await this.refundFlow.begin(tx, await this.files.lock(tx, subject), {
          cause: 'OPERATOR',
          reason,
          amount: approval.details.full ? undefined : amount,
          refundAccount: sealedAccount === null ? null : (JSON.parse(this.cipher.open(sealedAccount)) as BankAccount),
        });
        return refund.id;
      }
      case 'PAYOUT':
        await this.payouts.markPaid(tx, approval.details.payoutIds);
        return null;
      case 'BALANCE_ADJUSTMENT':
        await this.storedValue.adjust(tx, {
          buyerId: subject,
          operationId: id,
          kind: approval.details.kind,
          amount,
          reason,
        });
        return null;
    }
  }

  /** What must wait for the commit: the call to the gateway. If this process dies first, a job makes it. */
  async follow({ refundId }: Approval): Promise<Refund | null> {
    return refundId === null ? null : this.refundFlow.finish(await this.refunds.get(this.db, refundId));
  }
}
