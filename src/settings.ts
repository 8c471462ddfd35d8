import { SINGLE_SIGN_ON } from './modules/admin/settings.js';
import { GATEWAYS } from './modules/payment/settings.js';
import { parseSettings, settingNames, type Settings, type SettingsSection } from './platform/settings.js';

const PROVIDERS = ['file', ...GATEWAYS.filter((gateway) => 'payouts' in gateway).map(({ name }) => name)];

/** The platform does not know which gateways can pay sellers. */
const payoutProvider: SettingsSection = {
  fields: {},
  conflicts: ({ PAYOUT_PROVIDER }) =>
    PROVIDERS.includes(PAYOUT_PROVIDER) ? [] : [`PAYOUT_PROVIDER must be ${PROVIDERS.join(' or ')}`],
};

const SECTIONS = [...GATEWAYS.map((gateway) => gateway.settings), payoutProvider, SINGLE_SIGN_ON];

export const SETTING_NAMES: readonly string[] = settingNames(SECTIONS);

/** Reads the platform's settings and every gateway's. Throws a `SettingsError` that lists what is wrong with them. */
export function loadSettings(env: Record<string, string | undefined>): Settings {
  return parseSettings(env, SECTIONS);
}
