import { GATEWAYS } from './modules/payment/settings.js';
import { parseSettings, settingNames, type Settings } from './platform/settings.js';

const SECTIONS = GATEWAYS.map((gateway) => gateway.settings);

export const SETTING_NAMES: readonly string[] = settingNames(SECTIONS);

/** Reads the platform's settings and every gateway's. Throws a `SettingsError` that lists what is wrong with them. */
export function loadSettings(env: Record<string, string | undefined>): Settings {
  return parseSettings(env, SECTIONS);
}
