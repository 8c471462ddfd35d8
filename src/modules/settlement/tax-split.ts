import { TAX_TENDERS, type Takings, type TaxTender } from '../escrow/events.js';
import type { TenderShare } from './events.js';

/** A released hold at one moment. One that was released without takings has had no VAT booked. */
interface Standing {
  amount: number;
  takings: Takings | null;
}

type Figures = Omit<TenderShare, 'tender' | 'count'>;

const NOTHING: Figures = { amount: 0, supplyAmount: 0, vatAmount: 0, taxFreeAmount: 0 };
export const UNRELEASED = null;

/** Prices include 10% of VAT. Gateways round it to the nearest won, and so do we. */
const vatIn = (amount: number): number => Math.round(amount / 11);

/**
 * What `more` has beyond `less`, for each tender. A refund is booked as such a difference, so that refunds in any
 * steps return the VAT to the won. Only the shop's own sales get a supply value: sellers file their own VAT.
 */
export function sharesBetween(less: Standing | null, more: Standing | null, own: boolean): TenderShare[] {
  return TAX_TENDERS.flatMap((tender) => {
    const [from, to] = [figuresOf(less, tender), figuresOf(more, tender)];
    const change = (name: keyof Figures): number => (own || name === 'amount' ? to[name] - from[name] : 0);
    const figures = {
      count: countOf(more, tender) - countOf(less, tender),
      amount: change('amount'),
      supplyAmount: change('supplyAmount'),
      vatAmount: change('vatAmount'),
      taxFreeAmount: change('taxFreeAmount'),
    };
    return Object.values(figures).some(Boolean) ? [{ tender, ...figures }] : [];
  });
}

/** A sale counts once, under the tender of its order's payment, whatever points or discounts have paid of it. */
function countOf(standing: Standing | null, tender: TaxTender): number {
  return standing && tender === (standing.takings?.tender ?? 'OTHER') ? 1 : 0;
}

/** The shop's own points and discounts are part of `amount`, under `OTHER`, and lie outside the base of VAT. */
function figuresOf(standing: Standing | null, tender: TaxTender): Figures {
  if (!standing) return NOTHING;
  const { amount, takings } = standing;
  if (!takings) return tender === 'OTHER' ? { ...NOTHING, amount, supplyAmount: amount } : NOTHING;
  const money = Math.min(takings.gatewayAmount + takings.walletAmount, amount);
  const named = takings.tender === 'OTHER' ? 0 : Math.min(takings.gatewayAmount, money);
  const part = (whole: number, paid: number, vatAmount: number): Figures =>
    takings.taxFree
      ? { ...NOTHING, amount: whole, taxFreeAmount: paid }
      : { ...NOTHING, amount: whole, supplyAmount: paid - vatAmount, vatAmount };
  if (tender === 'OTHER') return part(amount - named, money - named, vatIn(money) - vatIn(named));
  return tender === takings.tender ? part(named, named, vatIn(named)) : NOTHING;
}
