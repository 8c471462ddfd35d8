import { clearingCodeOf } from '../../../../platform/banks.js';

/** Toss's code is the clearing code without its leading zero, except for these. */
const IRREGULAR = new Map([['004', '06']]);

/** A bank that we do not know passes through, for Toss to judge. */
export function tossBankCode(bank: string): string {
  const code = clearingCodeOf(bank);
  return code === undefined ? bank : (IRREGULAR.get(code) ?? code.replace(/^0/, ''));
}
