import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { z } from 'zod';
import { conflict } from '../../../platform/errors.js';
import type { Operator } from '../../../platform/http/operator.js';
import { text } from '../../../platform/schemas.js';
import { Operators, type ProviderAccount } from './operators.js';

export const linkRequest = z
  .strictObject({
    workEmail: z.email().max(254).optional().describe('The first account that signs in with it, verified, is linked.'),
    subjectId: text(255).optional().describe("The account's `sub` claim, for a provider that verifies no address."),
    reason: text(200).optional().describe('For the audit log.'),
  })
  .refine(({ workEmail, subjectId }) => !workEmail !== !subjectId, 'needs either workEmail or subjectId');

export class ResetSecondFactor extends Command<void> {
  constructor(
    readonly name: string,
    readonly by: Operator,
  ) {
    super();
  }
}

@CommandHandler(ResetSecondFactor)
export class ResetSecondFactorHandler implements ICommandHandler<ResetSecondFactor> {
  constructor(private readonly operators: Operators) {}

  async execute({ name, by }: ResetSecondFactor): Promise<void> {
    if (name === by.name) throw conflict('CANNOT_CHANGE_SELF', 'Another admin must reset your second factor.');
    await this.operators.resetSecondFactor(name, by);
  }
}

/** Null takes the link away. */
export class LinkAccount extends Command<void> {
  constructor(
    readonly name: string,
    readonly account: ProviderAccount | null,
    readonly by: Operator,
  ) {
    super();
  }
}

@CommandHandler(LinkAccount)
export class LinkAccountHandler implements ICommandHandler<LinkAccount> {
  constructor(private readonly operators: Operators) {}

  execute({ name, account, by }: LinkAccount): Promise<void> {
    return account ? this.operators.link(name, account, by) : this.operators.unlink(name);
  }
}
