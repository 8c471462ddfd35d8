import { z } from 'zod';
import { baseUrl, commaList, type SettingsSection } from '../../../../platform/settings.js';
import { PROVIDER_NAMES, providerNamed, type ProviderName } from './portone-providers.js';

export const PORTONE_API: string = 'https://api.portone.io';

export interface PortOneSettings {
  PORTONE_API_SECRET: string | undefined;
  PORTONE_STORE_ID: string | undefined;
  PORTONE_CHANNEL_KEY: string | undefined;
  PORTONE_PROVIDER: ProviderName | undefined;
  PORTONE_BILLING_CHANNEL_KEY: string | undefined;
  PORTONE_BILLING_PROVIDER: ProviderName | undefined;
  PORTONE_CHARGES_PER_SECOND: number;
  PORTONE_PRODUCT_TYPE: 'REAL' | 'DIGITAL';
  PORTONE_ITEM_CODE: string | undefined;
  PORTONE_BUSINESS_NUMBER: string | undefined;
  PORTONE_WEBHOOK_SECRET: string[];
  PORTONE_BASE_URL: string;
}

/** The channel in which cards are registered. The payments' provider is taken to be its own only if it is their channel. */
export function billingChannelOf(settings: PortOneSettings): {
  channelKey: string | undefined;
  provider: ProviderName | undefined;
} {
  const channelKey = settings.PORTONE_BILLING_CHANNEL_KEY ?? settings.PORTONE_CHANNEL_KEY;
  const shared = channelKey === settings.PORTONE_CHANNEL_KEY ? settings.PORTONE_PROVIDER : undefined;
  return { channelKey, provider: settings.PORTONE_BILLING_PROVIDER ?? shared };
}

export const portOneSettings: SettingsSection<PortOneSettings> = {
  fields: {
    PORTONE_API_SECRET: z.string().optional(),
    PORTONE_STORE_ID: z.string().optional(),
    PORTONE_CHANNEL_KEY: z.string().optional(),
    PORTONE_PROVIDER: z.enum(PROVIDER_NAMES).optional(),
    PORTONE_BILLING_CHANNEL_KEY: z.string().optional(),
    PORTONE_BILLING_PROVIDER: z.enum(PROVIDER_NAMES).optional(),
    PORTONE_CHARGES_PER_SECOND: z.coerce.number().int().min(1).max(10_000).default(200),
    PORTONE_PRODUCT_TYPE: z.enum(['REAL', 'DIGITAL']).default('REAL'),
    PORTONE_ITEM_CODE: z.string().max(10).optional(),
    PORTONE_BUSINESS_NUMBER: z
      .string()
      .regex(/^\d{3}-?\d{2}-?\d{5}$/, 'must be the 10 digits of a business registration number')
      .optional(),
    PORTONE_WEBHOOK_SECRET: commaList(z.string().min(1)).default([]),
    PORTONE_BASE_URL: baseUrl.default(PORTONE_API),
  },

  conflicts(settings) {
    const lacksStore = settings.PORTONE_API_SECRET && !settings.PORTONE_STORE_ID;
    const lacksItemCode = providerNamed(settings.PORTONE_PROVIDER).needsItemCode && !settings.PORTONE_ITEM_CODE;
    return [
      ...(lacksStore ? ['PORTONE_STORE_ID is required with PORTONE_API_SECRET'] : []),
      ...(lacksItemCode ? [`PORTONE_ITEM_CODE is required with PORTONE_PROVIDER=${settings.PORTONE_PROVIDER}`] : []),
    ];
  },
};
