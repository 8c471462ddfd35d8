import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Cipher } from '../../../platform/cipher.js';
import { Clock } from '../../../platform/clock.js';
import { Database } from '../../../platform/database/database.js';
import type { Sql } from '../../../platform/database/transaction.js';
import { Jobs } from '../../../platform/jobs/jobs.js';
import { sum } from '../../../platform/money.js';
import type { Failure } from '../../../platform/outside-call.js';
import type { PayoutService } from '../../payment/index.js';
import { openAccount } from '../bank-account.js';
import { Payouts, type Payout } from '../payouts/payouts.js';
import { PAYABLE, Recipients } from '../recipients.js';
import { Sellers } from '../sellers.js';
import { payoutRecipients, payoutSenders, payoutTransfers } from '../tables.js';
import { LONGEST_WAIT_MS, TransferBook, troubled, type Transfer } from './book-transfer.js';
import { ON_HOLD } from './decide-transfer.js';
import { nextOpening } from './opening-hours.js';
import { NO_SERVICE, TransferFlow } from './transfer-flow.js';

const PAUSE_MS = 60_000;

type Clearance =
  { do: 'send'; recipientId: string } | { do: 'return'; failure: Failure } | { do: 'wait'; because: string };

/**
 * Makes the first send of each approved transfer, one at a time and oldest first. One that the balance does not cover
 * holds up those behind it, so that smaller and newer ones cannot keep taking its money.
 */
@Injectable()
export class Sender implements OnModuleInit {
  constructor(
    private readonly db: Database,
    private readonly flow: TransferFlow,
    private readonly book: TransferBook,
    private readonly payouts: Payouts,
    private readonly sellers: Sellers,
    private readonly recipients: Recipients,
    private readonly cipher: Cipher,
    private readonly jobs: Jobs,
    private readonly clock: Clock,
  ) {}

  onModuleInit(): void {
    this.jobs.queue({
      name: 'send-transfers',
      table: payoutSenders,
      concurrency: 1,
      leaseMs: this.book.leaseMs,
      handle: async ({ provider }) => {
        const waitMs = await this.sendOldest(provider);
        await this.db.transaction(async (tx) => {
          // Whoever queues a transfer writes this row too, so after the lock none is missed.
          await tx.lock(payoutSenders, { provider });
          const dueAt = (await oldestQueued(tx, provider)) ? this.clock.after(waitMs) : null;
          tx.update(payoutSenders, { dueAt }, { provider });
        });
      },
    });
  }

  /** Returns how long to wait before the next. */
  private async sendOldest(provider: string): Promise<number> {
    const queued = await oldestQueued(this.db, provider);
    if (!queued) return 0;
    const service = this.flow.serviceOf(provider);
    const opensAt = service && nextOpening(this.clock.now(), service.terms);
    if (opensAt) return Math.min(opensAt.getTime() - this.clock.now().getTime(), LONGEST_WAIT_MS);

    const payout = await this.payouts.get(this.db, queued.payoutId);
    const clearance: Clearance = service
      ? await this.clear(service, payout)
      : { do: 'wait', because: NO_SERVICE.message };
    const sent = await this.begin(queued, clearance);
    if (sent) await this.flow.carry(sent, sent);
    return (await oldestQueued(this.db, provider))?.payoutId === payout.id ? PAUSE_MS : 0;
  }

  /** Asks the service whether it would pay this seller, to the account that the operators saw, and has the money. */
  private async clear(service: PayoutService, { sellerId, account, amount }: Payout): Promise<Clearance> {
    const [known] = await this.db.select(payoutRecipients, { sellerId });
    const asked = known?.recipientId ? await service.recipient(known.recipientId) : null;
    if (asked?.kind === 'unknown') return { do: 'wait', because: asked.message };
    const recipient = asked?.value;
    if (!recipient) return refusal('NOT_REGISTERED', 'The service does not know the seller.');
    if (!PAYABLE.includes(recipient.status))
      return refusal(recipient.status, "The seller has not passed the service's checks.");
    if (!recipient.paysTo(openAccount(this.cipher, account))) {
      return refusal('ACCOUNT_DIFFERS', 'The service has another account than the one that was approved.');
    }

    // Transfers of unknown outcome may take their money yet. They are read first, so that none is missed by both counts.
    const unknown = await this.db.select(
      payoutTransfers,
      { state: 'SENT', provider: service.name },
      { columns: ['amount'] },
    );
    const balance = await service.balance();
    if (balance.kind === 'unknown') return { do: 'wait', because: balance.message };
    const free = balance.value - sum(unknown, (one) => one.amount);
    if (free < amount) return { do: 'wait', because: `The balance at the service is ${amount - free} won short.` };
    return { do: 'send', recipientId: recipient.id };
  }

  /** Returns the transfer if it has been committed as sent. */
  private begin({ payoutId }: Transfer, clearance: Clearance): Promise<Transfer | null> {
    return this.db.transaction(async (tx) => {
      const locked = await this.book.lock(tx, payoutId);
      const { payout, transfer } = locked;
      if (transfer.state !== 'QUEUED') return null;
      const { heldAt } = await this.sellers.get(tx, payout.sellerId);
      const next: Clearance = heldAt ? { do: 'return', failure: ON_HOLD } : clearance;
      switch (next.do) {
        case 'wait':
          tx.change(payoutTransfers, transfer, troubled(transfer, next.because));
          return null;
        case 'return':
          this.book.book(tx, locked, next);
          this.recipients.request(tx, [payout.sellerId]);
          return null;
        case 'send':
          tx.change(payoutTransfers, transfer, { recipientId: next.recipientId });
          this.book.book(tx, locked, { do: 'send', call: transfer.callState });
          return transfer;
      }
    });
  }
}

async function oldestQueued(sql: Sql, provider: string): Promise<Transfer | undefined> {
  return (await sql.select(payoutTransfers, { state: 'QUEUED', provider }, { orderBy: ['payoutId'], limit: 1 }))[0];
}

function refusal(code: string, message: string): Clearance {
  return { do: 'return', failure: { code, message } };
}
