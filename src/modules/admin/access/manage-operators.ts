import { Command, CommandHandler, Query, QueryHandler, type ICommandHandler, type IQueryHandler } from '@nestjs/cqrs';
import { z } from 'zod';
import { conflict } from '../../../platform/errors.js';
import { ROLES, type Operator } from '../../../platform/http/operator.js';
import { text, toPage, type Page, type PageQuery } from '../../../platform/schemas.js';
import type { OperatorRow } from '../tables.js';
import { operatorName, Operators } from './operators.js';
import { newPassword } from './passwords.js';
import { giversOf } from './two-people.js';

const reason = text(200).optional().describe('For the audit log.');

export const newOperator = z.strictObject({
  name: operatorName,
  role: z.enum(ROLES),
  password: newPassword.optional(),
  reason,
});
export const operatorChanges = z
  .strictObject({
    role: z.enum(ROLES).optional(),
    disabled: z
      .boolean()
      .optional()
      .describe('Disabling also removes every way to sign in, the tokens and the sessions.'),
    reason,
  })
  .refine((changes) => changes.role !== undefined || changes.disabled !== undefined, 'needs role, disabled or both');
export const passwordReset = z.strictObject({ password: newPassword, reason });

export const operatorView = z
  .object({
    id: z.string(),
    name: z.string(),
    role: z.enum(ROLES),
    disabled: z.boolean(),
    hasPassword: z.boolean(),
    hasSecondFactor: z.boolean(),
    singleSignOn: z
      .object({
        workEmail: z.string().nullable(),
        subjectId: z.string().nullable().describe('Null until an account has signed in with the address.'),
      })
      .nullable(),
    alsoCountsAs: z
      .array(z.string())
      .describe('Who gave the role or a way to sign in, through the console or the API.'),
    createdAt: z.iso.datetime(),
  })
  .meta({ id: 'Operator' });
export type OperatorView = z.infer<typeof operatorView>;

export const addedOperatorView = operatorView.extend({ token: z.string().describe('Shown this once.') });
export type AddedOperatorView = z.infer<typeof addedOperatorView>;

function toOperatorView(operator: OperatorRow): OperatorView {
  const { id, name, role, disabled, passwordHash, enrolledAt, ssoIssuer, ssoEmail, ssoSubject, createdAt } = operator;
  return {
    id,
    name,
    role,
    disabled,
    hasPassword: passwordHash !== null,
    hasSecondFactor: enrolledAt !== null,
    singleSignOn: ssoIssuer === null ? null : { workEmail: ssoEmail, subjectId: ssoSubject },
    alsoCountsAs: giversOf(operator),
    createdAt: createdAt.toISOString(),
  };
}

export class ListOperators extends Query<Page<OperatorView>> {
  constructor(readonly page: PageQuery) {
    super();
  }
}

@QueryHandler(ListOperators)
export class ListOperatorsHandler implements IQueryHandler<ListOperators> {
  constructor(private readonly operators: Operators) {}

  async execute({ page: { cursor, limit } }: ListOperators): Promise<Page<OperatorView>> {
    return toPage(await this.operators.list(cursor, limit + 1), limit, (row) => row.name, toOperatorView);
  }
}

export class AddOperator extends Command<AddedOperatorView> {
  constructor(
    readonly input: z.infer<typeof newOperator>,
    readonly by: Operator,
  ) {
    super();
  }
}

@CommandHandler(AddOperator)
export class AddOperatorHandler implements ICommandHandler<AddOperator> {
  constructor(private readonly operators: Operators) {}

  async execute({ input: { name, role, password }, by }: AddOperator): Promise<AddedOperatorView> {
    const { operator, token } = await this.operators.add(name, role, password, by);
    return { ...toOperatorView(operator), token };
  }
}

export class ChangeOperator extends Command<OperatorView> {
  constructor(
    readonly name: string,
    readonly changes: z.infer<typeof operatorChanges>,
    readonly by: Operator,
  ) {
    super();
  }
}

@CommandHandler(ChangeOperator)
export class ChangeOperatorHandler implements ICommandHandler<ChangeOperator> {
  constructor(private readonly operators: Operators) {}

  async execute({ name, changes: { reason: _, ...changes }, by }: ChangeOperator): Promise<OperatorView> {
    // This keeps the last admin from locking everybody out.
    if (name === by.name) throw conflict('CANNOT_CHANGE_SELF', 'Another admin must change your role or disable you.');
    return toOperatorView(await this.operators.change(name, changes, by));
  }
}

export class ResetPassword extends Command<void> {
  constructor(
    readonly name: string,
    readonly password: string,
    readonly by: Operator,
  ) {
    super();
  }
}

@CommandHandler(ResetPassword)
export class ResetPasswordHandler implements ICommandHandler<ResetPassword> {
  constructor(private readonly operators: Operators) {}

  execute({ name, password, by }: ResetPassword): Promise<void> {
    return this.operators.setPassword(name, password, by);
  }
}
