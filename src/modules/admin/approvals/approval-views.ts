import { Injectable } from '@nestjs/common';
import { Database } from '../../../platform/database/database.js';
import { Refusal } from '../../../platform/errors.js';
import { Refunds } from '../../payment/index.js';
import { Actions } from './actions.js';
import { approvalView, type Approval, type ApprovalView } from './approval.js';
import { hasChanged, versionOf } from './facts.js';

/** Shows a pending request with today's facts, and a decided one with those on record. */
@Injectable()
export class ApprovalViews {
  constructor(
    private readonly db: Database,
    private readonly actions: Actions,
    private readonly refunds: Refunds,
  ) {}

  async of(approval: Approval): Promise<ApprovalView> {
    return approvalView.parse({
      ...approval,
      destinations: approval.destinations ?? [],
      version: null,
      changed: false,
      obstacle: null,
      ...(approval.status === 'PENDING' && (await this.today(approval))),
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
