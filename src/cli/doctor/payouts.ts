import { GATEWAYS, type Gateways, type PayoutService } from '../../modules/payment/index.js';
import { failed, passed, runChecks, warning, type Check, type CheckResult } from '../../platform/checks.js';
import type { Settings } from '../../platform/settings.js';

const balance: Check<PayoutService> = {
  name: 'payouts.balance',
  async run(service) {
    const read = await service.balance();
    if (read.kind !== 'done') {
      return failed(
        `The payout service did not tell its balance: ${read.message}`,
        'Check its secret key. Payouts need a contract of their own, even for tests.',
      );
    }
    if (read.value > 0) return passed(`The payout service accepts the key, and can pay out ${read.value} won.`);
    return warning(
      'The payout service has nothing to pay out.',
      "Sales reach that balance only after the shop's settlement cycle.",
    );
  },
};

const encryption: Check<PayoutService> = {
  name: 'payouts.encryption',
  needs: balance.name,
  async run(service) {
    const tried = await service.tryWriting();
    if (tried.kind === 'done') return passed('The payout service can read an encrypted request.');
    return failed(
      `An encrypted request failed: ${tried.message}`,
      "Copy the security key again from the gateway's console.",
    );
  },
};

/** There is nothing to check for the bank file. */
export async function checkPayouts(settings: Settings, options: Gateways['options']): Promise<CheckResult[]> {
  const service = GATEWAYS.find(({ name }) => name === settings.PAYOUT_PROVIDER)?.payouts?.(settings, options);
  return service ? runChecks([balance, encryption], service).finally(() => service.close()) : [];
}
