import { z } from 'zod';
import { descriptorOf, GATEWAYS, Gateways } from '../../modules/payment/index.js';
import { failed, failedIfLive, passed, warning } from '../../platform/checks.js';
import { describeError } from '../../platform/errors.js';
import { PublicUrl } from '../../platform/http/public-url.js';
import type { InstallationCheck } from './installation.js';

const TIMEOUT_MS = 10_000;

const answer = z.object({ code: z.string().optional(), received: z.boolean().optional() });

/** A redirect is not followed, because a gateway would not follow it either. */
async function ask(url: string, init: RequestInit = {}): Promise<z.output<typeof answer> & { told: string }> {
  try {
    const reply = await fetch(url, { ...init, redirect: 'manual', signal: AbortSignal.timeout(TIMEOUT_MS) });
    const body: unknown = await reply.json().catch(() => null);
    return { ...answer.safeParse(body).data, told: `answers HTTP ${reply.status}, and not as Tongbo would` };
  } catch (error) {
    return { told: `cannot be reached from this machine (${describeError((error as Error).cause ?? error)})` };
  }
}

const publicUrl: InstallationCheck = {
  name: 'public-url',
  run({ settings: { PUBLIC_URL, PAYMENT_MODE, TRUSTED_PROXIES } }) {
    if (!PUBLIC_URL?.startsWith('https:')) {
      const found = PUBLIC_URL
        ? 'PUBLIC_URL is not https.'
        : "PUBLIC_URL is not set, so links lead to the server's own address.";
      return failedIfLive(
        PAYMENT_MODE,
        found,
        'Put TLS in front, and set PUBLIC_URL to the https address that buyers and gateways reach.',
      );
    }
    if (TRUSTED_PROXIES.length > 0) return passed(`Links lead to ${PUBLIC_URL}.`);
    return warning(
      "TRUSTED_PROXIES is not set, so all buyers share the proxy's rate limit.",
      'List the addresses of the proxy that ends TLS in TRUSTED_PROXIES.',
    );
  },
};

export const hostedPage: InstallationCheck = {
  name: 'hosted-page',
  async run({ app }) {
    const url = app.get(PublicUrl).of('/pay/');
    const { code, told } = await ask(`${url}doctor/progress`);
    if (code === 'LINK_NOT_FOUND') return passed(`${url} leads to Tongbo.`);
    return failed(`${url} ${told}.`, 'Start `tongbo serve`, and have PUBLIC_URL pass /pay/ on to it.');
  },
};

/** An empty message names no payment, so the server does nothing with it. */
const webhookRoutes: InstallationCheck = {
  name: 'webhook-routes',
  needs: 'gateways',
  async run({ app }) {
    const urls: string[] = [];
    for (const { name } of app.get(Gateways).all()) {
      const url = app.get(PublicUrl).of(`/api/v1/webhooks/${name}`);
      const { code, received, told } = await ask(url, {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: '{}',
      });
      if (!received && !(descriptorOf(name).webhook.signed && code === 'INVALID_SIGNATURE')) {
        return failed(
          `${url} ${told}.`,
          'Start `tongbo serve`, and have PUBLIC_URL pass /api/v1/webhooks/ on to it, with no redirect or sign-in.',
        );
      }
      urls.push(url);
    }
    return passed(`Tongbo answers at what you register with the gateway: ${urls.join(', ')}`);
  },
};

const gateways: InstallationCheck = {
  name: 'gateways',
  run({ app }) {
    const names = app
      .get(Gateways)
      .all()
      .map(({ name }) => descriptorOf(name).title);
    if (names.length > 0) return passed(`Set up: ${names.join(', ')}.`);
    const titles = GATEWAYS.map(({ title }) => title).join(' or ');
    return failed("No gateway's secret is set.", `Set the keys of ${titles}, as docs/going-live.md describes.`);
  },
};

export const PUBLIC_CHECKS: InstallationCheck[] = [publicUrl, hostedPage, gateways, webhookRoutes];
