import { hash } from 'node:crypto';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { Database } from '../../../platform/database/database.js';
import type { Transaction } from '../../../platform/database/transaction.js';
import { Refusal } from '../../../platform/errors.js';
import { AuditLog, type Origin } from '../audit-log/audit-log.js';
import { identityUses, operators } from '../tables.js';
import { Credentials, type Caller } from './credentials.js';
import { CALLBACK_PATH, type Identity } from './identity-provider.js';
import { othersAmong } from './two-people.js';

const ACTION = `GET ${CALLBACK_PATH}`;
const NOT_LINKED = 'SSO_NOT_LINKED';
/** No operator can have this name. */
const STRANGER = '(single sign-on)';

/** What shows two sign-ins to be one person's. An unverified address counts too, since it can only forbid an approval. */
function marksOf({ issuer, subject, email }: Identity): string[] {
  const marks = email === null ? [[issuer, subject]] : [[issuer, subject], [email]];
  return marks.map((mark) => hash('sha256', JSON.stringify(mark)));
}

export class SignInAs extends Command<Caller> {
  constructor(
    readonly identity: Identity,
    readonly origin: Origin,
  ) {
    super();
  }
}

/** Opens a session for the operator that the provider's account is linked to. It never makes an operator. */
@CommandHandler(SignInAs)
export class SignInAsHandler implements ICommandHandler<SignInAs> {
  constructor(
    private readonly db: Database,
    private readonly credentials: Credentials,
    private readonly auditLog: AuditLog,
  ) {}

  async execute({ identity, origin }: SignInAs): Promise<Caller> {
    // This commits before the uses are read, so of two sign-ins at the same moment at least one sees the other.
    await this.db.transaction((tx) => this.bind(tx, identity));
    const reached = await this.operatorsReachedBy(identity);
    const caller = await this.db.transaction((tx) => this.open(tx, identity, reached, origin));
    if (!caller) throw new Refusal('forbidden', NOT_LINKED, 'This account is not linked to an operator.');
    return caller;
  }

  /** An address only finds the account at its first sign-in. From then on the subject alone counts, as it never moves. */
  private async bind(tx: Transaction, identity: Identity): Promise<void> {
    const { issuer: ssoIssuer, subject: ssoSubject, email: ssoEmail, emailVerified } = identity;
    let [operator] = await tx.lock(operators, { ssoIssuer, ssoSubject });
    if (!operator && ssoEmail !== null && emailVerified) {
      [operator] = await tx.lock(operators, { ssoIssuer, ssoEmail });
      if (operator?.ssoSubject !== null) return;
      tx.change(operators, operator, { ssoSubject });
    }
    if (!operator) return;
    const { name } = operator;
    tx.insert(
      identityUses,
      marksOf(identity).map((mark) => ({ mark, operator: name })),
      'keep',
    );
  }

  /** Those that this person has signed in as, and the one that is waiting for their address. */
  private async operatorsReachedBy(identity: Identity): Promise<string[]> {
    const { issuer: ssoIssuer, email: ssoEmail } = identity;
    const uses = await this.db.select(identityUses, { mark: { in: marksOf(identity) } });
    const named = ssoEmail === null ? [] : await this.db.select(operators, { ssoIssuer, ssoEmail });
    return [...uses.map(({ operator }) => operator), ...named.map(({ name }) => name)];
  }

  private async open(tx: Transaction, identity: Identity, reached: string[], origin: Origin): Promise<Caller | null> {
    const { issuer: ssoIssuer, subject: ssoSubject, email, secondFactor } = identity;
    const [operator] = await tx.lock(operators, { ssoIssuer, ssoSubject, disabled: false });
    // A stranger's entry tells an admin which subject to link, where the provider's own console does not show it.
    const entryId = await this.auditLog.append(tx, {
      operator: operator?.name ?? STRANGER,
      role: operator?.role,
      action: ACTION,
      details: { subjectId: ssoSubject, workEmail: email },
      ...origin,
    });
    await this.auditLog.conclude(tx, entryId, operator ? { status: 201 } : { status: 403, code: NOT_LINKED });
    if (!operator) return null;
    tx.change(operators, operator, { ssoGivenBy: othersAmong(operator.name, operator.ssoGivenBy, reached) });
    return this.credentials.openSession(tx, operator, { givenBy: operator.ssoGivenBy, secondFactor });
  }
}
