import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Clock } from '../../../platform/clock.js';
import { Database } from '../../../platform/database/database.js';
import { isDuplicate } from '../../../platform/database/errors.js';
import type { Locked } from '../../../platform/database/locked.js';
import { column } from '../../../platform/database/table.js';
import type { Sql, Transaction } from '../../../platform/database/transaction.js';
import { clip, conflict, notFound, Refusal } from '../../../platform/errors.js';
import type { Operator } from '../../../platform/http/operator.js';
import { newId } from '../../../platform/ids.js';
import { Outbox } from '../../../platform/outbox/outbox.js';
import { NEWEST, type PageQuery } from '../../../platform/schemas.js';
import { refundRefused } from '../../checkout/index.js';
import { PaymentCanceled, RefundFailed } from '../../payment/events.js';
import { requireRole } from '../access/operator-guard.js';
import { requireSecondPerson } from '../access/two-people.js';
import { approvals } from '../tables.js';
import { Actions } from './actions.js';
import { ROLES_FOR, subjectsOf, toApproval, type Approval, type Proposal } from './approval.js';
import { requireSeen, type Facts } from './facts.js';

export type Verdict = Exclude<Approval['status'], 'PENDING'>;

type ApprovalsFilter = PageQuery & Pick<Approval, 'status'> & { subject?: string | undefined };

export interface Decision {
  note?: string | undefined;
  /** Of the facts that the approver saw. */
  version?: string | undefined;
}

export const MAX_WAITING = 1000;

const LISTENER = 'approvals';

class Rehearsed extends Error {
  constructor(readonly facts: Facts) {
    super();
  }
}

/** The two-person rule: one operator asks, another decides, and the action commits with that decision. */
@Injectable()
export class Approvals implements OnModuleInit {
  constructor(
    private readonly db: Database,
    private readonly actions: Actions,
    private readonly outbox: Outbox,
    private readonly clock: Clock,
  ) {}

  /**
   * A request whose refund has failed goes back to a person with its refund account, unless it has been asked for
   * anew. One that stays approved has no more use for the account.
   */
  onModuleInit(): void {
    this.outbox.listen({
      name: LISTENER,
      events: [RefundFailed, PaymentCanceled],
      wants: ({ data }) => !('cause' in data) || data.cause === 'OPERATOR' || data.cause === 'FRAUD',
      handle: async (tx, events) => {
        const approved = `subject = ? AND refundId = ? AND status = 'APPROVED'`;
        for (const { type, orderNo, data } of events) {
          if (type === 'refund.failed') {
            tx.queue(
              `UPDATE IGNORE approvals SET status = 'PENDING', decidedBy = NULL, decidedAt = NULL, note = ?
               WHERE ${approved}`,
              [clip(`${data.code}: ${data.message}`, 200), orderNo, data.refundId],
            );
          }
          tx.queue(`UPDATE approvals SET sealedAccount = NULL WHERE ${approved}`, [orderNo, data.refundId]);
        }
      },
    });
  }

  async request(proposal: Proposal, by: Operator): Promise<Approval> {
    const approval: Approval = {
      id: newId(),
      ...proposal,
      requestedAmount: proposal.amount,
      destinations: null,
      status: 'PENDING',
      requestedBy: by.name,
      requestHolders: by.holders,
      decidedBy: null,
      decidedAt: null,
      note: null,
      refundId: null,
      createdAt: this.clock.now(),
    };
    const facts = await this.rehearse(approval);
    Object.assign(approval, facts, { requestedAmount: facts.amount });
    await this.refuseIfCovered(approval);
    try {
      await this.db.transaction(async (tx) => tx.insert(approvals, [approval]));
    } catch (error) {
      if (!isDuplicate(error, 'approvals.one_pending')) throw error;
      throw conflict(
        'APPROVAL_PENDING',
        `${approval.subject} already has such a request. Decide or withdraw it first.`,
      );
    }
    return approval;
  }

  /** If the action is refused, nothing changes and the approval stays pending. */
  async decide(id: string, verdict: Verdict, by: Operator, { note, version }: Decision): Promise<Approval> {
    const decided = await this.db.transaction(async (tx) => {
      // A second decision waits here, and then finds the first.
      const [row] = await tx.lock(approvals, { id });
      if (!row) throw notFound('APPROVAL_NOT_FOUND', 'There is no such approval.');
      const approval = toApproval(row);
      checkDecision(approval, verdict, by);
      if (verdict === 'APPROVED') requireSecondPerson(approval, by);
      if (verdict === 'APPROVED') await this.carryOut(tx, approval, version);
      else tx.change(approvals, approval, { sealedAccount: null });
      const decision = { status: verdict, decidedBy: by.name, decidedAt: this.clock.now(), note: note ?? null };
      tx.change(approvals, approval, decision);
      return approval;
    });
    const refund = await this.actions.follow(decided);
    if (refund?.status !== 'FAILED') return decided;
    await this.outbox.catchUp(LISTENER);
    throw refundRefused(refund);
  }

  /** Newest first, with one row more than the limit. */
  async list({ status, subject, cursor = NEWEST, limit }: ApprovalsFilter): Promise<Approval[]> {
    const rows = await this.db.select(
      approvals,
      { status, ...(subject && { subject }), id: { lt: cursor } },
      { index: subject ? 'by_subject' : 'by_status', orderBy: ['id'], descending: true, limit: limit + 1 },
    );
    return rows.map(toApproval);
  }

  waiting(): Promise<Approval[]> {
    return this.list({ status: 'PENDING', limit: MAX_WAITING - 1 });
  }

  async ofOrder(sql: Sql, orderNo: string): Promise<Approval[]> {
    const kinds = [
      'FORCE_CANCEL',
      'REASSIGN_CANCEL',
      'KEEP_CANCEL',
      'COMPENSATION_ACCOUNT',
      'FRAUD_REJECTION',
    ] as const;
    const rows = await sql.select(approvals, { subject: orderNo, kind: { in: kinds } }, { orderBy: ['id'] });
    return rows.map(toApproval);
  }

  async countPending(sql: Sql): Promise<number> {
    const [row] = await sql.query(
      { count: column.bigint() },
      `SELECT COUNT(*) AS count FROM approvals WHERE status = 'PENDING'`,
    );
    return row?.count ?? 0;
  }

  /** The unique key knows a request by its subject, and so misses a payout that is asked for both alone and with its file. */
  private async refuseIfCovered({ kind, details }: Approval): Promise<void> {
    if (!('payoutIds' in details)) return;
    const asked = new Set((await this.waiting()).filter((other) => other.kind === kind).flatMap(subjectsOf));
    if (details.payoutIds.every((id) => asked.has(id)))
      throw conflict(
        'APPROVAL_PENDING',
        'Another request about these payouts is waiting. Decide or withdraw it first.',
      );
  }

  /** The record keeps the facts that were carried out, in place of those that were asked with. */
  private async carryOut(tx: Transaction, approval: Locked<Approval>, seenVersion: string | undefined): Promise<void> {
    const plan = await this.actions.prepare(tx, approval);
    requireSeen(approval, plan.facts, seenVersion);
    const refund = await plan.perform(tx);
    tx.change(approvals, approval, { ...plan.facts, refundId: refund?.id ?? null });
    // Only a refund that fails can bring the request back, and need the account again.
    if (!refund) tx.change(approvals, approval, { sealedAccount: null });
  }

  /** Runs the action and rolls it back, so that the one who asks hears the refusal that the approver would get. */
  private rehearse(approval: Approval): Promise<Facts> {
    return this.db
      .transaction(async (tx) => {
        const plan = await this.actions.prepare(tx, approval);
        await plan.perform(tx);
        throw new Rehearsed(plan.facts);
      })
      .catch((error: unknown) => {
        if (error instanceof Rehearsed) return error.facts;
        throw error;
      });
  }
}

function checkDecision({ kind, status, requestedBy }: Approval, verdict: Verdict, by: Operator): void {
  if (verdict === 'WITHDRAWN') {
    if (by.name !== requestedBy) {
      throw new Refusal('forbidden', 'NOT_YOUR_REQUEST', `Only ${requestedBy} can withdraw it. You may reject it.`);
    }
  } else {
    if (by.name === requestedBy) {
      throw new Refusal(
        'forbidden',
        'SELF_APPROVAL',
        'Another operator must decide your request. You may withdraw it.',
      );
    }
    requireRole(by.role, ROLES_FOR[kind]);
  }
  if (status !== 'PENDING') throw conflict('APPROVAL_ALREADY_DECIDED', `This request is already ${status}.`);
}
