import { randomBytes } from 'node:crypto';
import { connect } from 'node:net';
import { once } from 'node:events';
import { createConnection, type Connection } from 'mysql2/promise';
import { runCommand, startServerProcess, type Env } from '../../chaos/support/processes.js';
import { startChild } from '../../src/cli/launcher/child.js';
import { freePort, launchServices, type Services } from '../../src/cli/launcher/index.js';
import { Client, type Json } from '../support/client.js';
import { StubGateway } from './stub-gateway.js';

export const SKUS = 1000;
export const STOCK = 10_000_000;

/** Both durability settings stay at 1, with the binary log on. */
const MYSQL_FLAGS = ['--innodb-buffer-pool-size=1G', '--innodb-redo-log-capacity=1G'];

export interface Target {
  url: string;
  pid: number;
  storeKey: string;
  sql(statement: string, params?: unknown[]): Promise<Json>;
}

export interface Installation extends Pick<Target, 'sql'> {
  env: Env;
  admin(target: Target): Promise<Client>;
  serve(env?: Env): Promise<Target & { close(): Promise<void> }>;
}

/** One MySQL, one Redis and the stub gateway, with a fresh database for each thing that is measured. */
export class Rig {
  private closers: (() => Promise<unknown>)[] = [];

  private constructor(
    private readonly services: Services,
    public gateway: StubGateway,
  ) {}

  static async start(): Promise<Rig> {
    const { BENCH_DATABASE_URL: databaseUrl, BENCH_REDIS_URL: redisUrl } = process.env;
    const services = await launchServices({ databaseUrl, redisUrl, flags: MYSQL_FLAGS, report: console.log });
    return new Rig(services, await new StubGateway().start());
  }

  /** A migrated database with a thousand skus and a thousand sellers. */
  async install(): Promise<Installation> {
    const { url, sql } = await this.database();
    const storeKey = randomBytes(24).toString('hex');
    const env = {
      DATABASE_URL: url,
      REDIS_URL: this.services.redisUrl,
      STORE_API_KEY: storeKey,
      TOSS_BASE_URL: this.gateway.url,
      TOSS_SECRET_KEY: `test_sk_${storeKey}`,
    };
    await runCommand(['migrate'], env);
    await fillStock(sql);
    const sellers = Array.from({ length: SKUS }, (_, n) => [
      `seller-${n}`,
      '판매자',
      270,
      null,
      new Date(),
      new Date(),
    ]);
    await sql('INSERT INTO sellers (id, name, feeBps, account, createdAt, updatedAt) VALUES ?', [sellers]);
    return {
      env,
      sql,
      serve: async (more = {}) => {
        const server = await startServerProcess({ ...env, ...more });
        this.own(server.close);
        return { ...server, storeKey, sql };
      },
      admin: async (target) => {
        const output = await runCommand(
          ['operator', 'add', `bench-${randomBytes(4).toString('hex')}`, '--role', 'admin'],
          env,
        );
        return new Client(() => `${target.url}/api/v1/admin`, {
          authorization: `Bearer ${output.trim().split('\n').at(-1)}`,
        });
      },
    };
  }

  async tongbo(env?: Env): Promise<Target> {
    return (await this.install()).serve(env);
  }

  async floor(kind: 'alone' | 'sharing'): Promise<Target> {
    const [{ url, sql }, port] = [await this.database(), await freePort()];
    const env = { DATABASE_URL: url, TOSS_BASE_URL: this.gateway.url, PORT: String(port) };
    const child = await startChild(
      process.execPath,
      ['--import', './scripts/typescript.js', `test/bench/floor/${kind}.ts`],
      env,
    );
    this.own(() => child.stop('SIGKILL'));
    await child.ready(async () => {
      const socket = connect(port, '127.0.0.1');
      await once(socket, 'connect').finally(() => socket.destroy());
    });
    await fillStock(sql);
    return { url: `http://127.0.0.1:${port}`, pid: child.pid, storeKey: '', sql };
  }

  /** Closed at the next `clear`, last first. */
  own(close: () => Promise<unknown>): void {
    this.closers.unshift(close);
  }

  async clear(): Promise<void> {
    for (const close of this.closers.splice(0)) await close();
    this.gateway.close();
    this.gateway = await new StubGateway().start();
  }

  async close(): Promise<void> {
    await this.clear();
    this.gateway.close();
    await this.services.close();
  }

  private async database(): Promise<Pick<Target, 'url' | 'sql'>> {
    const name = `tongbo_bench_${randomBytes(4).toString('hex')}`;
    const connection: Connection = await createConnection({
      uri: this.services.databaseUrl,
      timezone: 'Z',
      allowPublicKeyRetrieval: true,
    });
    const sql = async (statement: string, params?: unknown[]) => (await connection.query(statement, params))[0];
    await sql('CREATE DATABASE ?? COLLATE utf8mb4_0900_bin', [name]);
    await sql('USE ??', [name]);
    await sql(`SET time_zone = '+00:00'`);
    this.own(() => sql('DROP DATABASE ??', [name]).finally(() => connection.end()));
    return { url: new URL(`/${name}`, this.services.databaseUrl).href, sql };
  }
}

function fillStock(sql: Target['sql']): Promise<unknown> {
  return sql('INSERT INTO stock (sku, available) VALUES ?', [
    Array.from({ length: SKUS }, (_, n) => [`sku-${n}`, STOCK]),
  ]);
}
