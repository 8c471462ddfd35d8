import { z } from 'zod';
import { daysQuery, pageQuery, text } from '../../platform/schemas.js';
import { TAX_TENDERS } from '../escrow/events.js';
import { ACCOUNTS, ledgerEntryView, TAX_KINDS } from '../ledger/index.js';

const tender = z.enum(TAX_TENDERS);
const seller = { sellerId: z.string(), businessNumber: z.string().nullable() };

/** `totals` has the sum of each figure. */
function report<Keys extends z.ZodRawShape, Figures extends Record<string, z.ZodInt>>(
  id: string,
  keys: Keys,
  figures: Figures,
) {
  return z.object({ rows: z.array(z.object({ ...keys, ...figures })), totals: z.object(figures) }).meta({ id });
}

export const REPORTS = {
  balances: report(
    'BalancesReport',
    { account: z.enum(ACCOUNTS) },
    {
      opening: z.int().describe('Debit less credit, like `closing`.'),
      debit: z.int(),
      credit: z.int(),
      closing: z.int(),
    },
  ),
  vat: report(
    'VatReport',
    { tender },
    {
      supplyAmount: z.int(),
      vatAmount: z.int(),
      taxFreeAmount: z.int(),
      discountAmount: z.int().describe("Paid by the shop's own points and discounts, which bear no VAT."),
    },
  ),
  commission: report(
    'CommissionReport',
    { ...seller, sellerId: z.string().nullable().describe('Null for manual entries.') },
    { feeAmount: z.int(), feeVatAmount: z.int() },
  ),
  'seller-sales': report(
    'SellerSalesReport',
    { ...seller, month: z.string().describe('As `YYYY-MM`.'), tender },
    {
      count: z.int().describe("Released order lines, each under the tender of its order's payment."),
      amount: z.int().describe('With VAT, and net of refunds.'),
    },
  ),
  withholding: report(
    'WithholdingReport',
    { sellerId: z.string() },
    { paidAmount: z.int().describe('Before tax.'), incomeTax: z.int(), localTax: z.int() },
  ),
};

export type ReportName = keyof typeof REPORTS;
export type Report<Name extends ReportName> = z.output<(typeof REPORTS)[Name]>;
export const reportParam = z.strictObject({ name: z.enum(Object.keys(REPORTS) as ReportName[]) });

export const taxLinesQuery = daysQuery.extend({
  ...pageQuery.shape,
  kind: z.enum(TAX_KINDS),
  sellerId: text(128).optional(),
  tender: tender.optional(),
});
export type TaxLinesQuery = z.output<typeof taxLinesQuery>;

export const taxLineView = z
  .object({
    id: z.string(),
    ...ledgerEntryView.pick({ type: true, orderNo: true, sellerId: true, occurredAt: true, countsOn: true }).shape,
    tender,
    count: z.int(),
    amount: z.int().describe('Negative for a refund, like the other figures.'),
    supplyAmount: z.int(),
    vatAmount: z.int(),
    taxFreeAmount: z.int(),
    feeAmount: z.int(),
    feeVatAmount: z.int(),
    incomeTax: z.int(),
    localTax: z.int(),
  })
  .meta({ id: 'TaxLine' });
export type TaxLineView = z.output<typeof taxLineView>;
