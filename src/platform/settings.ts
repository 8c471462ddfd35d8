import { z } from 'zod';
import { urlPerHost } from './database/hosts.js';

const flag = z.stringbool({ error: 'must be true or false' }).default(false);
const count = (min: number, max: number, fallback: number) =>
  z.coerce.number().int().min(min).max(max).default(fallback);
const httpUrl = z
  .url({ protocol: /^https?$/, error: 'must be an http(s) URL' })
  // Commas are legal in a path, so a list of URLs would pass for one URL that leads nowhere.
  .refine((url) => !/\s|[,;]https?:/i.test(url), 'must be one URL, without spaces');
export const baseUrl: z.ZodType<string, string> = httpUrl.transform((url) => url.replace(/\/+$/, ''));
export const commaList = <Item extends string>(item: z.ZodType<Item, string>): z.ZodType<Item[], string> =>
  z
    .string({ error: 'is required' })
    .transform((list) => list.split(',').map((entry) => entry.trim()))
    .pipe(z.array(item));

const MYSQL_FORM = 'mysql://user:password@host:3306/database';
const mysqlUrl = z
  .string({ error: `is required, as ${MYSQL_FORM}` })
  .trim()
  .refine((list) => urlPerHost(list).every((url) => /^mysql:\/\/(?!([^/]*@)?\/)/.test(url) && URL.canParse(url)), {
    error: `must be ${MYSQL_FORM}, with commas between several hosts`,
    abort: true,
  })
  .regex(/\/\/[^/]+\/[\w-]+(\?|$)/, 'must end in the name of a database')
  // The driver would drop them without a word, and `?ssl-mode=REQUIRED` would connect in the clear.
  .refine((url) => !url.includes('?'), 'takes no options after "?"; for TLS, set DATABASE_TLS=true');

export const HOSTED_METHODS = ['CARD', 'EASY_PAY', 'TRANSFER', 'VIRTUAL_ACCOUNT', 'MOBILE'] as const;
export const MAX_INSTALLMENT_MONTHS = 36;

const fields = z.object({
  HOST: z.string().default('127.0.0.1'),
  PORT: count(0, 65_535, 3000),
  PUBLIC_URL: baseUrl.optional(),
  TRUSTED_PROXIES: commaList(z.union([z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()])).default([]),
  PUBLIC_REQUESTS_PER_MINUTE: count(1, 10_000_000, 600),
  ROLE: z.enum(['all', 'api', 'worker']).default('all'),
  CLOCK_SKEW_LIMIT_SECONDS: count(0, 86_400, 300),
  LOG_LEVEL: z.enum(['debug', 'info', 'warn', 'error', 'silent']).default('info'),

  DATABASE_URL: mysqlUrl,
  DATABASE_REPLICA_URL: mysqlUrl.refine((url) => urlPerHost(url).length === 1, 'must name one host').optional(),
  DATABASE_TLS: flag,
  DATABASE_TLS_CA_FILE: z.string().optional(),
  DATABASE_TLS_VERIFY: z.enum(['identity', 'authority']).default('identity'),
  DATABASE_POOL_SIZE: count(1, 500, 20),
  DATABASE_TIMEOUT_MS: count(100, 600_000, 2500),
  REDIS_URL: z.url({ protocol: /^rediss?$/, error: 'must be a redis:// URL' }).optional(),
  BUYER_LOCK_MS: count(1, 60_000, 5000),

  STORE_API_KEY: commaList(z.string().min(32, 'must be at least 32 characters')).default([]),
  ENCRYPTION_KEY: commaList(
    z.base64().refine((key) => Buffer.from(key, 'base64').length === 32, 'must be 32 bytes in base64'),
  ).default([]),
  ENCRYPTION_KEY_LOST: flag,

  PAYMENT_MODE: z.enum(['test', 'live']).default('test'),
  GATEWAY_TIMEOUT_MS: count(1, 600_000, 60_000),
  PAYOUT_PROVIDER: z.string().default('file'),
  HOSTED_PAYMENT_METHODS: commaList(z.enum(HOSTED_METHODS)).default(['CARD', 'TRANSFER', 'VIRTUAL_ACCOUNT']),
  HOSTED_DEPOSIT_HOURS: count(1, 720, 72),
  HOSTED_MAX_INSTALLMENT_MONTHS: z.coerce.number().int().min(0).max(MAX_INSTALLMENT_MONTHS).optional(),
  SHOP_NAME: z.string().max(100).optional(),
  // Its origin is written into the hosted page's content security policy, where other signs have a meaning.
  SHOP_LOGO_URL: httpUrl
    .pipe(z.url({ hostname: /^[a-z\d.-]+$/, error: 'must have a host of letters, digits, dots and dashes' }))
    .optional(),
  // In a .env file an unquoted # begins a comment, so it may be left out.
  SHOP_COLOR: z
    .string()
    .regex(/^#?[\da-f]{6}$/i, 'must be six hex digits, such as 0f7b4d')
    .transform((color) => `#${color.slice(-6)}`)
    .optional(),
  SHOP_SUPPORT_PHONE: z
    .string()
    .regex(/^\+?[\d ().-]{3,30}$/, 'must be a phone number, such as 1588-0000')
    .optional(),
  SHOP_SUPPORT_EMAIL: z.email('must be an email address').optional(),
  SHOP_TERMS_URL: httpUrl.optional(),
  SHOP_REFUND_POLICY_URL: httpUrl.optional(),

  JOB_POLL_MS: count(1, 3_600_000, 1000),
  RETRY_BASE_MS: count(1, 3_600_000, 15_000),
  EVENT_RETENTION_DAYS: count(1, 3650, 30),
  AUDIT_REREAD_ORDERS: count(1, 100_000_000, 20_000),
  AUDIT_FULL_EVERY_DAYS: count(1, 365, 7),
  GATEWAY_PAYOUT_DAYS: count(1, 365, 14),
  FILE_READER_MEMORY_MB: count(0, 65_536, 0),
  ORDER_TTL_SECONDS: count(1, 31_536_000, 1800),
  POINT_EARN_BPS: count(0, 10_000, 0),
  POINT_EARN_TTL_DAYS: count(0, 3650, 0),
  POINT_REFUND_GRACE_DAYS: count(0, 3650, 30),
  WALLET_CAP: count(1, 10_000_000_000, 2_000_000),
  CASH_RECEIPT_AUTO_ISSUE: flag,
  ESCROW_AUTO_RELEASE_ENABLED: flag,
  ESCROW_HOLD_SECONDS: count(0, 31_536_000, 604_800),
  DUNNING_DAYS: commaList(z.string().regex(/^[1-9]\d?$/, 'must be days from 1 to 99, such as 1,3,5,7'))
    .transform((days) => days.map(Number))
    .refine((days) => days.every((day, index) => day > (days[index - 1] ?? 0)), 'must rise')
    .default([1, 3, 5, 7]),

  KAFKA_ENABLED: flag,
  KAFKA_BROKERS: commaList(z.string().regex(/^\S+:\d+$/, 'must be host:port')).default([]),
  KAFKA_TLS: flag,
  KAFKA_TLS_CA_FILE: z.string().optional(),
  KAFKA_TLS_CERT_FILE: z.string().optional(),
  KAFKA_TLS_KEY_FILE: z.string().optional(),
  KAFKA_SASL_MECHANISM: z.enum(['plain', 'scram-sha-256', 'scram-sha-512']).optional(),
  KAFKA_SASL_USERNAME: z.string().optional(),
  KAFKA_SASL_PASSWORD: z.string().optional(),
  STORE_WEBHOOK_URL: httpUrl.optional(),
  STORE_WEBHOOK_SECRET: commaList(
    z
      .string()
      .refine(
        (secret) => /^whsec_./.test(secret) && z.base64().safeParse(secret.slice('whsec_'.length)).success,
        'must be whsec_ followed by base64',
      ),
  ).default([]),
  STORE_WEBHOOK_TIMEOUT_MS: count(1, 60_000, 15_000),
  WEBHOOK_ALLOW_PRIVATE: flag,

  // `Tracing` judges these, because a value that it cannot use must not stop the server.
  OTEL_EXPORTER_OTLP_ENDPOINT: z.string().optional(),
  OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: z.string().optional(),
  OTEL_EXPORTER_OTLP_PROTOCOL: z.string().default('http/protobuf'),
  OTEL_EXPORTER_OTLP_TRACES_PROTOCOL: z.string().optional(),
  OTEL_TRACES_EXPORTER: z.string().default('otlp'),
  OTEL_SDK_DISABLED: z.string().default('false'),
});

type Fields = z.output<typeof fields>;

/** Problems that lie between two settings. */
function conflicts(settings: Fields): string[] {
  const problems: string[] = [];
  const databaseIn = (url: string) => url.split('/').at(-1);
  if (
    settings.DATABASE_REPLICA_URL &&
    databaseIn(settings.DATABASE_REPLICA_URL) !== databaseIn(settings.DATABASE_URL)
  ) {
    problems.push('DATABASE_REPLICA_URL must end in the same database as DATABASE_URL');
  }
  if (settings.DATABASE_TLS_CA_FILE && !settings.DATABASE_TLS) {
    problems.push('DATABASE_TLS must be true for DATABASE_TLS_CA_FILE to be used');
  }
  // A public authority signs a certificate for anybody, so its signature alone proves nothing.
  if (settings.DATABASE_TLS_VERIFY === 'authority' && !settings.DATABASE_TLS_CA_FILE) {
    problems.push('DATABASE_TLS_CA_FILE is required with DATABASE_TLS_VERIFY=authority');
  }
  if (settings.KAFKA_ENABLED && settings.KAFKA_BROKERS.length === 0) {
    problems.push('KAFKA_BROKERS is required with KAFKA_ENABLED');
  }
  if (!settings.KAFKA_TLS && (settings.KAFKA_TLS_CA_FILE || settings.KAFKA_TLS_CERT_FILE)) {
    problems.push('KAFKA_TLS must be true for its certificate files to be used');
  }
  for (const names of [
    ['KAFKA_TLS_CERT_FILE', 'KAFKA_TLS_KEY_FILE'],
    ['KAFKA_SASL_MECHANISM', 'KAFKA_SASL_USERNAME', 'KAFKA_SASL_PASSWORD'],
  ] as const) {
    if (names.some((name) => settings[name]) && !names.every((name) => settings[name])) {
      problems.push(`${names.join(', ')} must be set together`);
    }
  }
  if (settings.STORE_WEBHOOK_URL && settings.STORE_WEBHOOK_SECRET.length === 0) {
    problems.push('STORE_WEBHOOK_SECRET is required with STORE_WEBHOOK_URL');
  }
  return problems;
}

export class SettingsError extends Error {
  constructor(readonly problems: string[]) {
    super(`Invalid settings: ${problems.join('; ')}`);
  }
}

/** The validated settings, under their names in the environment. A class, so that Nest can inject it by type. */
export class Settings extends (Object as unknown as new () => Readonly<Fields>) {}

/** Settings that the platform does not know, such as a gateway's. They are read and reported together with its own. */
export interface SettingsSection<Own = unknown> {
  fields: { [Name in keyof Own]: z.ZodType<Own[Name]> };
  /** Problems that lie between two settings. */
  conflicts(settings: Settings & Own): string[];
}

function fieldsWith(sections: readonly SettingsSection[]): typeof fields {
  return sections.reduce((all, section) => all.extend(section.fields), fields);
}

export function settingNames(sections: readonly SettingsSection[]): string[] {
  return Object.keys(fieldsWith(sections).shape);
}

/** The application calls this through `loadSettings` in `src/settings.ts`, which knows the sections. */
export function parseSettings(env: Record<string, string | undefined>, sections: readonly SettingsSection[]): Settings {
  // `NAME=` in a .env file means that the setting is not set.
  const parsed = fieldsWith(sections).safeParse(
    Object.fromEntries(Object.entries(env).filter(([, value]) => value !== '')),
  );
  const problems = parsed.success
    ? [...sections.flatMap((section) => section.conflicts(parsed.data)), ...conflicts(parsed.data)]
    : parsed.error.issues.map((issue) => `${String(issue.path[0])}: ${issue.message}`);
  if (!parsed.success || problems.length > 0) throw new SettingsError(problems);
  return parsed.data;
}
