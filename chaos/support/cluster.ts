import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { afterAll, beforeAll } from '@jest/globals';
import { Redis } from 'ioredis';
import { createPool, type Pool } from 'mysql2/promise';
import { LOOPBACK, startRedis, type PrivateService } from '../../src/cli/launcher/index.js';
import type { SandboxControl } from '../../src/sandbox/index.js';
import { Client, type Json } from '../../test/support/client.js';
import { SharedClock } from './clock.js';
import { Endpoint } from './endpoint.js';
import { ask, Group } from './group.js';
import { History } from './history.js';
import { startBlankMysql } from './mysql.js';
import { runCommand, startSandboxProcess, startServerProcess, type Env, type Process } from './processes.js';
import { Storefront } from './storefront.js';
import { startToxiproxy, type Heal, type Link, type Network } from './toxiproxy.js';
import { Tripwire } from './tripwire.js';

const MYSQL_FLAGS = ['--skip-log-bin', '--performance-schema=OFF', '--innodb-buffer-pool-size=1G'];
const FETCH_LIMIT_MS = 600_000;

export interface ClusterOptions {
  instances: number;
  /** A function, for settings that are known only once an earlier `beforeAll` has run. */
  settings?: Env | (() => Env);
  /** Puts the tripwire between the instances and MySQL. */
  tripwire?: boolean;
  /**
   * Three members in place of one MySQL, with no Toxiproxy before them. The first instance is given every member, and
   * the others only `endpoint`. All read reports from the last member.
   */
  group?: boolean;
}

/** Server processes that reach a private MySQL, Redis and sandbox through Toxiproxy, and a storefront that uses them. */
export class Cluster {
  readonly storeKey = randomBytes(24).toString('hex');
  readonly clock = new SharedClock();
  readonly history = new History();
  readonly instances: Process[] = [];
  readonly shop = new Storefront(this);
  readonly group = new Group();
  mysql!: PrivateService;
  redis!: PrivateService;
  gateway!: SandboxControl;
  network!: Network;
  links!: Record<'mysql' | 'redis' | 'gateway', Link>;
  tripwire!: Tripwire;
  endpoint!: Endpoint;
  /** A client for `/api/v1/admin`. */
  operator!: Client;
  operatorToken!: string;
  env: Env = {};

  private pool!: Pool;
  private readonly pastLogs: string[] = [];
  private readonly owned: { close(): unknown }[] = [this.clock, this.group];

  constructor(private readonly options: ClusterOptions) {}

  async start(): Promise<void> {
    const starting = [
      this.options.group
        ? this.group.start().then(({ members }) => members[0]!)
        : this.own(startBlankMysql(MYSQL_FLAGS)),
      this.own(startRedis()),
      this.own(startSandboxProcess(this.clock.env)),
      this.own(startToxiproxy()),
    ] as const;
    // If one fails, the others must have started before `close` can end them.
    await Promise.allSettled(starting);
    const [mysql, redis, sandbox, network] = await Promise.all(starting);
    Object.assign(this, { mysql, redis, network, gateway: sandbox.control });
    const databaseUrl = `${mysql.url}/tongbo`;
    this.links = {
      mysql: await network.link('mysql', databaseUrl),
      redis: await network.link('redis', redis.url),
      gateway: await network.link('gateway', sandbox.url),
    };
    if (this.options.tripwire) this.tripwire = await this.own(new Tripwire(this.links.mysql.url).start());
    if (this.options.group) this.endpoint = await this.own(new Endpoint(databaseUrl).start());

    const { settings } = this.options;
    this.env = {
      ...sandbox.env,
      ...this.clock.env,
      DATABASE_URL: (this.tripwire ?? this.links.mysql).url,
      ...(this.options.group && {
        DATABASE_URL: `${this.group.url}/tongbo`,
        DATABASE_REPLICA_URL: `${this.group.members[2]!.url}/tongbo`,
      }),
      REDIS_URL: this.links.redis.url,
      TOSS_BASE_URL: this.links.gateway.url,
      PORTONE_BASE_URL: this.links.gateway.url,
      STORE_API_KEY: this.storeKey,
      ENCRYPTION_KEY: randomBytes(32).toString('base64'),
      STORE_WEBHOOK_URL: await this.receiveEvents(),
      STORE_WEBHOOK_SECRET: `whsec_${randomBytes(32).toString('base64')}`,
      LOG_LEVEL: 'error',
      JOB_POLL_MS: 200,
      RETRY_BASE_MS: 500,
      POINT_EARN_BPS: 100,
      ...(typeof settings === 'function' ? settings() : settings),
    };
    await runCommand(['migrate'], this.env);
    this.pool = createPool({ uri: databaseUrl, timezone: 'Z', decimalNumbers: true });
    this.owned.push({ close: () => this.pool.end() });
    const launching = Array.from({ length: this.options.instances }, (_, index) => this.replace(index));
    const adding = this.addOperator('operator');
    await Promise.allSettled([adding, ...launching]);
    [this.operatorToken] = await Promise.all([adding, ...launching]);
    this.operator = this.adminClient(this.operatorToken);
  }

  async close(): Promise<void> {
    await Promise.all(this.instances.map((instance) => instance.close()));
    for (const resource of this.owned.reverse()) await resource.close();
  }

  /** Kills the instance if it still runs, and starts another in its place. */
  async replace(index: number, settings: Env = {}): Promise<void> {
    const old = this.instances[index];
    if (old) {
      // Its output is gone if an earlier try to replace it has failed.
      this.pastLogs.push(await old.output().catch(() => ''));
      await old.close();
    }
    this.instances[index] = await startServerProcess({
      ...this.env,
      ...(this.options.group && index > 0 && { DATABASE_URL: this.endpoint.url }),
      ...settings,
      PORT: old ? new URL(old.url).port : 0,
    });
  }

  signal(index: number, signal: NodeJS.Signals): void {
    process.kill(this.instances[index]!.pid, signal);
  }

  /** Straight to MySQL, past every fault of the network. */
  async sql(statement: string, params: unknown[] = []): Promise<Json[]> {
    if (this.options.group) return ask(`${(await this.group.primary()).url}/tongbo`, statement, params);
    const [rows] = await this.pool.query(statement, params);
    return rows as Json[];
  }

  async makeReadOnly(): Promise<Heal> {
    await this.sql('SET GLOBAL super_read_only = ON');
    return () => this.sql('SET GLOBAL read_only = OFF');
  }

  askRedis(command: string, ...args: string[]): Promise<unknown> {
    const client = new Redis(this.redis.url);
    return client.call(command, ...args).finally(() => client.disconnect());
  }

  /** What any instance, living or dead, has logged as an error, other than that MySQL was away. */
  async loggedErrors(): Promise<string[]> {
    const logs = [...this.pastLogs, ...(await Promise.all(this.instances.map((instance) => instance.output())))];
    return logs
      .flatMap((log) => log.split('\n'))
      .filter((line) => /"level":"error"(?!.*The database is not answering)/.test(line));
  }

  async addOperator(name: string): Promise<string> {
    const printed = await runCommand(['operator', 'add', name, '--role', 'admin'], this.env);
    return printed.trim().split('\n').at(-1)!;
  }

  adminClient(token: string): Client {
    const authorization = `Bearer ${token}`;
    return new Client((instance) => `${this.instances[instance]!.url}/api/v1/admin`, { authorization });
  }

  private async receiveEvents(): Promise<string> {
    const receiver = createServer((request, response) => {
      json(request).then(
        (event) => (this.history.events.push(event), response.end()),
        // The sender was killed in mid-request.
        () => response.destroy(),
      );
    });
    await once(receiver.listen(0, LOOPBACK), 'listening');
    this.owned.push(receiver);
    return `http://${LOOPBACK}:${(receiver.address() as AddressInfo).port}`;
  }

  private async own<T extends { close(): unknown }>(starting: Promise<T>): Promise<T> {
    const resource = await starting;
    this.owned.push(resource);
    return resource;
  }
}

/** Gives the tests of a file one cluster. */
export function useCluster(options: ClusterOptions): Cluster {
  const cluster = new Cluster(options);
  beforeAll(() => cluster.start(), FETCH_LIMIT_MS);
  afterAll(() => cluster.close());
  return cluster;
}
