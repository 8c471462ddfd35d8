import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Clock } from './clock.js';
import { Database } from './database/database.js';
import { isDuplicate } from './database/errors.js';
import { GroupCommit } from './database/group-commit.js';
import type { Sql, Transaction } from './database/transaction.js';
import { invariant, Refusal, type RefusalKind } from './errors.js';
import { newId } from './ids.js';
import { Jobs } from './jobs/jobs.js';
import type { Sender } from './keys/key-requests.js';
import { DAY_MS } from './seoul.js';
import { idempotencyKeys, keyRequests } from './tables.js';

const KEPT_MS = 15 * DAY_MS;
const PURGE_BATCH_SIZE = 2000;

/**
 * Identifies one request of one buyer, however often it is sent. The store key is no part of that identity: a retry
 * under a new store key must find what the old one did, or it would charge a second time.
 */
export interface RequestKey {
  buyerId: string;
  idempotencyKey: string;
  /** A digest of the path and the body. */
  fingerprint: Buffer;
  sender?: Sender | undefined;
}

/** What a command answers. 202 means that the outcome is still open, and is never stored. */
export class Answer<Body> {
  constructor(
    readonly status: number,
    readonly body: Body,
    readonly replayed = false,
  ) {}
}

export class ReplayedRefusal extends Refusal {}

type StoredAnswer =
  | { status: number; body: unknown }
  | { refusal: { kind: RefusalKind; code: string; message: string; extra: Record<string, unknown> } };

function serialize(outcome: Answer<unknown> | Refusal): string {
  const stored: StoredAnswer =
    outcome instanceof Refusal
      ? { refusal: { kind: outcome.kind, code: outcome.code, message: outcome.message, extra: outcome.extra } }
      : { status: outcome.status, body: outcome.body };
  return JSON.stringify(stored);
}

function replay<Body>(serialized: string): Answer<Body> | ReplayedRefusal {
  const stored = JSON.parse(serialized) as StoredAnswer;
  if ('status' in stored) return new Answer(stored.status, stored.body as Body, true);
  return new ReplayedRefusal(stored.refusal.kind, stored.refusal.code, stored.refusal.message, stored.refusal.extra);
}

/**
 * A request's hold on its key. The key's row is written inside the business transaction, so when a COMMIT's reply
 * is lost, the repeat finds either both the key and the work or neither.
 */
export class KeyClaim {
  answered = false;

  constructor(
    readonly key: RequestKey,
    private readonly now: Date,
    public bound: boolean,
  ) {}

  /** Ties the key to an operation that outlives this transaction. A repeat then asks for that operation's outcome. */
  bind(tx: Transaction, operationId: string): void {
    tx.insert(idempotencyKeys, [{ ...this.row(this.key.sender?.orderNo), operationId, answer: null }]);
    tx.afterCommit(() => (this.bound = true));
  }

  /**
   * Stores the answer in this transaction, if it is final. Under a bound key, do so only in the transaction that decides
   * the operation: any later, an overlapping send may have stored its answer first.
   */
  answer<Outcome extends Answer<unknown> | Refusal>(tx: Transaction, outcome: Outcome): Outcome {
    if (!isFinal(outcome)) return outcome;
    // The first answer under a bound key stands. An unbound key that is already there must fail the transaction.
    const orderNo = outcome instanceof Refusal ? null : (this.key.sender?.orderNo ?? orderMadeBy(outcome));
    const row = { ...this.row(orderNo), operationId: null, answer: serialize(outcome) };
    tx.insert(idempotencyKeys, [row], this.bound ? { fill: ['answer'] } : undefined);
    tx.afterCommit(() => (this.answered = true));
    return outcome;
  }

  /** `orderNo` is the order that the request has done something to, for its timeline. */
  private row(orderNo?: string | null) {
    const { buyerId, idempotencyKey, fingerprint, sender } = this.key;
    const note =
      orderNo && sender?.key.name
        ? { storeKey: sender.key.name, route: sender.route, orderNo }
        : { storeKey: null, route: null, orderNo: null };
    return { buyerId, idempotencyKey, fingerprint, createdAt: this.now, ...note };
  }
}

function orderMadeBy({ body }: Answer<unknown>): string | undefined {
  return (body as { orderNo?: string } | null)?.orderNo;
}

function isFinal(outcome: Answer<unknown> | Refusal): boolean {
  return outcome instanceof Refusal ? outcome.final : outcome.status !== 202;
}

export interface Operation<Body> {
  /** Must `bind` or `answer` the claim in the first transaction that changes anything. */
  start(claim: KeyClaim): Promise<Answer<Body>>;
  /** The present outcome of the operation that an earlier request bound to the key. */
  resume?(operationId: string): Promise<Answer<Body>>;
}

/**
 * Runs a request at most once. It does not look for the key first: a repeat runs until the key's unique index,
 * or a refusal, rolls it back. That spares every first request a query.
 */
@Injectable()
export class Idempotency implements OnModuleInit {
  /** When a sku sells out, every buyer's refusal is stored at the same moment. */
  private readonly answers: GroupCommit<null, null>;

  constructor(
    private readonly db: Database,
    private readonly jobs: Jobs,
    private readonly clock: Clock,
  ) {
    this.answers = new GroupCommit(db, () => Promise.resolve(null));
  }

  onModuleInit(): void {
    this.jobs.schedule({
      name: 'purge-idempotency-keys',
      next: (now) => new Date(now.getTime() + 600_000),
      run: async () => {
        while ((await this.db.transaction((tx) => purge(tx, this.clock.after(-KEPT_MS)))) > 0);
      },
    });
  }

  /** For a command that is one transaction. */
  once<Body>(key: RequestKey, status: number, work: (tx: Transaction) => Promise<Body>): Promise<Answer<Body>> {
    return this.run(key, {
      start: (claim) => this.db.transaction(async (tx) => claim.answer(tx, new Answer(status, await work(tx)))),
    });
  }

  /** For a command that calls a gateway between transactions. */
  async run<Body>(key: RequestKey, operation: Operation<Body>): Promise<Answer<Body>> {
    const claim = new KeyClaim(key, this.clock.now(), false);
    try {
      return await this.finish(claim, () => operation.start(claim));
    } catch (error) {
      const busy = error instanceof Refusal && error.kind === 'busy' && !claim.bound;
      if (busy || isDuplicate(error, 'idempotency_keys.PRIMARY')) return this.repeat(key, operation, error);
      throw error;
    }
  }

  /** Stores a final answer or refusal that the command has not stored itself. */
  private async finish<Body>(claim: KeyClaim, work: () => Promise<Answer<Body>>): Promise<Answer<Body>> {
    const outcome = await work().catch((error: unknown) => {
      if (error instanceof Refusal) return error;
      throw error;
    });
    const standing = claim.answered || !isFinal(outcome) ? outcome : await this.store(claim, outcome);
    if (standing instanceof Refusal) throw standing;
    return standing;
  }

  /** Two sends of one key can overlap. The answer that was stored first is the answer of both. */
  private store<Body>(claim: KeyClaim, outcome: Answer<Body> | Refusal): Promise<Answer<Body> | Refusal> {
    return this.answers.run(null, async (tx) => {
      claim.answer(tx, outcome);
      const stored = claim.bound ? (await find(tx, claim.key))?.answer : null;
      return !stored || stored === serialize(outcome) ? outcome : replay<Body>(stored);
    });
  }

  private async repeat<Body>(key: RequestKey, operation: Operation<Body>, otherwise: unknown): Promise<Answer<Body>> {
    const first = await find(this.db, key);
    if (!first) throw otherwise;
    if (!first.fingerprint.equals(key.fingerprint)) {
      throw new Refusal(
        'unprocessable',
        'IDEMPOTENCY_KEY_REUSED',
        'This Idempotency-Key was used for another request.',
      );
    }
    if (first.answer === null) {
      const { operationId } = first;
      const resume = operation.resume?.bind(operation);
      invariant(operationId !== null && resume, 'a key without an answer is bound to an operation');
      return this.finish(new KeyClaim(key, this.clock.now(), true), () => resume(operationId));
    }
    const stored = replay<Body>(first.answer);
    if (stored instanceof Refusal) throw stored;
    return stored;
  }
}

/** For a buyer's erasure. The keys and the rest of their answers stay, or a late repeat would pay or refund again. */
export function clearNotesInAnswers(tx: Transaction, buyerId: string): void {
  tx.queue(
    `UPDATE idempotency_keys
     SET answer = JSON_REPLACE(answer, '$.body.metadata', JSON_OBJECT(), '$.body.cancelReason', NULL)
     WHERE buyerId = ? AND JSON_CONTAINS_PATH(answer, 'one', '$.body.metadata')`,
    [buyerId],
  );
}

/** Deletes a batch of old keys, keeps what they say for the orders' timelines, and returns how many there were. */
async function purge(tx: Transaction, before: Date): Promise<number> {
  const columns = ['buyerId', 'idempotencyKey', 'storeKey', 'route', 'orderNo', 'createdAt'] as const;
  const options = { columns, index: 'by_age', limit: PURGE_BATCH_SIZE };
  const old = await tx.lock(idempotencyKeys, { createdAt: { lt: before } }, options);
  if (old.length === 0) return 0;
  const notes = old.flatMap(({ storeKey, route, orderNo, createdAt }) =>
    storeKey && route && orderNo ? { orderNo, id: newId(), storeKey, route, createdAt } : [],
  );
  tx.insert(keyRequests, notes);
  return tx.run('DELETE old FROM idempotency_keys old FORCE INDEX (PRIMARY) WHERE (buyerId, idempotencyKey) IN (?)', [
    old.map(({ buyerId, idempotencyKey }) => [buyerId, idempotencyKey]),
  ]);
}

async function find(sql: Sql, { buyerId, idempotencyKey }: RequestKey) {
  const [stored] = await sql.select(idempotencyKeys, { buyerId, idempotencyKey });
  return stored;
}
