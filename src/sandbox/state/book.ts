import type { GatewayName } from '../control/inputs.js';
import { newIdentity, type Identity } from './identity.js';
import { PayoutBook, type PayoutEntry } from './payout-book.js';
import type { Card, CashReceipt, Payment, Registration, Transaction } from './records.js';
import { StateFile } from './state-file.js';
import { Table } from './table.js';
import { isDated, Timeline } from './timeline.js';

/** The first answer to a request with an idempotency key. */
export interface StoredReply {
  scope: string;
  expiresAt: number;
  status: number;
  body: string;
}

interface Entry extends PayoutEntry {
  identity?: Identity;
  transaction?: Transaction;
  payment?: Payment;
  receipt?: CashReceipt;
  card?: Card;
  registration?: Registration;
  reply?: StoredReply;
}

/** Everything that outlives a restart, with its indexes. It knows no rules. */
export class Book {
  readonly identity: Identity;
  readonly payments: Table<Payment>;
  readonly transactions: Table<Transaction>;
  readonly receipts: Table<CashReceipt>;
  readonly cards: Table<Card>;
  readonly paidOut: PayoutBook = new PayoutBook();
  readonly registrations: Map<string, Registration> = new Map();
  readonly replies: Map<string, StoredReply> = new Map();
  /** Charges that stand, and finished cancels. */
  readonly movements: Record<GatewayName, Timeline> = { toss: new Timeline(), portone: new Timeline() };
  /** Also the transactions that moved no money in the end. */
  readonly tossHistory: Timeline = new Timeline();
  readonly awaitingDeposit: Set<number> = new Set();

  private readonly latestAttempts = { toss: new Map<string, number>(), portone: new Map<string, number>() };
  private readonly orderReceipts = { toss: new Map<string, number[]>(), portone: new Map<string, number[]>() };
  private readonly customerCards = new Map<string, Set<number>>();
  private readonly file: StateFile<Entry> | undefined;

  constructor(stateFile: string | undefined) {
    this.file = stateFile === undefined ? undefined : new StateFile(stateFile);
    const entries = this.file?.read() ?? [];
    this.identity = entries[0]?.identity ?? newIdentity();
    this.payments = new Table(`sbx${this.identity.tag}p`);
    this.transactions = new Table(`sbx${this.identity.tag}t`);
    this.receipts = new Table(`sbx${this.identity.tag}r`);
    this.cards = new Table(`sbx${this.identity.tag}c`);
    if (entries.length === 0) this.write({ identity: this.identity });
    for (const entry of entries) this.index(entry);
  }

  write(entry: Entry): void {
    this.file?.append(entry);
    this.index(entry);
  }

  latestAttemptId(gateway: GatewayName, orderId: string): number | null {
    return this.latestAttempts[gateway].get(orderId) ?? null;
  }

  /** Oldest first. */
  attempts(gateway: GatewayName, orderId: string): Payment[] {
    const attempts: Payment[] = [];
    for (let id = this.latestAttemptId(gateway, orderId); id !== null; id = this.payments.get(id).previousId) {
      attempts.push(this.payments.get(id));
    }
    return attempts.reverse();
  }

  /** Oldest first. */
  receiptsOf(gateway: GatewayName, orderId: string): CashReceipt[] {
    return this.orderReceipts[gateway].get(orderId)?.map((id) => this.receipts.get(id)) ?? [];
  }

  /** Oldest first. */
  cardsOf(customerKey: string): Card[] {
    return [...(this.customerCards.get(customerKey) ?? [])].map((id) => this.cards.get(id));
  }

  close(): void {
    this.file?.close();
  }

  private index({ transaction, payment, receipt, card, registration, reply, ...aboutSellers }: Entry): void {
    this.paidOut.index(aboutSellers);
    if (transaction) this.transactions.put(transaction);
    if (payment) this.indexPayment(payment, transaction);
    if (receipt) this.indexReceipt(receipt);
    if (card) this.indexCard(card);
    if (registration) this.registrations.set(registration.orderId, registration);
    if (reply) this.replies.set(reply.scope, reply);
  }

  private indexPayment(payment: Payment, transaction: Transaction | undefined): void {
    const { id, gateway } = payment;
    const before = this.payments.rows[id];
    this.payments.put(payment);
    if (!before) this.latestAttempts[gateway].set(payment.orderId, id);
    if (payment.state === 'WAITING_FOR_DEPOSIT') this.awaitingDeposit.add(id);
    else this.awaitingDeposit.delete(id);

    if (!isDated(transaction)) return;
    const { kind } = transaction;
    if (gateway === 'toss') this.tossHistory.add(transaction);
    if (kind === 'CHARGE' || kind === 'CANCEL') this.movements[gateway].add(transaction);
    if (kind === 'REVERSAL' && before?.chargeId != null) this.movements[gateway].remove(before.chargeId);
  }

  private indexCard(card: Card): void {
    this.customerCards.set(
      card.customerKey,
      (this.customerCards.get(card.customerKey) ?? new Set<number>()).add(card.id),
    );
    this.cards.put(card);
  }

  private indexReceipt(receipt: CashReceipt): void {
    const { id, gateway, orderId } = receipt;
    const byOrder = this.orderReceipts[gateway];
    if (id === this.receipts.nextId) byOrder.set(orderId, [...(byOrder.get(orderId) ?? []), id]);
    this.receipts.put(receipt);
  }
}
