import { hash, randomBytes } from 'node:crypto';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Clock } from '../../../platform/clock.js';
import { Database } from '../../../platform/database/database.js';
import type { RowOf } from '../../../platform/database/table.js';
import type { Transaction } from '../../../platform/database/transaction.js';
import type { Operator } from '../../../platform/http/operator.js';
import { newId } from '../../../platform/ids.js';
import { Jobs } from '../../../platform/jobs/jobs.js';
import { Settings } from '../../../platform/settings.js';
import { operatorCredentials, operators, type OperatorRow } from '../tables.js';
import { secondStepFor, type SecondStep } from './second-step.js';
import { holdersOf, othersAmong } from './two-people.js';

type Stored = RowOf<typeof operatorCredentials>;
export type CredentialKind = Stored['kind'];

/** What may be shown of a credential. */
const SHOWN = ['id', 'label', 'givenBy', 'createdAt', 'expiresAt'] as const;
export type Credential = Pick<Stored, (typeof SHOWN)[number]>;

export type Terms = Partial<Pick<Stored, 'label' | 'expiresAt' | 'givenBy' | 'secondFactor'>>;

/** A long shift. */
const SESSION_MS = 12 * 3_600_000;
/** The time for each step of signing in, which may include installing an authenticator app. */
export const SIGNING_IN_MS = 15 * 60_000;

const OF_CALLER = ['id', 'name', 'role', 'roleGivenBy', 'enrolledAt', 'recoveryCodes'] as const;

/** Who is calling, and with which credential. */
export interface Caller {
  operator: Operator;
  credentialId: string;
  kind: CredentialKind;
  secret: string;
  givenBy: string[] | null;
  createdAt: Date;
  expiresAt: Date | null;
  /** Always null for a token: a script has no phone, and a token can be neither guessed nor had for a password. */
  secondStep: SecondStep | null;
  /** Null without an authenticator. */
  recoveryCodesLeft: number | null;
}

/** The prefix lets a secret scanner recognise one. */
const PREFIX = { TOKEN: 'tbo_', SESSION: 'tbs_' };

// A secret is 256 random bits, so a fast hash is enough to make the table useless to whoever reads it.
const digestOf = (secret: string): Buffer => hash('sha256', secret, 'buffer');

/** API tokens and console sessions. Nothing is cached, so a revocation holds on every instance at once. */
@Injectable()
export class Credentials implements OnModuleInit {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly jobs: Jobs,
    private readonly settings: Settings,
  ) {}

  onModuleInit(): void {
    this.jobs.schedule({
      name: 'purge-credentials',
      next: (now) => new Date(now.getTime() + 3_600_000),
      run: async () =>
        void (await this.db.run('DELETE FROM operator_credentials WHERE expiresAt < ?', [this.clock.now()])),
    });
  }

  issue(
    tx: Transaction,
    operatorId: string,
    kind: CredentialKind,
    { label = null, expiresAt = null, givenBy = null, secondFactor = false }: Terms = {},
  ): Credential & { secret: string } {
    const secret = PREFIX[kind] + randomBytes(32).toString('base64url');
    const credential = { id: newId(), label, givenBy, createdAt: this.clock.now(), expiresAt };
    tx.insert(operatorCredentials, [{ ...credential, operatorId, kind, secondFactor, digest: digestOf(secret) }]);
    return { ...credential, secret };
  }

  /** `givenBy` is who gave the password or the link. The caller holds the operator's row locked. */
  openSession(
    tx: Transaction,
    operator: OperatorRow,
    terms: Pick<Stored, 'givenBy' | 'secondFactor'> & { endsAt?: Date | null },
  ): Caller {
    const { secondFactor, endsAt } = terms;
    const givenBy = othersAmong(operator.name, terms.givenBy, operator.secondFactorGivenBy);
    const complete = secondFactor || !secondStepFor(operator, this.settings.PAYMENT_MODE);
    const expiresAt = endsAt ?? this.clock.after(complete ? SESSION_MS : SIGNING_IN_MS);
    const { id, secret, createdAt } = this.issue(tx, operator.id, 'SESSION', { expiresAt, givenBy, secondFactor });
    return this.toCaller(
      operator,
      { credentialId: id, kind: 'SESSION', secret, givenBy, createdAt, expiresAt },
      secondFactor,
    );
  }

  async identify(kind: CredentialKind, secret: string): Promise<Caller | null> {
    const [row] = await this.db.query(
      {
        ...operators.pick(...OF_CALLER),
        ...operatorCredentials.pick('givenBy', 'secondFactor', 'createdAt', 'expiresAt'),
        credentialId: operatorCredentials.columns.id,
      },
      `SELECT o.id, o.name, o.role, o.roleGivenBy, o.enrolledAt, o.recoveryCodes,
         c.id AS credentialId, c.givenBy, c.secondFactor, c.createdAt, c.expiresAt
       FROM operator_credentials c JOIN operators o ON o.id = c.operatorId
       WHERE c.digest = ? AND c.kind = ? AND NOT o.disabled AND (c.expiresAt IS NULL OR c.expiresAt > ?)`,
      [digestOf(secret), kind, this.clock.now()],
    );
    if (!row) return null;
    const { credentialId, givenBy, createdAt, expiresAt } = row;
    return this.toCaller(row, { credentialId, kind, secret, givenBy, createdAt, expiresAt }, row.secondFactor);
  }

  tokensOf(operatorId: string, before: string, limit: number): Promise<Credential[]> {
    return this.db.select(
      operatorCredentials,
      { operatorId, kind: 'TOKEN', id: { lt: before } },
      { columns: SHOWN, orderBy: ['id'], descending: true, limit },
    );
  }

  /** Says whether there was such a credential. */
  async revoke(operatorId: string, id: string): Promise<boolean> {
    return (
      (await this.db.run('DELETE FROM operator_credentials WHERE id = ? AND operatorId = ?', [id, operatorId])) > 0
    );
  }

  revokeAll(tx: Transaction, operatorId: string, kinds: CredentialKind[], exceptId = ''): void {
    tx.deleteWhere(operatorCredentials, { operatorId, kind: { in: kinds }, id: { not: exceptId } });
  }

  private toCaller(
    operator: Pick<OperatorRow, (typeof OF_CALLER)[number]>,
    credential: Omit<Caller, 'operator' | 'secondStep' | 'recoveryCodesLeft'>,
    secondFactor: boolean,
  ): Caller {
    const { id, name, role, roleGivenBy, recoveryCodes } = operator;
    const complete = credential.kind === 'TOKEN' || secondFactor;
    return {
      ...credential,
      operator: { id, name, role, holders: holdersOf(name, credential.givenBy, roleGivenBy) },
      secondStep: complete ? null : secondStepFor(operator, this.settings.PAYMENT_MODE),
      recoveryCodesLeft: recoveryCodes?.length ?? null,
    };
  }
}
