import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdir, mkdtemp, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it } from '@jest/globals';
import { createConnection } from 'mysql2/promise';
import { Tongbo, verifyWebhook } from 'tongbo/client';
import { SETTING_NAMES } from '../../src/settings.js';
import { forCommands } from '../../src/cli/demo/sourced.js';
import { demoEnv, tongbo } from '../support/cli.js';
import { useReceiver } from '../support/receiver.js';

const STORE_API_KEY = randomBytes(16).toString('hex');

let cwd;
let database;
let DATABASE_URL;
let started;

function start(args, env = {}) {
  started.push(tongbo(args, { cwd, env }));
  return started.at(-1);
}

const run = (args, env = {}) => start(args, env).exited;

async function sql(statement) {
  const connection = await createConnection(process.env.TEST_DATABASE_URL);
  await connection.query(statement);
  await connection.end();
}

beforeEach(async () => {
  cwd = await mkdtemp(join(tmpdir(), 'tongbo-cli-'));
  database = `tongbo_cli_${randomBytes(6).toString('hex')}`;
  DATABASE_URL = new URL(`/${database}`, process.env.TEST_DATABASE_URL).href;
  started = [];
});

afterEach(async () => {
  await Promise.all(started.map((command) => command.stop('SIGKILL')));
  await sql(`DROP DATABASE IF EXISTS ${database}`);
  await rm(cwd, { recursive: true });
});

describe('tongbo serve', () => {
  it('names every bad setting, from the environment first and then from .env', async () => {
    await writeFile(join(cwd, '.env'), 'STORE_API_KEY=short-secret\nPORT=eighty\n');
    const { code, stderr } = await run(['serve'], { PORT: '0' });

    expect(code).toBe(1);
    expect(stderr).toContain('DATABASE_URL: is required');
    expect(stderr).toContain('STORE_API_KEY: must be at least 32 characters');
    expect(stderr).not.toMatch(/PORT|short-secret/);
  });

  it('refuses pending migrations, serves once they are applied, and finishes a request after SIGTERM', async () => {
    const env = { DATABASE_URL, STORE_API_KEY, PORT: '0' };
    await sql(`CREATE DATABASE ${database}`);
    expect(await run(['serve'], env)).toMatchObject({ code: 1, stderr: expect.stringContaining('pending migrations') });

    const migrations = await Promise.all([run(['migrate'], { DATABASE_URL }), run(['migrate'], { DATABASE_URL })]);
    expect(migrations.map(({ code }) => code)).toEqual([0, 0]);
    expect(migrations.filter(({ stdout }) => stdout.includes('Applied'))).toHaveLength(1);

    // A demo in the same folder has moved its clock, which is nothing to a server.
    await mkdir(join(cwd, '.tongbo'));
    await writeFile(join(cwd, '.tongbo/clock.json'), JSON.stringify({ leadMs: 365 * 86_400_000 }));
    const server = start(['serve'], env);
    const [, url] = await server.prints(/"url":"([^"]+)"/);
    const plan = { name: '이달의 차', amount: 29_000, interval: 'MONTH' };
    const { updatedAt } = await new Tongbo({ baseUrl: url, apiKey: STORE_API_KEY }).putPlan('tea', plan);
    expect(Date.parse(updatedAt)).toBeLessThanOrEqual(Date.now());

    const put = request(`${url}/api/v1/stock/tea`, {
      method: 'PUT',
      agent: false,
      headers: { authorization: `Bearer ${STORE_API_KEY}`, 'content-type': 'application/json', expect: '100-continue' },
    });
    await once(put, 'continue');
    const exited = server.stop('SIGTERM');
    await server.prints(/"draining"/);
    const [response] = await once(put.end('{"available":3}'), 'response');

    expect(response.resume().statusCode).toBe(200);
    expect((await exited).code).toBe(0);
  }, 120_000);
});

describe('tongbo demo', () => {
  const storefront = useReceiver();

  it("keeps its credentials and data over a restart, lets other commands in, and honours the user's webhook", async () => {
    const env = {
      DATABASE_URL,
      REDIS_URL: process.env.TEST_REDIS_URL,
      PORT: '0',
      DEMO_SAMPLE_DATA: 'false',
      // The demo has to override these: together they would stop it.
      PAYMENT_MODE: 'live',
      TOSS_SECRET_KEY: 'live_sk_not_for_the_demo',
    };
    const first = start(['demo'], env);
    await first.prints(/Ctrl-C/);
    const before = demoEnv(cwd);
    const headers = { authorization: `Bearer ${before.STORE_API_KEY}`, 'content-type': 'application/json' };
    await fetch(`${before.TONGBO_URL}/api/v1/stock/cli`, { method: 'PUT', headers, body: '{"available":3}' });

    expect((await stat(join(cwd, '.tongbo/demo.env'))).mode & 0o777).toBe(0o600);
    expect(await run(['migrate', '--demo'])).toMatchObject({ code: 0, stdout: 'The database is up to date.\n' });
    expect(await first.stop('SIGINT')).toMatchObject({
      code: 0,
      stdout: expect.stringContaining(before.STORE_API_KEY),
    });
    expect(await run(['migrate', '--demo'])).toMatchObject({ code: 1, stderr: expect.stringContaining('No demo') });

    const secret = `whsec_${randomBytes(32).toString('base64')}`;
    await start(['demo'], { ...env, STORE_WEBHOOK_URL: storefront.url, STORE_WEBHOOK_SECRET: secret }).prints(/Ctrl-C/);
    const client = new Tongbo({ baseUrl: demoEnv(cwd).TONGBO_URL, apiKey: before.STORE_API_KEY });
    expect(await client.getStock('cli')).toMatchObject({ available: 3 });

    const buyer = client.buyer('cli');
    await buyer.grantPoints({ amount: 1000, reason: 'Welcome' });
    const items = [{ sku: 'cli', name: '녹차', unitPrice: 1000, quantity: 1 }];
    const { orderNo } = await buyer.placeOrder({ items, pointAmount: 1000 });
    const { promise: webhook, resolve } = Promise.withResolvers();
    storefront.answer = (response, request) => response.end(() => request.body.includes(orderNo) && resolve(request));
    await buyer.confirmPayment({ orderNo, amount: 0 });
    const request = await webhook;
    expect(verifyWebhook(request.body, request.headers, secret).type).toBe('payment.confirmed');
  }, 120_000);

  it("says what to install on a machine that has no MySQL, even in a shell that names an earlier demo's", async () => {
    const sourced = forCommands({ DATABASE_URL, ENCRYPTION_KEY: 'earlier', TONGBO_HOME: join(cwd, 'earlier') });
    const { code, stderr } = await run(['demo'], { ...sourced, PATH: cwd, XDG_CACHE_HOME: cwd });

    expect(code).toBe(1);
    expect(stderr).toMatch(/^tongbo: MySQL 8.4 was not found. Install micromamba.*\n$/);
  });
});

describe('tongbo sandbox', () => {
  it('prints the settings that reach it, and keeps its keys in a state file', async () => {
    const args = ['sandbox', '--port', '0', '--state', 'sandbox.jsonl'];
    const sandbox = start(args);
    const [, url, key] = await sandbox.prints(/^TOSS_BASE_URL=(.+)\nTOSS_SECRET_KEY=(.+)\n/m);

    expect((await fetch(`${url}/v1/payments/orders/order-1`)).status).toBe(401);
    expect((await sandbox.stop()).code).toBe(0);
    expect((await start(args).prints(/^TOSS_SECRET_KEY=(.+)\n/m))[1]).toBe(key);
  });
});

describe('the manual', () => {
  it('has every setting', async () => {
    const [manual, example] = await Promise.all(
      ['docs/configuration.md', '.env.example'].map((file) => readFile(file, 'utf8')),
    );

    expect(SETTING_NAMES.filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
    expect(SETTING_NAMES.filter((name) => !new RegExp(`^(# )?${name}=`, 'm').test(example))).toEqual([]);
  });

  it('has every command', async () => {
    const manual = await readFile('docs/configuration.md', 'utf8');
    const { stdout } = await run(['--help']);
    const commands = [...stdout.matchAll(/^ {2}(?!help)([a-z]+)/gm)].map(([, name]) => name);

    expect(commands).toContain('serve');
    expect(commands.filter((name) => !manual.includes(`\`tongbo ${name}`))).toEqual([]);
  });
});
