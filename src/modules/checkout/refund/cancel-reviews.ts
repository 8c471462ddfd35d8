import { Injectable } from '@nestjs/common';
import type { Locked } from '../../../platform/database/locked.js';
import type { Transaction } from '../../../platform/database/transaction.js';
import { Escrow } from '../../escrow/index.js';
import { Refunds, type Refund } from '../../payment/index.js';
import { isUnderReview, type LockedFile } from '../order-file.js';
import { reviewFor, reviewsAreMoot } from './decide-review.js';

/** Keeps an order's holds frozen for as long as a cancel of it waits for an operator. */
@Injectable()
export class CancelReviews {
  constructor(
    private readonly refunds: Refunds,
    private readonly escrow: Escrow,
  ) {}

  /** After any refund of the order has been booked. */
  follow(tx: Transaction, file: LockedFile, refund: Locked<Refund>): void {
    if (reviewsAreMoot(file)) return this.endIfMoot(tx, file);
    const review = refund.cause === 'GATEWAY' ? reviewFor(file, refund) : null;
    if (!review) return;
    this.refunds.revise(tx, refund, { review });
    this.escrow.setFrozen(tx, file.holds, true);
  }

  endIfMoot(tx: Transaction, file: LockedFile): void {
    for (const refund of file.refunds) if (refund.review && reviewsAreMoot(file)) this.end(tx, file, refund);
  }

  end(tx: Transaction, file: LockedFile, refund: Locked<Refund>): void {
    this.refunds.revise(tx, refund, { review: null });
    this.escrow.setFrozen(tx, file.holds, isUnderReview(file));
  }
}
