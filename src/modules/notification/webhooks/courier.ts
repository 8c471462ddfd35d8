import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Counter } from 'prom-client';
import { Webhook } from 'standardwebhooks';
import { Agent, request, type Dispatcher } from 'undici';
import { Clock } from '../../../platform/clock.js';
import { clip, describeError } from '../../../platform/errors.js';
import { newId } from '../../../platform/ids.js';
import { Metrics } from '../../../platform/metrics.js';
import type { Envelope } from '../../../platform/outbox/event.js';
import { Settings } from '../../../platform/settings.js';
import { currentTrace } from '../../../platform/tracing/spans.js';
import { MessageWriter } from '../message-writer.js';
import type { WebhookDelivery } from '../tables.js';
import { publicOnlyAgent } from './addresses.js';
import type { Target } from './targets.js';

const KEPT_CHARACTERS = 500;
/** A longer answer is cut off, which costs its connection. */
const READ_BYTES = 64 * 1024;

type Answer = Pick<WebhookDelivery, 'responseStatus' | 'responseBody' | 'error'>;

/** Posts one event to one endpoint, signed as the Standard Webhooks specification says. It follows no redirect. */
@Injectable()
export class Courier implements OnModuleDestroy {
  private readonly anywhere = new Agent();
  private readonly publicOnly = publicOnlyAgent();
  private readonly requests: Counter<'endpoint' | 'outcome'>;

  constructor(
    private readonly messages: MessageWriter,
    private readonly settings: Settings,
    private readonly clock: Clock,
    metrics: Metrics,
  ) {
    this.requests = new Counter({
      name: 'tongbo_webhook_requests_total',
      help: 'Requests that this instance made to webhook endpoints.',
      labelNames: ['endpoint', 'outcome'],
      registers: [metrics],
    });
  }

  async onModuleDestroy(): Promise<void> {
    await Promise.all([this.anywhere.destroy(), this.publicOnly.destroy()]);
  }

  /** Whatever the endpoint does comes back as the record of the request, for the caller to store. */
  async post(target: Target, event: Envelope): Promise<WebhookDelivery> {
    const body = JSON.stringify(await this.messages.compose(event));
    const [id, createdAt, startedAt] = [newId(), this.clock.now(), performance.now()];
    const answer = await this.exchange(target, event.id, body);
    const status = answer.responseStatus !== null && answer.responseStatus < 300 ? 'SUCCEEDED' : 'FAILED';
    this.requests.inc({ endpoint: target.id, outcome: status.toLowerCase() });
    const { id: eventId, sequence, type, orderNo, subjectId } = event;
    const about = { eventId, sequence, type, orderNo, subjectId };
    const durationMs = Math.round(performance.now() - startedAt);
    return { id, endpointId: target.id, ...about, status, ...answer, durationMs, createdAt };
  }

  private async exchange({ url, secrets, mayBePrivate }: Target, eventId: string, body: string): Promise<Answer> {
    const timeoutMs = this.settings.STORE_WEBHOOK_TIMEOUT_MS;
    const signal = AbortSignal.timeout(timeoutMs);
    // Not the injected clock: the receiver compares this with its own wall clock.
    const sentAt = new Date();
    try {
      const reply = await request(url, {
        method: 'POST',
        dispatcher: mayBePrivate ? this.anywhere : this.publicOnly,
        signal,
        headers: {
          'content-type': 'application/json',
          'user-agent': 'Tongbo',
          'webhook-id': eventId,
          'webhook-timestamp': String(Math.floor(sentAt.getTime() / 1000)),
          'webhook-signature': secrets.map((secret) => new Webhook(secret).sign(eventId, sentAt, body)).join(' '),
          traceparent: currentTrace() ?? undefined,
        },
        body,
      });
      return { responseStatus: reply.statusCode, responseBody: await beginningOf(reply.body), error: null };
    } catch (error) {
      // For a host with several addresses, Node gathers their errors in one that has no message of its own.
      const cause: unknown = error instanceof AggregateError ? error.errors[0] : error;
      const reason = signal.aborted ? `No answer within ${timeoutMs} ms` : describeError(cause);
      return { responseStatus: null, responseBody: null, error: reason };
    }
  }
}

async function beginningOf(body: Dispatcher.ResponseData['body']): Promise<string | null> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  try {
    for await (const chunk of body as AsyncIterable<Buffer>) {
      chunks.push(chunk);
      bytes += chunk.length;
      if (bytes > READ_BYTES) break;
    }
  } catch {
    // The status has decided the outcome, so a body that breaks off is kept as far as it came.
  }
  return clip(Buffer.concat(chunks).toString(), KEPT_CHARACTERS) || null;
}
