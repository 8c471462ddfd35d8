import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { z } from 'zod';
import { Cipher } from '../../../platform/cipher.js';
import { Clock } from '../../../platform/clock.js';
import { Database } from '../../../platform/database/database.js';
import type { Locked } from '../../../platform/database/locked.js';
import type { Transaction } from '../../../platform/database/transaction.js';
import { conflict, invariant, Refusal } from '../../../platform/errors.js';
import { Settings } from '../../../platform/settings.js';
import { operatorCredentials, operators, type OperatorRow } from '../tables.js';
import { Attempts } from './attempts.js';
import { Credentials, SIGNING_IN_MS, type Caller } from './credentials.js';
import { looksLikeTotp, newRecoveryCodes, newTotpSecret, recoveryDigest, stepOf, totpUri } from './one-time-codes.js';
import { othersAmong } from './two-people.js';

export const enrolmentView = z.object({
  secret: z.string().describe('In base32, to type into an authenticator app. Shown this once.'),
  uri: z.string().describe('The same as an `otpauth://` address, for a QR code.'),
});
export type EnrolmentView = z.infer<typeof enrolmentView>;

function wrongCode(): Refusal {
  return new Refusal('forbidden', 'WRONG_CODE', 'The code is wrong, or has been used. Each code works once.');
}

/** Whatever ends an operator's sessions holds this lock too, so a session that is found here has not just been ended. */
async function lockSignedIn(tx: Transaction, caller: Caller): Promise<Locked<OperatorRow>> {
  const [operator] = await tx.lock(operators, { id: caller.operator.id });
  invariant(operator, 'an operator is never deleted');
  const [session] = await tx.lock(operatorCredentials, { id: caller.credentialId });
  if (!session) throw new Refusal('unauthenticated', 'UNAUTHENTICATED', 'This session has ended. Sign in again.');
  return operator;
}

/** Neither a script's token nor a browser that was left open may put another phone in the place of the operator's. */
function requireFreshSession({ kind, createdAt }: Caller, now: Date): void {
  if (kind === 'SESSION' && now.getTime() - createdAt.getTime() < SIGNING_IN_MS) return;
  const detail = `An authenticator can be set up only within ${SIGNING_IN_MS / 60_000} minutes of signing in to the console. Sign in again.`;
  throw new Refusal('forbidden', 'SIGN_IN_AGAIN', detail);
}

export class GiveCode extends Command<Caller> {
  constructor(
    readonly caller: Caller,
    readonly code: string,
  ) {
    super();
  }
}

@CommandHandler(GiveCode)
export class GiveCodeHandler implements ICommandHandler<GiveCode> {
  constructor(
    private readonly db: Database,
    private readonly attempts: Attempts,
    private readonly credentials: Credentials,
    private readonly cipher: Cipher,
    private readonly clock: Clock,
  ) {}

  async execute({ caller, code }: GiveCode): Promise<Caller> {
    if (caller.secondStep !== 'CODE') throw conflict('NO_CODE_EXPECTED', 'This session is not waiting for a code.');
    await this.attempts.takeCode(caller.operator.id);
    return this.db.transaction(async (tx) => {
      // Under this lock a code is spent once, however many instances are given it at the same moment.
      const operator = await lockSignedIn(tx, caller);
      tx.change(operators, operator, this.spend(operator, code));
      this.attempts.forgiveCodes(tx, operator.id);
      tx.deleteWhere(operatorCredentials, { id: caller.credentialId });
      return this.credentials.openSession(tx, operator, { givenBy: caller.givenBy, secondFactor: true });
    });
  }

  private spend({ id, totpSecret, totpStep, recoveryCodes }: OperatorRow, code: string): Partial<OperatorRow> {
    invariant(
      totpSecret !== null && totpStep !== null && recoveryCodes,
      'only an enrolled operator is asked for a code',
    );
    if (looksLikeTotp(code)) {
      const step = stepOf(code, this.cipher.open(totpSecret), this.clock.now());
      if (step === null || step <= totpStep) throw wrongCode();
      return { totpStep: step };
    }
    const digest = recoveryDigest(id, code);
    if (!recoveryCodes.includes(digest)) throw wrongCode();
    return { recoveryCodes: recoveryCodes.filter((other) => other !== digest) };
  }
}

export class BeginEnrolment extends Command<EnrolmentView> {
  constructor(readonly caller: Caller) {
    super();
  }
}

/** An authenticator that the operator has already goes on working until the new one is confirmed. */
@CommandHandler(BeginEnrolment)
export class BeginEnrolmentHandler implements ICommandHandler<BeginEnrolment> {
  constructor(
    private readonly db: Database,
    private readonly cipher: Cipher,
    private readonly settings: Settings,
    private readonly clock: Clock,
  ) {}

  async execute({ caller }: BeginEnrolment): Promise<EnrolmentView> {
    requireFreshSession(caller, this.clock.now());
    const { ENCRYPTION_KEY, SHOP_NAME, PAYMENT_MODE } = this.settings;
    if (ENCRYPTION_KEY.length === 0) {
      const detail = "An authenticator's secret cannot be stored until the server has an ENCRYPTION_KEY.";
      throw new Refusal('busy', 'ENCRYPTION_KEY_MISSING', detail);
    }
    const secret = newTotpSecret();
    await this.db.transaction(async (tx) => {
      tx.change(operators, await lockSignedIn(tx, caller), { offeredTotpSecret: this.cipher.seal(secret) });
    });
    const issuer = ['Tongbo', SHOP_NAME, PAYMENT_MODE === 'test' && '(test)'].filter(Boolean).join(' ');
    return { secret, uri: totpUri(secret, issuer, caller.operator.name) };
  }
}

interface Enrolled {
  caller: Caller;
  recoveryCodes: string[];
}

export class ConfirmEnrolment extends Command<Enrolled> {
  constructor(
    readonly caller: Caller,
    readonly code: string,
  ) {
    super();
  }
}

@CommandHandler(ConfirmEnrolment)
export class ConfirmEnrolmentHandler implements ICommandHandler<ConfirmEnrolment> {
  constructor(
    private readonly db: Database,
    private readonly attempts: Attempts,
    private readonly credentials: Credentials,
    private readonly cipher: Cipher,
    private readonly clock: Clock,
  ) {}

  async execute({ caller, code }: ConfirmEnrolment): Promise<Enrolled> {
    const now = this.clock.now();
    requireFreshSession(caller, now);
    await this.attempts.takeCode(caller.operator.id);
    return this.db.transaction(async (tx) => {
      const operator = await lockSignedIn(tx, caller);
      const { id, name, offeredTotpSecret: totpSecret } = operator;
      if (totpSecret === null) throw conflict('ENROLMENT_NOT_BEGUN', 'Ask for a secret first, and scan it.');
      const totpStep = stepOf(code, this.cipher.open(totpSecret), now);
      if (totpStep === null) throw wrongCode();

      const recoveryCodes = newRecoveryCodes();
      tx.change(operators, operator, {
        enrolledAt: now,
        totpSecret,
        totpStep,
        offeredTotpSecret: null,
        recoveryCodes: recoveryCodes.map((one) => recoveryDigest(id, one)),
        // Whoever could have opened this session could be the one holding the phone.
        secondFactorGivenBy: othersAmong(name, operator.secondFactorGivenBy, caller.givenBy),
      });
      this.attempts.forgiveCodes(tx, id);
      this.credentials.revokeAll(tx, id, ['SESSION']);
      // A session that was complete already gets no more time by this.
      const endsAt = caller.secondStep ? null : caller.expiresAt;
      const terms = { givenBy: caller.givenBy, secondFactor: true, endsAt };
      return { caller: this.credentials.openSession(tx, operator, terms), recoveryCodes };
    });
  }
}
