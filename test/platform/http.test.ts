import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { afterEach, describe, expect, it, jest } from '@jest/globals';
import { migrate, startServer } from '../../src/app.js';
import { Database } from '../../src/platform/database/database.js';
import { loadSettings } from '../../src/settings.js';
import { crashes } from '../support/crash.js';
import { outcome, unique, useStack } from '../support/index.js';

const stack = useStack({ instances: 2 });
const GRANT = { amount: 1000, reason: 'Welcome' };

describe('an idempotency key', () => {
  it('gets the first answer again, from any instance and in any order of fields', async () => {
    const buyer = stack.shop.buyer();

    const first = await buyer.post('/points/grants', GRANT, { key: 'k' });
    await buyer.grantPoints(5);
    const repeat = await buyer.post('/points/grants', { reason: 'Welcome', amount: 1000 }, { key: 'k', instance: 1 });

    expect(first.headers).not.toHaveProperty('idempotent-replayed');
    expect(repeat).toMatchObject({ status: 201, body: first.body, headers: { 'idempotent-replayed': 'true' } });
    expect(await buyer.points()).toBe(1005);
  });

  it('acts once when twenty copies arrive together', async () => {
    const buyer = stack.shop.buyer();

    const replies = await Promise.all(
      Array.from({ length: 20 }, (_, i) => buyer.post('/points/grants', GRANT, { key: 'k', instance: i % 2 })),
    );

    expect(replies.map(({ status, body }) => [status, body])).toEqual(Array(20).fill([201, replies[0]!.body]));
    expect(await buyer.points()).toBe(1000);
  });

  it('is refused with another body or another path', async () => {
    const buyer = stack.shop.buyer();
    await buyer.post('/points/grants', GRANT, { key: 'k' });

    const otherBody = await buyer.post('/points/grants', { ...GRANT, amount: 2000 }, { key: 'k' });
    const otherPath = await buyer.post('/wallet/top-ups', { amount: 1000 }, { key: 'k' });

    expect([otherBody, otherPath].map(outcome)).toEqual(Array(2).fill('422 IDEMPOTENCY_KEY_REUSED'));
    expect(await buyer.points()).toBe(1000);
  });

  it('belongs to one buyer, and compares byte for byte', async () => {
    const id = unique('buyer');
    const buyers = [stack.shop.buyer(id), stack.shop.buyer(id.toUpperCase())];

    for (const buyer of buyers) {
      for (const key of ['key', 'KEY']) await buyer.post('/points/grants', GRANT, { key });
    }

    expect(await Promise.all(buyers.map((buyer) => buyer.points()))).toEqual([2000, 2000]);
  });

  it.each([undefined, '', 'k'.repeat(256)])('is required, with 1 to 255 characters (%#)', async (key) => {
    const reply = await stack.shop.buyer().post('/points/grants', GRANT, { headers: { 'idempotency-key': key } });

    expect(reply).toMatchObject({ status: 400, body: { errors: [{ field: 'Idempotency-Key' }] } });
  });

  it('is kept for 15 days', async () => {
    const buyer = stack.shop.buyer();
    const grant = () => buyer.post('/points/grants', GRANT, { key: 'k'.repeat(255) });
    await grant();

    await stack.pass({ days: 15 });
    await grant();
    expect(await buyer.points()).toBe(1000);

    await stack.pass({ hours: 1 });
    await grant();
    expect(await buyer.points()).toBe(2000);
  });

  it.each(['before', 'after'] as const)('acts once when the server dies %s its commit', async (when) => {
    const buyer = stack.shop.buyer();
    const grant = () => buyer.post('/points/grants', GRANT, { key: 'k' });

    await crashes({ commit: 1, when }, async () => expect(outcome(await grant())).toBe('503 DATABASE_UNAVAILABLE'));

    expect(await grant()).toMatchObject({ status: 201, body: { balance: 1000 } });
    expect(await buyer.points()).toBe(1000);
  });
});

describe('a request that we cannot take', () => {
  it('gets a problem document that names the field and the request', async () => {
    const headers = { 'x-request-id': 'shop-42' };

    const reply = await stack.shop.buyer().post('/points/grants', { ...GRANT, amount: 0.5 }, { headers });

    expect(reply.headers).toMatchObject({ ...headers, 'content-type': 'application/problem+json; charset=utf-8' });
    expect(reply.body).toEqual({
      type: 'about:blank',
      title: 'Bad Request',
      status: 400,
      code: 'VALIDATION_FAILED',
      detail: expect.stringMatching(/^amount: /),
      errors: [{ field: 'amount', message: expect.any(String) }],
      requestId: 'shop-42',
    });
  });

  it.each([
    ['an unknown field', { ...GRANT, ammount: 1 }, '400 VALIDATION_FAILED', 'ammount'],
    ['broken JSON', '{"amount":', '400 VALIDATION_FAILED', 'JSON'],
    ['no body', undefined, '400 VALIDATION_FAILED', 'request: is required'],
    ['a list', [GRANT], '400 VALIDATION_FAILED', 'must be an object'],
    ['a prototype', '{"amount":1,"reason":"x","__proto__":{}}', '400 VALIDATION_FAILED', 'JSON'],
    ['NUL in text', { ...GRANT, reason: 'a\0' }, '400 VALIDATION_FAILED', 'reason'],
    ['half an emoji', { ...GRANT, reason: '\ud83c' }, '400 VALIDATION_FAILED', 'reason'],
    [
      'bytes that are not UTF-8',
      Buffer.from('{"amount":1,"reason":"\xb3\xec"}', 'latin1'),
      '400 VALIDATION_FAILED',
      'UTF-8',
    ],
    ['deep nesting', `{"a":${'['.repeat(50_000)}${']'.repeat(50_000)}}`, '400 VALIDATION_FAILED', 'nested'],
    ['more than a megabyte', { ...GRANT, reason: 'x'.repeat(1024 * 1024) }, '413 BODY_TOO_LARGE', 'large'],
  ])('changes nothing and says why: %s', async (_, body, expected, cause) => {
    const buyer = stack.shop.buyer();

    const reply = await buyer.post('/points/grants', body);

    expect([outcome(reply), reply.body.detail]).toEqual([expected, expect.stringContaining(cause)]);
    expect(await buyer.points()).toBe(0);
  });

  it.each([
    ['Content-Type', { 'content-type': 'application/x-www-form-urlencoded' }],
    ['Buyer-Id', { 'buyer-id': undefined }],
    ['Buyer-Id', { 'buyer-id': 'two words' }],
    ['Buyer-Id', { 'buyer-id': 'u'.repeat(129) }],
  ])('names the header %s (%#)', async (field, headers) => {
    const reply = await stack.shop.buyer().post('/points/grants', GRANT, { headers });

    expect(reply).toMatchObject({ status: 400, body: { errors: [{ field }] } });
  });

  it.each([
    ['/api/v1/nothing', '404 NOT_FOUND'],
    ['/api/v1/stock/%zz', '400 VALIDATION_FAILED'],
    ['/api/v1/points', '401 UNAUTHENTICATED'],
  ])('is a problem document for %s too', async (path, expected) => {
    const reply = await stack.anonymous.get(path);

    expect([outcome(reply), reply.headers['content-type']]).toEqual([
      expected,
      expect.stringContaining('problem+json'),
    ]);
  });
});

it('takes a body that begins with a byte order mark', async () => {
  const reply = await stack.shop.buyer().post('/points/grants', `\ufeff${JSON.stringify(GRANT)}`);

  expect(reply.status).toBe(201);
});

it('takes either store key during a rotation, and no other', async () => {
  const next = 'n'.repeat(32);
  await stack.restart({ STORE_API_KEY: `${stack.storeKey}, ${next}` });
  const statusWith = async (key: string) =>
    (await stack.shop.buyer().get('/points', { headers: { authorization: `Bearer ${key}` } })).status;

  expect(await Promise.all([stack.storeKey, next, `${next}x`].map(statusWith))).toEqual([200, 200, 401]);
});

it('limits anonymous callers, but neither health checks nor the storefront', async () => {
  await stack.restart({ PUBLIC_REQUESTS_PER_MINUTE: 2 });
  const thrice = async (call: () => Promise<{ status: number }>) => [await call(), await call(), await call()];

  expect((await thrice(() => stack.anonymous.get('/openapi.json')))[2]).toMatchObject({
    status: 429,
    headers: { 'retry-after': expect.any(String) },
    body: { code: 'RATE_LIMITED' },
  });
  expect((await thrice(() => stack.anonymous.get('/health/ready')))[2]!.status).toBe(200);
  expect((await thrice(() => stack.shop.buyer().get('/points')))[2]!.status).toBe(200);
});

it('limits wrong keys, tokens and sign-ins, and never a good credential from the same address', async () => {
  await stack.restart({ PUBLIC_REQUESTS_PER_MINUTE: 3 });
  const headers = { authorization: 'Bearer wrong' };
  const failures = async () => [
    outcome(await stack.shop.buyer().get('/points', { headers })),
    outcome(await stack.anonymous.get('/api/v1/admin/session', { headers })),
    outcome(await stack.anonymous.post('/api/v1/admin/session', {})),
  ];

  expect(await failures()).toEqual(['401 UNAUTHENTICATED', '401 UNAUTHENTICATED', '400 VALIDATION_FAILED']);
  expect(await failures()).toEqual(Array(3).fill('429 RATE_LIMITED'));
  expect((await stack.shop.buyer().get('/points')).status).toBe(200);
  expect((await (await stack.operator()).get('/session')).status).toBe(200);
});

it('keeps an error short, however much was sent', async () => {
  const unknownKeys = Object.fromEntries(Array.from({ length: 50_000 }, (_, n) => [`key${n}`, 0]));
  const replies = [
    await stack.anonymous.post('/api/v1/admin/session', unknownKeys),
    await stack.anonymous.get(`/api/v1/orders/${'x'.repeat(10_000)}%zz`),
    await stack.anonymous.get(`/${'x'.repeat(10_000)}`),
  ];

  expect(replies.map(({ status }) => status)).toEqual([400, 400, 404]);
  for (const { body } of replies) expect(JSON.stringify(body).length).toBeLessThan(2000);
});

it('serves the API reference under a content security policy', async () => {
  expect((await stack.anonymous.get('/docs')).headers['content-security-policy']).toContain("script-src 'self';");
});

describe('a client that stalls', () => {
  const HEAD = 'POST /api/v1/orders HTTP/1.1\r\nHost: shop\r\nContent-Type: application/json\r\n';
  const HALF_A_BODY = `${HEAD}Content-Length: 9\r\n\r\n{`;
  afterEach(() => void jest.restoreAllMocks());

  async function stall(bytes: string) {
    const socket = connect(Number(new URL(stack.url()).port), '127.0.0.1');
    await once(socket, 'connect');
    socket.write(bytes);
    return { answer: text(socket) };
  }

  /** Deadlines are measured in real time, which this speeds up. */
  function hurry() {
    const [now, since] = [performance.now.bind(performance), performance.now()];
    jest.spyOn(performance, 'now').mockImplementation(() => since + (now() - since) * 50);
  }

  it.each([
    ['431 .*HEADERS_TOO_LARGE', `GET /health/live?${'a'.repeat(17_000)} HTTP/1.1\r\n`],
    ['400 .*VALIDATION_FAILED', 'good morning\r\n'],
  ])('after what is no request gets a problem document: %s', async (expected, bytes) => {
    const answer = await (await stall(bytes)).answer;
    expect(answer).toMatch(new RegExp(`^HTTP/1.1 ${expected}`, 's'));
    expect(answer).toContain('application/problem+json');
  });

  it('in its body gets 408', async () => {
    const { answer } = await stall(HALF_A_BODY);
    hurry();
    expect(await answer).toMatch(/^HTTP\/1.1 408 [^]*REQUEST_TIMEOUT/);
  });

  it('cannot hold up a shutdown', async () => {
    const clients = [await stall(''), await stall(HEAD), await stall(HALF_A_BODY)];
    await stack.anonymous.get('/health/live');
    hurry();

    await stack.restart();

    expect((await Promise.all(clients.map(({ answer }) => answer))).slice(0, 2)).toEqual(['', '']);
  });
});

it.each([
  [{ STORE_WEBHOOK_URL: 'https://a.example/hook,https://b.example/hook' }, 'STORE_WEBHOOK_URL: must be one URL'],
  [{ DATABASE_URL: 'mysql://db.example/tongbo?ssl-mode=REQUIRED' }, 'set DATABASE_TLS=true'],
  [{ DATABASE_TLS_CA_FILE: 'ca.pem' }, 'DATABASE_TLS must be true'],
  [{ DATABASE_TLS: 'true', DATABASE_TLS_VERIFY: 'authority' }, 'DATABASE_TLS_CA_FILE is required'],
])('refuses the settings %j', (settings, cause) => {
  expect(() => loadSettings({ ...stack.env, ...settings })).toThrow(cause);
});

it('refuses to start with a wrong ENCRYPTION_KEY, and lets keys rotate', async () => {
  const [old, next] = [stack.env.ENCRYPTION_KEY, randomBytes(32).toString('base64')];
  const start = async (ENCRYPTION_KEY: string, more = {}) =>
    (await startServer(loadSettings({ ...stack.env, ENCRYPTION_KEY, ...more }), { clock: stack.clock })).close();

  await expect(start(next)).rejects.toThrow('ENCRYPTION_KEY lacks the key that sealed this database');
  const bankAccount = { bank: '88', number: '110-123-456789', holder: '보성다원' };
  const saveSeller = () => stack.shop.put('/sellers/tea', { name: '보성다원', feeBps: 270, bankAccount });
  expect((await saveSeller()).status).toBe(200);
  // A database that no server has stamped yet is judged by its rows.
  await stack.sql('UPDATE installation SET keyStamp = NULL');
  await expect(start(next)).rejects.toThrow('numbers in the table sellers');

  await start(`${next},${old}`);
  await expect(start(next)).rejects.toThrow('numbers in the table sellers');
  await start(next, { ENCRYPTION_KEY_LOST: 'true' });
  await start(`${old},${next}`);
});

describe('the database', () => {
  it('answers 503 when no connection comes free, stays alive, and recovers', async () => {
    await stack.restart({ DATABASE_POOL_SIZE: 1, DATABASE_TIMEOUT_MS: 500 });
    const buyer = stack.shop.buyer();
    const duringOutage = () =>
      Promise.all([
        buyer.post('/points/grants', GRANT, { key: 'k' }),
        stack.anonymous.get('/health/ready'),
        stack.anonymous.get('/health/live'),
      ]);

    const [grant, ...health] = await stack.service(Database).transaction(duringOutage, { timeoutMs: 30_000 });

    expect(grant).toMatchObject({ status: 503, headers: { 'retry-after': '1' } });
    expect(health.map(outcome)).toEqual(['503 DATABASE_UNAVAILABLE', '200 ok']);
    expect(await buyer.post('/points/grants', GRANT, { key: 'k' })).toMatchObject({ body: { balance: 1000 } });
  });

  it('reruns the loser of a deadlock from the top', async () => {
    const skus = [await stack.shop.addStock(0), await stack.shop.addStock(0)];
    let arrive!: () => void;
    const bothHoldOne = new Promise<void>((resolve) => {
      arrive = () => (arrive = resolve);
    });
    let runs = 0;
    const addOneToEach = ([first, second]: string[]) =>
      stack.service(Database).transaction(async (tx) => {
        runs++;
        await tx.run('UPDATE stock SET available = available + 1 WHERE sku = ?', [first!]);
        arrive();
        await bothHoldOne;
        await tx.run('UPDATE stock SET available = available + 1 WHERE sku = ?', [second!]);
      });

    await Promise.all([addOneToEach(skus), addOneToEach(skus.toReversed())]);

    expect(runs).toBeGreaterThan(2);
    expect(await Promise.all(skus.map((sku) => stack.shop.stock(sku)))).toEqual([2, 2]);
  });

  it('refuses a number that JavaScript would round', async () => {
    await expect(stack.service(Database).query({}, 'SELECT 9007199254740993 AS won')).rejects.toMatchObject({
      reason: expect.stringContaining('not a safe integer'),
    });
    expect(await stack.service(Database).query({}, 'SELECT SUM(5) AS won')).toEqual([{ won: 5 }]);
  });

  it('of test payments refuses a live server, and a test server refuses a live key', async () => {
    const live = { ...stack.env, PAYMENT_MODE: 'live', TOSS_SECRET_KEY: 'live_sk_0', TOSS_CLIENT_KEY: 'live_ck_0' };

    await expect(startServer(loadSettings(live))).rejects.toThrow('stamped test');
    await expect(migrate(loadSettings(live))).rejects.toThrow('stamped test');
    expect(() => loadSettings({ ...live, PAYMENT_MODE: 'test' })).toThrow('TOSS_SECRET_KEY is a live key');
  });
});
