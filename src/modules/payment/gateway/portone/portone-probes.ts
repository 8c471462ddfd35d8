import type { GatewayProbes } from '../probe.js';
import { PORTONE_CHECKS } from './portone-checks.js';
import { portOneProtocol } from './portone-gateway.js';
import { PORTONE_QUESTIONS } from './portone-questions.js';
import { PORTONE_API, type PortOneSettings } from './portone-settings.js';

export const portOneProbes: GatewayProbes<PortOneSettings> = {
  endpoint: ({ PORTONE_BASE_URL: baseUrl, PORTONE_API_SECRET: apiSecret = '' }) => ({
    setting: 'PORTONE_BASE_URL',
    baseUrl,
    realUrl: PORTONE_API,
    protocol: portOneProtocol(apiSecret),
  }),
  checks: PORTONE_CHECKS,
  questions: PORTONE_QUESTIONS,
};
