import { randomUUID } from 'node:crypto';
import { createConnection } from 'mysql2/promise';
import { LOOPBACK, type PrivateService } from '../../src/cli/launcher/index.js';
import type { Json } from '../../test/support/client.js';
import { startBlankMysql } from './mysql.js';
import { until } from './until.js';

const FLAGS = [
  '--plugin-load-add=group_replication.so',
  '--group-replication-start-on-boot=OFF',
  '--gtid-mode=ON',
  '--enforce-gtid-consistency=ON',
  `--report-host=${LOOPBACK}`,
];

/** As in docs/failover.md. */
const SETTINGS = {
  start_on_boot: 'ON',
  member_expel_timeout: 0,
  unreachable_majority_timeout: 1,
  // The members then talk over their own ports. The other stack would listen on every interface.
  communication_stack: 'MYSQL',
  recovery_get_public_key: 'ON',
  // The weakest level, under which a new primary does not hold reads unless the session asks it to.
  consistency: 'EVENTUAL',
};

const MEMBER_USER = `
  SET sql_log_bin = 0;
  CREATE USER replicator IDENTIFIED BY ?;
  GRANT REPLICATION SLAVE, CONNECTION_ADMIN, BACKUP_ADMIN, GROUP_REPLICATION_STREAM ON *.* TO replicator;
  CHANGE REPLICATION SOURCE TO SOURCE_USER = 'replicator', SOURCE_PASSWORD = ? FOR CHANNEL 'group_replication_recovery'`;

const hostOf = ({ url }: PrivateService) => new URL(url).host;

/** Uses a connection of its own, so that nothing is left open to a member that is about to die. */
export async function ask(url: string, statement: string, params: unknown[] = []): Promise<Json[]> {
  const connection = await createConnection({
    uri: url,
    timezone: 'Z',
    decimalNumbers: true,
    multipleStatements: true,
  });
  try {
    return (await connection.query(statement, params))[0] as Json[];
  } finally {
    connection.destroy();
  }
}

/** Three MySQL servers under Group Replication, with one primary. */
export class Group {
  readonly members: PrivateService[] = [];

  /** Names every member, and no database. */
  get url(): string {
    const [first] = this.members;
    return first!.url.replace(hostOf(first!), this.members.map(hostOf).join());
  }

  async start(): Promise<this> {
    const starting = [1, 2, 3].map((id) => startBlankMysql([...FLAGS, `--server-id=${id}`]));
    for (const one of await Promise.allSettled(starting)) if (one.status === 'fulfilled') this.members.push(one.value);
    await Promise.all(starting);

    const name = randomUUID();
    for (const member of this.members) await this.join(member, name);
    return this;
  }

  async close(): Promise<void> {
    await Promise.all(this.members.map((member) => member.close()));
  }

  /** The primary in that member's eyes, whether or not it takes writes yet. */
  async primarySeenBy({ url }: PrivateService): Promise<PrivateService | undefined> {
    const [primary] = await ask(
      url,
      `SELECT CONCAT(member_host, ':', member_port) AS host FROM performance_schema.replication_group_members
       WHERE member_role = 'PRIMARY'`,
    );
    return this.members.find((member) => hostOf(member) === primary?.host);
  }

  primary(): Promise<PrivateService> {
    const asking = () => Promise.any(this.members.map((member) => this.primarySeenBy(member)));
    return until('the group has a primary', asking);
  }

  /** A planned change of the primary, which leaves the old one read-only. */
  async switchTo({ url }: PrivateService): Promise<void> {
    const [{ id }] = await ask(url, 'SELECT @@server_uuid AS id');
    await ask(url, 'SELECT group_replication_set_as_primary(?)', [id]);
  }

  /** The member goes on receiving what the primary commits, and applies no more once a commit touches this table. */
  async holdBack({ url }: PrivateService, table: string): Promise<() => void> {
    const connection = await createConnection(url);
    await connection.query('LOCK TABLES ?? READ', [table]);
    return () => connection.destroy();
  }

  private async join(member: PrivateService, name: string): Promise<void> {
    const { url } = member;
    await ask(url, MEMBER_USER, [new URL(url).password, new URL(url).password]);
    const settings = Object.entries({
      ...SETTINGS,
      group_name: name,
      local_address: hostOf(member),
      group_seeds: hostOf(this.members[0]!),
      bootstrap_group: member === this.members[0] ? 'ON' : 'OFF',
    });
    for (const [setting, value] of settings) await ask(url, `SET GLOBAL group_replication_${setting} = ?`, [value]);
    await ask(url, 'START GROUP_REPLICATION');
    await ask(url, 'SET GLOBAL group_replication_bootstrap_group = OFF');
    const online = `SELECT 1 FROM performance_schema.replication_group_members
                    WHERE member_id = @@server_uuid AND member_state = 'ONLINE'`;
    await until('the member is online', async () => (await ask(url, online)).length > 0);
  }
}
