import { Injectable } from '@nestjs/common';
import { MoreThan } from 'typeorm';
import { z } from 'zod';
import { Clock } from '../../../platform/clock.js';
import { Database } from '../../../platform/database/database.js';
import { isDuplicate } from '../../../platform/database/errors.js';
import { conflict, invalid, notFound } from '../../../platform/errors.js';
import type { Role } from '../../../platform/http/operator.js';
import { newId } from '../../../platform/ids.js';
import { operatorEntity, type OperatorRow } from '../schema.js';
import { Attempts } from './attempts.js';
import { Credentials, type Credential } from './credentials.js';
import { hashPassword, newPassword } from './passwords.js';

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

@Injectable()
export class Operators {
  constructor(
    private readonly db: Database,
    private readonly credentials: Credentials,
    private readonly attempts: Attempts,
    private readonly clock: Clock,
  ) {}

  /** The token is shown this once. Without a password the operator can use the API, but not the console. */
  async add(name: string, role: Role, password?: string): Promise<{ operator: OperatorRow; token: string }> {
    const operator: OperatorRow = {
      id: newId(),
      name: check('name', operatorName, name),
      role,
      passwordHash: password === undefined ? null : await hashPassword(check('password', newPassword, password)),
      disabled: false,
      createdAt: this.clock.now(),
    };
    try {
      return await this.db.transaction(async (tx) => {
        await (await tx.repository(operatorEntity)).insert(operator);
        return { operator, token: this.credentials.issue(tx, operator.id, 'TOKEN').secret };
      });
    } catch (error) {
      if (!isDuplicate(error, 'operators.by_name')) throw error;
      throw conflict('OPERATOR_EXISTS', `There is already an operator named ${name}.`);
    }
  }

  find(name: string): Promise<OperatorRow | null> {
    return this.db.withRepository(operatorEntity, (operators) => operators.findOneBy({ name }));
  }

  async get(name: string): Promise<OperatorRow> {
    const operator = await this.find(name);
    if (!operator) throw notFound('OPERATOR_NOT_FOUND', 'There is no operator of that name.');
    return operator;
  }

  /** In order of name. */
  list(afterName = '', limit?: number): Promise<OperatorRow[]> {
    return this.db.withRepository(operatorEntity, (operators) =>
      operators.find({ where: { name: MoreThan(afterName) }, order: { name: 'ASC' }, take: limit }),
    );
  }

  /** Disabling also takes the password and every credential, so that enabling again revives none that has leaked. */
  async change(name: string, changes: Partial<Pick<OperatorRow, 'role' | 'disabled'>>): Promise<OperatorRow> {
    const { id } = await this.get(name);
    return this.db.transaction(async (tx) => {
      const operators = await tx.repository(operatorEntity);
      await operators.update({ id }, changes.disabled ? { ...changes, passwordHash: null } : changes);
      if (changes.disabled) this.credentials.revokeAll(tx, id, ['TOKEN', 'SESSION']);
      return operators.findOneByOrFail({ id });
    });
  }

  /** Ends the operator's sessions, except the one given, and lifts a lockout. */
  async setPassword(name: string, password: string, keepSessionId?: string): Promise<void> {
    const { id } = await this.getEnabled(name);
    const passwordHash = await hashPassword(check('password', newPassword, password));
    await this.db.transaction(async (tx) => {
      await (await tx.repository(operatorEntity)).update({ id, disabled: false }, { passwordHash });
      this.credentials.revokeAll(tx, id, ['SESSION'], keepSessionId);
      this.attempts.forgive(tx, name);
    });
  }

  async issueToken(
    name: string,
    terms: Partial<Pick<Credential, 'label' | 'expiresAt'>> = {},
  ): Promise<Credential & { secret: string }> {
    const { id } = await this.getEnabled(name);
    return this.db.transaction(async (tx) => this.credentials.issue(tx, id, 'TOKEN', terms));
  }

  private async getEnabled(name: string): Promise<OperatorRow> {
    const operator = await this.get(name);
    if (operator.disabled) throw conflict('OPERATOR_DISABLED', `${name} is disabled. Enable the operator first.`);
    return operator;
  }
}
