import type { GatewayDescriptor } from '../descriptor.js';
import { PORTONE_DEPOSIT_LAYOUT } from './portone-exports.js';
import { PortOneGateway } from './portone-gateway.js';
import { PortOneHolders } from './portone-holders.js';
import { fitOrderName, providerNamed } from './portone-providers.js';
import { portOneProbes } from './portone-probes.js';
import { billingChannelOf, portOneSettings, type PortOneSettings } from './portone-settings.js';
import { portOneCardWindow, portOneWindow } from './portone-window.js';

export const portOne: GatewayDescriptor<PortOneSettings> = {
  name: 'portone',
  title: 'PortOne',
  label: { en: 'PortOne', ko: '포트원' },
  settings: portOneSettings,

  connect(settings, options) {
    const { PORTONE_API_SECRET: apiSecret, PORTONE_STORE_ID: storeId, PORTONE_CHANNEL_KEY: channelKey } = settings;
    if (!apiSecret || !storeId) return null;
    const credentials = {
      apiSecret,
      storeId,
      channelKey,
      provider: settings.PORTONE_PROVIDER,
      businessNumber: settings.PORTONE_BUSINESS_NUMBER,
      webhookSecrets: settings.PORTONE_WEBHOOK_SECRET,
      billing: { ...billingChannelOf(settings), chargesPerSecond: settings.PORTONE_CHARGES_PER_SECOND },
    };
    return new PortOneGateway(credentials, { ...options, baseUrl: settings.PORTONE_BASE_URL });
  },

  holders({ PORTONE_API_SECRET: apiSecret, PORTONE_BASE_URL: baseUrl }, options) {
    return apiSecret ? new PortOneHolders(apiSecret, { ...options, baseUrl }) : null;
  },

  // The provider behind the channel sets the minimums, and PortOne publishes none. These are Toss's, as one of them.
  methods: (settings) => ({
    EASY_PAY: { minimumAmount: 100 },
    // The card stays for a channel that is itself an easy pay, whose window draws on the buyer's cards.
    CARD: { minimumAmount: 100 },
    ...(!providerNamed(settings.PORTONE_PROVIDER).easyPayOnly && {
      MOBILE: { minimumAmount: 100 },
      TRANSFER: { minimumAmount: 200 },
      VIRTUAL_ACCOUNT: { minimumAmount: 200 },
    }),
  }),

  orderName: (name, settings) => fitOrderName(name, providerNamed(settings.PORTONE_PROVIDER)),
  window: portOneWindow,
  cardWindow: portOneCardWindow,
  webhook: { signed: true },
  probes: portOneProbes,
  depositLayout: PORTONE_DEPOSIT_LAYOUT,
};
