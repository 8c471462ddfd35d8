import { z } from 'zod';
import { failed, passed, skipped, warning, type Check } from '../../../../platform/checks.js';
import { DAY_MS, seoulDateTime } from '../../../../platform/seoul.js';
import { NO_SUCH_PAYMENT, tryKey, valueOf, type Probe } from '../probe.js';
import { pathSegment } from '../wire.js';
import { LEAST_VERSION } from './toss-gateway.js';
import type { TossSettings } from './toss-settings.js';

type TossCheck = Check<Probe<TossSettings>>;

const COPY_KEYS = "from the page of API keys in Toss's developer console";

const mode: TossCheck = {
  name: 'mode',
  run({ settings: { PAYMENT_MODE, TOSS_SECRET_KEY, TOSS_CLIENT_KEY } }) {
    const isOfKind = (key: string | undefined, kind: string): boolean =>
      new RegExp(`^${PAYMENT_MODE}_g?${kind}_`).test(key ?? '');
    if (!isOfKind(TOSS_SECRET_KEY, 'sk')) {
      return failed(
        `TOSS_SECRET_KEY is not a ${PAYMENT_MODE} secret key.`,
        `Copy the key that begins with ${PAYMENT_MODE}_sk_ or ${PAYMENT_MODE}_gsk_ ${COPY_KEYS}.`,
      );
    }
    if (!TOSS_CLIENT_KEY) {
      return warning(
        'TOSS_CLIENT_KEY is not set, so the hosted page cannot take a payment.',
        `Unless you have a payment page of your own, copy the client key ${COPY_KEYS}.`,
      );
    }
    if (!isOfKind(TOSS_CLIENT_KEY, 'ck')) {
      return failed(
        `TOSS_CLIENT_KEY is not a ${PAYMENT_MODE} client key.`,
        `Copy the key that begins with ${PAYMENT_MODE}_ck_ or ${PAYMENT_MODE}_gck_ ${COPY_KEYS}. Buyers can read this setting, so if it has held a secret key, have that key reissued.`,
      );
    }
    return passed(`Both keys are ${PAYMENT_MODE} keys.`);
  },
};

const key: TossCheck = {
  name: 'key',
  run: (probe) =>
    tryKey(
      probe,
      { path: `/v1/payments/${NO_SUCH_PAYMENT}`, absent: ['NOT_FOUND_PAYMENT', 'NOT_FOUND'] },
      `Copy TOSS_SECRET_KEY again ${COPY_KEYS}.`,
    ),
};

/** Only a payment shows the version that a key is on. */
const version: TossCheck = {
  name: 'version',
  needs: 'key',
  async run(probe) {
    const { clock } = probe;
    const recent = {
      startDate: seoulDateTime(clock.after(-7 * DAY_MS)),
      endDate: seoulDateTime(clock.now()),
      limit: 1,
    };
    const listed = await probe.read(z.array(z.object({ paymentKey: z.string() })), '/v1/transactions', recent);
    const [row] = valueOf(listed) ?? [];
    const payment =
      row && (await probe.read(z.object({ version: z.string() }), `/v1/payments/${pathSegment(row.paymentKey)}`));
    if (payment?.kind !== 'done') return skipped("No payment of the last 7 days shows the key's API version.");
    const found = `The key is on API version ${payment.value.version}.`;
    if (payment.value.version >= LEAST_VERSION) return passed(found);
    return warning(found, `Choose ${LEAST_VERSION} or later in Toss's developer console.`);
  },
};

const cards: TossCheck = {
  name: 'cards',
  needs: 'key',
  async run({ gateway: { billing }, settings }) {
    const { PAYMENT_MODE, TOSS_BILLING_SECRET_KEY, TOSS_BILLING_CLIENT_KEY } = settings;
    const copy = `of the merchant id that has the contract for automatic payments, ${COPY_KEYS}`;
    if (!billing) return skipped("The widget's keys charge no registered card. For that, set TOSS_BILLING_SECRET_KEY.");
    if (TOSS_BILLING_CLIENT_KEY && !TOSS_BILLING_CLIENT_KEY.startsWith(`${PAYMENT_MODE}_ck_`)) {
      return failed(
        `TOSS_BILLING_CLIENT_KEY is not a ${PAYMENT_MODE} client key.`,
        `Copy the ck key ${copy}. Buyers can read this setting, so if it has held a secret key, have that key reissued.`,
      );
    }
    const hasOwnKey = TOSS_BILLING_SECRET_KEY !== undefined && TOSS_BILLING_SECRET_KEY !== settings.TOSS_SECRET_KEY;
    const found = hasOwnKey && (await billing.gateway.lookUp({ gatewayOrderId: NO_SUCH_PAYMENT, paymentKey: null }));
    if (found && found.kind !== 'done') {
      return failed(
        `A lookup under the key for registered cards failed: ${found.message}`,
        `Set TOSS_BILLING_SECRET_KEY to the sk key ${copy}.`,
      );
    }
    if (hasOwnKey && !TOSS_BILLING_CLIENT_KEY) {
      return warning(
        'TOSS_BILLING_CLIENT_KEY is not set, so the hosted page may register cards under another merchant id, or none.',
        `Unless you open Toss's window yourself, copy the ck key ${copy}.`,
      );
    }
    return passed('The key for registered cards works. Only a registration shows whether it has their contract.');
  },
};

export const TOSS_CHECKS: TossCheck[] = [mode, key, version, cards];
