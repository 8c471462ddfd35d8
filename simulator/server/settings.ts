import type { Settings } from '../../src/platform/settings.js';
import { securityKeyOf } from '../../src/sandbox/toss/encryption.js';
import { loadSettings } from '../../src/settings.js';
import type { World } from '../world.js';

let defaults: Settings | undefined;

/** The defaults, but for the settings that change what the workflows do, which each seed draws. */
export function drawSettings({ dice, gateways: { credentials } }: World): Settings {
  // Nothing connects to these addresses.
  defaults ??= loadSettings({
    DATABASE_URL: 'mysql://simulator.invalid/tongbo',
    PUBLIC_URL: 'https://simulator.invalid',
    TOSS_BASE_URL: 'https://simulator.invalid',
    PORTONE_BASE_URL: 'https://simulator.invalid',
    STORE_API_KEY: 'simulator'.repeat(4),
    ENCRYPTION_KEY: Buffer.alloc(32).toString('base64'),
  });
  const drawn = {
    TOSS_SECRET_KEY: credentials.tossSecretKey,
    TOSS_BILLING_SECRET_KEY: credentials.tossBillingSecretKey,
    TOSS_PAYOUT_SECURITY_KEY: securityKeyOf(credentials),
    PORTONE_API_SECRET: credentials.portoneApiSecret,
    PORTONE_STORE_ID: credentials.portoneStoreId,
    PORTONE_CHANNEL_KEY: credentials.portoneChannelKey,
    PORTONE_BILLING_CHANNEL_KEY: credentials.portoneBillingChannelKey,
    GATEWAY_TIMEOUT_MS: dice.pick([5000, 60_000]),
    POINT_EARN_BPS: dice.pick([0, 0, 100]),
    POINT_REFUND_GRACE_DAYS: dice.pick([0, 1]),
    WALLET_CAP: dice.pick([60_000, 2_000_000]),
    ESCROW_AUTO_RELEASE_ENABLED: dice.percent(10),
    ESCROW_HOLD_SECONDS: dice.pick([60, 3600]),
    DUNNING_DAYS: dice.pick([defaults.DUNNING_DAYS, defaults.DUNNING_DAYS, [2], [3, 10, 20]]),
  };
  return { ...defaults, ...drawn };
}
