import { randomBytes } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { readFileSync } from 'node:fs';
import Fastify, { type FastifyReply } from 'fastify';
import type { Order } from '../../client/index.js';
import type { GatewayDescriptor, WindowMethod, WindowResult } from '../../modules/payment/index.js';
import { html, raw, type Html } from '../../platform/html.js';
import type { Settings } from '../../platform/settings.js';
import { CUSTOMER, type Payer } from './payer.js';

const SCRIPT = readFileSync(new URL('assets/page.js', import.meta.url), 'utf8');

interface Task {
  /** Tells this window's result from that of an earlier one, which the back button can send again. */
  no: string;
  instruction: string;
  opening: object;
}

interface Surroundings {
  descriptor: GatewayDescriptor;
  settings: Settings;
  signal: AbortSignal;
  say(line: string): void;
}

/**
 * Guides a person. The hosted page confirms a payment as soon as the buyer returns, so the windows whose confirm the
 * rehearsal must make itself are opened from a page of its own, on this machine's loopback address.
 */
export class Person implements Payer {
  readonly isPerson: boolean = true;
  private readonly server = Fastify({ forceCloseConnections: true });
  private readonly path = `/${randomBytes(12).toString('hex')}`;
  private readonly results = new EventEmitter();
  private task: Task | null = null;
  private tasks = 0;
  private url = '';

  private constructor(private readonly around: Surroundings) {}

  static async invite(around: Surroundings, port: number): Promise<Person> {
    const person = new Person(around);
    const { server, path } = person;
    server.get(path, (_, reply) => person.show(reply));
    server.get<{ Querystring: Record<string, string> }>(`${path}/return`, ({ query }, reply) => {
      person.take(query);
      return reply.redirect(path, 303);
    });
    person.url = (await server.listen({ host: '127.0.0.1', port })) + path;
    return person;
  }

  payOnHostedPage({ checkout }: Order): Promise<void> {
    this.around.say(`\n>> Open this link, and pay by card. Use a phone if the link reaches one.\n   ${checkout.url}\n`);
    return Promise.resolve();
  }

  async payInWindow(order: Order, method: WindowMethod, instruction: string): Promise<WindowResult | null> {
    const { descriptor, settings, signal } = this.around;
    const buyer = { customer: CUSTOMER, customerId: randomBytes(10).toString('hex'), appScheme: null };
    const purchase = { ...order.checkout, ...buyer, method, language: 'ko' as const, maxInstallmentMonths: 0 };
    this.task = { no: String(++this.tasks), instruction, opening: descriptor.window.request(purchase, settings) };
    this.around.say(`\n>> ${instruction}\n   ${this.url}\n`);
    const [result] = (await once(this.results, 'result', { signal })) as [WindowResult | null];
    return result;
  }

  close(): Promise<void> {
    return this.server.close();
  }

  /** A person who only closed the window gets the same task again. */
  private take({ task, skip, ...query }: Record<string, string>): void {
    if (!this.task || task !== this.task.no) return;
    const result = skip ? null : this.around.descriptor.window.result.safeParse(query).data;
    if (result === undefined || result?.kind === 'left') return;
    this.task = null;
    this.results.emit('result', result);
  }

  private show(reply: FastifyReply): FastifyReply {
    const page = html`<!doctype html>
      <html lang="en">
        <head>
          <meta charset="utf-8" />
          <title>Tongbo rehearsal</title>
          <link rel="icon" href="data:," />
          ${!this.task && html`<meta http-equiv="refresh" content="1" />`}
        </head>
        <body style="font: 18px/1.5 system-ui; max-width: 36em; margin: 3em auto">
          <h1>Tongbo rehearsal</h1>
          ${this.task ? this.taskView(this.task) : html`<p>The rehearsal is at work. Keep this page open until the terminal says that it has ended.</p>`}
        </body>
      </html>`;
    const headers = { 'cache-control': 'no-store', 'referrer-policy': 'strict-origin' };
    return reply.type('text/html; charset=utf-8').headers(headers).send(String(page));
  }

  private taskView({ no, instruction, opening }: Task): Html {
    const { descriptor, settings } = this.around;
    const { window } = descriptor;
    const back = `${this.path}/return?task=${no}`;
    return html`<p>${no}. ${instruction}</p>
      ${window.widget(settings)?.elementIds.map((id) => html`<div id="${id}" class="widget"></div>`)}
      <p>
        <button style="font: inherit" data-opening="${JSON.stringify(opening)}" data-back="${back}" disabled>
          Open the payment window
        </button>
        or <a href="${back}&skip=1">skip this one</a>
      </p>
      <p role="alert"></p>
      <script src="${window.sdk(settings).url}"></script>
      ${raw(`<script type="module">${window.script}${SCRIPT}</script>`)}`;
  }
}
