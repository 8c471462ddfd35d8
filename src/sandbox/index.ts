/** A local payment gateway that speaks Toss's and PortOne's wire protocols on one origin, and fails on request. */
import { sandboxControl, type SandboxControl } from './control/api.js';
import { createServer } from './server.js';
import { securityKeyOf } from './toss/encryption.js';
import { World, type Credentials, type WorldOptions } from './world.js';

export { sandboxControl };
export type { CallRecord, OrderRecord, PayResult, SandboxControl, WebhookRecord } from './control/api.js';
export type { Input as SandboxInput } from './control/inputs.js';

export interface SandboxOptions extends WorldOptions {
  /** Loopback by default: the control API has no authentication. */
  host?: string;
  /** A free one by default. */
  port?: number;
}

export interface Sandbox {
  url: string;
  credentials: Credentials;
  /** The settings that point a Tongbo server at this sandbox. */
  env: Record<string, string>;
  control: SandboxControl;
  close(): Promise<void>;
}

export async function startSandbox(options: SandboxOptions = {}): Promise<Sandbox> {
  const world = new World(options);
  const server = createServer(world);
  const url = await server.listen({ host: options.host ?? '127.0.0.1', port: options.port ?? 0 });
  const { credentials } = world;
  const { tossBillingSecretKey, tossBillingClientKey, portoneBillingChannelKey } = credentials;
  return {
    url,
    credentials,
    env: {
      TOSS_BASE_URL: url,
      TOSS_SECRET_KEY: credentials.tossSecretKey,
      TOSS_CLIENT_KEY: credentials.tossClientKey,
      TOSS_PAYOUT_SECURITY_KEY: securityKeyOf(credentials),
      PORTONE_BASE_URL: url,
      PORTONE_API_SECRET: credentials.portoneApiSecret,
      PORTONE_STORE_ID: credentials.portoneStoreId,
      PORTONE_CHANNEL_KEY: credentials.portoneChannelKey,
      PORTONE_WEBHOOK_SECRET: credentials.portoneWebhookSecret,
      ...(tossBillingSecretKey && { TOSS_BILLING_SECRET_KEY: tossBillingSecretKey }),
      ...(tossBillingClientKey && { TOSS_BILLING_CLIENT_KEY: tossBillingClientKey }),
      ...(portoneBillingChannelKey && { PORTONE_BILLING_CHANNEL_KEY: portoneBillingChannelKey }),
    },
    control: sandboxControl(url),
    async close() {
      await server.close();
      await world.close();
    },
  };
}
