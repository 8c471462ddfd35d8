import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it, jest } from '@jest/globals';
import { SystemClock } from '../../../platform/clock.js';
import type { GatewayObserver, GatewayOptions } from './port.js';
import { PortOneGateway } from './portone/portone-gateway.js';
import { TossGateway } from './toss/toss-gateway.js';

type Script = (response: ServerResponse) => void;

const json =
  (status: number, body: object): Script =>
  (response) =>
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));

/** Toss reads `code`, and PortOne `type`. */
const error = (status: number, code: string): Script => json(status, { code, type: code, message: code });

const FAILURES: [string, Script][] = [
  ['a cut connection', (response) => response.destroy()],
  ['a reply that breaks off', (response) => response.write('{"status":', () => response.destroy())],
  ['a 500', error(500, 'FAILED_INTERNAL_SYSTEM_PROCESSING')],
  ['a 500 with the code of a refusal', error(500, 'INVALID_REQUEST')],
  ['a 502 in HTML', (response) => response.writeHead(502).end('<html>Bad Gateway</html>')],
  ['a 429', error(429, 'TOO_MANY_REQUESTS')],
  ['a code that nobody listed', error(400, 'SOMETHING_NEW')],
  ['a 200 that is not JSON', (response) => response.end('OK')],
];

const ref = { gatewayOrderId: 'order0001', paymentKey: 'payment-key' };
const approval = { ...ref, amount: 1000, taxFreeAmount: 0, token: 'token', idempotencyKey: 'approve-0123456789' };
const cancel = { ...approval, expectedBalance: 1000, reason: 'Refund', refundAccount: null };

let script: Script;
let requests: string[];
const server = createServer((request, response) => {
  requests.push(request.method!);
  script(response);
});

beforeAll(() => once(server.listen(0, '127.0.0.1'), 'listening'));
afterAll(() => once(server.close(), 'close'));

describe.each([
  {
    name: 'Toss',
    create: (options: GatewayOptions) => new TossGateway({ secretKey: 'test_sk_0' }, options),
    decline: error(403, 'REJECT_CARD_PAYMENT'),
    notFound: error(404, 'NOT_FOUND_PAYMENT'),
  },
  {
    name: 'PortOne',
    create: (options: GatewayOptions) =>
      new PortOneGateway({ apiSecret: 's', storeId: 'store', channelKey: undefined, webhookSecrets: [] }, options),
    decline: error(502, 'PG_PROVIDER'),
    notFound: error(404, 'PAYMENT_NOT_FOUND'),
  },
])('$name', ({ create, decline, notFound }) => {
  const breakerChanged = jest.fn<GatewayObserver['breakerChanged']>();
  let gateway: ReturnType<typeof create>;

  function connect(options: Partial<GatewayOptions> = {}) {
    gateway = create({
      baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
      mode: 'test',
      timeoutMs: 30_000,
      breakerResetMs: 600_000,
      clock: new SystemClock(),
      observer: { called: () => undefined, breakerChanged },
      ...options,
    });
  }

  async function openBreaker(call: () => Promise<unknown>) {
    script = error(503, 'UNAVAILABLE');
    while (breakerChanged.mock.calls.length === 0) await Promise.all(Array.from({ length: 20 }, call));
    requests = [];
  }

  beforeEach(() => {
    requests = [];
    breakerChanged.mockClear();
    connect();
  });
  afterEach(() => gateway.close());

  describe('an approval or a cancel is sent once', () => {
    it.each(FAILURES)('and %s leaves it unknown', async (_, failure) => {
      script = failure;

      expect(await gateway.approve(approval)).toMatchObject({ kind: 'unknown' });
      expect(await gateway.cancel(cancel)).toMatchObject({ kind: 'unknown' });
      expect(requests).toEqual(['POST', 'POST']);
    });

    it.each<[string, Script]>([
      ['a 504 in JSON', json(504, { message: 'Endpoint request timed out' })],
      ['a 502 in JSON', json(502, { message: 'An invalid response was received from the upstream server' })],
      ["a 504 with a proxy's own code", error(504, 'GatewayTimeout')],
      ['a 408', error(408, 'REQUEST_TIMEOUT')],
    ])('and after %s it may still land', async (_, failure) => {
      script = failure;

      expect(await gateway.approve(approval)).toMatchObject({ kind: 'unknown', cause: 'no_answer' });
      expect(await gateway.cancel(cancel)).toMatchObject({ kind: 'unknown', cause: 'no_answer' });
    });

    it('and silence leaves it unknown', async () => {
      await gateway.close();
      connect({ timeoutMs: 20 });
      script = () => undefined;

      expect(await gateway.approve(approval)).toMatchObject({ kind: 'unknown', cause: 'no_answer' });
    });
  });

  describe('a lookup', () => {
    it.each(FAILURES)('tries 3 times after %s, and stops', async (_, failure) => {
      script = failure;

      expect(await gateway.lookUp(ref)).toMatchObject({ kind: 'unknown' });
      expect(requests).toEqual(['GET', 'GET', 'GET']);
    });

    it('stops at the first answer', async () => {
      script = (response) => (requests.length === 1 ? response.destroy() : notFound(response));

      expect(await gateway.lookUp(ref)).toEqual({ kind: 'done', value: null });
      expect(requests).toHaveLength(2);
    });

    it.each([401, 403])('does not take a %i for a missing payment, whatever its code', async (status) => {
      for (const code of ['NOT_FOUND', 'NOT_FOUND_PAYMENT', 'PAYMENT_NOT_FOUND']) {
        script = error(status, code);
        expect(await gateway.lookUp(ref)).toMatchObject({ kind: 'unknown' });
      }
    });

    it("does not take a proxy's 404 for the gateway's word that there is no payment", async () => {
      script = (response) => response.writeHead(404).end('<html>Not Found</html>');

      expect(await gateway.lookUp(ref)).toMatchObject({ kind: 'unknown' });
    });
  });

  describe('an open breaker', () => {
    it('makes no call', async () => {
      await openBreaker(() => gateway.approve(approval));

      expect(await gateway.approve(approval)).toMatchObject({ kind: 'unknown', cause: 'circuit_open' });
      expect(requests).toEqual([]);
      expect(breakerChanged.mock.calls).toEqual([[{ gateway: gateway.name, breaker: 'approve', open: true }]]);
    });

    it('on approvals leaves lookups and cancels alone', async () => {
      await openBreaker(() => gateway.approve(approval));
      script = notFound;

      expect(await gateway.lookUp(ref)).toEqual({ kind: 'done', value: null });
      expect(await gateway.cancel(cancel)).toMatchObject({ kind: 'refused' });
    });

    it('closes once the gateway answers again', async () => {
      await gateway.close();
      connect({ breakerResetMs: 1 });
      await openBreaker(() => gateway.cancel(cancel));
      script = notFound;

      while (requests.length === 0) {
        await new Promise(setImmediate);
        await gateway.cancel(cancel);
      }
      expect(breakerChanged).toHaveBeenLastCalledWith({ gateway: gateway.name, breaker: 'cancel', open: false });
    });

    it('does not come of declines', async () => {
      script = (response) => (response.req.method === 'POST' ? decline(response) : notFound(response));

      await Promise.all(Array.from({ length: 50 }, () => gateway.approve(approval)));
      await gateway.approve(approval);

      expect(requests.filter((method) => method === 'POST')).toHaveLength(51);
      expect(breakerChanged).not.toHaveBeenCalled();
    });

    it('does not come of a single failure', async () => {
      script = error(503, 'UNAVAILABLE');

      await gateway.approve(approval);
      await gateway.approve(approval);

      expect(requests).toHaveLength(2);
    });
  });
});
