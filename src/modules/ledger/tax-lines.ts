/** What an entry means for the tax returns. The amounts come from its postings, so the reports equal the ledger. */
import { sum } from '../../platform/money.js';
import type { TaxTender, TenderShare } from '../settlement/events.js';

export const TAX_KINDS = ['OWN_SALE', 'SELLER_SALE', 'WITHHOLDING'] as const;
export type TaxKind = (typeof TAX_KINDS)[number];

export const NO_FIGURES = {
  count: 0,
  amount: 0,
  supplyAmount: 0,
  vatAmount: 0,
  taxFreeAmount: 0,
  feeAmount: 0,
  feeVatAmount: 0,
  incomeTax: 0,
  localTax: 0,
};
export type Figures = typeof NO_FIGURES;
export const FIGURES = Object.keys(NO_FIGURES) as (keyof Figures)[];

/** A refund has negative figures. */
export interface TaxLine extends Figures {
  kind: TaxKind;
  tender: TaxTender;
}

interface Sale {
  sellerId: string | null;
  amount: number;
  feeAmount: number;
  feeVatAmount: number;
  tenders: TenderShare[] | null;
}

/** `sign` is 1 for a release, which counts as one sale, and -1 for a refund after it. */
export function saleLines({ sellerId, amount, feeAmount, feeVatAmount, tenders }: Sale, sign: 1 | -1): TaxLine[] {
  const kind = sellerId === null ? 'OWN_SALE' : 'SELLER_SALE';
  const count = sign === 1 ? 1 : 0;
  const unsplit = { tender: 'OTHER', count, amount, supplyAmount: sellerId === null ? amount : 0 } as const;
  // The fee is not split. It stands on the line of the tender that paid the most.
  const shares = tenders?.length ? tenders.toSorted((a, b) => b.amount - a.amount) : [unsplit];
  return shares.map(({ tender, ...share }, index) => {
    const figures = { ...NO_FIGURES, ...share, ...(index === 0 && { feeAmount, feeVatAmount }) };
    return { kind, tender, ...signed(figures, sign) };
  });
}

/** `sign` is -1 for a payout that came back. The line's amount is before tax. */
export function withheldLines(
  { amount, incomeTax, localTax }: Pick<Figures, 'amount' | 'incomeTax' | 'localTax'>,
  sign: 1 | -1,
): TaxLine[] {
  if (!incomeTax && !localTax) return [];
  const figures = { ...NO_FIGURES, count: 1, amount: amount + incomeTax + localTax, incomeTax, localTax };
  return [{ kind: 'WITHHOLDING', tender: 'OTHER', ...signed(figures, sign) }];
}

/**
 * A manual entry that touches `sales` or `commission` is revenue, and what it puts in `vat_payable` is the VAT on
 * that. A sale without VAT is tax-free. An entry that touches neither, such as the payment of VAT, is in no return.
 */
export function manualLines({
  sales = 0,
  commission = 0,
  vat_payable: vat = 0,
}: Partial<Record<string, number>>): TaxLine[] {
  const line = (kind: TaxKind, debits: Partial<Figures>): TaxLine[] => [
    { kind, tender: 'OTHER', ...signed({ ...NO_FIGURES, ...debits }, -1) },
  ];
  const sale = { amount: sales + vat, vatAmount: vat, [vat === 0 ? 'taxFreeAmount' : 'supplyAmount']: sales };
  return [
    ...(sales === 0 ? [] : line('OWN_SALE', sale)),
    ...(commission === 0 ? [] : line('SELLER_SALE', { feeAmount: commission, feeVatAmount: sales === 0 ? vat : 0 })),
  ];
}

export function addUp(rows: readonly Figures[]): Figures {
  return Object.fromEntries(FIGURES.map((name) => [name, sum(rows, (row) => row[name])])) as Figures;
}

function signed(figures: Figures, sign: 1 | -1): Figures {
  return Object.fromEntries(FIGURES.map((name) => [name, sign * figures[name] || 0])) as Figures;
}
