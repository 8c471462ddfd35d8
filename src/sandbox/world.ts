import { SystemClock, type Clock } from '../platform/clock.js';
import { DEFAULT_SWITCHES } from './control/inputs.js';
import { Book } from './state/book.js';
import type { Credentials } from './state/identity.js';
import { Processor } from './state/processor.js';
import { Timers } from './timers.js';
import { Courier } from './webhooks/courier.js';
import { CallLog } from './wire/call-log.js';
import { Chaos } from './wire/chaos.js';
import { Faults } from './wire/faults.js';

export type { Credentials };

export interface WorldOptions {
  /** Dates payments and ends their windows. Delays and resends run on real time. */
  clock?: Clock;
  /** Keeps payments and the generated credentials across restarts. */
  stateFile?: string;
  /** Random where left out. */
  credentials?: Partial<Credentials>;
  /** The Tongbo server's address. Without it, webhooks stay queued. */
  webhookBaseUrl?: string;
  /** `auto` by default. With `manual`, only the control API sends them. */
  deliverWebhooks?: 'auto' | 'manual';
  /** Multiplies the gaps between resends, of which the first is a minute. */
  webhookRetryScale?: number;
}

/** The whole state of one sandbox. */
export class World {
  readonly credentials: Credentials;
  readonly processor: Processor;
  readonly courier: Courier;
  readonly faults: Faults = new Faults();
  readonly chaos: Chaos = new Chaos();
  readonly timers: Timers = new Timers();
  /** The idempotency keys of requests that have yet to act. */
  readonly inFlight: Set<string> = new Set();
  calls: CallLog = new CallLog();

  constructor(options: WorldOptions) {
    const book = new Book(options.stateFile);
    const clock = options.clock ?? new SystemClock();
    const made = book.identity.credentials;
    // Toss's keys come in pairs, so the widget's secret brings the widget's client key with it.
    const forWidget = options.credentials?.tossSecretKey?.includes('_gsk_');
    const tossClientKey = forWidget ? made.tossClientKey.replace('_ck_', '_gck_') : made.tossClientKey;
    const tossBillingClientKey = options.credentials?.tossBillingSecretKey && `${made.tossClientKey}b`;
    this.credentials = { ...made, tossClientKey, tossBillingClientKey, ...options.credentials };
    this.processor = new Processor(
      book,
      this.credentials,
      clock,
      (change) => this.courier.announce(change),
      (card) => this.courier.announceDeletion(card),
    );
    this.courier = new Courier(this.processor, this.chaos, options.webhookRetryScale ?? 1, {
      baseUrl: options.webhookBaseUrl ?? null,
      deliver: options.deliverWebhooks ?? 'auto',
    });
  }

  clearFaults(): void {
    this.chaos.set();
    this.faults.clear();
  }

  reset(): void {
    this.clearFaults();
    this.processor.switches = DEFAULT_SWITCHES;
    this.courier.clear();
    this.calls = new CallLog();
  }

  async close(): Promise<void> {
    this.timers.clear();
    await this.courier.close();
    this.processor.book.close();
  }
}
