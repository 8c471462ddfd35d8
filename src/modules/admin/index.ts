/**
 * Admin: operators and their credentials, the audit log, two-person approvals, and the views across modules.
 *
 * - One guard stands before every operator route of every module, and denies by default.
 * - A request that could change something is in the audit log before it runs. Nothing updates or deletes an entry.
 * - So is a download, a run of the audit, and a read that shows whole account numbers or a buyer's contact, before its answer leaves.
 * - An approval's decision and its action commit together, and the operator who asked never decides.
 * - Nobody can obtain a second identity through the console or the API: see `access/two-people.ts`.
 */
export { IdentityProvider } from './access/identity-provider.js';
export { Operators } from './access/operators.js';
export { AdminModule } from './admin.module.js';
export { AuditLog, STOREFRONT } from './audit-log/audit-log.js';
export { adminSchema } from './schema.js';
