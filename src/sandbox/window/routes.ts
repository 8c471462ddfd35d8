import { readFileSync } from 'node:fs';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import type { Html } from '../../platform/html.js';
import { deposit } from '../control/buyer.js';
import { gatewayName } from '../control/inputs.js';
import { ControlRefusal, refuseOtherSites } from '../control/refusal.js';
import type { Processor } from '../state/processor.js';
import type { Payment } from '../state/records.js';
import { jsonOrText } from '../wire/json.js';
import type { World } from '../world.js';
import { CARD_OPENERS } from './card-openings.js';
import { OPENERS } from './openings.js';
import { Pages } from './pages.js';
import type { Language } from './texts.js';
import { Windows, type OpenWindow } from './windows.js';

const LISTED_ACCOUNTS = 50;
const SCRIPT = 'text/javascript; charset=utf-8';

type ById = { Params: { id: string } };

const pageQuery = z.object({
  lang: z.enum(['ko', 'en']).optional().catch(undefined),
  deposited: z.coerce.number().catch(-1),
});

/** What a buyer's browser sees of the sandbox. */
export function serveBrowsers(server: FastifyInstance, world: World): void {
  serveAssets(server);
  serveWindows(server, world);
  serveBank(server, world.processor);
}

function serveAssets(server: FastifyInstance): void {
  const asset = (name: string): string => readFileSync(new URL(`assets/${name}`, import.meta.url), 'utf8');
  for (const gateway of gatewayName.options) {
    // One scope for the two files, so that the shop's page gains no global besides the SDK's own.
    server.get(`/sdk/${gateway}.js`, (_, reply) =>
      reply.type(SCRIPT).send(`(() => {\n${asset('open-window.js')}\n${asset(`${gateway}.js`)}})();\n`),
    );
  }
  server.get('/assets/report.js', (_, reply) => reply.type(SCRIPT).send(asset('report.js')));
  server.get('/assets/window.css', (_, reply) => reply.type('text/css; charset=utf-8').send(asset('window.css')));
}

function serveWindows(server: FastifyInstance, world: World): void {
  const windows = new Windows(world);
  for (const [kind, openers] of Object.entries({ windows: OPENERS, 'card-windows': CARD_OPENERS })) {
    for (const gateway of gatewayName.options) {
      server.post(`/sdk/${gateway}/${kind}`, async ({ body, headers }, reply) => {
        // Any shop's page may ask. It gets a window only with the shop's public keys.
        reply.header('access-control-allow-origin', '*');
        const { id, redirects } = windows.open(
          openers[gateway](world.processor, jsonOrText(body)),
          headers.origin ?? '',
        );
        return { path: `/window/${id}`, redirects };
      });
    }
  }

  function show(request: FastifyRequest, reply: FastifyReply, window: OpenWindow | undefined): Promise<unknown> {
    const pages = pagesFor(request, window?.language);
    if (!window) return sendPage(reply.code(404), pages.gone());
    const { ending } = window;
    if (!ending) return sendPage(reply, 'purchase' in window ? pages.window(window) : pages.cardWindow(window));
    const { gateway } = 'purchase' in window ? window.purchase : window.registration;
    if (ending === 'abandoned') return sendPage(reply, pages.abandoned(gateway));
    if (!ending.url) return sendPage(reply, pages.report(window, ending));
    const url = new URL(ending.url);
    for (const [name, value] of Object.entries(ending.fields)) {
      if (value !== undefined) url.searchParams.set(name, String(value));
    }
    return Promise.resolve(reply.redirect(url.href, 303));
  }

  server.get<ById>('/window/:id', (request, reply) => show(request, reply, windows.find(request.params.id)));
  server.post<ById & { Body: string }>('/window/:id', (request, reply) => {
    const window = windows.find(request.params.id);
    if (window) windows.end(window, Object.fromEntries(new URLSearchParams(request.body)));
    return show(request, reply, window);
  });
}

function serveBank(server: FastifyInstance, processor: Processor): void {
  const { payments, awaitingDeposit } = processor.book;
  server.get('/', (_, reply) => reply.redirect('/accounts'));

  server.get('/accounts', (request, reply) => {
    const isOpen = ({ account }: Payment): boolean => processor.now() <= account!.dueAt;
    const waiting = [...awaitingDeposit].map((id) => payments.get(id)).filter(isOpen);
    const named = payments.rows[pageQuery.parse(request.query).deposited];
    const deposited = named?.state === 'PAID' ? named : undefined;
    return sendPage(reply, pagesFor(request).bank(waiting.slice(-LISTED_ACCOUNTS).reverse(), deposited));
  });

  server.post<ById>('/accounts/:id/deposit', (request, reply) => {
    refuseOtherSites(request.headers);
    const payment = payments.rows[Number(request.params.id)];
    if (!payment?.account) throw new ControlRefusal('There is no such account.', 404);
    // A second click finds the money there already.
    if (payment.state !== 'PAID') deposit(processor, payment);
    return reply.redirect(`/accounts?lang=${pagesFor(request).language}&deposited=${payment.id}`, 303);
  });
}

/** The buyer's own choice comes first, then the shop's, then the browser's. */
function pagesFor({ query, headers }: FastifyRequest, shops?: Language): Pages {
  const browsers = headers['accept-language']?.startsWith('ko') ? 'ko' : 'en';
  return new Pages(pageQuery.parse(query).lang ?? shops ?? browsers);
}

async function sendPage(reply: FastifyReply, page: Html): Promise<FastifyReply> {
  return reply
    .type('text/html; charset=utf-8')
    .header('cache-control', 'no-store')
    .header('content-security-policy', "default-src 'self'; img-src data:")
    .send(String(page));
}
