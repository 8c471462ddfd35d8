import { hash } from 'node:crypto';
import type { OnModuleInit } from '@nestjs/common';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { Cipher } from '../../../platform/cipher.js';
import { Clock } from '../../../platform/clock.js';
import { Database } from '../../../platform/database/database.js';
import type { Locked } from '../../../platform/database/locked.js';
import type { Transaction } from '../../../platform/database/transaction.js';
import { clip, conflict, invalid, invariant, notFound, Refusal } from '../../../platform/errors.js';
import { Answer, Idempotency, type KeyClaim, type RequestKey } from '../../../platform/idempotency.js';
import { Jobs } from '../../../platform/jobs/jobs.js';
import { Log } from '../../../platform/log.js';
import { backOff, isLastTry, type Failure, type Unknown } from '../../../platform/outside-call.js';
import { Settings } from '../../../platform/settings.js';
import { Gateways } from '../gateway/gateways.js';
import type { BillingProof, IssuedBillingKey, Outcome } from '../gateway/port.js';
import { BillingMethods } from './billing-methods.js';
import { BillingSetups } from './billing-setups.js';
import { billingSetups, type BillingMethod, type BillingSetup } from './tables.js';
import { toBillingMethodView, type BillingMethodView } from './view.js';

/** Up to one write and three tries of a read. */
const CALLS_PER_ISSUE = 4;
const NO_PROOF = { sealedProof: null, retryCount: 0, dueAt: null };

export interface Registration {
  buyerId: string;
  setupId: string;
  proof: BillingProof;
}

export class RegisterCard extends Command<Answer<BillingMethodView>> {
  constructor(
    readonly key: RequestKey,
    readonly registration: Registration,
  ) {
    super();
  }
}

/**
 * Turns what the browser brought back into a billing method, once for each setup. A gateway may show a new billing key
 * in one reply only, and the one way to see a lost reply is to send the same request again. So the proof is committed
 * first, and a job goes on sending it.
 */
@CommandHandler(RegisterCard)
export class CardRegistration implements ICommandHandler<RegisterCard>, OnModuleInit {
  constructor(
    private readonly db: Database,
    private readonly idempotency: Idempotency,
    private readonly setups: BillingSetups,
    private readonly methods: BillingMethods,
    private readonly gateways: Gateways,
    private readonly cipher: Cipher,
    private readonly jobs: Jobs,
    private readonly clock: Clock,
    private readonly settings: Settings,
    private readonly log: Log,
  ) {}

  execute({ key, registration }: RegisterCard): Promise<Answer<BillingMethodView>> {
    const answer = async (claim?: KeyClaim): Promise<Answer<BillingMethodView>> =>
      new Answer(201, toBillingMethodView(await this.register(registration, claim)));
    return this.idempotency.run(key, { start: answer, resume: () => answer() });
  }

  /** The same proof gives the same card, however often it is sent. */
  async register(registration: Registration, claim?: KeyClaim): Promise<BillingMethod> {
    const setup = await this.db.transaction(async (tx) => {
      const begun = await this.begin(tx, registration);
      claim?.bind(tx, begun.id);
      return begun;
    });
    const result = setup.billingMethodId ?? (await this.issue(setup));
    if (result instanceof Refusal) throw result;
    const method = await this.methods.find(this.db, result);
    invariant(method, "a setup's card exists");
    return method;
  }

  onModuleInit(): void {
    this.jobs.queue({
      name: 'recover-card-registrations',
      table: billingSetups,
      concurrency: 5,
      leaseMs: (CALLS_PER_ISSUE + 1) * this.settings.GATEWAY_TIMEOUT_MS,
      handle: async (setup) => void (await this.issue(setup)),
    });
  }

  private async begin(tx: Transaction, { buyerId, setupId, proof }: Registration): Promise<BillingSetup> {
    const [setup] = await tx.lock(billingSetups, { id: setupId });
    if (setup?.buyerId !== buyerId) throw notFound('BILLING_SETUP_NOT_FOUND', 'There is no such setup.');
    if (!proof.authKey && !this.gateways.billingOf(setup.gateway).issuesInWindow) {
      throw invalid('authKey', `is required for ${setup.gateway}`);
    }

    const text = JSON.stringify({ authKey: proof.authKey, billingKey: proof.billingKey });
    const proofDigest = hash('sha256', text);
    const taken = setup.billingMethodId !== null || setup.sealedProof !== null;
    if (taken && setup.proofDigest === proofDigest) return setup;
    if (setup.billingMethodId !== null) throw conflict('BILLING_SETUP_USED', 'This setup has registered another card.');
    if (taken) throw new Refusal('busy', 'BILLING_SETUP_IN_PROGRESS', 'This setup is still registering another card.');
    if (setup.expiresAt <= this.clock.now()) throw conflict('BILLING_SETUP_EXPIRED', 'This setup has expired.');

    const dueAt = this.clock.after(this.settings.GATEWAY_TIMEOUT_MS);
    tx.change(billingSetups, setup, { sealedProof: this.cipher.seal(text), proofDigest, dueAt });
    return setup;
  }

  /** Sends the setup's proof. Returns the id of its billing method, or why it has none. */
  private async issue({ id, gateway, customerKey, sealedProof, proofDigest }: BillingSetup): Promise<string | Refusal> {
    invariant(sealedProof !== null && proofDigest !== null, 'a setup that is being registered has a proof');
    const proof = JSON.parse(this.cipher.open(sealedProof)) as BillingProof;
    // A refusal is replayed under its key, so another card on the same setup takes another key.
    const idempotencyKey = `${id}-${proofDigest.slice(0, 16)}`;
    const outcome = await this.gateways.billingOf(gateway).issue({ ...proof, customerKey, idempotencyKey });

    return this.db.transaction(async (tx) => {
      const [setup] = await tx.lock(billingSetups, { id });
      if (!setup) return notFound('BILLING_SETUP_NOT_FOUND', 'There is no such setup.');
      if (setup.billingMethodId === null) return this.record(tx, setup, proofDigest, outcome);
      return setup.billingMethodId;
    });
  }

  private record(
    tx: Transaction,
    setup: Locked<BillingSetup>,
    proofDigest: string,
    outcome: Outcome<IssuedBillingKey>,
  ): string | Refusal {
    if (outcome.kind === 'done') {
      const { billingKey, card } = outcome.value;
      const credentials = { billingKey, customerKey: setup.customerKey, customer: this.setups.customerOf(setup) };
      const { id: billingMethodId } = this.methods.add(tx, setup, credentials, card);
      tx.change(billingSetups, setup, { ...NO_PROOF, proofDigest, sealedCustomer: null, billingMethodId });
      return billingMethodId;
    }
    // Another send of this proof may have ended it, and the buyer gone on to another card.
    const current = setup.sealedProof !== null && setup.proofDigest === proofDigest;
    if (current) tx.change(billingSetups, setup, outcome.kind === 'refused' ? NO_PROOF : this.nextTry(setup, outcome));
    const { id: setupId, gateway } = setup;
    tx.afterCommit(() => this.log.warn('card not registered', { setupId, gateway, outcome }));
    return outcome.kind === 'refused' ? refusalFor(outcome) : stillOpen();
  }

  /** Giving up leaves at worst a key that nobody holds, and so nobody can charge. The buyer registers the card anew. */
  private nextTry({ retryCount }: BillingSetup, trouble: Unknown): Partial<BillingSetup> {
    if (isLastTry(retryCount, trouble)) return NO_PROOF;
    const next = backOff(retryCount, trouble, { now: this.clock.now(), baseMs: this.settings.RETRY_BASE_MS });
    return { retryCount: next.retryCount, dueAt: next.dueAt };
  }
}

function refusalFor({ code, message }: Failure): Refusal {
  return new Refusal('declined', 'CARD_NOT_REGISTERED', clip(message, 500), { declineCode: code });
}

function stillOpen(): Refusal {
  const message = 'The gateway has yet to say whether it registered the card. Send this again.';
  return new Refusal('unavailable', 'GATEWAY_UNAVAILABLE', message);
}
