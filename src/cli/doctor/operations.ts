import { Operators } from '../../modules/admin/index.js';
import { WebhookEndpoints } from '../../modules/notification/index.js';
import { BillingMethods } from '../../modules/payment/index.js';
import { businessDaysAfter } from '../../modules/settlement/index.js';
import { failed, passed, warning } from '../../platform/checks.js';
import { Clock } from '../../platform/clock.js';
import { Database } from '../../platform/database/database.js';
import { Heartbeat } from '../../platform/jobs/heartbeat.js';
import { addDays, seoulDate } from '../../platform/seoul.js';
import type { InstallationCheck } from './installation.js';

const SIX_MONTHS_IN_DAYS = 184;

const worker: InstallationCheck = {
  name: 'worker',
  needs: 'migrations',
  async run({ app }) {
    const hosts = await app.get(Heartbeat).hosts();
    if (hosts.length > 0) return passed(`Background work runs on ${hosts.join(', ')}.`);
    return failed(
      'No instance does background work, so lost replies are not recovered and events are not delivered.',
      'Run `tongbo serve` with ROLE=all or ROLE=worker. If one is running, check its clock and its log.',
    );
  },
};

const operators: InstallationCheck = {
  name: 'operators',
  needs: 'migrations',
  async run({ app }) {
    const advice =
      'Add each person with `tongbo operator add`. One who was given a password or a role in the console also counts as the giver.';
    if (await app.get(Operators).haveTwoPeople(['admin', 'finance']))
      return passed('Two people can ask for and approve every kind of action.');
    if (await app.get(Operators).haveTwoPeople(['admin', 'finance', 'support'])) {
      return warning('A payout needs two people with the role finance or admin, and there are fewer.', advice);
    }
    return failed(
      'Forced cancels, adjustments and payouts need two people who are not viewers, and there are fewer.',
      advice,
    );
  },
};

const holidays: InstallationCheck = {
  name: 'holidays',
  async run({ app }) {
    const horizon = addDays(seoulDate(app.get(Clock).now()), SIX_MONTHS_IN_DAYS);
    const { holidaysKnown } = businessDaysAfter(addDays(horizon, -1), 1);
    if (holidaysKnown) return passed(`The table of bank holidays reaches ${horizon}.`);
    return failed(
      `The table of bank holidays does not reach ${horizon}, so a payout may be dated on a holiday.`,
      'Upgrade Tongbo, or its package @hyunbinseo/holidays-kr.',
    );
  },
};

const events: InstallationCheck = {
  name: 'events',
  needs: 'migrations',
  async run({ app, settings }) {
    const endpoints = await app.get(WebhookEndpoints).list();
    if (settings.KAFKA_ENABLED || endpoints.some(({ url, paused }) => url && !paused))
      return passed('Your shop has a way to hear of events.');
    return warning(
      'Nothing tells your shop of a deposit, or of a payment that ends after the buyer has left.',
      'Set STORE_WEBHOOK_URL and STORE_WEBHOOK_SECRET, or add a webhook endpoint in the console.',
    );
  },
};

const MOST_KEYS_COUNTED = 1000;

const removedCards: InstallationCheck = {
  name: 'removed-cards',
  needs: 'migrations',
  async run({ app }) {
    const waiting = await app.get(BillingMethods).undeleted(app.get(Database), MOST_KEYS_COUNTED);
    const [first] = waiting;
    if (!first) return passed('No removed card is waiting to be deleted at its gateway.');
    return warning(
      `Removed cards that their gateway has not deleted: ${waiting.length}. For ${first.id}: ${first.lastError}`,
      "They are charged no more, and Tongbo keeps trying. Check the gateway's keys for registered cards.",
    );
  },
};

export const OPERATIONS_CHECKS: InstallationCheck[] = [removedCards, worker, operators, holidays, events];
