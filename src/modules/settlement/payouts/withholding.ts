import { share } from '../../../platform/money.js';

export interface Withholding {
  incomeTax: number;
  localTax: number;
}

export const NO_WITHHOLDING: Withholding = { incomeTax: 0, localTax: 0 };

/** The "3.3%": 3% of income tax, and a tenth of that as local tax. The treasury cuts each down to 10 won. */
export function withholdingOn(income: number): Withholding {
  const incomeTax = downToTen(share(income, 3, 100));
  return { incomeTax, localTax: downToTen(share(incomeTax, 1, 10)) };
}

function downToTen(won: number): number {
  return won - (won % 10);
}
