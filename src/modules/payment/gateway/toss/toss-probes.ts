import type { GatewayProbes } from '../probe.js';
import { TOSS_CHECKS } from './toss-checks.js';
import { tossProtocol } from './toss-gateway.js';
import { TOSS_QUESTIONS } from './toss-questions.js';
import { TOSS_API, type TossSettings } from './toss-settings.js';

export const tossProbes: GatewayProbes<TossSettings> = {
  endpoint: ({ TOSS_BASE_URL: baseUrl, TOSS_SECRET_KEY: secretKey = '' }) => ({
    setting: 'TOSS_BASE_URL',
    baseUrl,
    realUrl: TOSS_API,
    protocol: tossProtocol(secretKey),
  }),
  checks: TOSS_CHECKS,
  questions: TOSS_QUESTIONS,
  failWith: {
    decline: { 'tosspayments-test-code': 'REJECT_CARD_PAYMENT' },
    serverError: { 'tosspayments-test-code': 'FAILED_INTERNAL_SYSTEM_PROCESSING' },
  },
};
