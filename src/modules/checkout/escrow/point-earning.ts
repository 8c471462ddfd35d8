import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Outbox } from '../../../platform/outbox/outbox.js';
import { EscrowReclaimed, EscrowReleased } from '../../escrow/events.js';
import { StoredValue } from '../../point/index.js';

/** Credits the points that a release has earned, and corrects them after later refunds. */
@Injectable()
export class PointEarning implements OnModuleInit {
  constructor(
    private readonly outbox: Outbox,
    private readonly storedValue: StoredValue,
  ) {}

  onModuleInit(): void {
    this.outbox.listen({
      name: 'point-earning',
      events: [EscrowReleased, EscrowReclaimed],
      wants: ({ data }) => ('earnedPoints' in data ? data.earnedPoints : data.pointsTakenBack) !== 0,
      handle: async (tx, events) => {
        // In order of buyer, so that two batches cannot deadlock.
        for (const { type, data, orderNo } of events.toSorted((a, b) => a.data.buyerId.localeCompare(b.data.buyerId))) {
          const claim = { buyerId: data.buyerId, orderNo: orderNo ?? '' };
          if (type === 'escrow.released') {
            await this.storedValue.earn(tx, { ...claim, operationId: data.holdId, amount: data.earnedPoints });
          } else {
            const { reclaimId: operationId, holdId: earnedBy, pointsTakenBack: amount } = data;
            await this.storedValue.correctEarned(tx, { ...claim, operationId, earnedBy, amount: -amount });
          }
        }
      },
    });
  }
}
