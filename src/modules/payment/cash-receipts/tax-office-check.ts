import { Injectable } from '@nestjs/common';
import { Clock } from '../../../platform/clock.js';
import { Database } from '../../../platform/database/database.js';
import { clip } from '../../../platform/errors.js';
import { addDays, DAY_MS, seoulDate, seoulDay } from '../../../platform/seoul.js';
import { Gateways } from '../gateway/gateways.js';
import { done } from '../gateway/outcomes.js';
import { NO_RECEIPT, withoutNumbers, type CashReceipt } from './cash-receipt.js';
import { CashReceipts } from './cash-receipts.js';

/** The tax office answers within two days. A receipt that it has not rejected after this long is taken to stand. */
const UNDECIDED_FOR_MS = 10 * DAY_MS;

/** Finds the receipts that a gateway reported as issued, and the tax office then rejected. No webhook tells of those. */
@Injectable()
export class TaxOfficeCheck {
  constructor(
    private readonly db: Database,
    private readonly receipts: CashReceipts,
    private readonly gateways: Gateways,
    private readonly clock: Clock,
  ) {}

  /** When to check a receipt that was issued just now. Null if its gateway's first answer is final. */
  firstAt({ gateway }: CashReceipt): Date | null {
    return this.gateways.get(gateway).checkCashReceipt ? this.midnightIn(2) : null;
  }

  /** Makes the check if it is due, and returns the receipt as it then is. Call it with no transaction open. */
  async run(seen: CashReceipt): Promise<CashReceipt> {
    const { checkAt, openCall, filedAs, receiptKey, issuedAt } = seen;
    if (!checkAt || checkAt > this.clock.now() || openCall || !filedAs || !receiptKey || !issuedAt) return seen;
    const filed = { gatewayOrderId: filedAs, receiptKey, issuedAt };
    const verdict = (await this.gateways.get(seen.gateway).checkCashReceipt?.(filed)) ?? done('ACCEPTED');

    return this.db.transaction(async (tx) => {
      const receipt = await this.receipts.lock(tx, seen.orderNo);
      // A refund may have begun to replace the receipt while we asked.
      if (receipt.receiptKey !== receiptKey || receipt.openCall) return receipt;
      if (verdict.kind === 'refused') {
        const lastError = clip(`${verdict.code}: ${withoutNumbers(verdict.message)}`, 500);
        this.receipts.change(tx, receipt, { ...NO_RECEIPT, status: 'FAILED', lastError, dueAt: null });
      } else {
        const waitedOut = this.clock.now().getTime() > issuedAt.getTime() + UNDECIDED_FOR_MS;
        const settled = verdict.kind === 'done' && (verdict.value === 'ACCEPTED' || waitedOut);
        this.receipts.change(tx, receipt, { checkAt: settled ? null : this.midnightIn(1) });
      }
      return receipt;
    });
  }

  /** The receipts of one day fall due together, because a gateway may show their verdicts only as that day's list. */
  private midnightIn(days: number): Date {
    return seoulDay(addDays(seoulDate(this.clock.now()), days)).from;
  }
}
