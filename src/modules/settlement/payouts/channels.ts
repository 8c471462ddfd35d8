import { Injectable } from '@nestjs/common';
import { Clock } from '../../../platform/clock.js';
import { column } from '../../../platform/database/table.js';
import type { Sql } from '../../../platform/database/transaction.js';
import { invalid } from '../../../platform/errors.js';
import { DAY_MS } from '../../../platform/seoul.js';
import { Settings } from '../../../platform/settings.js';
import { Gateways, type PayoutService } from '../../payment/index.js';
import { PAYABLE } from '../recipients.js';
import type { Seller } from '../sellers.js';
import { payoutRecipients, payouts } from '../tables.js';
import { BANK_FILE } from '../vocabulary.js';

/** The most that a seller can be sent now, or why nothing can. */
export type Allowance = number | 'NOT_REGISTERED' | 'NOT_VERIFIED';

/** A way for a batch of payouts to reach the sellers. */
export interface PayoutChannel {
  readonly name: string;
  allowances(sql: Sql, sellerIds: string[]): Promise<(seller: Seller) => Allowance>;
}

/** An operator carries it to the bank, which pays any account any amount. */
const bankFile: PayoutChannel = { name: BANK_FILE, allowances: () => Promise.resolve(() => Infinity) };

function serviceChannel({ name, terms }: PayoutService, clock: Clock): PayoutChannel {
  return {
    name,
    async allowances(sql, sellerIds) {
      const known = await sql.select(payoutRecipients, { sellerId: { in: sellerIds } });
      const recipients = new Map(known.map((row) => [row.sellerId, row]));
      // The service does not say how it counts a week. Any way of counting lies within the last seven days.
      const recent = await sql.query(
        { ...payouts.pick('sellerId'), amount: column.bigint() },
        `SELECT sellerId, SUM(amount) AS amount FROM payouts
         WHERE sellerId IN (?) AND provider = ? AND (status = 'EXPORTED' OR (status = 'PAID' AND paidAt > ?)) GROUP BY sellerId`,
        [sellerIds, name, clock.after(-7 * DAY_MS)],
      );
      const sent = new Map(recent.map(({ sellerId, amount }) => [sellerId, amount]));
      return ({ id, accountVersion }) => {
        const recipient = recipients.get(id);
        if (recipient?.accountVersion !== accountVersion) return 'NOT_REGISTERED';
        if (!PAYABLE.includes(recipient.status)) return 'NOT_VERIFIED';
        const left = recipient.status === 'LIMITED' ? terms.weeklyLimit - (sent.get(id) ?? 0) : Infinity;
        return Math.min(left, terms.maxAmount);
      };
    },
  };
}

@Injectable()
export class PayoutChannels {
  constructor(
    private readonly gateways: Gateways,
    private readonly settings: Settings,
    private readonly clock: Clock,
  ) {}

  /** The bank file is always there, for the sellers whom the service cannot pay. */
  get(name: string = this.settings.PAYOUT_PROVIDER): PayoutChannel {
    if (name === BANK_FILE) return bankFile;
    const service = this.gateways.payoutServices.find((one) => one.name === name);
    if (!service || name !== this.settings.PAYOUT_PROVIDER)
      throw invalid('provider', `must be ${BANK_FILE}, or what PAYOUT_PROVIDER is set to`);
    return serviceChannel(service, this.clock);
  }
}
