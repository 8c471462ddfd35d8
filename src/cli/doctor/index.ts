import { DataSource } from 'typeorm';
import { createApp } from '../../app.js';
import { checkGateway, descriptorOf, Gateways, withProbe } from '../../modules/payment/index.js';
import { failed, passed, runChecks, skipped, type CheckResult } from '../../platform/checks.js';
import type { Clock } from '../../platform/clock.js';
import { describeError } from '../../platform/errors.js';
import { SettingsError } from '../../platform/settings.js';
import { loadSettings } from '../../settings.js';
import { DATABASE_CHECKS } from './database.js';
import type { Installation, InstallationCheck } from './installation.js';
import { OPERATIONS_CHECKS } from './operations.js';
import { checkPayouts } from './payouts.js';
import { PUBLIC_CHECKS } from './public-routes.js';
import { SIGN_IN_CHECKS } from './sign-in.js';

/** In the order in which they run. Each gateway's own checks follow, from its descriptor. */
const CHECKS: InstallationCheck[] = [...DATABASE_CHECKS, ...OPERATIONS_CHECKS, ...SIGN_IN_CHECKS, ...PUBLIC_CHECKS];

/** Somebody is waiting at a terminal, and a read is tried three times. */
const GATEWAY_TIMEOUT_MS = 10_000;

/** Checks the installation that these settings describe. Whatever is wrong with it is a result, never an exception. */
export async function examine(env: NodeJS.ProcessEnv, clock?: Clock): Promise<CheckResult[]> {
  let installation: Installation;
  try {
    installation = await wire(env, clock);
  } catch (error) {
    const problems = error instanceof SettingsError ? error.problems : [describeError(error)];
    const advice = 'Correct it in the environment or in .env. docs/configuration.md explains each setting.';
    return [
      ...problems.map((problem) => ({ name: 'settings', ...failed(problem, advice) })),
      ...CHECKS.map(({ name }) => ({ name, ...skipped('It needs "settings" to pass.') })),
    ];
  }

  const { app, settings } = installation;
  try {
    const results = [{ name: 'settings', ...passed(`They are valid, for ${settings.PAYMENT_MODE} payments.`) }];
    results.push(...(await runChecks(CHECKS, installation)));
    const gateways = app.get(Gateways);
    const options = { ...gateways.options, timeoutMs: Math.min(settings.GATEWAY_TIMEOUT_MS, GATEWAY_TIMEOUT_MS) };
    for (const descriptor of gateways.all().map(({ name }) => descriptorOf(name))) {
      results.push(...(await withProbe(descriptor, settings, options, (probe) => checkGateway(descriptor, probe))));
    }
    return [...results, ...(await checkPayouts(settings, options))];
  } finally {
    const dataSource = app.get(DataSource);
    await app.close();
    if (dataSource.isInitialized) await dataSource.destroy();
  }
}

/** Unlike other commands, this one must start on a database that is missing or behind, and under a wrong clock. */
async function wire(env: NodeJS.ProcessEnv, clock?: Clock): Promise<Installation> {
  const given = loadSettings(env);
  // Logs must not mix with the report.
  const settings = given.LOG_LEVEL === 'debug' ? given : { ...given, LOG_LEVEL: 'silent' as const };
  return { app: await createApp(settings, clock), settings };
}
