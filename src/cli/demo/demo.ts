import { relative } from 'node:path';
import { migrate, startServer } from '../../app.js';
import { Operators } from '../../modules/admin/index.js';
import { seoulDateTime } from '../../platform/seoul.js';
import { loadSettings } from '../../settings.js';
import { startSandbox } from '../../sandbox/index.js';
import { freePort, launchServices } from '../launcher/index.js';
import type { Lifetime } from '../lifetime.js';
import { ShiftedClock } from './clock.js';
import { demoControls } from './controls.js';
import { DemoHome, shellQuoted } from './home.js';
import { demoOperators } from './operators.js';
import { SampleData } from './sample-data/index.js';
import { startDemoShop } from './shop.js';
import { forCommands } from './sourced.js';
import { TimeTravel } from './time-travel.js';

const PREFERRED_PORT = 3000;
const PREFERRED_SANDBOX_PORT = 4100;
/** The first resend comes after 3 seconds instead of a minute. */
const WEBHOOK_RETRY_SCALE = 0.05;

/** Starts everything that a payment needs. All of it ends with `lifetime`. */
export async function startDemo(lifetime: Lifetime): Promise<void> {
  const { env } = process;
  const home = new DemoHome();
  lifetime.own(await home.claim());
  const secrets = home.secrets();
  const clock = new ShiftedClock(home.clockLeadMs());
  const sampleData = new SampleData(home, clock);

  const sandbox = lifetime.own(
    await startSandbox({
      port: await freePort(PREFERRED_SANDBOX_PORT),
      clock,
      stateFile: home.path('sandbox.jsonl'),
      webhookRetryScale: WEBHOOK_RETRY_SCALE,
    }),
  );
  const services = lifetime.own(
    await launchServices({
      databaseUrl: env.DATABASE_URL,
      redisUrl: env.REDIS_URL,
      directory: home.path('mysql'),
      signal: lifetime.signal,
      report: console.log,
    }),
  );
  const shop = lifetime.own(await startDemoShop(sandbox.url));
  const demoSettings = {
    DATABASE_URL: env.DATABASE_URL || `${services.databaseUrl}/tongbo`,
    REDIS_URL: services.redisUrl,
    STORE_API_KEY: env.STORE_API_KEY || secrets.storeKey,
    ENCRYPTION_KEY: env.ENCRYPTION_KEY || secrets.encryptionKey,
    // Whatever else is configured, the demo moves no real money. A database stamped live refuses it.
    PAYMENT_MODE: 'test',
    // MySQL's clock stays behind when the demo's is moved.
    CLOCK_SKEW_LIMIT_SECONDS: '0',
    ...sandbox.env,
    ...shop.env,
  };
  const settings = loadSettings({
    ...env,
    ...demoSettings,
    PORT: env.PORT || String(await freePort(PREFERRED_PORT)),
    LOG_LEVEL: env.LOG_LEVEL || 'warn',
  });

  await migrate(settings);
  await sampleData.add({ settings, sandbox, signal: lifetime.signal });
  lifetime.signal.throwIfAborted();
  const server = lifetime.own(await startServer(settings, { clock }));
  const travel = lifetime.own(new TimeTravel(server.app, clock, home));
  await sandbox.control.setWebhookTarget({ baseUrl: server.url, deliver: 'auto' });

  const storeKey = settings.STORE_API_KEY[0]!;
  await shop.open({ baseUrl: server.url, apiKey: storeKey }, demoControls(server.app, travel, sandbox.control));
  const { demo, approver } = await demoOperators(server.app.get(Operators), home);
  home.publish(
    {
      TONGBO_URL: server.url,
      SANDBOX_URL: sandbox.url,
      SHOP_URL: shop.url,
      STORE_API_KEY: storeKey,
      OPERATOR_TOKEN: demo.token,
      APPROVER_TOKEN: approver.token,
      ...forCommands({
        DATABASE_URL: demoSettings.DATABASE_URL,
        ENCRYPTION_KEY: demoSettings.ENCRYPTION_KEY,
        TONGBO_HOME: home.folder,
      }),
    },
    { ...demoSettings, PUBLIC_URL: settings.PUBLIC_URL ?? server.url },
  );
  announce(home, {
    'Example shop': shop.url,
    Server: server.url,
    Console: `${server.url}/admin`,
    'API reference': `${server.url}/docs`,
    'Sandbox gateway': sandbox.url,
    'Store key': storeKey,
    'Operator token': demo.token,
    'Console sign-in': `${demo.name} / ${demo.password}`,
    'Second operator': `${approver.name} / ${approver.password}`,
    ...(home.clockLeadMs() > 0 && { 'Clock moved to': `${seoulDateTime(clock.now()).replace('T', ' ')} in Seoul` }),
  });
}

function announce(home: DemoHome, facts: Record<string, string>): void {
  const rows = Object.entries({ ...facts, Data: home.folder }).map(([name, value]) => `  ${name.padEnd(20)}${value}`);
  const nearby = relative('.', home.envFile);
  const envFile = nearby.startsWith('..') ? home.envFile : `./${nearby}`;
  console.log(`
Tongbo is ready. No real money moves here.

${rows.join('\n')}

To have these in another shell: source ${shellQuoted(envFile)}
Ctrl-C stops everything and keeps the data.`);
}
