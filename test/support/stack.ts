import { randomBytes } from 'node:crypto';
import { afterAll, afterEach, beforeAll, expect } from '@jest/globals';
import type { Abstract, Type } from '@nestjs/common';
import { createConnection, type Connection } from 'mysql2/promise';
import { migrate, startServer, type Server } from '../../src/app.js';
import { Operators } from '../../src/modules/admin/index.js';
import type { Role } from '../../src/platform/http/operator.js';
import { Jobs } from '../../src/platform/jobs/jobs.js';
import { Outbox } from '../../src/platform/outbox/outbox.js';
import { loadSettings } from '../../src/settings.js';
import { startSandbox, type OrderRecord, type Sandbox, type SandboxControl } from '../../src/sandbox/index.js';
import { Client, ok, type Json } from './client.js';
import { TestClock, type Duration } from './clock.js';
import { Shop } from './shop.js';
import { undeclaredSealedPlaces } from './stored.js';

const FAULTS_BEFORE_RESTART = 4;

/** Settings by their names in the environment. `undefined` unsets one. */
export type Env = Record<string, string | number | boolean | undefined>;

export interface StackOptions {
  instances?: number;
  /** A function, for settings that are known only once an earlier `beforeAll` has run. */
  settings?: Env | (() => Env);
  /** Where the clock starts. */
  now?: string | Date;
  /** Off for a file that corrupts the books on purpose. */
  audit?: boolean;
  /** SQL that fills the database before it is migrated. */
  dump?: string;
  /** The sandbox starts from this file, and appends to it. */
  sandboxStateFile?: string;
  /** Keys for the sandbox to use in place of the ones that it makes. */
  credentials?: Partial<Sandbox['credentials']>;
}

/**
 * A database of its own, the sandbox gateway and the server instances, all on one clock. Nothing happens in the
 * background: jobs run at `runDueWork`, and webhooks arrive at `gateway.deliverWebhooks`.
 */
export class Stack {
  readonly clock: TestClock;
  readonly storeKey = randomBytes(24).toString('hex');
  readonly databaseUrl: string;
  readonly shop = new Shop(
    (instance) => `${this.url(instance)}/api/v1`,
    this.storeKey,
    () => this.gateway,
  );
  /** No credential, and paths from the root. */
  readonly anonymous = new Client((instance) => this.url(instance));
  sandbox!: Sandbox;

  private readonly database = `tongbo_test_${randomBytes(6).toString('hex')}`;
  private readonly encryptionKey = randomBytes(32).toString('base64');
  private readonly operators = new Map<string, Promise<Client & { token: string }>>();
  private servers: Server[] = [];
  private connection?: Connection;
  private overrides: Env = {};
  private faults = 0;
  private auditSkipped = false;

  constructor(private readonly options: StackOptions = {}) {
    this.clock = new TestClock(options.now);
    this.databaseUrl = new URL(`/${this.database}`, process.env.TEST_DATABASE_URL).href;
  }

  /** The sandbox's controls: the buyer's window, the gateway's console, faults, webhooks and the call log. */
  get gateway(): SandboxControl {
    return this.sandbox.control;
  }

  /** What the instances were started with, also for running a command against the same database. */
  get env(): Record<string, string> {
    const { settings } = this.options;
    const env: Env = {
      ...this.sandbox.env,
      PORT: 0,
      ROLE: 'api',
      LOG_LEVEL: process.env.TEST_LOG_LEVEL ?? 'silent',
      DATABASE_URL: this.databaseUrl,
      DATABASE_POOL_SIZE: 8,
      // A busy machine must not pass for an outage.
      DATABASE_TIMEOUT_MS: 30_000,
      CLOCK_SKEW_LIMIT_SECONDS: 0,
      REDIS_URL: process.env.TEST_REDIS_URL,
      STORE_API_KEY: this.storeKey,
      ENCRYPTION_KEY: this.encryptionKey,
      ...(typeof settings === 'function' ? settings() : settings),
      ...this.overrides,
    };
    return Object.fromEntries(Object.entries(env).map(([name, value]) => [name, String(value ?? '')]));
  }

  url(instance = 0): string {
    return this.servers[instance]!.url;
  }

  app(instance = 0): Server['app'] {
    return this.servers[instance]!.app;
  }

  /** One of an instance's services, for what HTTP cannot reach. */
  service<T>(type: Type<T> | Abstract<T>, instance = 0): T {
    return this.app(instance).get(type);
  }

  async start(): Promise<void> {
    this.sandbox = await startSandbox({
      clock: this.clock,
      stateFile: this.options.sandboxStateFile,
      credentials: this.options.credentials,
    });
    this.connection = await createConnection({ uri: process.env.TEST_DATABASE_URL!, timezone: 'Z' });
    await this.restore(this.options.dump ?? process.env.TEST_SCHEMA!);
    await migrate(loadSettings(this.env));
    await this.sql('USE ??', [this.database]);
    await this.startServers();
  }

  async stop(): Promise<void> {
    await this.sandbox?.control.clearFaults();
    await this.stopServers();
    await this.sandbox?.close();
    await this.connection?.query('DROP DATABASE IF EXISTS ??', [this.database]);
    await this.connection?.end();
  }

  /** Replaces every instance with a new one. `settings` apply until the end of the story or the next restart. */
  async restart(settings: Env = {}): Promise<void> {
    await this.stopServers();
    this.overrides = settings;
    this.faults = 0;
    await this.startServers();
  }

  /** Runs the named jobs, or all, until nothing is due. The instances compete for the work, as in production. */
  async runDueWork(...names: string[]): Promise<void> {
    await Promise.all(this.servers.map(({ app }) => app.get(Jobs).runDue(...names)));
    // Each may have stopped because another had locked what remained.
    if (this.servers.length > 1) await this.service(Jobs).runDue(...names);
  }

  /** Moves the clock, and runs what has come due. */
  async pass(duration: Duration): Promise<void> {
    this.clock.advance(duration);
    await this.runDueWork();
  }

  /** Hands pending events to the ledger and the other in-process listeners, and runs no other job. */
  async relayEvents(): Promise<void> {
    const outbox = this.service(Outbox);
    await outbox.catchUp(...outbox.localListeners());
  }

  async sql(statement: string, params: unknown[] = []): Promise<Json> {
    const [rows] = await this.connection!.query(statement, params);
    return rows;
  }

  /** A client for `/api/v1/admin`. The same name gives the same operator. */
  operator(role: Role = 'admin', name = `the-${role}`): Promise<Client & { token: string }> {
    if (!this.operators.has(name)) this.operators.set(name, this.addOperator(name, role));
    return this.operators.get(name)!;
  }

  /** What the gateway holds under the order's checkout id. */
  atGateway(order: Json): Promise<OrderRecord> {
    return this.gateway.order({ gateway: order.gateway, orderId: order.checkout.gatewayOrderId });
  }

  /** The gateway and our own records must agree that the buyer has paid this much, net of cancels. */
  async expectNetCharge(order: Json, won: number): Promise<void> {
    const now = await this.shop.buyer(order.buyerId).order(order);
    const refunded = now.refunds
      .filter((refund: Json) => refund.status === 'DONE')
      .reduce((sum: number, refund: Json) => sum + refund.gatewayAmount, 0);
    const ours = now.status === 'PAID' ? now.gatewayAmount - refunded : 0;
    expect({ gateway: (await this.atGateway(order)).net, ours }).toEqual({ gateway: won, ours: won });
  }

  async audit(): Promise<Json> {
    await this.relayEvents();
    return ok((await this.operator('admin', 'auditor')).get('/audit'));
  }

  /** For a story that leaves the books wrong on purpose. Later stories of the file are audited again. */
  skipAudit(): void {
    this.auditSkipped = true;
  }

  /** Leaves no fault, switch, webhook or setting behind for the next story, and checks the books. */
  async endStory(): Promise<void> {
    const audited = this.options.audit !== false && !this.auditSkipped;
    this.auditSkipped = false;
    // Breakers count in real time, so the failures of several quick stories would add up and open one.
    this.faults += (await this.gateway.callCounts()).faulted;
    await this.gateway.reset();
    await (Object.keys(this.overrides).length > 0 || this.faults >= FAULTS_BEFORE_RESTART
      ? this.restart()
      : this.aimWebhooks());
    if (audited) expect((await this.audit()).violations).toEqual([]);
  }

  private async restore(dump: string): Promise<void> {
    await this.sql('CREATE DATABASE ?? CHARACTER SET utf8mb4', [this.database]);
    const connection = await createConnection({ uri: this.databaseUrl, multipleStatements: true });
    await connection.query(dump).finally(() => connection.end());
  }

  private async startServers(): Promise<void> {
    const settings = loadSettings(this.env);
    while (this.servers.length < (this.options.instances ?? 1)) {
      this.servers.push(await startServer(settings, { clock: this.clock }));
    }
    await this.aimWebhooks();
  }

  private async stopServers(): Promise<void> {
    await Promise.all(this.servers.splice(0).map((server) => server.close()));
  }

  /** At the last instance, so that with two of them a webhook and a confirm meet only in the database. */
  private aimWebhooks(): Promise<void> {
    return this.gateway.setWebhookTarget({ baseUrl: this.url(this.servers.length - 1), deliver: 'manual' });
  }

  private async addOperator(name: string, role: Role): Promise<Client & { token: string }> {
    const { token } = await this.service(Operators).add(name, role);
    const client = new Client((instance) => `${this.url(instance)}/api/v1/admin`, { authorization: `Bearer ${token}` });
    return Object.assign(client, { token });
  }
}

/** Gives the stories of a file one stack, and ends each of them with the audit of the books. The file fails if it leaves a sealed value in a column that no schema lists under `sealed`. */
export function useStack(options?: StackOptions): Stack {
  const stack = new Stack(options);
  beforeAll(() => stack.start(), 180_000);
  afterEach(() => stack.endStory());
  afterAll(async () => {
    const undeclared = await undeclaredSealedPlaces(stack).finally(() => stack.stop());
    expect({ sealedButNotDeclared: undeclared }).toEqual({ sealedButNotDeclared: [] });
  });
  return stack;
}
