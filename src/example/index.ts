/** A small storefront. It knows Tongbo only through `tongbo/client`, and keeps no record of money itself. */
import { readFileSync } from 'node:fs';
import fastify, { type FastifyInstance } from 'fastify';
import { Tongbo, verifyWebhook, WebhookVerificationError, type ClientOptions } from 'tongbo/client';
import { PLAN, SAMPLE_ACCOUNT, SELLERS } from './catalog.js';
import { Inbox } from './inbox.js';
import { serveStorefront } from './storefront.js';
import type { DemoControls } from './subscriptions.js';

export type { DemoControls };

export interface ShopOptions {
  port: number;
  /** One of the server's `STORE_WEBHOOK_SECRET`. Left out when the server sends its webhooks elsewhere. */
  webhookSecret?: string;
  /** Where a buyer deposits to a virtual account. */
  bankUrl: string;
}

export interface Shop {
  url: string;
  webhookUrl: string;
  /** A second step, because the server must be told `webhookUrl` before it has an address of its own. */
  open(tongbo: ClientOptions, demo: DemoControls): Promise<void>;
  close(): Promise<void>;
}

/** On loopback only: it has no sign-in, and gives points to whoever comes. */
export async function startShop({ port, webhookSecret, bankUrl }: ShopOptions): Promise<Shop> {
  const server = fastify({ forceCloseConnections: true });
  // A signature covers the body as it arrived, so nothing is parsed before a route sees it.
  server.removeAllContentTypeParsers();
  server.addContentTypeParser('*', { parseAs: 'string' }, (_, text, done) => done(null, text));

  let opened: { tongbo: Tongbo; demo: DemoControls } | undefined;
  const whenOpen = (): NonNullable<typeof opened> => {
    if (!opened) throw Object.assign(new Error('The shop is still opening.'), { statusCode: 503 });
    return opened;
  };
  const inbox = webhookSecret ? receiveWebhooks(server, webhookSecret) : null;
  serveAssets(server);
  const context = { tongbo: () => whenOpen().tongbo, demo: () => whenOpen().demo, inbox, bankUrl };
  await server.register(async (scope) => serveStorefront(scope, context));

  const url = await server.listen({ host: '127.0.0.1', port });
  return {
    url,
    webhookUrl: `${url}/webhooks/tongbo`,
    async open(options, demo) {
      const tongbo = new Tongbo(options);
      for (const [id, seller] of Object.entries(SELLERS)) {
        await tongbo.putSeller(id, { ...seller, bankAccount: { ...SAMPLE_ACCOUNT, holder: seller.name } });
      }
      await tongbo.putPlan(PLAN.id, { name: PLAN.name.ko, amount: PLAN.amount, interval: 'MONTH' });
      opened = { tongbo, demo };
    },
    close: () => server.close(),
  };
}

function receiveWebhooks(server: FastifyInstance, secret: string): Inbox {
  const inbox = new Inbox();
  server.post<{ Body?: string }>('/webhooks/tongbo', ({ body = '', headers }, reply) => {
    try {
      inbox.add(verifyWebhook(body, headers, secret));
    } catch (error) {
      if (error instanceof WebhookVerificationError) return reply.code(400).send(error.message);
      throw error;
    }
    return reply.code(204).send();
  });
  return inbox;
}

function serveAssets(server: FastifyInstance): void {
  for (const [name, type] of Object.entries({ 'shop.css': 'text/css', 'watch.js': 'text/javascript' })) {
    const content = readFileSync(new URL(`assets/${name}`, import.meta.url));
    server.get(`/assets/${name}`, (_, reply) => reply.type(`${type}; charset=utf-8`).send(content));
  }
}
