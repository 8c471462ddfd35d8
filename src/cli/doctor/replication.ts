import { failed, passed, skipped, warning, type Finding } from '../../platform/checks.js';
import { Database } from '../../platform/database/database.js';
import { urlPerHost } from '../../platform/database/hosts.js';
import { askEveryHost, describeAnswer } from '../../platform/database/primary.js';
import { Replica } from '../../platform/database/replica.js';
import { column } from '../../platform/database/table.js';
import type { InstallationCheck } from './installation.js';

const PREFIX = 'group_replication_';

const hosts: InstallationCheck = {
  name: 'database-hosts',
  needs: 'database',
  async run({ settings }) {
    if (urlPerHost(settings.DATABASE_URL).length === 1) return skipped('DATABASE_URL names one host.');
    const answers = await askEveryHost(settings);
    const found = `${answers.map(describeAnswer).join(', ')}.`;
    if (answers.every(({ role }) => role !== 'silent')) return passed(found);
    return warning(found, 'Bring it back, or correct DATABASE_URL. Tongbo cannot fail over to it.');
  },
};

const failover: InstallationCheck = {
  name: 'failover',
  needs: 'database',
  async run({ app, settings }) {
    const rows = await app
      .get(Database)
      .query({ Variable_name: column.text(), Value: column.text() }, `SHOW GLOBAL VARIABLES LIKE '${PREFIX}%'`);
    const group = Object.fromEntries(rows.map((row) => [row.Variable_name.slice(PREFIX.length), row.Value]));
    if (group.group_name) return judgeGroup(group);
    if (urlPerHost(settings.DATABASE_URL).length === 1) {
      return skipped('This MySQL is in no group, so any failover is up to whoever runs it.');
    }
    return warning(
      'The primary is in no group. If its replicas are asynchronous, a failover loses payments that were answered.',
      'Use Group Replication, or see in docs/failover.md what such a failover needs.',
    );
  },
};

/** Takes the variables of Group Replication, by their names without the prefix. */
export function judgeGroup(group: Record<string, string>): Finding {
  if (group.single_primary_mode !== 'ON') {
    return failed(
      'Every member of the group takes writes, and none sees the row locks of another.',
      `Set ${PREFIX}single_primary_mode=ON.`,
    );
  }
  const stepsDownAfter = Number(group.unreachable_majority_timeout);
  if (stepsDownAfter === 0 || stepsDownAfter > Math.max(1, Number(group.member_expel_timeout))) {
    return warning(
      'A primary that is cut off from its group goes on answering reads after another has taken its place.',
      `On every member, set ${PREFIX}unreachable_majority_timeout to 1.`,
    );
  }
  if (group.start_on_boot !== 'ON') {
    return warning(
      'A member that restarts stays outside the group.',
      `On every member, set ${PREFIX}start_on_boot=ON.`,
    );
  }
  return passed('The primary is in a group, and answers a commit only once a majority has it.');
}

const replica: InstallationCheck = {
  name: 'replica',
  needs: 'database',
  async run({ app, settings }) {
    if (!settings.DATABASE_REPLICA_URL) return skipped('DATABASE_REPLICA_URL is not set, so reports read the primary.');
    const problem = await app.get(Replica).problem();
    if (!problem) return passed('The replica answers, and has all that the primary has committed.');
    return warning(
      `The replica cannot serve reports: ${problem}.`,
      'Mend its replication, or correct DATABASE_REPLICA_URL. Meanwhile the primary serves them.',
    );
  },
};

export const REPLICATION_CHECKS: InstallationCheck[] = [hosts, failover, replica];
