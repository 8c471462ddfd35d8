import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { storedOrder } from './stored-orders.js';

export const AMOUNT = 30_000;

/** The least that passes for Toss, so that the gateway takes no CPU from what is measured. A payment's key is its order id. */
export class StubGateway {
  delayMs = 0;
  /** It acts on approvals, and answers nothing but errors. */
  down = false;
  /** Payments that it reports as still being decided, for ever. */
  readonly undecided = new Set<string>();
  /** How many of the stored orders its transaction list shows. */
  listed = 0;
  url!: string;

  private readonly server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, this.url);
    const sent = request.method === 'POST' ? ((await json(request)) as { orderId: string }) : null;
    if (this.delayMs > 0) await sleep(this.delayMs);
    const body = this.down
      ? { code: 'FAILED_INTERNAL_SYSTEM_PROCESSING', message: 'Down' }
      : this.answer(pathname, searchParams, sent);
    response.writeHead(this.down ? 500 : 200, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  });

  async start(): Promise<this> {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
    return this;
  }

  close(): void {
    this.server.close().closeAllConnections();
  }

  private answer(path: string, query: URLSearchParams, sent: { orderId: string } | null): unknown {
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
    const orderId = sent?.orderId ?? path.split('/').at(-1);
    const status = this.undecided.has(orderId) ? 'UNDER_REVIEW' : 'DONE';
    return {
      paymentKey: orderId,
      orderId,
      status,
      method: 'CARD',
      totalAmount: AMOUNT,
      approvedAt: new Date(),
      lastTransactionKey: orderId,
    };
  }
}
