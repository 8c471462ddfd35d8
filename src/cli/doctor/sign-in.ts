import { IdentityProvider, Operators } from '../../modules/admin/index.js';
import { failed, passed, skipped, warning } from '../../platform/checks.js';
import { describeError } from '../../platform/errors.js';
import type { InstallationCheck } from './installation.js';

const secondFactor: InstallationCheck = {
  name: 'second-factor',
  needs: 'migrations',
  async run({ app, settings }) {
    if (settings.PAYMENT_MODE === 'test') return skipped('It is required only in live mode.');
    if (settings.ENCRYPTION_KEY.length === 0) {
      return failed(
        'Without ENCRYPTION_KEY no authenticator can be set up, so a password lets only viewers into the console.',
        'Set ENCRYPTION_KEY to the output of `openssl rand -base64 32`.',
      );
    }
    const waiting = (await app.get(Operators).list())
      .filter(({ role, passwordHash, enrolledAt }) => role !== 'viewer' && passwordHash !== null && !enrolledAt)
      .map(({ name }) => name);
    if (waiting.length === 0) return passed('Every password that can change something has a second factor.');
    return warning(
      `No authenticator is set up for ${waiting.join(', ')}, so whoever has the password can set up their own.`,
      'Have each of them sign in to the console, or disable those who have left with `tongbo operator revoke`.',
    );
  },
};

const singleSignOn: InstallationCheck = {
  name: 'single-sign-on',
  async run({ app }) {
    const provider = app.get(IdentityProvider);
    if (!provider.issuer) return skipped('OIDC_ISSUER is not set.');
    try {
      await provider.discover();
    } catch (error) {
      return failed(
        `The provider's configuration cannot be read from ${provider.issuer}: ${describeError(error)}`,
        'Set OIDC_ISSUER to the `issuer` that the provider publishes, and let this machine reach it.',
      );
    }
    return passed(`${provider.issuer} answers. It must allow the redirect URI ${provider.redirectUri}.`);
  },
};

export const SIGN_IN_CHECKS: InstallationCheck[] = [secondFactor, singleSignOn];
