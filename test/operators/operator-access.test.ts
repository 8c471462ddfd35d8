import { describe, expect, it } from '@jest/globals';
import { migrate } from '../../src/app.js';
import { giversMigration } from '../../src/modules/admin/access/givers-migration.js';
import { Operators } from '../../src/modules/admin/index.js';
import { loadSettings } from '../../src/settings.js';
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

describe('one person', () => {
  const REFUSED = '403 SELF_APPROVAL';
  const fromCommandLine = async (role: 'admin' | 'viewer' = 'admin') => {
    const name = unique('op');
    return Object.assign(await stack.operator(role, name), { name });
  };
  const tokenFor = async (name: string, by: Client) =>
    withToken((await ok(by.post(`/operators/${name}/tokens`))).token);
  const addedBy = async (by: Client) =>
    withToken((await ok(by.post('/operators', { name: unique('new'), role: 'admin' }))).token);
  const ask = async (by: Client) =>
    (await ok(by.post('/balance-adjustments', { buyerId: unique('b'), kind: 'POINTS', amount: 1, reason: 'A gift' })))
      .id;
  const approve = async (id: string, by: Client) => outcome(await by.post(`/approvals/${id}/approve`));

  it("is not made two by a colleague's token, a new admin or a chain of them, whichever asks", async () => {
    const [kim, lee, park] = [await fromCommandLine(), await fromCommandLine(), await fromCommandLine()];
    const [asLee, puppet] = [await tokenFor(lee.name, kim), await addedBy(kim)];
    const id = await ask(kim);

    for (const other of [asLee, puppet, await addedBy(puppet), await tokenFor(lee.name, asLee)]) {
      expect([await approve(id, other), await approve(await ask(other), kim)]).toEqual([REFUSED, REFUSED]);
    }
    expect(await approve(await ask(asLee), puppet)).toBe(REFUSED);
    // Lee may have been handed the token that Kim issued.
    expect(await approve(await ask(lee), await addedBy(asLee))).toBe(REFUSED);
    expect([await approve(id, lee), await approve(await ask(park), puppet)]).toEqual(['200 APPROVED', '200 APPROVED']);
  });

  it('is not made two by enabling a colleague again and setting a password, even if it is changed afterwards', async () => {
    const [kim, { name }] = [await fromCommandLine(), await fromCommandLine()];
    for (const disabled of [true, false]) await ok(kim.call('PATCH', `/operators/${name}`, { disabled }));
    await ok(kim.put(`/operators/${name}/password`, { password: PASSWORD }));
    await ok(
      (await browserOf(name)).browser.put('/session/password', { currentPassword: PASSWORD, newPassword: PASSWORD }),
    );
    const id = await ask(kim);

    expect(await approve(id, (await browserOf(name)).browser)).toBe(REFUSED);
    expect(await kim.list('/operators')).toContainEqual(expect.objectContaining({ name, alsoCountsAs: [kim.name] }));
    await stack.service(Operators).setPassword(name, PASSWORD);
    expect(await approve(id, (await browserOf(name)).browser)).toBe('200 APPROVED');
  });

  it('is not made two by promoting a viewer, until the command line confirms the role', async () => {
    const [kim, monitor] = [await fromCommandLine(), await fromCommandLine('viewer')];
    await ok(kim.call('PATCH', `/operators/${monitor.name}`, { role: 'finance' }));
    const id = await ask(kim);

    expect(await approve(id, monitor)).toBe(REFUSED);
    await stack.service(Operators).change(monitor.name, { role: 'finance' });
    expect(await approve(id, monitor)).toBe('200 APPROVED');
  });

  it('is not made two by what was stored before givers were recorded', async () => {
    const [kim, lee, monitor] = [await fromCommandLine(), await fromCommandLine(), await fromCommandLine('viewer')];
    const [asLee, grandchild] = [await tokenFor(lee.name, kim), await addedBy(await addedBy(kim))];
    await ok(kim.call('PATCH', `/operators/${monitor.name}`, { role: 'finance' }));
    await ok(kim.put(`/operators/${lee.name}/password`, { password: PASSWORD }));
    const { browser } = await browserOf(lee.name);
    const [byKim, byPuppet] = [await ask(kim), await ask(grandchild)];
    await stack.sql('ALTER TABLE operators DROP passwordGivenBy, DROP roleGivenBy');
    await stack.sql('ALTER TABLE operator_credentials DROP givenBy');
    await stack.sql('ALTER TABLE approvals DROP requestHolders');
    await stack.sql('DELETE FROM migrations WHERE name = ?', [new giversMigration().name]);

    await migrate(loadSettings(stack.env));

    for (const other of [asLee, grandchild, monitor, browser, (await browserOf(lee.name)).browser]) {
      expect(await approve(byKim, other)).toBe(REFUSED);
    }
    expect([await approve(byPuppet, kim), await approve(byKim, lee)]).toEqual([REFUSED, '200 APPROVED']);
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
