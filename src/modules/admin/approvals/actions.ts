import { Injectable } from '@nestjs/common';
import { lastDigitsOf } from '../../../platform/banks.js';
import { Cipher } from '../../../platform/cipher.js';
import { Database } from '../../../platform/database/database.js';
import type { Sql, Transaction } from '../../../platform/database/transaction.js';
import { conflict } from '../../../platform/errors.js';
import { sum } from '../../../platform/money.js';
import { OrderFiles, RefundFlow, type OrderFile } from '../../checkout/index.js';
import { Refunds, type BankAccount, type Refund } from '../../payment/index.js';
import { StoredValue } from '../../point/index.js';
import { maskAccount, Payouts, type Payout } from '../../settlement/index.js';
import { MAX_DESTINATIONS, type Approval, type Destination } from './approval.js';
import type { Facts } from './facts.js';

type Of<Kind extends Approval['kind']> = Extract<Approval, { kind: Kind }>;

/** Its facts and its deed come from the same rows, so what is approved is what moves. */
interface Plan {
  facts: Facts;
  /** Touches only the database, so it commits with the decision. Returns the refund that it began, if any. */
  perform(tx: Transaction): Promise<Refund | void> | void;
}

/** What approving each kind does. Whatever cannot be done at present is refused. */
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

  /** Takes no lock, so it is only for showing. */
  async preview(approval: Approval): Promise<Facts> {
    return (await this.plan(approval, null)).facts;
  }

  /** Locks what the action touches. */
  prepare(tx: Transaction, approval: Approval): Promise<Plan> {
    return this.plan(approval, tx);
  }

  /** What must wait for the commit: the call to the gateway. If this process dies first, a job makes it. */
  async follow({ status, refundId }: Approval): Promise<Refund | null> {
    if (status !== 'APPROVED' || refundId === null) return null;
    return this.refundFlow.finish(await this.refunds.get(this.db, refundId));
  }

  private async plan(approval: Approval, tx: Transaction | null): Promise<Plan> {
    const { subject } = approval;
    switch (approval.kind) {
      case 'FORCE_CANCEL':
        return this.forceCancel(approval, await (tx ? this.files.lock(tx, subject) : this.files.read(subject)));
      case 'PAYOUT':
        if (tx) this.payouts.lock(tx, approval.details.payoutIds);
        return this.markPaid(tx ?? this.db, approval);
      case 'PAYOUT_RETURN':
        if (tx) this.payouts.lock(tx, [subject]);
        return this.markReturned(tx ?? this.db, approval);
      case 'BALANCE_ADJUSTMENT':
        return this.adjust(approval);
    }
  }

  private forceCancel({ amount, reason, details, sealedAccount }: Of<'FORCE_CANCEL'>, file: OrderFile): Plan {
    const refundAccount = sealedAccount === null ? null : (JSON.parse(this.cipher.open(sealedAccount)) as BankAccount);
    const request = { cause: 'OPERATOR' as const, reason, amount: details.full ? undefined : amount, refundAccount };
    const { payment, plan } = this.refundFlow.plan(file, request);
    const bankAccount =
      payment.method === 'VIRTUAL_ACCOUNT' && refundAccount
        ? maskAccount({ ...refundAccount, lastDigits: lastDigitsOf(refundAccount.number) })
        : null;
    const owner = file.order.buyerId;
    const shares: Destination[] = [
      { to: bankAccount ? 'BANK_ACCOUNT' : 'PAYMENT_METHOD', owner, amount: plan.gatewayAmount, bankAccount },
      { to: 'WALLET', owner, amount: plan.walletAmount, bankAccount: null },
      { to: 'POINTS', owner, amount: plan.pointAmount, bankAccount: null },
    ];
    return {
      facts: { amount: plan.amount, details, destinations: shares.filter((share) => share.amount > 0) },
      perform: async (tx) => this.refundFlow.begin(tx, await this.files.lock(tx, file.order.orderNo), request),
    };
  }

  private async markPaid(sql: Sql, { details }: Of<'PAYOUT'>): Promise<Plan> {
    const open = await this.payouts.openAmong(sql, details.payoutIds);
    if (open.length === 0) throw conflict('PAYOUT_NOT_OPEN', 'It has already been marked as paid or returned.');
    return {
      facts: {
        amount: sum(open, ({ amount }) => amount),
        details: { payoutIds: open.map(({ id }) => id) },
        destinations: open.slice(0, MAX_DESTINATIONS).map(destinationOf),
      },
      perform: (tx) => open.forEach((payout) => this.payouts.markPaid(tx, payout)),
    };
  }

  private async markReturned(sql: Sql, { subject, reason }: Of<'PAYOUT_RETURN'>): Promise<Plan> {
    const payout = await this.payouts.get(sql, subject);
    if (payout.status === 'RETURNED') throw conflict('PAYOUT_NOT_OPEN', 'It has already been marked as returned.');
    const details = { wasPaid: payout.status === 'PAID' };
    return {
      facts: { amount: payout.amount, details, destinations: [destinationOf(payout)] },
      perform: (tx) => this.payouts.markReturned(tx, payout, reason),
    };
  }

  private adjust({ id: operationId, subject: buyerId, amount, reason, details }: Of<'BALANCE_ADJUSTMENT'>): Plan {
    const { kind } = details;
    return {
      facts: { amount, details, destinations: [{ to: kind, owner: buyerId, amount, bankAccount: null }] },
      perform: async (tx) => void (await this.storedValue.adjust(tx, { buyerId, operationId, kind, amount, reason })),
    };
  }
}

function destinationOf({ sellerId, amount, account }: Payout): Destination {
  return { to: 'BANK_ACCOUNT', owner: sellerId, amount, bankAccount: maskAccount(account) };
}
