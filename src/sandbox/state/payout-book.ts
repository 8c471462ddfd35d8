export type SellerStatus = 'APPROVAL_REQUIRED' | 'PARTIALLY_APPROVED' | 'KYC_REQUIRED' | 'APPROVED';

/** A seller of Toss's payout service, as its API shows one. */
export interface SellerRecord {
  id: string;
  refSellerId: string;
  businessType: 'INDIVIDUAL' | 'INDIVIDUAL_BUSINESS' | 'CORPORATE';
  individual?: object | undefined;
  company?: { businessRegistrationNumber: string } | undefined;
  account: { bankCode: string; accountNumber: string; holderName: string };
  status: SellerStatus;
}

/** One transfer to a seller. */
export interface PayoutRecord {
  id: string;
  refPayoutId: string;
  destination: string;
  /** Where the money went. */
  accountNumber: string;
  amount: number;
  status: 'REQUESTED' | 'COMPLETED' | 'FAILED';
  requestedAt: number;
}

export interface PayoutEntry {
  seller?: SellerRecord;
  payout?: PayoutRecord;
  payoutBalance?: number;
  holder?: { accountNumber: string; name: string };
}

/** The part of the book that is about sellers. */
export class PayoutBook {
  readonly sellers: Map<string, SellerRecord> = new Map();
  readonly payouts: Map<string, PayoutRecord> = new Map();
  /** The banks' names for accounts, by their digits. */
  readonly holders: Map<string, string> = new Map();
  /** What the shop can pay out. Payments do not add to it. */
  balance: number = 1_000_000_000;

  index({ seller, payout, payoutBalance, holder }: PayoutEntry): void {
    if (seller) this.sellers.set(seller.id, seller);
    if (payout) this.payouts.set(payout.id, payout);
    if (holder) this.holders.set(holder.accountNumber, holder.name);
    this.balance = payoutBalance ?? this.balance;
  }
}
