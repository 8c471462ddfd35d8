import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Json } from '../support/client.js';
import { storedOrder } from './stored-orders.js';

export const AMOUNT = 30_000;

/** An approval under a payment key that starts with this is declined. */
export const DECLINED = 'declined-';

interface Payment {
  totalAmount: number;
  approvedAt: Date;
  cancels: object[];
}

/** The least that passes for Toss, so that the gateway takes no CPU from what is measured. A payment's key is its order id. */
export class StubGateway {
  delayMs = 0;
  /** For the charges of registered cards alone. */
  cardDelayMs = 0;
  /** It acts on approvals, and answers nothing but errors. */
  down = false;
  /** Payments that it reports as still being decided, for ever. */
  readonly undecided = new Set<string>();
  /** How many of the stored orders its transaction list shows. */
  listed = 0;
  url!: string;
  /** Those of another amount than `AMOUNT`. The others are not kept, and are never refunded. */
  private readonly payments = new Map<string, Payment>();

  private readonly server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, this.url);
    const sent: Json = request.method === 'POST' ? await json(request) : null;
    const delayMs = pathname.startsWith('/v1/billing/') ? this.cardDelayMs : this.delayMs;
    if (delayMs > 0) await sleep(delayMs);
    const [status, body] = this.down
      ? [500, { code: 'FAILED_INTERNAL_SYSTEM_PROCESSING', message: 'Down' }]
      : sent?.paymentKey?.startsWith(DECLINED)
        ? [403, { code: 'REJECT_CARD_PAYMENT', message: 'Over the limit' }]
        : [200, this.answer(pathname, searchParams, sent)];
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  });

  async start(): Promise<this> {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
    return this;
  }

  close(): void {
    this.server.close().closeAllConnections();
  }

  private answer(path: string, query: URLSearchParams, sent: Json): unknown {
    if (path === '/v1/settlements') return [];
    if (path === '/v1/transactions') {
      const after = Number(query.get('startingAfter')?.slice(2) ?? 0);
      const length = Math.min(Number(query.get('limit')), this.listed - after);
      return Array.from({ length }, (_, index) => {
        const { orderNo, transactionKey, at } = storedOrder(after + index + 1);
        return {
          transactionKey,
          paymentKey: orderNo,
          orderId: orderNo,
          method: 'CARD',
          status: 'DONE',
          amount: AMOUNT,
          transactionAt: at,
        };
      });
    }
    return this.payment(
      sent?.orderId ??
        path
          .replace(/\/cancel$/, '')
          .split('/')
          .at(-1),
      sent,
    );
  }

  private payment(orderId: string, sent: Json): unknown {
    const now = new Date();
    const payment = this.payments.get(orderId) ?? { totalAmount: sent?.amount ?? AMOUNT, approvedAt: now, cancels: [] };
    if (payment.totalAmount !== AMOUNT) this.payments.set(orderId, payment);
    if (sent?.cancelAmount) {
      const { cancelAmount, cancelReason } = sent;
      payment.cancels.push({ transactionKey: randomUUID(), cancelAmount, cancelReason, canceledAt: now });
    }
    const charged = payment.cancels.length > 0 ? 'PARTIAL_CANCELED' : 'DONE';
    const status = this.undecided.has(orderId) ? 'UNDER_REVIEW' : charged;
    return { paymentKey: orderId, orderId, status, method: 'CARD', lastTransactionKey: orderId, ...payment };
  }
}
