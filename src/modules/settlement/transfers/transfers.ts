import { Injectable } from '@nestjs/common';
import { Clock } from '../../../platform/clock.js';
import { Database } from '../../../platform/database/database.js';
import type { Locked } from '../../../platform/database/locked.js';
import { column } from '../../../platform/database/table.js';
import type { Sql, Transaction } from '../../../platform/database/transaction.js';
import { conflict } from '../../../platform/errors.js';
import { unsentCall } from '../../../platform/outside-call.js';
import { Payouts, type Payout } from '../payouts/payouts.js';
import { payoutSenders, payoutTransfers } from '../tables.js';
import { BANK_FILE, type TransferState } from '../vocabulary.js';
import { TransferBook } from './book-transfer.js';

/** The states in which operators may say what became of a transfer. In the others, only the service can know. */
const MARKABLE: Record<'PAID' | 'RETURNED', (TransferState | 'UNAPPROVED')[]> = {
  PAID: ['IN_DOUBT'],
  RETURNED: ['UNAPPROVED', 'QUEUED', 'IN_DOUBT', 'COMPLETED', 'ENDED'],
};

/** What operators do about the payouts that go through a payout service. */
@Injectable()
export class Transfers {
  constructor(
    private readonly db: Database,
    private readonly payouts: Payouts,
    private readonly book: TransferBook,
    private readonly clock: Clock,
  ) {}

  /** The open payouts of a batch that have not been approved for sending. */
  async unsentIn(sql: Sql, fileId: string): Promise<Payout[]> {
    const { provider } = await this.payouts.file(sql, fileId);
    if (provider === BANK_FILE)
      throw conflict('PAYOUT_PROVIDER_DIFFERS', 'This batch is a file for the bank. Download it.');
    const open = await this.payouts.openIn(sql, fileId);
    const states = await statesOf(sql, open);
    const unsent = open.filter(({ id }) => !states.has(id));
    if (unsent.length === 0)
      throw conflict('PAYOUT_NOT_OPEN', 'Every payout of this batch has been approved or returned.');
    return unsent;
  }

  enqueue(tx: Transaction, approved: Locked<Payout>[]): void {
    const fresh = {
      state: 'QUEUED',
      recipientId: null,
      transferId: null,
      retryCount: 0,
      lastError: null,
      needsOperator: false,
      dueAt: null,
    } as const;
    const approvedAt = this.clock.now();
    tx.insert(
      payoutTransfers,
      approved.map(({ id: payoutId, provider, amount }) => ({
        payoutId,
        provider,
        amount,
        ...fresh,
        callState: unsentCall(),
        approvedAt,
      })),
    );
    for (const provider of new Set(approved.map((payout) => payout.provider))) this.book.callSender(tx, provider);
  }

  async requireMarkable(sql: Sql, payouts: Payout[], as: keyof typeof MARKABLE): Promise<void> {
    const served = payouts.filter(({ provider }) => provider !== BANK_FILE);
    const states = await statesOf(sql, served);
    for (const { id } of served) {
      const state = states.get(id) ?? 'UNAPPROVED';
      if (MARKABLE[as].includes(state)) continue;
      throw conflict(
        'PAYOUT_UNDER_WAY',
        `The transfer of ${id} is ${state}, so only the payout service can say that it is ${as}.`,
      );
    }
  }

  /** Once operators have marked a payout, it is neither sent nor followed. */
  end(tx: Transaction, { id: payoutId, provider }: Locked<Payout>): void {
    if (provider !== BANK_FILE)
      tx.update(payoutTransfers, { state: 'ENDED', needsOperator: false, dueAt: null }, { payoutId });
  }

  /** Cuts short the wait for the next try or lookup. */
  async retry(payoutId: string): Promise<void> {
    await this.payouts.get(this.db, payoutId);
    await this.db.transaction(async (tx) => {
      await this.payouts.lock(tx, [payoutId]);
      const [transfer] = await tx.lock(payoutTransfers, { payoutId, state: { not: 'ENDED' } });
      if (!transfer) throw conflict('PAYOUT_NOT_OPEN', 'This payout is not on its way through a payout service.');
      const dueAt = this.clock.now();
      if (transfer.state === 'QUEUED') tx.update(payoutSenders, { dueAt }, { provider: transfer.provider });
      else tx.change(payoutTransfers, transfer, { dueAt });
    });
  }

  async countStuck(sql: Sql): Promise<number> {
    const [row] = await sql.query(
      { count: column.bigint() },
      'SELECT COUNT(*) AS count FROM payout_transfers WHERE needsOperator = TRUE',
    );
    return row?.count ?? 0;
  }
}

async function statesOf(sql: Sql, payouts: Payout[]): Promise<Map<string, TransferState>> {
  if (payouts.length === 0) return new Map();
  const rows = await sql.select(
    payoutTransfers,
    { payoutId: { in: payouts.map(({ id }) => id) } },
    { columns: ['payoutId', 'state'] },
  );
  return new Map(rows.map(({ payoutId, state }) => [payoutId, state]));
}
