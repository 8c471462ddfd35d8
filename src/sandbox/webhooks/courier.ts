import { Agent, request } from 'undici';
import { newId } from '../../platform/ids.js';
import type { WebhookRecord } from '../control/api.js';
import type { GatewayName, Parsed } from '../control/inputs.js';
import { PORTONE_WEBHOOKS } from '../portone/webhooks.js';
import type { Change, Processor } from '../state/processor.js';
import type { Card } from '../state/records.js';
import { Timers } from '../timers.js';
import { TOSS_WEBHOOKS } from '../toss/webhooks.js';
import type { Chaos } from '../wire/chaos.js';
import type { Announcement, Dialect } from './dialect.js';

const DIALECTS: Record<GatewayName, Dialect> = { toss: TOSS_WEBHOOKS, portone: PORTONE_WEBHOOKS };
const KEPT_MESSAGES = 100_000;
const CONNECTIONS = 32;

type Message = Announcement & Omit<WebhookRecord, 'body' | 'headers'> & { body?: string };
type Filter = Parsed<'webhooks'>;

export interface Target {
  baseUrl: string | null;
  deliver: 'auto' | 'manual';
}

/** Queues each gateway's webhooks, and sends them by itself or on request. */
export class Courier {
  private messages: Message[] = [];
  private readonly timers = new Timers();
  private readonly agent = new Agent({ connections: CONNECTIONS });

  constructor(
    private readonly processor: Processor,
    private readonly chaos: Chaos,
    private readonly retryScale: number,
    public target: Target,
  ) {}

  announce(change: Change): void {
    const { gateway, orderId, terms } = change.payment;
    for (const announcement of DIALECTS[gateway].announce(this.processor, change)) {
      this.enqueue({ ...announcement, gateway, orderId }, terms.webhookDelayMs);
    }
  }

  /** The message is about no order, so it is filed under the card's customer key. */
  announceDeletion(card: Card): void {
    const { gateway, customerKey: orderId } = card;
    this.enqueue({ ...DIALECTS[gateway].announceDeletion(this.processor, card), gateway, orderId }, 0);
  }

  retarget(target: Target): void {
    this.target = target;
    this.timers.clear();
    if (this.automatic) for (const message of this.queued({})) this.schedule(message, 0);
  }

  list(filter: Filter): WebhookRecord[] {
    return this.select(filter).map((message) => this.record(message));
  }

  async deliver({ reversed, copies, together, ...filter }: Parsed<'deliverWebhooks'>): Promise<WebhookRecord[]> {
    const messages = reversed ? this.queued(filter).reverse() : this.queued(filter);
    const sends = messages.flatMap((message) => Array<Message>(copies).fill(message));
    if (together) await Promise.all(sends.map((message) => this.send(message)));
    else for (const message of sends) await this.send(message);
    return messages.map((message) => this.record(message));
  }

  drop(filter: Filter): WebhookRecord[] {
    const messages = this.queued(filter);
    for (const message of messages) message.state = 'DROPPED';
    return messages.map((message) => this.record(message));
  }

  clear(): void {
    this.timers.clear();
    // One that is on its way must not be sent again.
    for (const message of this.queued({})) message.state = 'DROPPED';
    this.messages = [];
  }

  async close(): Promise<void> {
    this.retarget({ baseUrl: null, deliver: 'manual' });
    await this.agent.destroy();
  }

  private get automatic(): boolean {
    return this.target.deliver === 'auto' && this.target.baseUrl !== null;
  }

  private enqueue(about: Announcement & Pick<Message, 'gateway' | 'orderId'>, heldMs: number): void {
    const message: Message = { id: `msg_${newId()}`, ...about, state: 'QUEUED', statuses: [] };
    if (this.messages.push(message) > 2 * KEPT_MESSAGES) this.messages.splice(0, KEPT_MESSAGES);
    if (!this.automatic) return;
    const { copies, delayMs } = this.chaos.webhookFate();
    if (copies === 0) message.state = 'DROPPED';
    else this.schedule(message, heldMs + delayMs, copies);
  }

  private select({ gateway, orderId, ids }: Filter): Message[] {
    const fitting = this.messages.filter(
      (message) => (!gateway || message.gateway === gateway) && (!orderId || message.orderId === orderId),
    );
    if (!ids) return fitting;
    const byId = new Map(fitting.map((message) => [message.id, message]));
    return ids.flatMap((id) => byId.get(id) ?? []);
  }

  private queued(filter: Filter): Message[] {
    return this.select(filter).filter(({ state }) => filter.ids !== undefined || state === 'QUEUED');
  }

  private schedule(message: Message, delayMs: number, copies = 1): void {
    this.timers.after(delayMs, () => {
      if (message.state === 'QUEUED') void this.sendOrResend(message, copies);
    });
  }

  private async sendOrResend(message: Message, copies: number): Promise<void> {
    await Promise.all(Array.from({ length: copies }, () => this.send(message)));
    if (message.state !== 'QUEUED' || !this.automatic) return;
    const { resendGapsMinutes, jittered } = DIALECTS[message.gateway];
    const gapMs = (resendGapsMinutes[message.statuses.length - 1] ?? 0) * 60_000 * this.retryScale;
    this.schedule(message, jittered ? gapMs * Math.random() : gapMs);
  }

  private async send(message: Message): Promise<void> {
    const dialect = DIALECTS[message.gateway];
    const status = await this.post(message, dialect.timeoutMs);
    const tries = message.statuses.push(status);
    const verdict = dialect.verdict(this.processor, status);
    const exhausted = verdict === 'giveUp' || tries > dialect.resendGapsMinutes.length;
    if (verdict === 'delivered') message.state = 'DELIVERED';
    else if (exhausted && message.state === 'QUEUED') message.state = 'GAVE_UP';
  }

  private async post(message: Message, timeoutMs: number): Promise<number | null> {
    const { body, headers } = this.record(message);
    const url = `${this.target.baseUrl?.replace(/\/$/, '')}/api/v1/webhooks/${message.gateway}`;
    const limits = { headersTimeout: timeoutMs, bodyTimeout: timeoutMs };
    try {
      const reply = await request(url, { method: 'POST', dispatcher: this.agent, headers, body, ...limits });
      await reply.body.dump();
      return reply.statusCode;
    } catch {
      return null;
    }
  }

  private record(message: Message): WebhookRecord {
    const { id, gateway, orderId, type, state, statuses } = message;
    const body = (message.body ??= JSON.stringify(message.render()));
    const headers = {
      'content-type': 'application/json',
      ...DIALECTS[gateway].headers(this.processor, { id, body, tries: statuses.length }),
    };
    return { id, gateway, orderId, type, body, headers, state, statuses };
  }
}
