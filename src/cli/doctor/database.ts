import { DataSource } from 'typeorm';
import { SEALED_COLUMNS } from '../../app.js';
import { failed, failedIfLive, passed, skipped, warning } from '../../platform/checks.js';
import { ClockCheck } from '../../platform/clock-check.js';
import { Database } from '../../platform/database/database.js';
import { ReadOnlyServer } from '../../platform/database/errors.js';
import { connect, pendingMigrations, stampedMode } from '../../platform/database/migrations.js';
import { column } from '../../platform/database/table.js';
import { describeError } from '../../platform/errors.js';
import { KeyCheck } from '../../platform/sealing/key-check.js';
import type { InstallationCheck } from './installation.js';
import { REPLICATION_CHECKS } from './replication.js';

const TESTED_VERSION = '8.4.';
const MIGRATE = 'Run `tongbo migrate`.';

const database: InstallationCheck = {
  name: 'database',
  async run({ app }) {
    try {
      await connect(app.get(DataSource));
    } catch (error) {
      const { cause } = error as { cause?: { code?: string } };
      if (cause?.code === 'ER_BAD_DB_ERROR') return failed('The database in DATABASE_URL does not exist.', MIGRATE);
      const advice =
        'See that MySQL is running, and correct DATABASE_URL or the settings that begin with DATABASE_TLS.';
      return failed(`MySQL cannot be opened: ${describeError(cause)}`, advice);
    }
    let version: string;
    try {
      const [server] = await app.get(Database).query({ version: column.text() }, 'SELECT VERSION() AS version');
      version = server!.version;
    } catch (error) {
      if (!(error instanceof ReadOnlyServer)) throw error;
      return failed('MySQL is read-only.', 'Point DATABASE_URL at the primary, or list every member of the group.');
    }
    const found = `MySQL ${version} answers and takes writes.`;
    return version.startsWith(TESTED_VERSION)
      ? passed(found)
      : warning(found, 'Use MySQL 8.4, which Tongbo is tested on.');
  },
};

const durability: InstallationCheck = {
  name: 'durability',
  needs: 'database',
  async run({ app, settings }) {
    const rows = await app
      .get(Database)
      .query(
        { Variable_name: column.text(), Value: column.text() },
        `SHOW GLOBAL VARIABLES WHERE Variable_name IN ('innodb_flush_log_at_trx_commit', 'sync_binlog') AND Value <> '1'`,
      );
    if (rows.length === 0) return passed('A commit is on the disk before it is answered.');
    return failedIfLive(
      settings.PAYMENT_MODE,
      `A power cut can lose payments that were answered: ${rows.map((row) => `${row.Variable_name} is ${row.Value}`).join(', ')}.`,
      "Set innodb_flush_log_at_trx_commit=1 and sync_binlog=1 in MySQL's configuration.",
    );
  },
};

const migrations: InstallationCheck = {
  name: 'migrations',
  needs: 'database',
  async run({ app, settings: { PAYMENT_MODE } }) {
    const pending = await pendingMigrations(app.get(DataSource));
    if (pending.length > 0) return failed(`Pending migrations: ${pending.length}.`, MIGRATE);
    const mode = await stampedMode(app.get(DataSource));
    if (mode === null) return failed('The last migration was cut short.', MIGRATE);
    if (mode === PAYMENT_MODE) return passed(`The database is up to date, and stamped ${mode}.`);
    return failed(
      `The database is stamped ${mode}, but PAYMENT_MODE is ${PAYMENT_MODE}.`,
      'Each mode needs a database of its own. Correct PAYMENT_MODE, or name another database in DATABASE_URL.',
    );
  },
};

const clock: InstallationCheck = {
  name: 'clock',
  needs: 'database',
  async run({ app, settings }) {
    if (settings.CLOCK_SKEW_LIMIT_SECONDS === 0)
      return skipped('CLOCK_SKEW_LIMIT_SECONDS is 0, which turns this check off.');
    const problem = await app.get(ClockCheck).problem();
    if (!problem) return passed("This machine's clock agrees with MySQL's.");
    return failed(problem, 'Set both clocks by NTP. Until they agree, this machine does no background work.');
  },
};

const encryption: InstallationCheck = {
  name: 'encryption',
  needs: 'migrations',
  async run({ app, settings }) {
    if (settings.ENCRYPTION_KEY.length === 0) {
      const found = 'ENCRYPTION_KEY is not set, so whatever must be stored sealed, such as a bank account, is refused.';
      return failedIfLive(
        settings.PAYMENT_MODE,
        found,
        'Set it to the output of `openssl rand -base64 32`, and keep a copy.',
      );
    }
    const unreadable = await app.get(KeyCheck).findUnreadable(SEALED_COLUMNS);
    if (!unreadable) return passed('ENCRYPTION_KEY opens what the database holds.');
    const found = `ENCRYPTION_KEY lacks the key that sealed ${unreadable}.`;
    if (settings.ENCRYPTION_KEY_LOST)
      return warning(found, 'Have those numbers entered again, then unset ENCRYPTION_KEY_LOST.');
    return failed(found, 'Set the right key. To rotate, list the new key and then the old one.');
  },
};

export const DATABASE_CHECKS: InstallationCheck[] = [
  database,
  durability,
  ...REPLICATION_CHECKS,
  migrations,
  clock,
  encryption,
];
