import { describe, expect, it } from '@jest/globals';
import { Client, ok, outcome, unique, useStack } from '../support/index.js';

const stack = useStack({ instances: 2 });
const PASSWORD = '한글도 되는 긴 비밀번호 2026';

const withHeaders = (headers = {}) => new Client((instance) => `${stack.url(instance)}/api/v1/admin`, headers);
const withToken = (token: string) => withHeaders({ authorization: `Bearer ${token}` });
const signIn = (name: string, password = PASSWORD, instance = 0) =>
  withHeaders().post('/session', { name, password }, { instance });

async function addOperator(fields: object = {}) {
  return ok((await stack.operator()).post('/operators', { name: unique('김'), role: 'support', ...fields }));
}

async function browserOf(name: string) {
  const { headers, body } = await signIn(name);
  const cookie = String(headers['set-cookie']).split(';')[0];
  return { cookie, headers, browser: withHeaders({ cookie, 'x-csrf-token': body.csrfToken }) };
}

describe('API tokens', () => {
  it('are stored as hashes, and stop working on every instance when revoked', async () => {
    const admin = await stack.operator();
    const { name, token } = await addOperator();
    expect(await ok(withToken(token).get('/session', { instance: 1 }))).toMatchObject({ operator: { name } });
    const stored = await stack.sql('SELECT *, CAST(digest AS CHAR CHARSET latin1) AS text FROM operator_credentials');
    expect(JSON.stringify(stored)).not.toContain(token.slice(4));

    const [{ id }] = await admin.list(`/operators/${encodeURIComponent(name)}/tokens`);
    await ok(admin.delete(`/operators/${encodeURIComponent(name)}/tokens/${id}`));

    expect(outcome(await withToken(token).get('/session', { instance: 1 }))).toBe('401 UNAUTHENTICATED');
  });

  it('expire when they are told to', async () => {
    const path = `/operators/${encodeURIComponent((await addOperator()).name)}/tokens`;
    const { token } = await ok((await stack.operator()).post(path, { expiresAt: stack.clock.after(60_000) }));
    expect((await withToken(token).get('/session')).status).toBe(200);
    stack.clock.advance({ minutes: 1 });
    expect((await withToken(token).get('/session')).status).toBe(401);
  });

  it('follow a change of role at once, and do not come back with a disabled operator', async () => {
    const admin = await stack.operator();
    const { name, token } = await addOperator({ role: 'admin' });
    const change = (changes: object) => ok(admin.call('PATCH', `/operators/${encodeURIComponent(name)}`, changes));

    await change({ role: 'viewer' });
    expect(outcome(await withToken(token).get('/operators'))).toBe('403 ROLE_NOT_ALLOWED');
    await change({ disabled: true });
    await change({ disabled: false });
    expect(outcome(await withToken(token).get('/session'))).toBe('401 UNAUTHENTICATED');
  });
});

describe('operators', () => {
  it('have names of their own, and cannot demote themselves', async () => {
    const admin = await stack.operator();
    expect(outcome(await admin.post('/operators', { name: 'the-admin', role: 'viewer' }))).toBe('409 OPERATOR_EXISTS');
    expect(outcome(await admin.call('PATCH', '/operators/the-admin', { role: 'viewer' }))).toBe(
      '409 CANNOT_CHANGE_SELF',
    );
  });
});

describe('console sessions', () => {
  it('live in an HttpOnly cookie, need the CSRF token for a change, and end at sign-out', async () => {
    const { name } = await addOperator({ password: PASSWORD.normalize('NFD') });
    const { cookie, headers, browser } = await browserOf(name);
    expect(headers['set-cookie']).toMatch(/; Path=\/api\/v1\/admin; HttpOnly; SameSite=Strict$/);

    expect((await withHeaders({ cookie }).get('/session', { instance: 1 })).status).toBe(200);
    expect(outcome(await withHeaders({ cookie }).delete('/session'))).toBe('403 CSRF_TOKEN_INVALID');
    expect(outcome(await withHeaders({ cookie, 'x-csrf-token': 'x' }).delete('/session'))).toBe(
      '403 CSRF_TOKEN_INVALID',
    );
    expect((await withToken(cookie.split('=')[1]).get('/session')).status).toBe(401);

    expect((await browser.delete('/session')).status).toBe(204);
    expect((await browser.get('/session')).status).toBe(401);
  });

  it('end when the password changes elsewhere, and after twelve hours', async () => {
    const { name } = await addOperator({ password: PASSWORD });
    const [{ browser: here }, { browser: elsewhere }] = await Promise.all([browserOf(name), browserOf(name)]);

    await ok(here.put('/session/password', { currentPassword: PASSWORD, newPassword: `${PASSWORD}!` }));

    expect([(await here.get('/session')).status, (await elsewhere.get('/session')).status]).toEqual([200, 401]);
    stack.clock.advance({ hours: 12 });
    expect((await here.get('/session')).status).toBe(401);
  });

  it('allow five wrong passwords in a quarter of an hour, however many instances get them at once', async () => {
    const { name } = await addOperator({ password: PASSWORD });

    const tries = await Promise.all(Array.from({ length: 8 }, (_, n) => signIn(name, `wrong-${n}`, n % 2)));

    expect(tries.map(({ status }) => status).sort()).toEqual([401, 401, 401, 401, 401, 429, 429, 429]);
    const lockedOut = await signIn(name);
    expect([outcome(lockedOut), lockedOut.headers['retry-after']]).toEqual(['429 TOO_MANY_ATTEMPTS', '900']);
    stack.clock.advance({ minutes: 15 });
    expect((await signIn(name)).status).toBe(201);
  });

  it('answer an unknown name as they do a wrong password', async () => {
    expect(outcome(await signIn('nobody'))).toBe('401 WRONG_PASSWORD');
  });
});
