/** What some gateways do for a marketplace's sellers. As with payments, no call throws: trouble comes back as unknown. */
import type { Done, Failure, Outcome, Unknown } from '../../../platform/outside-call.js';
import type { BankAccount, GatewayName } from './port.js';

export interface HolderLookup {
  /** The name in which the bank keeps an account. It is refused if the contract or the bank allows no such question. */
  holderOf(account: BankAccount): Promise<Outcome<string>>;
  close(): Promise<void>;
}

/** A seller, as a payout service must know one. */
export interface RecipientProfile {
  /** Ours: 20 letters and digits. The service takes each only once. */
  reference: string;
  name: string;
  business: { type: 'CORPORATE' | 'SOLE_PROPRIETOR'; number: string; representativeName: string } | null;
  email: string;
  phone: string;
  account: BankAccount;
}

export const RECIPIENT_STATUSES = ['IDENTITY_REQUIRED', 'LIMITED', 'KYC_REQUIRED', 'APPROVED'] as const;

export interface Recipient {
  id: string;
  /** Only `LIMITED`, up to the weekly limit, and `APPROVED` can be paid. */
  status: (typeof RECIPIENT_STATUSES)[number];
  /** Whether the service would send the money to this account. */
  paysTo(account: BankAccount): boolean;
}

export interface TransferRequest {
  /** The payout's id. */
  reference: string;
  recipientId: string;
  amount: number;
  idempotencyKey: string;
}

export interface ServiceTransfer {
  id: string;
  recipientId: string;
  amount: number;
  /** A paid one may still fail, when the bank sends it back. */
  state: 'UNDER_WAY' | 'PAID' | 'FAILED';
  failure: Failure | null;
}

/** The code of a refusal that is about the shop and not the seller, such as a short balance or a lapsed contract. */
export const TRY_LATER = 'TRY_LATER';

export interface PayoutTerms {
  /** The most that one transfer may be. */
  maxAmount: number;
  /** The most that a `LIMITED` recipient may get in a week. */
  weeklyLimit: number;
  /** When it takes transfers on a business day, as `HH:mm` in Seoul. */
  hours: { from: string; until: string };
  /** How long after a request the transfer could still appear. */
  landsWithinMs: number;
}

/** Transfers to sellers out of the shop's balance at the gateway. */
export interface PayoutService {
  readonly name: GatewayName;
  readonly terms: PayoutTerms;
  /** What can be paid out now. */
  balance(): Promise<Done<number> | Unknown>;
  /** Tries the keys that only a write needs, and changes nothing. */
  tryWriting(): Promise<Outcome<null>>;
  /** Registers a recipient, or with an `id` updates one. */
  putRecipient(profile: RecipientProfile, id: string | null): Promise<Outcome<Recipient>>;
  /** Null if it has been deleted there. */
  recipient(id: string): Promise<Done<Recipient | null> | Unknown>;
  findRecipient(reference: string): Promise<Done<Recipient | null> | Unknown>;
  send(request: TransferRequest): Promise<Outcome<ServiceTransfer>>;
  transfer(id: string): Promise<Done<ServiceTransfer> | Unknown>;
  /** Null only if every transfer from that Seoul date on was read, and none has this reference. */
  findTransfer(reference: string, since: string): Promise<Done<ServiceTransfer | null> | Unknown>;
  close(): Promise<void>;
}
