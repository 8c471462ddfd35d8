import { randomBytes } from 'node:crypto';
import { fastify } from 'fastify';
import { z } from 'zod';
import { startServer, type Server } from '../../../app.js';
import { Operators } from '../../../modules/admin/index.js';
import { describeError } from '../../../platform/errors.js';
import { Jobs } from '../../../platform/jobs/jobs.js';
import { Outbox } from '../../../platform/outbox/outbox.js';
import { SettingsError, type Settings } from '../../../platform/settings.js';
import { loadSettings } from '../../../settings.js';
import type { Sandbox } from '../../../sandbox/index.js';
import type { ShiftedClock } from '../clock.js';
import type { DemoHome } from '../home.js';
import { demoOperators } from '../operators.js';
import { playHistory } from './history.js';
import { playIncidents, UNDELIVERED } from './incidents.js';
import { Stage } from './stage.js';

interface Demo {
  settings: Settings;
  sandbox: Sandbox;
  signal: AbortSignal;
}

/** The recent past of a small marketplace, played through the real flows before the demo's own server starts. */
export class SampleData {
  private readonly wanted: boolean;

  /** The sandbox must run on `clock`. */
  constructor(
    private readonly home: DemoHome,
    private readonly clock: ShiftedClock,
  ) {
    const setting = z.stringbool().safeParse(process.env.DEMO_SAMPLE_DATA || 'true');
    if (!setting.success) throw new SettingsError(['DEMO_SAMPLE_DATA: must be true or false']);
    this.wanted = setting.data && Object.keys(home.secrets().operators).length === 0 && home.clockLeadMs() === 0;
  }

  /** The demo is of use without it, so a failure is reported and no more. */
  async add(demo: Demo): Promise<void> {
    if (!this.wanted) return;
    const storefront = fastify().post<{ Body: { reference: string | null } }>('/', ({ body }, reply) =>
      reply.code(body.reference === UNDELIVERED ? 503 : 204).send(),
    );
    let server: Server | undefined;
    try {
      const settings = ownSettings(demo, await storefront.listen({ host: '127.0.0.1', port: 0 }));
      server = await startServer(settings, { clock: this.clock });
      await this.play(server, demo);
    } catch (error) {
      demo.signal.throwIfAborted();
      console.error(`The sample data is incomplete: ${describeError(error)}`);
    } finally {
      this.clock.reset();
      await demo.sandbox.control.reset();
      await server?.close();
      await storefront.close();
    }
  }

  private async play({ url, app }: Server, { settings, sandbox, signal }: Demo): Promise<void> {
    const { demo, approver } = await demoOperators(app.get(Operators), this.home);
    const tokens = { store: settings.STORE_API_KEY[0]!, demo: demo.token, approver: approver.token };
    const stage = new Stage({ url, tokens, gateway: sandbox.control, clock: this.clock, jobs: app.get(Jobs), signal });
    // A database of the user's own may have orders already.
    if ((await stage.call<{ data: unknown[] }>('demo', 'GET /admin/orders?limit=1')).data.length > 0) return;

    console.log('Making sample data');
    await sandbox.control.setWebhookTarget({ baseUrl: url, deliver: 'manual' });
    await playHistory(stage);
    await playIncidents(stage);
    this.clock.reset();
    await app.get(Outbox).catchUp(...app.get(Outbox).listeners());
    await stage.call('demo', 'GET /admin/audit');
  }
}

/** The user's timings would change the stories, and their storefront and Kafka must not be sent them. */
function ownSettings({ settings, sandbox }: Demo, storefrontUrl: string): Settings {
  return loadSettings({
    ...sandbox.env,
    DATABASE_URL: settings.DATABASE_URL,
    DATABASE_TLS: String(settings.DATABASE_TLS),
    DATABASE_TLS_CA_FILE: settings.DATABASE_TLS_CA_FILE,
    DATABASE_TLS_VERIFY: settings.DATABASE_TLS_VERIFY,
    // The stories are played in the past.
    CLOCK_SKEW_LIMIT_SECONDS: '0',
    DATABASE_TIMEOUT_MS: '30000',
    STORE_API_KEY: settings.STORE_API_KEY.join(),
    ENCRYPTION_KEY: settings.ENCRYPTION_KEY.join(),
    ENCRYPTION_KEY_LOST: String(settings.ENCRYPTION_KEY_LOST),
    STORE_WEBHOOK_URL: storefrontUrl,
    STORE_WEBHOOK_SECRET: `whsec_${randomBytes(32).toString('base64')}`,
    PAYOUT_PROVIDER: 'toss',
    PORT: '0',
    ROLE: 'api',
    LOG_LEVEL: 'silent',
  });
}
