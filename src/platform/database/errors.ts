import { QueryFailedError } from 'typeorm';
import { Refusal } from '../errors.js';

/** MySQL is slow, unreachable or refusing writes. If this interrupted a COMMIT, the work may have been saved. */
export class DatabaseUnavailable extends Refusal {
  constructor(readonly reason: string) {
    super('unavailable', 'DATABASE_UNAVAILABLE', 'The database is not answering. Send the same request again shortly.');
  }
}

/** The connection broke or stayed silent, so MySQL may still be running the statement. */
export class NoAnswer extends DatabaseUnavailable {}

/** Another server may have taken its place, so it is not read either. */
export class ReadOnlyServer extends DatabaseUnavailable {
  constructor() {
    super('the server is read-only');
  }
}

/** Another transaction was in the way. Nothing was saved. */
export class LockConflict extends DatabaseUnavailable {}

export class Deadlock extends LockConflict {}

export class DuplicateKey extends Error {
  /** `index` is `table.index_name`. */
  constructor(readonly index: string) {
    super(`Duplicate key in ${index}`);
  }
}

export function isDuplicate(error: unknown, index: string): boolean {
  return error instanceof DuplicateKey && error.index === index;
}

const OUTAGES = new Set([
  'ER_CON_COUNT_ERROR',
  'ER_SERVER_SHUTDOWN',
  'ER_OPTION_PREVENTS_STATEMENT',
  'ER_CANT_EXECUTE_IN_READ_ONLY_TRANSACTION',
  'ER_READ_ONLY_MODE',
  'ER_QUERY_INTERRUPTED',
  'ER_QUERY_TIMEOUT',
  'ER_CLIENT_INTERACTION_TIMEOUT',
  'ER_RECORD_FILE_FULL',
  'ER_ERROR_DURING_COMMIT',
  'ER_NET_READ_ERROR',
  'ER_NET_READ_INTERRUPTED',
  'ER_SESSION_WAS_KILLED',
  // From a member that has left its group, or is taking over as its primary.
  'ER_SERVER_OFFLINE_MODE',
  'ER_RUN_HOOK_ERROR',
  'ER_TRANSACTION_ROLLBACK_DURING_COMMIT',
  'ER_GR_HOLD_WAIT_TIMEOUT',
  'ER_GR_HOLD_KILLED',
  'ER_GR_HOLD_MEMBER_STATUS_ERROR',
  'ER_GRP_TRX_CONSISTENCY_NOT_ALLOWED',
  'ER_GRP_TRX_CONSISTENCY_BEFORE',
  'ER_GRP_TRX_CONSISTENCY_AFTER_ON_TRX_BEGIN',
  'ER_GRP_TRX_CONSISTENCY_BEGIN_NOT_ALLOWED',
]);

/** Sorts a failed query into our own errors, which carry neither the statement nor its parameters. */
export function translate(error: unknown): unknown {
  if (!(error instanceof QueryFailedError)) return error;
  const { code = '', sqlState, message } = error.driverError as { code?: string; sqlState?: string; message: string };
  if (code === 'ER_LOCK_DEADLOCK') return new Deadlock(message);
  if (code === 'ER_LOCK_WAIT_TIMEOUT') return new LockConflict(message);
  if (code === 'ER_DUP_ENTRY') return new DuplicateKey(/for key '([^']+)'$/.exec(message)?.[1] ?? 'unknown');
  // An error with no SQL state never came from the server: the connection broke.
  if (!sqlState) return new NoAnswer(message);
  if (OUTAGES.has(code)) return new DatabaseUnavailable(message);
  return new Error(`${code}: ${message}`);
}
