import type { GatewayDescriptor } from '../descriptor.js';
import { TOSS_EXPORTS } from './toss-exports.js';
import { TossGateway } from './toss-gateway.js';
import { TossPayoutService } from './toss-payout-service.js';
import { tossProbes } from './toss-probes.js';
import { TOSS_API, tossSettings, type TossSettings } from './toss-settings.js';
import { tossCardWindow, tossWindow } from './toss-window.js';

export const toss: GatewayDescriptor<TossSettings> = {
  name: 'toss',
  title: 'Toss Payments',
  label: { en: 'Toss', ko: '토스페이먼츠' },
  settings: tossSettings,

  connect(settings, options) {
    const { TOSS_SECRET_KEY: secretKey, TOSS_BASE_URL: baseUrl } = settings;
    if (!secretKey) return null;
    // Toss's test mode takes 100 requests a minute. It publishes no limit for live keys.
    const usualRate = baseUrl === TOSS_API && options.mode === 'test' ? 1 : 200;
    const billing = {
      secretKey: settings.TOSS_BILLING_SECRET_KEY ?? secretKey,
      chargesPerSecond: settings.TOSS_CHARGES_PER_SECOND ?? usualRate,
    };
    return new TossGateway({ secretKey, billing }, { ...options, baseUrl });
  },

  payouts(settings, options) {
    const { TOSS_PAYOUT_SECRET_KEY: secretKey = settings.TOSS_SECRET_KEY, TOSS_PAYOUT_SECURITY_KEY: securityKey } =
      settings;
    if (!secretKey || !securityKey) return null;
    return new TossPayoutService({ secretKey, securityKey }, { ...options, baseUrl: settings.TOSS_BASE_URL });
  },

  // Toss states one minimum for cards and one for bank accounts, which we take to cover their kin too.
  methods: () => ({
    CARD: { minimumAmount: 100 },
    EASY_PAY: { minimumAmount: 100 },
    MOBILE: { minimumAmount: 100 },
    TRANSFER: { minimumAmount: 200 },
    VIRTUAL_ACCOUNT: { minimumAmount: 200 },
  }),

  // Toss takes any 100 characters, and no order's name is longer.
  orderName: (name) => name,
  window: tossWindow,
  cardWindow: tossCardWindow,
  webhook: { signed: false },
  probes: tossProbes,
  exportLayouts: TOSS_EXPORTS,
};
