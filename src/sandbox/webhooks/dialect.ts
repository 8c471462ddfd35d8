import type { Change, Processor } from '../state/processor.js';
import type { Card } from '../state/records.js';

export interface Announcement {
  type: string;
  /** Called when the body is first needed. A benchmark queues many messages and sends none. */
  render: () => object;
}

/** What one gateway sends, and when it tries again. */
export interface Dialect {
  timeoutMs: number;
  resendGapsMinutes: readonly number[];
  /** Each gap is drawn between zero and its nominal length. */
  jittered: boolean;
  announce(processor: Processor, change: Change): Announcement[];
  announceDeletion(processor: Processor, card: Card): Announcement;
  headers(processor: Processor, message: { id: string; body: string; tries: number }): Record<string, string>;
  /** `status` is null when no answer came. */
  verdict(processor: Processor, status: number | null): 'delivered' | 'resend' | 'giveUp';
}
