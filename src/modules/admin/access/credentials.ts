import { hash, randomBytes } from 'node:crypto';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Clock } from '../../../platform/clock.js';
import { Database } from '../../../platform/database/database.js';
import type { RowOf } from '../../../platform/database/table.js';
import type { Transaction } from '../../../platform/database/transaction.js';
import type { Operator } from '../../../platform/http/operator.js';
import { newId } from '../../../platform/ids.js';
import { Jobs } from '../../../platform/jobs/jobs.js';
import { operatorCredentials, operators } from '../tables.js';
import { holdersOf } from './two-people.js';

type Stored = RowOf<typeof operatorCredentials>;
export type CredentialKind = Stored['kind'];

/** What may be shown of a credential. */
const SHOWN = ['id', 'label', 'givenBy', 'createdAt', 'expiresAt'] as const;
export type Credential = Pick<Stored, (typeof SHOWN)[number]>;

export type Terms = Partial<Pick<Credential, 'label' | 'expiresAt' | 'givenBy'>>;

/** Who is calling, and with which credential. */
export interface Caller {
  operator: Operator;
  credentialId: string;
  kind: CredentialKind;
  secret: string;
  expiresAt: Date | null;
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
    { label = null, expiresAt = null, givenBy = null }: Terms = {},
  ): Credential & { secret: string } {
    const secret = PREFIX[kind] + randomBytes(32).toString('base64url');
    const credential = { id: newId(), label, givenBy, createdAt: this.clock.now(), expiresAt };
    tx.insert(operatorCredentials, [{ ...credential, operatorId, kind, digest: digestOf(secret) }]);
    return { ...credential, secret };
  }

  async identify(kind: CredentialKind, secret: string): Promise<Caller | null> {
    const [row] = await this.db.query(
      {
        ...operators.pick('id', 'name', 'role', 'roleGivenBy'),
        ...operatorCredentials.pick('givenBy', 'expiresAt'),
        credentialId: operatorCredentials.columns.id,
      },
      `SELECT o.id, o.name, o.role, o.roleGivenBy, c.id AS credentialId, c.givenBy, c.expiresAt
       FROM operator_credentials c JOIN operators o ON o.id = c.operatorId
       WHERE c.digest = ? AND c.kind = ? AND NOT o.disabled AND (c.expiresAt IS NULL OR c.expiresAt > ?)`,
      [digestOf(secret), kind, this.clock.now()],
    );
    if (!row) return null;
    const { id, name, role, credentialId, expiresAt } = row;
    const operator = { id, name, role, holders: holdersOf(name, row.givenBy, row.roleGivenBy) };
    return { operator, credentialId, kind, secret, expiresAt };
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
}
