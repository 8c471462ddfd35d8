import { column, Table, type RowOf } from '../../platform/database/table.js';
import type { Role } from '../../platform/http/operator.js';

export const operators = new Table('operators', ['id'], {
  id: column.char(26),
  name: column.varchar(64),
  role: column.varchar<Role>(8),
  passwordHash: column.varchar(200).orNull(),
  /** Who set the password, and who raised the role, in the console or the API. Null for the command line. */
  passwordGivenBy: column.json<string[]>().orNull(),
  roleGivenBy: column.json<string[]>().orNull(),
  /** When the authenticator was confirmed. This and the next three are null without one. */
  enrolledAt: column.datetime().orNull(),
  /** Sealed. */
  totpSecret: column.text().orNull(),
  /** The 30-second step of the last code that was accepted. Only the code of a later one is. */
  totpStep: column.bigint().orNull(),
  /** The digests of those that are unused. */
  recoveryCodes: column.json<string[]>().orNull(),
  /** Sealed. It has been shown, and takes the place of `totpSecret` once a code proves that it was scanned. */
  offeredTotpSecret: column.text().orNull(),
  /** Who reset the second factor in the console or the API, and the givers of the session that enrolled it. */
  secondFactorGivenBy: column.json<string[]>().orNull(),
  /** The linked account at the provider. One that was linked by its address has no subject until it signs in. */
  ssoIssuer: column.varchar(255).orNull(),
  ssoSubject: column.varchar(255).orNull(),
  ssoEmail: column.varchar(254).orNull(),
  /** Who linked it in the console or the API, and the other operators that it or its address has signed in as. */
  ssoGivenBy: column.json<string[]>().orNull(),
  /** An operator is never deleted, so that a name in the audit log always means one person. */
  disabled: column.boolean(),
  createdAt: column.datetime(),
});
export type OperatorRow = RowOf<typeof operators>;

export const operatorCredentials = new Table('operator_credentials', ['id'], {
  id: column.char(26),
  operatorId: column.char(26),
  kind: column.varchar<'TOKEN' | 'SESSION'>(7),
  digest: column.binary(32),
  label: column.varchar(100).orNull(),
  /** The holders of the call that issued it, or the givers of what opened it. Null for the command line. */
  givenBy: column.json<string[]>().orNull(),
  /** The session was opened with a code, or by a provider that asked for a second factor itself. */
  secondFactor: column.boolean(),
  createdAt: column.datetime(),
  expiresAt: column.datetime().orNull(),
});

/** Which operators a provider's account, or an e-mail address, has ever signed in as. Unlinking deletes no row. */
export const identityUses = new Table('operator_identity_uses', ['mark', 'operator'], {
  /** A hash of the issuer and the subject, or of the address. */
  mark: column.char(64),
  operator: column.varchar(64),
});

export const signInAttempts = new Table('sign_in_attempts', ['subject'], {
  /** `name:`, `address:`, `code:` or `code-day:`, and then which. */
  subject: column.varchar(160),
  attempts: column.int(),
  windowEndsAt: column.datetime(),
});

export const auditLog = new Table('audit_log', ['id'], {
  id: column.char(26),
  operator: column.varchar(64),
  role: column.varchar<Role>(8).orNull(),
  action: column.varchar(200),
  target: column.varchar(200).orNull(),
  details: column.json(),
  reason: column.varchar(500).orNull(),
  address: column.varchar(64).orNull(),
  requestId: column.varchar(128).orNull(),
  createdAt: column.datetime(),
});

export const auditLogOutcomes = new Table('audit_log_outcomes', ['id'], {
  id: column.char(26),
  status: column.smallint().orNull(),
  code: column.varchar(64).orNull(),
  resultId: column.varchar(64).orNull(),
});

/** `Approval` says which details go with which kind. */
export const approvals = new Table('approvals', ['id'], {
  id: column.char(26),
  kind: column.varchar(20),
  status: column.varchar<'PENDING' | 'APPROVED' | 'REJECTED' | 'WITHDRAWN'>(9),
  subject: column.varchar(128),
  amount: column.bigint(),
  requestedAmount: column.bigint(),
  details: column.json(),
  /** Null if none were recorded. */
  destinations: column.json<object[]>().orNull(),
  sealedAccount: column.text().orNull(),
  reason: column.varchar(200),
  requestedBy: column.varchar(64),
  requestHolders: column.json<string[]>().orNull(),
  decidedBy: column.varchar(64).orNull(),
  decidedAt: column.datetime().orNull(),
  note: column.varchar(200).orNull(),
  refundId: column.char(26).orNull(),
  createdAt: column.datetime(),
});
