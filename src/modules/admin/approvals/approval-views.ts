import { Injectable } from '@nestjs/common';
import { Database } from '../../../platform/database/database.js';
import { Refusal } from '../../../platform/errors.js';
import { Refunds } from '../../payment/index.js';
import { Payouts } from '../../settlement/index.js';
import { Buyers } from '../buyers/buyers.js';
import { Actions } from './actions.js';
import { approvalView, type Approval, type ApprovalView } from './approval.js';
import { hasChanged, versionOf } from './facts.js';

const ABOUT_PAYOUTS: Approval['kind'][] = ['PAYOUT', 'PAYOUT_RETURN', 'PAYOUT_SEND'];

/** Shows a pending request with today's facts, and a decided one with those on record. */
@Injectable()
export class ApprovalViews {
  constructor(
    private readonly db: Database,
    private readonly actions: Actions,
    private readonly refunds: Refunds,
    private readonly payouts: Payouts,
    private readonly buyers: Buyers,
  ) {}

  async of(approval: Approval): Promise<ApprovalView> {
    const { kind, status, subject } = approval;
    return approvalView.parse({
      ...approval,
      ...(ABOUT_PAYOUTS.includes(kind) ? await this.payouts.locate(this.db, subject) : { file: null, payout: null }),
      unseenBuyer: kind === 'BALANCE_ADJUSTMENT' && status === 'PENDING' && !(await this.buyers.hasSeen(subject)),
      destinations: approval.destinations ?? [],
      version: null,
      changed: false,
      obstacle: null,
      ...(status === 'PENDING' && (await this.today(approval))),
      gatewayRefusal: await this.gatewayRefusal(approval),
      decidedAt: approval.decidedAt?.toISOString() ?? null,
      createdAt: approval.createdAt.toISOString(),
    });
  }

  private async today(approval: Approval): Promise<object> {
    try {
      const facts = await this.actions.preview(approval);
      return { ...facts, version: versionOf(facts), changed: hasChanged(approval, facts) };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return { amount: 0, destinations: [], obstacle: { code: error.code, message: error.message } };
    }
  }

  private async gatewayRefusal({ refundId }: Approval): Promise<ApprovalView['gatewayRefusal']> {
    const refund = refundId === null ? null : await this.refunds.get(this.db, refundId);
    if (refund?.status !== 'FAILED') return null;
    return { code: refund.failureCode ?? 'REFUND_REFUSED', message: refund.lastError ?? '' };
  }
}
