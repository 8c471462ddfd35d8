import type { Json } from '../../test/support/client.js';

/** One request of the storefront, with every answer that it got, however often it was sent. */
export interface Call {
  action: 'grant' | 'order' | 'confirm' | 'refund' | 'cancel' | 'confirm-purchase' | 'cash-receipt';
  buyerId: string;
  path: string;
  key: string;
  body: Json;
  /** Known from the start, or from the answer that made the order. */
  orderNo?: string;
  /** Such as `i2 503 DATABASE_UNAVAILABLE at 12.3s`. */
  tries: string[];
  /** The answers that promise something. There is more than one if the request was repeated afterwards. */
  finals: { status: number; body: Json; replayed: boolean }[];
}

/** What the world outside the server has seen and done. */
export class History {
  readonly calls: Call[] = [];
  /** Storefront webhooks, as they arrived. */
  readonly events: Json[] = [];
  /** What each sku was stocked with. */
  readonly stock = new Map<string, number>();
  readonly faults: string[] = [];
  /** Gateway order ids, until their webhook has been resent and taken. */
  readonly canceledInConsole = new Set<string>();
  private readonly began = performance.now();

  stamp(text: string): string {
    return `${text} at ${((performance.now() - this.began) / 1000).toFixed(1)}s`;
  }

  /** For a failure's report. */
  of(subject: string): string[] {
    return this.calls
      .filter(({ orderNo, buyerId }) => orderNo === subject || buyerId === subject)
      .map(({ action, body, tries }) => `${action} ${JSON.stringify(body)}: ${tries.join(', ')}`);
  }
}
