import { Injectable } from '@nestjs/common';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { Database } from '../../../platform/database/database.js';
import { Refusal } from '../../../platform/errors.js';
import { AuditLog, type Origin } from '../audit-log/audit-log.js';
import { operators, type OperatorRow } from '../tables.js';
import { Attempts } from './attempts.js';
import { Credentials, type Caller } from './credentials.js';
import { Operators } from './operators.js';
import { verifyPassword } from './passwords.js';

const WRONG_PASSWORD = 'WRONG_PASSWORD';

/** Every place that takes a password goes through here, and so under the limit on attempts. */
@Injectable()
export class PasswordCheck {
  constructor(
    private readonly db: Database,
    private readonly operators: Operators,
    private readonly attempts: Attempts,
  ) {}

  async run(
    name: string,
    password: string,
    address: string,
  ): Promise<{ operator: OperatorRow | null; right: boolean }> {
    await this.attempts.take(name, address);
    const operator = await this.operators.find(name);
    const right = await verifyPassword(password, operator?.passwordHash ?? null);
    if (right) await this.db.transaction(async (tx) => this.attempts.giveBack(tx, name, address));
    return { operator, right };
  }
}

export class SignIn extends Command<Caller> {
  constructor(
    readonly name: string,
    readonly password: string,
    readonly origin: Origin,
  ) {
    super();
  }
}

@CommandHandler(SignIn)
export class SignInHandler implements ICommandHandler<SignIn> {
  constructor(
    private readonly db: Database,
    private readonly passwordCheck: PasswordCheck,
    private readonly credentials: Credentials,
    private readonly auditLog: AuditLog,
  ) {}

  async execute({ name, password, origin }: SignIn): Promise<Caller> {
    const { operator, right } = await this.passwordCheck.run(name, password, origin.address);
    // A name that is nobody's stays out of the log: it may be a password typed into the wrong field.
    const caller = operator && (await this.open(operator, right, origin));
    if (!caller) throw new Refusal('unauthenticated', WRONG_PASSWORD, 'The name or the password is wrong.');
    return caller;
  }

  private async open(
    { id, name, role, passwordHash }: OperatorRow,
    right: boolean,
    origin: Origin,
  ): Promise<Caller | null> {
    return this.db.transaction(async (tx) => {
      // Hashing takes a while. A password that was replaced meanwhile must not leave a session behind.
      const [operator] = right ? await tx.lock(operators, { id, passwordHash }) : [];
      const entryId = await this.auditLog.append(tx, { operator: name, role, action: 'POST /session', ...origin });
      await this.auditLog.conclude(tx, entryId, operator ? { status: 201 } : { status: 401, code: WRONG_PASSWORD });
      if (!operator) return null;
      return this.credentials.openSession(tx, operator, { givenBy: operator.passwordGivenBy, secondFactor: false });
    });
  }
}

export class SignOut extends Command<void> {
  constructor(readonly caller: Caller) {
    super();
  }
}

@CommandHandler(SignOut)
export class SignOutHandler implements ICommandHandler<SignOut> {
  constructor(private readonly credentials: Credentials) {}

  async execute({ caller }: SignOut): Promise<void> {
    if (caller.kind === 'SESSION') await this.credentials.revoke(caller.operator.id, caller.credentialId);
  }
}

export class ChangeOwnPassword extends Command<void> {
  constructor(
    readonly caller: Caller,
    readonly passwords: { currentPassword: string; newPassword: string },
    readonly address: string,
  ) {
    super();
  }
}

@CommandHandler(ChangeOwnPassword)
export class ChangeOwnPasswordHandler implements ICommandHandler<ChangeOwnPassword> {
  constructor(
    private readonly passwordCheck: PasswordCheck,
    private readonly operators: Operators,
  ) {}

  async execute({ caller, passwords, address }: ChangeOwnPassword): Promise<void> {
    const { name } = caller.operator;
    const { right } = await this.passwordCheck.run(name, passwords.currentPassword, address);
    if (!right) throw new Refusal('forbidden', WRONG_PASSWORD, 'The current password is wrong.');
    await this.operators.setPassword(name, passwords.newPassword, caller.operator, caller.credentialId);
  }
}
