import type { GatewayProbes } from '../probe.js';
import { TOSS_CHECKS } from './toss-checks.js';
import { tossProtocol } from './toss-gateway.js';
import { TOSS_API, type TossSettings } from './toss-settings.js';

export const tossProbes: GatewayProbes<TossSettings> = {
  endpoint: ({ TOSS_BASE_URL: baseUrl, TOSS_SECRET_KEY: secretKey = '' }) => ({
    setting: 'TOSS_BASE_URL',
    baseUrl,
    realUrl: TOSS_API,
    protocol: tossProtocol(secretKey),
  }),
  checks: TOSS_CHECKS,
};
