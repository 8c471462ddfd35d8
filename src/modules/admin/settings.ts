import { z } from 'zod';
import { baseUrl, type Settings, type SettingsSection } from '../../platform/settings.js';

const LOOPBACK = /^http:\/\/(localhost|127\.0\.0\.1|\[::1\])(:\d+)?(\/|$)/;

const fields = {
  OIDC_ISSUER: z
    .url({ protocol: /^https?$/, error: 'must be an https URL' })
    .max(255)
    .refine((url) => url.startsWith('https:') || LOOPBACK.test(url), 'must be https, unless it is on this machine')
    .refine((url) => !url.includes('/.well-known/'), 'must be the issuer itself, without /.well-known/…')
    .transform((url) => new URL(url).href)
    .optional(),
  OIDC_CLIENT_ID: z.string().optional(),
  OIDC_CLIENT_SECRET: z.string().optional(),
  OIDC_CONSOLE_URL: baseUrl.optional(),
};

type Own = z.output<z.ZodObject<typeof fields>>;

const TOGETHER = ['OIDC_ISSUER', 'OIDC_CLIENT_ID', 'OIDC_CLIENT_SECRET'] as const;

export const SINGLE_SIGN_ON: SettingsSection<Own> = {
  fields,
  conflicts: (settings) =>
    TOGETHER.some((name) => settings[name]) && !TOGETHER.every((name) => settings[name])
      ? [`${TOGETHER.join(', ')} must be set together`]
      : [],
};

/** `loadSettings` has read this section together with the platform's own. */
export function singleSignOnSettings(settings: Settings): Own {
  return settings as Settings & Own;
}
