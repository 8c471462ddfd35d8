import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Clock } from '../../../platform/clock.js';
import { Database } from '../../../platform/database/database.js';
import { isDuplicate } from '../../../platform/database/errors.js';
import { conflict, invalid, invariant, notFound } from '../../../platform/errors.js';
import type { Operator, Role } from '../../../platform/http/operator.js';
import { newId } from '../../../platform/ids.js';
import { operators, type OperatorRow } from '../tables.js';
import { Attempts } from './attempts.js';
import { Credentials, type Credential, type Terms } from './credentials.js';
import { hashPassword, newPassword } from './passwords.js';
import { holdersOf, othersAmong } from './two-people.js';

export const operatorName: z.ZodString = z
  .string()
  .max(64, 'must be at most 64 characters')
  .regex(
    /^[\p{L}\p{N}]([\p{L}\p{N}._@+ -]*[\p{L}\p{N}])?$/u,
    'must be letters and digits, with . _ @ + - or spaces between',
  );

/** The command line has no request schema in front of it. */
function check(field: string, schema: z.ZodString, value: string): string {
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
    const people = able.map(({ name, passwordGivenBy, roleGivenBy }) => holdersOf(name, passwordGivenBy, roleGivenBy));
    return people.some((one) => people.some((other) => one.every((name) => !other.includes(name))));
  }

  /** Disabling also takes the password and every credential, so that enabling again revives none that has leaked. */
  async change(
    name: string,
    changes: Partial<Pick<OperatorRow, 'role' | 'disabled'>>,
    by?: Operator,
  ): Promise<OperatorRow> {
    const { id } = await this.get(name);
    return this.db.transaction(async (tx) => {
      const [operator] = await tx.lock(operators, { id });
      invariant(operator, 'an operator is never deleted');
      const { role = operator.role, disabled = operator.disabled } = changes;
      if (changes.role && !by) tx.change(operators, operator, { roleGivenBy: null });
      if (by && mayAllowMore(operator.role, role)) {
        // A viewer's token is often shared, with a monitoring system for one, so whoever promotes it may hold it.
        tx.change(operators, operator, { roleGivenBy: othersAmong(name, operator.roleGivenBy, by.holders) });
      }
      tx.change(operators, operator, { role, disabled, passwordHash: disabled ? null : operator.passwordHash });
      if (changes.disabled) this.credentials.revokeAll(tx, id, ['TOKEN', 'SESSION']);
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
    });
  }

  async issueToken(name: string, terms: Terms = {}): Promise<Credential & { secret: string }> {
    const { id } = await this.getEnabled(name);
    return this.db.transaction(async (tx) => this.credentials.issue(tx, id, 'TOKEN', terms));
  }

  private async getEnabled(name: string): Promise<OperatorRow> {
    const operator = await this.get(name);
    if (operator.disabled) throw conflict('OPERATOR_DISABLED', `${name} is disabled. Enable the operator first.`);
    return operator;
  }
}
