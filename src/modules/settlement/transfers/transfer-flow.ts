import { isDeepStrictEqual } from 'node:util';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Clock } from '../../../platform/clock.js';
import { Database } from '../../../platform/database/database.js';
import { invariant } from '../../../platform/errors.js';
import { Jobs } from '../../../platform/jobs/jobs.js';
import { Log } from '../../../platform/log.js';
import { afterReply, makeCall, type Outcome, type Unknown } from '../../../platform/outside-call.js';
import { addDays, seoulDate } from '../../../platform/seoul.js';
import { Gateways, type PayoutService, type ServiceTransfer } from '../../payment/index.js';
import { Sellers } from '../sellers.js';
import { payoutTransfers } from '../tables.js';
import { TransferBook, type Transfer } from './book-transfer.js';
import { decideLookup, decideReply } from './decide-transfer.js';
import { nextOpening } from './opening-hours.js';

export const NO_SERVICE: Unknown = {
  kind: 'unknown',
  cause: 'no_answer',
  message: 'The server has no keys for this payout service.',
};

/** Carries a transfer from its first send until it is paid or returned: a call, then a transaction, and so on. */
@Injectable()
export class TransferFlow implements OnModuleInit {
  constructor(
    private readonly db: Database,
    private readonly book: TransferBook,
    private readonly sellers: Sellers,
    private readonly gateways: Gateways,
    private readonly jobs: Jobs,
    private readonly clock: Clock,
    private readonly log: Log,
  ) {}

  onModuleInit(): void {
    this.jobs.queue({
      name: 'follow-transfers',
      table: payoutTransfers,
      concurrency: 4,
      leaseMs: this.book.leaseMs,
      handle: (transfer) => this.carry(transfer),
    });
  }

  serviceOf(provider: string): PayoutService | undefined {
    return this.gateways.payoutServices.find(({ name }) => name === provider);
  }

  /** With `sent`, the row has just been committed as sent. Without it, a lookup comes first. */
  async carry({ payoutId, provider }: Transfer, sent?: Transfer): Promise<void> {
    const service = this.serviceOf(provider);
    if (!service) {
      return this.db.transaction(async (tx) =>
        this.book.book(tx, await this.book.lock(tx, payoutId), { do: 'wait', trouble: NO_SERVICE }),
      );
    }
    await makeCall<Transfer, ServiceTransfer>(
      {
        send: ({ recipientId, amount, callState }) => {
          invariant(recipientId, 'a transfer that is sent has a recipient');
          return service.send({
            reference: payoutId,
            recipientId,
            amount,
            idempotencyKey: `payout-${payoutId}-${callState.keyNo}`,
          });
        },
        record: (sent, outcome) => this.record(sent, outcome),
        lookUp: () => this.lookUp(service, payoutId),
      },
      sent,
    );
  }

  private record(sent: Transfer, outcome: Outcome<ServiceTransfer>): Promise<boolean> {
    return this.db.transaction(async (tx) => {
      const locked = await this.book.lock(tx, sent.payoutId);
      const { payout, transfer } = locked;
      if (outcome.kind === 'done' && !outcome.value.failure && payout.status === 'RETURNED') {
        tx.afterCommit(() =>
          this.log.error('the service took a transfer that had been given up', { payoutId: payout.id }),
        );
      }
      // A lookup has moved it on while this reply was under way.
      if (transfer.state !== 'SENT' || transfer.callState.keyNo !== sent.callState.keyNo) return false;
      tx.change(payoutTransfers, transfer, { callState: afterReply(transfer.callState, outcome) });
      const made = decideReply(transfer, outcome);
      this.book.book(tx, locked, made);
      return made.do === 'look-up';
    });
  }

  private async lookUp(service: PayoutService, payoutId: string): Promise<Transfer | null> {
    const [before] = await this.db.select(payoutTransfers, { payoutId });
    if (!before || before.state === 'QUEUED' || before.state === 'ENDED') return null;
    const lookedAt = this.clock.now();
    // A day's margin, because the service dates a transfer by its own clock.
    const since = addDays(seoulDate(before.approvedAt), -1);
    const lookup = await (before.transferId
      ? service.transfer(before.transferId)
      : service.findTransfer(payoutId, since));

    return this.db.transaction(async (tx) => {
      const locked = await this.book.lock(tx, payoutId);
      const { payout, transfer } = locked;
      // The lookup may be older than what has happened since, and whoever did that has set the next step.
      if (transfer.state !== before.state || !isDeepStrictEqual(transfer.callState, before.callState)) return null;
      const made = decideLookup(transfer, lookup, {
        lookedAt,
        landsWithinMs: service.terms.landsWithinMs,
        opensAt: nextOpening(this.clock.now(), service.terms),
        sellerIsHeld: (await this.sellers.get(tx, payout.sellerId)).heldAt !== null,
      });
      this.book.book(tx, locked, made);
      return made.do === 'send' ? transfer : null;
    });
  }
}
