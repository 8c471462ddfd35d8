import { z } from 'zod';
import { defineEvent } from '../../platform/outbox/event.js';
import { TAX_TENDERS } from '../escrow/events.js';
import { maskedAccountView } from './bank-account.js';

export type { TaxTender } from '../escrow/events.js';

const tenderShare = z.object({
  tender: z.enum(TAX_TENDERS),
  count: z.int().describe('1 for the tender under which the sale is counted. A refund leaves the sale counted.'),
  amount: z.int(),
  supplyAmount: z.int(),
  vatAmount: z.int(),
  taxFreeAmount: z.int(),
});
export type TenderShare = z.output<typeof tenderShare>;

const split = {
  sellerId: z.string().nullable().describe("Null for the shop's own goods, which carry no fee."),
  amount: z.int().describe('What left escrow, or went back to it. The seller has what the fee and its VAT leave.'),
  feeAmount: z.int(),
  feeVatAmount: z.int(),
  tenders: z
    .array(tenderShare)
    .nullable()
    .default(null)
    .describe("`amount` by tender, with the VAT on the shop's own goods."),
};

/** A released hold was split between the seller, the commission and its VAT. */
export const SaleAccrued = defineEvent(
  'sale.accrued',
  z.object({ holdId: z.string(), ...split, releasedAt: z.iso.datetime() }),
);

/** A refund after the release took its share back from each of them. */
export const SaleReclaimed = defineEvent(
  'sale.reclaimed',
  z.object({ reclaimId: z.string(), ...split, reclaimedAt: z.iso.datetime() }),
);

/** A dispute keeps this much of a seller's money out of payouts, or with a minus, lets it go again. It bears no fee. */
export const SaleReserved = defineEvent('sale.reserved', z.object({ reserveId: z.string(), ...split }));

/** A seller's account was replaced or removed. The first account, and the same one sent again, are no change. */
export const SellerAccountChanged = defineEvent(
  'seller.account_changed',
  z.object({
    sellerId: z.string(),
    accountVersion: z.int(),
    bankAccount: maskedAccountView.nullable().describe('Null if it was removed.'),
    previousBankAccount: maskedAccountView.nullable(),
  }),
);

/** Two operators gave a seller a bonus, or charged one. */
export const SellerAdjusted = defineEvent(
  'seller.adjusted',
  z.object({ adjustmentId: z.string(), sellerId: z.string(), amount: z.int().describe('Negative for a charge.') }),
);

export const StatementCreated = defineEvent(
  'statement.created',
  z.object({
    statementId: z.string(),
    sellerId: z.string(),
    periodEnd: z.iso.date(),
    payoutDate: z.iso.date(),
    netAmount: z.int().describe('A negative one is carried into the next statement.'),
  }),
);

const payout = z.object({
  payoutId: z.string(),
  sellerId: z.string(),
  amount: z.int().describe('The transfer, after the tax that was withheld.'),
  incomeTax: z.int().default(0),
  localTax: z.int().default(0),
});

export const PayoutPaid = defineEvent('payout.paid', payout);

/** The bank sent a transfer back, and the seller is owed it again. */
export const PayoutReturned = defineEvent(
  'payout.returned',
  payout.extend({ wasPaid: z.boolean().describe('False if it came back before anyone had marked it paid.') }),
);
