import { z } from 'zod';
import { failed, passed, skipped, warning, type Check, type Finding } from '../../../../platform/checks.js';
import { DAY_MS } from '../../../../platform/seoul.js';
import { NO_SUCH_PAYMENT, tryKey, valueOf, type Probe } from '../probe.js';
import { PROVIDER_NAMES, providerNamed, PROVIDERS, type ProviderName } from './portone-providers.js';
import { billingChannelOf, type PortOneSettings } from './portone-settings.js';
import { paymentPath } from './portone-store.js';

type PortOneProbe = Probe<PortOneSettings>;

const channel = z.object({ key: z.string().nullish(), type: z.string(), pgProvider: z.string() });
const eventPage = z.object({ items: z.array(z.object({ paymentEvent: z.object({ channel: channel.nullish() }) })) });

/** PortOne's API has no call that describes a channel, so only a payment that went through it can. */
async function findChannel(probe: PortOneProbe, channelKey: string): Promise<z.output<typeof channel> | null> {
  const { PORTONE_STORE_ID: storeId } = probe.settings;
  // In a busy store, one page of the longer period may end before a new channel's first payment.
  for (const days of [1, 89]) {
    const range = { from: probe.clock.after(-days * DAY_MS), until: probe.clock.after(1000) };
    const requestBody = JSON.stringify({ storeId, ...range, size: 1000 });
    const page = await probe.read(eventPage, '/payment-events-by-cursor', { requestBody });
    const channels = (valueOf(page)?.items ?? []).map(({ paymentEvent }) => paymentEvent.channel);
    const found = channels.findLast((one) => one?.key === channelKey);
    if (found) return found;
  }
  return null;
}

const key: Check<PortOneProbe> = {
  name: 'key',
  run: (probe) =>
    tryKey(
      probe,
      {
        path: paymentPath(NO_SUCH_PAYMENT),
        query: { storeId: probe.settings.PORTONE_STORE_ID },
        absent: ['PAYMENT_NOT_FOUND'],
      },
      "Copy PORTONE_API_SECRET and PORTONE_STORE_ID from PortOne's console. The secret is PortOne's own for V2, not the provider's.",
    ),
};

const channelCheck: Check<PortOneProbe> = {
  name: 'channel',
  needs: 'key',
  async run(probe) {
    const { PAYMENT_MODE: mode, PORTONE_CHANNEL_KEY, PORTONE_PROVIDER } = probe.settings;
    const useChannel = `Set PORTONE_CHANNEL_KEY to the key of a ${mode} channel in PortOne's console.`;
    if (!PORTONE_CHANNEL_KEY)
      return warning('PORTONE_CHANNEL_KEY is not set, so the hosted page cannot take a payment.', useChannel);
    const found = await findChannel(probe, PORTONE_CHANNEL_KEY);
    if (!found) {
      return warning(
        "No recent payment shows the channel's mode and provider.",
        'Make one payment through it, as `tongbo rehearse` does for a test channel, and run this again.',
      );
    }
    if (found.type !== mode.toUpperCase())
      return failed(`The channel is ${found.type}, but PAYMENT_MODE is ${mode}.`, useChannel);
    return judgeProvider(`It is a ${mode} channel of ${found.pgProvider}`, found.pgProvider, {
      name: 'PORTONE_PROVIDER',
      value: PORTONE_PROVIDER,
    });
  },
};

const cards: Check<PortOneProbe> = {
  name: 'cards',
  needs: 'key',
  async run(probe) {
    const { PAYMENT_MODE: mode, PORTONE_BILLING_CHANNEL_KEY: channelKey } = probe.settings;
    if (!channelKey) return skipped('PORTONE_BILLING_CHANNEL_KEY is not set, so cards use the channel for payments.');
    const { provider } = billingChannelOf(probe.settings);
    const useChannel = `Set PORTONE_BILLING_CHANNEL_KEY to the key of a ${mode} channel whose window registers cards.`;
    const { title, cards } = providerNamed(provider);
    if (cards?.lackWindow)
      return warning(`${title}'s window registers no card, so the hosted page cannot.`, useChannel);
    const found = await findChannel(probe, channelKey);
    if (!found) {
      return warning(
        "No recent charge shows the billing channel's mode and provider.",
        'Make one subscription through it, and run this again.',
      );
    }
    if (found.type !== mode.toUpperCase())
      return failed(`The billing channel is ${found.type}, but PAYMENT_MODE is ${mode}.`, useChannel);
    return judgeProvider(`It is a ${mode} channel of ${found.pgProvider}`, found.pgProvider, {
      name: 'PORTONE_BILLING_PROVIDER',
      value: provider,
    });
  },
};

/** The setting decides what the window is told, and a provider's window does not open under another's rules. */
function judgeProvider(
  channelIs: string,
  code: string,
  { name, value }: { name: string; value: ProviderName | undefined },
): Finding {
  const actual = PROVIDER_NAMES.find((provider) => PROVIDERS[provider].code === code);
  const advice = actual ? `Set ${name}=${actual}.` : `Leave ${name} unset, and rehearse each method.`;
  if (value && value !== actual) return failed(`${channelIs}, but ${name} is ${value}.`, advice);
  if (!actual) return warning(`${channelIs}, whose rules Tongbo does not know.`, advice);
  if (!value) return warning(`${channelIs}. Without ${name}, the strictest rules of all providers apply.`, advice);
  return passed(`${channelIs}, as ${name} says.`);
}

const signature: Check<PortOneProbe> = {
  name: 'signature',
  run({ settings }) {
    if (settings.PORTONE_WEBHOOK_SECRET.length > 0) return passed('Webhooks must be signed.');
    const advice = `Copy the webhook secret for ${settings.PAYMENT_MODE} mode from PortOne's console.`;
    return warning('PORTONE_WEBHOOK_SECRET is not set, so anybody can make the server look a payment up.', advice);
  },
};

export const PORTONE_CHECKS: Check<PortOneProbe>[] = [key, channelCheck, cards, signature];
