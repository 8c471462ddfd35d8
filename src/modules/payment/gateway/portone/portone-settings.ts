import { z } from 'zod';
import { baseUrl, commaList, type SettingsSection } from '../../../../platform/settings.js';

export const PORTONE_API: string = 'https://api.portone.io';

export interface PortOneSettings {
  PORTONE_API_SECRET: string | undefined;
  PORTONE_STORE_ID: string | undefined;
  PORTONE_CHANNEL_KEY: string | undefined;
  PORTONE_WEBHOOK_SECRET: string[];
  PORTONE_BASE_URL: string;
}

export const portOneSettings: SettingsSection<PortOneSettings> = {
  fields: {
    PORTONE_API_SECRET: z.string().optional(),
    PORTONE_STORE_ID: z.string().optional(),
    PORTONE_CHANNEL_KEY: z.string().optional(),
    PORTONE_WEBHOOK_SECRET: commaList(z.string().min(1)).default([]),
    PORTONE_BASE_URL: baseUrl.default(PORTONE_API),
  },

  conflicts(settings) {
    const lacksStore = settings.PORTONE_API_SECRET && !settings.PORTONE_STORE_ID;
    return lacksStore ? ['PORTONE_STORE_ID is required with PORTONE_API_SECRET'] : [];
  },
};
