import { request } from 'undici';
import type { PayoutRecord } from '../state/payout-book.js';
import { INPUTS } from './inputs.js';
import type { ControlName, GatewayName, Input, Operation, PaymentMethod, Switches } from './inputs.js';

/** What the browser would bring back. A `code` means that the window ended in failure. */
export interface PayResult {
  orderId: string;
  /** What to confirm with: Toss's `paymentKey`, PortOne's `paymentToken`. Absent under automatic approval. */
  paymentKey?: string;
  paymentToken?: string;
  txId?: string;
  code?: string;
  message?: string;
}

/** What the browser would bring back from the window in which a card is registered. It has one of the two. */
export interface RegisterResult {
  /** Toss's `authKey`, or PortOne's `billingIssueToken` under manual confirm. */
  authKey?: string;
  billingKey?: string;
}

export interface CardRecord {
  gateway: GatewayName;
  customerKey: string;
  billingKey: string | null;
  state: 'AUTHENTICATED' | 'ISSUED' | 'DELETED';
  declineCode: string | null;
}

export type PaymentState = 'AUTHENTICATED' | 'WAITING_FOR_DEPOSIT' | 'PAID' | 'FAILED' | 'EXPIRED' | 'CLOSED';

export interface CancelRecord {
  transactionKey: string;
  state: 'DONE' | 'PENDING' | 'FAILED';
  amount: number;
  taxFreeAmount: number;
  reason: string;
  refundAccount: { bank: string; number: string; holder: string; phone?: string } | null;
}

export interface CashReceiptRecord {
  receiptKey: string;
  type: 'PERSONAL' | 'BUSINESS';
  identityNumber: string;
  amount: number;
  taxFreeAmount: number;
  canceledAmount: number;
  /** Issued with the payment, not on the shop's request. */
  byGateway: boolean;
  /** By the tax office, so that it does not stand. */
  rejected: boolean;
}

/** All that happened under one order id. Every figure is zero for an id that the sandbox never saw. */
export interface OrderRecord {
  gateway: GatewayName | null;
  orderId: string;
  /** Approvals and deposits, without those that the bank reversed. */
  charged: number;
  /** Finished cancels. */
  canceled: number;
  net: number;
  /** Every attempt, oldest first. One that was refunded stays `PAID`. */
  payments: {
    paymentKey: string;
    /** Of the approval or deposit. */
    transactionKey: string | null;
    state: PaymentState;
    method: PaymentMethod;
    amount: number;
    taxFreeAmount: number;
  }[];
  cancels: CancelRecord[];
  cashReceipts: CashReceiptRecord[];
}

export interface CallRecord {
  gateway: GatewayName;
  operation: Operation;
  orderId: string | null;
  idempotencyKey: string | null;
  body: unknown;
  /** Null while unanswered, and when the connection was cut. */
  status: number | null;
  replayed: boolean;
  fault: string | null;
}

export interface WebhookRecord {
  id: string;
  gateway: GatewayName;
  orderId: string;
  type: string;
  body: string;
  /** Signed just now, so that a test can send the message itself. */
  headers: Record<string, string>;
  state: 'QUEUED' | 'DELIVERED' | 'DROPPED' | 'GAVE_UP';
  /** What each try was answered with; null where no answer came. */
  statuses: (number | null)[];
}

/** Each operation is also `POST /sandbox/<name-in-kebab-case>` with its input as JSON. */
export interface SandboxControl {
  /** Acts as the buyer in the payment window. */
  pay(input: Input<'pay'>): Promise<PayResult>;
  /** Approves an authenticated Toss payment, as a confirm that the shop has no record of would. */
  approve(input: Input<'approve'>): Promise<OrderRecord>;
  cancelInConsole(input: Input<'cancelInConsole'>): Promise<OrderRecord>;
  deposit(input: Input<'deposit'>): Promise<OrderRecord>;
  reverseDeposit(input: Input<'reverseDeposit'>): Promise<OrderRecord>;
  /** Confirms the purchase in Toss's own escrow, after which the payment can be partly canceled. */
  confirmEscrow(input: Input<'confirmEscrow'>): Promise<OrderRecord>;
  /** Has the tax office reject the order's latest Toss cash receipt. */
  rejectCashReceipt(input: Input<'rejectCashReceipt'>): Promise<OrderRecord>;
  /** Ends the order's oldest pending cancel. */
  finishCancel(input: Input<'finishCancel'>): Promise<OrderRecord>;
  /** Says what the bank did with the transfer for a virtual account's latest refund. `FAILED` bounces it. */
  setRefundTransfer(input: Input<'setRefundTransfer'>): Promise<OrderRecord>;
  /** The buyer disputes the charge. PortOne reports that, and Toss does not. No money moves. */
  openDispute(input: Input<'openDispute'>): Promise<OrderRecord>;
  /** Ends the order's disputes. A lost one is followed by `cancelInConsole` with `chargeback`, or by nothing. */
  resolveDispute(input: Input<'resolveDispute'>): Promise<OrderRecord>;
  /** Adds paid card payments and their cancels at the given times, with no webhooks. */
  seed(input: Input<'seed'>): Promise<void>;

  /** Acts as the buyer in the window in which a card is registered. */
  registerCard(input: Input<'registerCard'>): Promise<RegisterResult>;
  /** Changes how later charges of that customer key's cards are answered. */
  setCard(input: Input<'setCard'>): Promise<void>;
  /** The gateway deletes that customer key's billing keys by itself, and sends a webhook. */
  deleteCard(input: Input<'deleteCard'>): Promise<void>;
  /** Oldest first. */
  cards(input?: Input<'cards'>): Promise<CardRecord[]>;

  /** What Toss's payout service can pay out. It starts at a billion won. */
  setPayoutBalance(input: Input<'setPayoutBalance'>): Promise<void>;
  /** For the sellers with that account, as if they had passed or lost their identity checks. */
  setSellerStatus(input: Input<'setSellerStatus'>): Promise<void>;
  /** The bank refuses a transfer, or sends it back after it was completed. */
  failPayout(input: Input<'failPayout'>): Promise<void>;
  /** The bank's name for an account, which PortOne tells and Toss checks. */
  setAccountHolder(input: Input<'setAccountHolder'>): Promise<void>;
  /** Every transfer to a seller, oldest first. */
  payouts(): Promise<PayoutRecord[]>;

  addFault(input: Input<'addFault'>): Promise<void>;
  /** Removes every fault, stops the chaos and releases what is held. */
  clearFaults(): Promise<void>;
  /** Resolves once that many requests are held, hanging or waiting to act late. */
  waitForHeld(input?: Input<'waitForHeld'>): Promise<void>;
  /** Lets those requests go on. They have acted by the time that it resolves. */
  release(input?: Input<'release'>): Promise<{ released: number }>;
  setSwitches(input: Input<'setSwitches'>): Promise<Switches>;
  /** Random faults at the given rates. A rate left out is zero. */
  setChaos(input: Input<'setChaos'>): Promise<void>;
  /** Clears faults, switches, webhooks and the call log. Payments stay. */
  reset(): Promise<void>;

  order(input: Input<'order'>): Promise<OrderRecord>;
  orders(input?: Input<'orders'>): Promise<{ data: OrderRecord[]; nextCursor: number | null }>;
  /** The most recent calls, oldest first. */
  calls(input?: Input<'calls'>): Promise<CallRecord[]>;
  /** Totals since the start or the last reset. `faulted` counts the calls that a fault struck. */
  callCounts(input?: Input<'callCounts'>): Promise<Record<Operation | 'faulted', number>>;

  setWebhookTarget(input: Input<'setWebhookTarget'>): Promise<void>;
  webhooks(input?: Input<'webhooks'>): Promise<WebhookRecord[]>;
  /** Sends the queued messages, or those named by `ids`, and waits for the answers. */
  deliverWebhooks(input?: Input<'deliverWebhooks'>): Promise<WebhookRecord[]>;
  dropWebhooks(input?: Input<'dropWebhooks'>): Promise<WebhookRecord[]>;
}

export const CONTROL_NAMES = Object.keys(INPUTS) as ControlName[];

export function controlPath(name: ControlName): string {
  return `/sandbox/${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

/** Controls the sandbox at `url`, which may run in another process. */
export function sandboxControl(url: string): SandboxControl {
  async function call(name: ControlName, input: unknown = {}): Promise<unknown> {
    const reply = await request(new URL(controlPath(name), url), {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(input),
    });
    const text = await reply.body.text();
    if (reply.statusCode >= 300) throw new Error(`The sandbox refused ${name}: ${text}`);
    return text === '' ? undefined : JSON.parse(text);
  }

  const operations = CONTROL_NAMES.map((name) => [name, (input?: unknown) => call(name, input)]);
  return Object.fromEntries(operations) as SandboxControl;
}
