import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Clock } from '../../../platform/clock.js';
import { Database } from '../../../platform/database/database.js';
import { isDuplicate } from '../../../platform/database/errors.js';
import type { Locked } from '../../../platform/database/locked.js';
import type { Transaction } from '../../../platform/database/transaction.js';
import { conflict, invalid, invariant, notFound } from '../../../platform/errors.js';
import type { Operator, Role } from '../../../platform/http/operator.js';
import { newId } from '../../../platform/ids.js';
import { operators, type OperatorRow } from '../tables.js';
import { Attempts } from './attempts.js';
import { Credentials, type Credential, type Terms } from './credentials.js';
import { IdentityProvider } from './identity-provider.js';
import { hashPassword, newPassword } from './passwords.js';
import { giversOf, othersAmong } from './two-people.js';

export const operatorName: z.ZodString = z
  .string()
  .max(64, 'must be at most 64 characters')
  .regex(
    /^[\p{L}\p{N}]([\p{L}\p{N}._@+ -]*[\p{L}\p{N}])?$/u,
    'must be letters and digits, with . _ @ + - or spaces between',
  );

/** One of the two names it. */
export interface ProviderAccount {
  workEmail?: string | undefined;
  subjectId?: string | undefined;
}

const NO_SECOND_FACTOR = {
  enrolledAt: null,
  totpSecret: null,
  totpStep: null,
  recoveryCodes: null,
  offeredTotpSecret: null,
  secondFactorGivenBy: null,
};
const NO_LINK = { ssoIssuer: null, ssoSubject: null, ssoEmail: null, ssoGivenBy: null };

/** The command line has no request schema in front of it. */
function check(field: string, schema: z.ZodType, value: string): string {
  const issue = schema.safeParse(value).error?.issues[0];
  if (issue) throw invalid(field, issue.message);
  return value;
}

/** Neither an admin's next role nor the role of a viewer can allow anything new. */
function mayAllowMore(from: Role, to: Role): boolean {
  return from !== to && from !== 'admin' && to !== 'viewer';
}

/** `by` is the operator who makes a change through the console or the API. The command line has none. */
@Injectable()
export class Operators {
  constructor(
    private readonly db: Database,
    private readonly credentials: Credentials,
    private readonly attempts: Attempts,
    private readonly provider: IdentityProvider,
    private readonly clock: Clock,
  ) {}

  /** The token is shown this once. Without a password the operator can use the API, but not the console. */
  async add(
    name: string,
    role: Role,
    password?: string,
    by?: Operator,
  ): Promise<{ operator: OperatorRow; token: string }> {
    const givenBy = by?.holders ?? null;
    const operator: OperatorRow = {
      id: newId(),
      name: check('name', operatorName, name),
      role,
      passwordHash: password === undefined ? null : await hashPassword(check('password', newPassword, password)),
      passwordGivenBy: givenBy,
      roleGivenBy: null,
      ...NO_SECOND_FACTOR,
      ...NO_LINK,
      disabled: false,
      createdAt: this.clock.now(),
    };
    try {
      return await this.db.transaction(async (tx) => {
        tx.insert(operators, [operator]);
        return { operator, token: this.credentials.issue(tx, operator.id, 'TOKEN', { givenBy }).secret };
      });
    } catch (error) {
      if (!isDuplicate(error, 'operators.by_name')) throw error;
      throw conflict('OPERATOR_EXISTS', `There is already an operator named ${name}.`);
    }
  }

  async find(name: string): Promise<OperatorRow | null> {
    const [operator] = await this.db.select(operators, { name });
    return operator ?? null;
  }

  async get(name: string): Promise<OperatorRow> {
    const operator = await this.find(name);
    if (!operator) throw notFound('OPERATOR_NOT_FOUND', 'There is no operator of that name.');
    return operator;
  }

  /** In order of name. */
  list(afterName = '', limit?: number): Promise<OperatorRow[]> {
    return this.db.select(operators, { name: { gt: afterName } }, { orderBy: ['name'], limit });
  }

  /** Whether two operators in these roles could ask and approve in the console, as the two-person rule counts them. */
  async haveTwoPeople(roles: Role[]): Promise<boolean> {
    const able = await this.db.select(operators, { disabled: false, role: { in: roles } });
    const people = able.map((operator) => [operator.name, ...giversOf(operator)]);
    return people.some((one) => people.some((other) => one.every((name) => !other.includes(name))));
  }

  /** Disabling also takes every way to sign in and every token, so that enabling again revives none that has leaked. */
  async change(
    name: string,
    changes: Partial<Pick<OperatorRow, 'role' | 'disabled'>>,
    by?: Operator,
  ): Promise<OperatorRow> {
    return this.withLocked(name, (tx, operator) => {
      const { role = operator.role, disabled = operator.disabled } = changes;
      if (changes.role && !by) tx.change(operators, operator, { roleGivenBy: null });
      if (by && mayAllowMore(operator.role, role)) {
        // A viewer's token is often shared, with a monitoring system for one, so whoever promotes it may hold it.
        tx.change(operators, operator, { roleGivenBy: othersAmong(name, operator.roleGivenBy, by.holders) });
      }
      tx.change(operators, operator, { role, disabled });
      if (disabled) {
        tx.change(operators, operator, { passwordHash: null, ...NO_SECOND_FACTOR, ...NO_LINK });
        this.credentials.revokeAll(tx, operator.id, ['TOKEN', 'SESSION']);
      }
      return operator;
    });
  }

  /** Ends the operator's sessions, except the one given, and lifts a lockout. */
  async setPassword(name: string, password: string, by?: Operator, keepSessionId?: string): Promise<void> {
    const { id } = await this.getEnabled(name);
    const passwordHash = await hashPassword(check('password', newPassword, password));
    await this.db.transaction(async (tx) => {
      tx.update(operators, { passwordHash, passwordGivenBy: by?.holders ?? null }, { id, disabled: false });
      this.credentials.revokeAll(tx, id, ['SESSION'], keepSessionId);
      this.attempts.forgive(tx, name);
      // Whoever was guessing codes has lost the password, unless they are the one who is changing it.
      if (by?.id !== id) this.attempts.forgiveCodes(tx, id);
    });
  }

  /** Leaves single sign-on as the only way into the console, so that closing the account at the provider closes it. */
  removePassword(name: string): Promise<void> {
    return this.withLocked(name, (tx, operator) => {
      tx.change(operators, operator, { passwordHash: null, passwordGivenBy: null });
      this.credentials.revokeAll(tx, operator.id, ['SESSION']);
    });
  }

  /** For someone who has lost both their phone and their recovery codes. They enrol again at their next sign-in. */
  resetSecondFactor(name: string, by?: Operator): Promise<void> {
    return this.withLocked(name, (tx, operator) => {
      // Whoever resets it may know the password, and could then be the one to enrol.
      const secondFactorGivenBy = by ? othersAmong(name, operator.secondFactorGivenBy, by.holders) : null;
      tx.change(operators, operator, { ...NO_SECOND_FACTOR, secondFactorGivenBy });
      this.credentials.revokeAll(tx, operator.id, ['SESSION']);
      this.attempts.forgiveCodes(tx, operator.id);
    });
  }

  /** Takes the place of an earlier link, and ends the operator's sessions. */
  async link(name: string, { workEmail, subjectId }: ProviderAccount, by?: Operator): Promise<void> {
    const link = {
      ssoIssuer: this.provider.requireIssuer(),
      ssoEmail: workEmail === undefined ? null : check('email', z.email().max(254), workEmail).toLowerCase(),
      ssoSubject: subjectId === undefined ? null : check('subject', z.string().min(1).max(255), subjectId),
      ssoGivenBy: by?.holders ?? null,
    };
    try {
      await this.withLocked(name, (tx, operator) => {
        tx.change(operators, requireEnabled(operator), link);
        this.credentials.revokeAll(tx, operator.id, ['SESSION']);
      });
    } catch (error) {
      if (!isDuplicate(error, 'operators.by_subject') && !isDuplicate(error, 'operators.by_email')) throw error;
      throw conflict('SSO_ACCOUNT_TAKEN', 'This account is linked to another operator. One person has one operator.');
    }
  }

  unlink(name: string): Promise<void> {
    return this.withLocked(name, (tx, operator) => {
      tx.change(operators, operator, NO_LINK);
      this.credentials.revokeAll(tx, operator.id, ['SESSION']);
    });
  }

  async issueToken(name: string, terms: Terms = {}): Promise<Credential & { secret: string }> {
    const { id } = await this.getEnabled(name);
    return this.db.transaction(async (tx) => this.credentials.issue(tx, id, 'TOKEN', terms));
  }

  private async getEnabled(name: string): Promise<OperatorRow> {
    return requireEnabled(await this.get(name));
  }

  private async withLocked<T>(name: string, work: (tx: Transaction, operator: Locked<OperatorRow>) => T): Promise<T> {
    const { id } = await this.get(name);
    return this.db.transaction(async (tx) => {
      const [operator] = await tx.lock(operators, { id });
      invariant(operator, 'an operator is never deleted');
      return work(tx, operator);
    });
  }
}

function requireEnabled<Row extends OperatorRow>(operator: Row): Row {
  if (!operator.disabled) return operator;
  throw conflict('OPERATOR_DISABLED', `${operator.name} is disabled. Enable the operator first.`);
}
