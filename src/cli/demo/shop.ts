import { randomBytes } from 'node:crypto';
import { startShop, type Shop } from '../../example/index.js';
import { freePort } from '../launcher/index.js';

const PREFERRED_PORT = 4200;

/** The example shop, with settings that put its name on the hosted page and send it the webhooks, unless the user's own do. */
export async function startDemoShop(sandboxUrl: string): Promise<Shop & { env: Record<string, string> }> {
  const { SHOP_NAME, STORE_WEBHOOK_URL, STORE_WEBHOOK_SECRET } = process.env;
  // Events are signed as they are sent, so a secret need not outlast the run.
  const secrets = STORE_WEBHOOK_SECRET || `whsec_${randomBytes(32).toString('base64')}`;
  const shop = await startShop({
    port: await freePort(PREFERRED_PORT),
    webhookSecret: STORE_WEBHOOK_URL ? undefined : secrets.split(',')[0]!.trim(),
    bankUrl: `${sandboxUrl}/accounts`,
  });
  return {
    ...shop,
    env: {
      SHOP_NAME: SHOP_NAME || '통보상회',
      ...(!STORE_WEBHOOK_URL && { STORE_WEBHOOK_URL: shop.webhookUrl, STORE_WEBHOOK_SECRET: secrets }),
    },
  };
}
