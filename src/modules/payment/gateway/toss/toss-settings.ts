import { z } from 'zod';
import { baseUrl, type SettingsSection } from '../../../../platform/settings.js';

export const TOSS_API: string = 'https://api.tosspayments.com';

export interface TossSettings {
  TOSS_SECRET_KEY: string | undefined;
  TOSS_CLIENT_KEY: string | undefined;
  TOSS_BILLING_SECRET_KEY: string | undefined;
  TOSS_BILLING_CLIENT_KEY: string | undefined;
  TOSS_CHARGES_PER_SECOND: number | undefined;
  TOSS_PAYOUT_SECRET_KEY: string | undefined;
  TOSS_PAYOUT_SECURITY_KEY: string | undefined;
  TOSS_BASE_URL: string;
}

/** The payment widget has a pair of keys of its own, which opens no payment window. */
export function isWidgetKey(key: string | undefined): boolean {
  return /^(test|live)_g[cs]k_/.test(key ?? '');
}

/** The key that opens the window in which cards are registered. The widget's does not. */
export function billingClientKeyOf({ TOSS_BILLING_CLIENT_KEY, TOSS_CLIENT_KEY }: TossSettings): string | undefined {
  return TOSS_BILLING_CLIENT_KEY ?? (isWidgetKey(TOSS_CLIENT_KEY) ? undefined : TOSS_CLIENT_KEY);
}

const apiKey = z.string().refine((key) => !isWidgetKey(key), "must not be one of the payment widget's keys");

const KEYS = [
  'TOSS_SECRET_KEY',
  'TOSS_CLIENT_KEY',
  'TOSS_BILLING_SECRET_KEY',
  'TOSS_BILLING_CLIENT_KEY',
  'TOSS_PAYOUT_SECRET_KEY',
] as const;

export const tossSettings: SettingsSection<TossSettings> = {
  fields: {
    TOSS_SECRET_KEY: z.string().optional(),
    TOSS_CLIENT_KEY: z.string().optional(),
    TOSS_BILLING_SECRET_KEY: apiKey.optional(),
    TOSS_BILLING_CLIENT_KEY: apiKey.optional(),
    TOSS_CHARGES_PER_SECOND: z.coerce.number().int().min(1).max(10_000).optional(),
    TOSS_PAYOUT_SECRET_KEY: z.string().optional(),
    TOSS_PAYOUT_SECURITY_KEY: z
      .string()
      .regex(/^[0-9a-f]{64}$/i, 'must be 64 hexadecimal digits')
      .optional(),
    TOSS_BASE_URL: baseUrl.default(TOSS_API),
  },

  conflicts(settings) {
    const otherMode = settings.PAYMENT_MODE === 'live' ? 'test' : 'live';
    const ofOtherMode = KEYS.filter((name) => settings[name]?.startsWith(`${otherMode}_`)).map(
      (name) => `${name} is a ${otherMode} key, but PAYMENT_MODE is ${settings.PAYMENT_MODE}`,
    );
    const { TOSS_SECRET_KEY: secretKey, TOSS_CLIENT_KEY: clientKey } = settings;
    const unpaired = secretKey && clientKey && isWidgetKey(secretKey) !== isWidgetKey(clientKey);
    return [
      ...ofOtherMode,
      ...(unpaired ? ['TOSS_SECRET_KEY and TOSS_CLIENT_KEY must be one pair: sk with ck, or gsk with gck'] : []),
      ...(settings.TOSS_BILLING_SECRET_KEY && !secretKey
        ? ['TOSS_SECRET_KEY is required with TOSS_BILLING_SECRET_KEY, and may be the same key']
        : []),
      ...(settings.PAYOUT_PROVIDER === 'toss' ? payoutConflicts(settings) : []),
    ];
  },
};

function payoutConflicts(settings: TossSettings): string[] {
  const secretKey = settings.TOSS_PAYOUT_SECRET_KEY ?? settings.TOSS_SECRET_KEY;
  return [
    !settings.TOSS_PAYOUT_SECURITY_KEY && 'TOSS_PAYOUT_SECURITY_KEY is required with PAYOUT_PROVIDER=toss',
    (!secretKey || isWidgetKey(secretKey)) &&
      'PAYOUT_PROVIDER=toss needs an sk key in TOSS_PAYOUT_SECRET_KEY or TOSS_SECRET_KEY',
  ].filter((problem) => problem !== false);
}
