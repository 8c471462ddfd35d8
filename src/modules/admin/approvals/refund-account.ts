import { lastDigitsOf } from '../../../platform/banks.js';
import type { Cipher } from '../../../platform/cipher.js';
import type { RefundPlan } from '../../order/index.js';
import type { BankAccount, RefundAccount } from '../../payment/index.js';
import { maskAccount } from '../../settlement/index.js';
import type { Approval, Destination } from './approval.js';

/** The account that the operator who asked has named, if they named one. */
export function refundAccountOf({ sealedAccount }: Approval, cipher: Cipher): RefundAccount | null {
  return sealedAccount === null ? null : (JSON.parse(cipher.open(sealedAccount)) as RefundAccount);
}

/** Where a refund goes. `account` is the one that takes the gateway's share, if that goes back by transfer. */
export function destinationsOf(
  owner: string,
  shares: Pick<RefundPlan, 'gatewayAmount' | 'walletAmount' | 'pointAmount'>,
  account: BankAccount | undefined,
): Destination[] {
  const bankAccount = account ? maskAccount({ ...account, lastDigits: lastDigitsOf(account.number) }) : null;
  const all: Destination[] = [
    { to: bankAccount ? 'BANK_ACCOUNT' : 'PAYMENT_METHOD', owner, amount: shares.gatewayAmount, bankAccount },
    { to: 'WALLET', owner, amount: shares.walletAmount, bankAccount: null },
    { to: 'POINTS', owner, amount: shares.pointAmount, bankAccount: null },
  ];
  return all.filter(({ amount }) => amount > 0);
}
