import { describe, expect, it } from '@jest/globals';
import { TOTP } from 'otpauth';
import { request } from 'undici';
import { Operators } from '../../src/modules/admin/index.js';
import { loadSettings } from '../../src/settings.js';
import { useIdentityProvider, type Account } from '../support/identity-provider.js';
import { Client, ok, outcome, unique, useStack, type CallOptions, type Reply } from '../support/index.js';

const PASSWORD = 'a long enough password';
const LIVE = { PAYMENT_MODE: 'live', TOSS_SECRET_KEY: 'live_sk_0', TOSS_CLIENT_KEY: 'live_ck_0' };

const provider = useIdentityProvider();
const stack = useStack({ instances: 2, audit: false, settings: () => ({ ...LIVE, ...provider.env }) });
const commandLine = () => stack.service(Operators);

/** Keeps its cookies and its CSRF token, as the console does. */
class Browser extends Client {
  private readonly cookies = new Map<string, string>();

  constructor() {
    super((instance) => `${stack.url(instance)}/api/v1/admin`, {});
  }

  override async call(method: string, path: string, body?: unknown, options?: CallOptions): Promise<Reply> {
    const reply = await super.call(method, path, body, options);
    this.keep(reply.headers);
    this.headers['x-csrf-token'] = (reply.body.session ?? reply.body).csrfToken ?? this.headers['x-csrf-token'];
    return reply;
  }

  /** Follows redirects, and returns the first address that matches without opening it. */
  async follow(url: URL, until: RegExp): Promise<URL> {
    const { headers, body } = await request(url, { headers: { cookie: this.headers.cookie } });
    const text = await body.text();
    if (!headers.location) throw new Error(`${url.pathname} answered ${text}`);
    this.keep(headers);
    const next = new URL(String(headers.location), url);
    return until.test(next.pathname) ? next : this.follow(next, until);
  }

  /** The address that the provider sends this browser back to. */
  visitProvider(person: Account, next = '/admin'): Promise<URL> {
    provider.person = person;
    return this.follow(new URL(`/admin/sso?next=${encodeURIComponent(next)}`, stack.url()), /callback$/);
  }

  async comeBack(callback: URL): Promise<string> {
    const landing = await this.follow(callback, /^/);
    await this.get('/session');
    return landing.href.replace(stack.url(), '');
  }

  private keep(headers: Reply['headers']): void {
    for (const line of [headers['set-cookie'] ?? []].flat()) this.cookies.set(line.split('=')[0], line.split(';')[0]);
    this.headers.cookie = [...this.cookies.values()].join('; ');
  }
}

async function added(role = 'admin', password?: string) {
  const name = unique('op');
  const api = await stack.operator(role, name);
  if (password) await commandLine().setPassword(name, password);
  return Object.assign(api, { name });
}

async function withPassword(name: string) {
  const browser = new Browser();
  await ok(browser.post('/session', { name, password: PASSWORD }));
  return browser;
}

async function withAccount(person: Account) {
  const browser = new Browser();
  const landing = await browser.comeBack(await browser.visitProvider(person));
  return Object.assign(browser, { landing });
}

const codeOf = (secret: string) => new TOTP({ secret }).generate({ timestamp: stack.clock.now().getTime() });
const sessionOf = (browser: Client) => ok(browser.get('/session'));
const give = async (browser: Client, code: string, instance = 0) =>
  outcome(await browser.post('/session/code', { code }, { instance }));

async function enrol(browser: Browser) {
  const { secret, uri } = await ok(browser.post('/session/authenticator'));
  const { recoveryCodes } = await ok(browser.post('/session/authenticator/confirm', { code: codeOf(secret) }));
  return { secret, uri, recoveryCodes };
}

/** Signing in through the provider is much quicker than hashing a password, and leads to the same second step. */
async function linked(role = 'admin') {
  const operator = await added(role);
  await commandLine().link(operator.name, { subjectId: operator.name });
  return Object.assign(operator, { signIn: () => withAccount({ sub: operator.name }) });
}

async function approvalBy(approver: Client, asker: Client) {
  const adjustment = { buyerId: unique('b'), kind: 'POINTS', amount: 1, reason: 'A gift' };
  const { id } = await ok(asker.post('/balance-adjustments', adjustment));
  return outcome(await approver.post(`/approvals/${id}/approve`));
}

describe('in live mode, a second factor', () => {
  it('is set up at the first sign-in, before which a password opens nothing and a token everything', async () => {
    const kim = await added('admin', PASSWORD);
    const browser = await withPassword(kim.name);
    expect(await sessionOf(browser)).toMatchObject({ secondStep: 'ENROLMENT', allowedRoutes: [] });
    expect(outcome(await browser.get('/orders'))).toBe('403 SECOND_FACTOR_REQUIRED');
    expect(outcome(await browser.post(`/operators/${kim.name}/tokens`))).toBe('403 SECOND_FACTOR_REQUIRED');
    expect(outcome(await kim.post('/session/authenticator'))).toBe('403 SIGN_IN_AGAIN');

    const { secret, uri, recoveryCodes } = await enrol(browser);

    expect(uri).toMatch(new RegExp(`^otpauth://totp/Tongbo:${kim.name}\\?.*secret=${secret}`));
    expect([(await browser.get('/orders')).status, (await kim.get('/orders')).status]).toEqual([200, 200]);
    const stored = JSON.stringify([await stack.sql('TABLE operators'), await stack.sql('TABLE audit_log')]);
    for (const text of [secret, recoveryCodes[0], recoveryCodes[0].replaceAll('-', '')])
      expect(stored).not.toContain(text);

    const thief = await withPassword(kim.name);
    expect(outcome(await thief.post('/session/authenticator'))).toBe('403 SECOND_FACTOR_REQUIRED');
    expect(await give(thief, codeOf(secret))).toBe('403 WRONG_CODE');
    stack.clock.advance({ minutes: 15 });
    expect(await give(thief, codeOf(secret))).toBe('401 UNAUTHENTICATED');
    expect(outcome(await browser.post('/session/authenticator'))).toBe('403 SIGN_IN_AGAIN');
  });

  it('is not asked of a viewer, until they are promoted', async () => {
    const viewer = await linked('viewer');
    const browser = await viewer.signIn();
    expect((await browser.get('/orders')).status).toBe(200);
    await commandLine().change(viewer.name, { role: 'support' });
    expect(outcome(await browser.get('/orders'))).toBe('403 SECOND_FACTOR_REQUIRED');
  });

  it('takes each code once, even when two instances get it at the same moment', async () => {
    const kim = await linked();
    const { secret, recoveryCodes } = await enrol(await kim.signIn());
    stack.clock.advance({ seconds: 30 });

    for (const code of [codeOf(secret), recoveryCodes[3].toLowerCase()]) {
      const browsers = [await kim.signIn(), await kim.signIn()];
      const outcomes = await Promise.all(browsers.map((browser, instance) => give(browser, code, instance)));
      expect(outcomes.toSorted()).toEqual(['200', '403 WRONG_CODE']);
    }
    expect(await sessionOf(kim)).toMatchObject({ recoveryCodesLeft: 9 });
  });

  it('allows five guesses in a quarter of an hour and twenty in a day, however often the guesser signs in', async () => {
    const kim = await linked();
    const { secret } = await enrol(await kim.signIn());

    for (let quarter = 0; quarter < 4; quarter++) {
      const browser = await kim.signIn();
      const outcomes = await Promise.all([0, 1, 0, 1, 0, 1].map((instance) => give(browser, 'a guess', instance)));
      expect(outcomes.toSorted()).toEqual([...Array(5).fill('403 WRONG_CODE'), '429 TOO_MANY_ATTEMPTS']);
      stack.clock.advance({ minutes: 15 });
    }
    expect(await give(await kim.signIn(), codeOf(secret))).toBe('429 TOO_MANY_ATTEMPTS');
    stack.clock.advance({ hours: 23 });
    expect(await give(await kim.signIn(), codeOf(secret))).toBe('200');
  });

  it('moves to a new phone with a recovery code, which ends the old phone and the old codes', async () => {
    const kim = await linked();
    const lost = await kim.signIn();
    const old = await enrol(lost);
    const browser = await kim.signIn();
    await give(browser, old.recoveryCodes[0]);

    const { secret } = await enrol(browser);

    stack.clock.advance({ seconds: 30 });
    const later = await kim.signIn();
    expect((await lost.get('/session')).status).toBe(401);
    for (const code of [codeOf(old.secret), old.recoveryCodes[1]])
      expect(await give(later, code)).toBe('403 WRONG_CODE');
    expect(await give(later, codeOf(secret))).toBe('200');
  });

  it('counts as whoever reset it in the console, until the command line resets it', async () => {
    const [kim, lee] = [await added(), await linked()];
    const before = await lee.signIn();
    await enrol(before);
    expect(outcome(await before.delete(`/operators/${lee.name}/second-factor`))).toBe('409 CANNOT_CHANGE_SELF');

    await ok(kim.delete(`/operators/${lee.name}/second-factor`));

    expect((await before.get('/session')).status).toBe(401);
    const after = await lee.signIn();
    await enrol(after);
    await enrol(after);
    expect([await approvalBy(after, kim), await approvalBy(kim, after)]).toEqual(Array(2).fill('403 SELF_APPROVAL'));

    await commandLine().resetSecondFactor(lee.name);
    const independent = await lee.signIn();
    await enrol(independent);
    expect(await approvalBy(independent, kim)).toBe('200 APPROVED');
  });
});

describe('single sign-on', () => {
  const person = (email = `${unique('p')}@example.com`) => ({
    sub: unique('sub'),
    email,
    email_verified: true,
    amr: ['pwd', 'mfa'],
  });

  it('finds an account by its verified address once, and by its subject from then on', async () => {
    const [{ name }, kim] = [await added(), person()];
    await commandLine().link(name, { workEmail: kim.email.toUpperCase() });
    expect((await withAccount({ ...person(kim.email), email_verified: false })).landing).toBe(
      '/admin?sso=SSO_NOT_LINKED',
    );

    expect(await sessionOf(await withAccount(kim))).toMatchObject({
      operator: { name, holders: [name] },
      secondStep: null,
    });

    const successor = person(kim.email);
    expect((await withAccount(successor)).landing).toBe('/admin?sso=SSO_NOT_LINKED');
    expect(await (await stack.operator()).list('/audit-log')).toContainEqual(
      expect.objectContaining({ code: 'SSO_NOT_LINKED', details: { subjectId: successor.sub, workEmail: kim.email } }),
    );
    const renamed = await withAccount({ ...kim, email: 'renamed@example.com', amr: ['pwd'] });
    expect(await sessionOf(renamed)).toMatchObject({ operator: { name }, secondStep: 'ENROLMENT' });

    for (const disabled of [true, false]) await commandLine().change(name, { disabled });
    expect((await withAccount(kim)).landing).toBe('/admin?sso=SSO_NOT_LINKED');
  });

  it('takes an answer only in the browser that asked, once, and leads only into the console', async () => {
    const { name: sub } = await linked();
    const [mine, other] = [new Browser(), new Browser()];
    const callback = await mine.visitProvider({ sub }, '/admin/orders?q=1');
    expect(await new Browser().comeBack(callback)).toBe('/admin?sso=SSO_EXPIRED');
    await other.visitProvider({ sub });
    expect(await other.comeBack(callback)).toBe('/admin?sso=SSO_FAILED');
    const swapped = await other.visitProvider({ sub });
    swapped.searchParams.set('code', (await new Browser().visitProvider({ sub })).searchParams.get('code'));
    expect(await other.comeBack(swapped)).toBe('/admin?sso=SSO_FAILED');
    expect((await other.get('/session')).status).toBe(401);

    expect(await mine.comeBack(callback)).toBe('/admin/orders?q=1');
    expect(await mine.comeBack(callback)).toBe('/admin?sso=SSO_EXPIRED');
    for (const next of ['//shop.invalid', '/admin/../docs']) {
      expect(await mine.comeBack(await mine.visitProvider({ sub }, next))).toBe('/admin');
    }
  });

  it('counts a link that was made in the console as its maker', async () => {
    const [kim, lee, account] = [await added(), await added(), person()];
    await ok(kim.put(`/operators/${lee.name}/single-sign-on`, { subjectId: account.sub }));
    const browser = await withAccount(account);

    expect([await approvalBy(browser, kim), await approvalBy(lee, kim)]).toEqual(['403 SELF_APPROVAL', '200 APPROVED']);
    await ok(kim.delete(`/operators/${lee.name}/single-sign-on`));
    expect((await browser.get('/session')).status).toBe(401);
  });

  it('never makes two people of one account or one address', async () => {
    const [kim, lee, park, account] = [await added(), await added(), await added(), person()];
    await commandLine().link(kim.name, { workEmail: account.email });
    await withAccount(account);
    for (const same of [{ workEmail: account.email }, { subjectId: account.sub }]) {
      expect(outcome(await park.put(`/operators/${lee.name}/single-sign-on`, same))).toBe('409 SSO_ACCOUNT_TAKEN');
    }

    await ok(kim.delete(`/operators/${kim.name}/single-sign-on`));
    const [renamed, twin] = [{ ...account, email: 'alias@example.com' }, person(account.email)];
    await commandLine().link(lee.name, { workEmail: renamed.email });
    await commandLine().link(park.name, { subjectId: twin.sub });

    for (const again of [renamed, twin])
      expect(await approvalBy(await withAccount(again), kim)).toBe('403 SELF_APPROVAL');
  });

  it('needs all its settings, and an issuer that is https or on this machine', () => {
    expect(() => loadSettings({ ...stack.env, OIDC_CLIENT_SECRET: '' })).toThrow('must be set together');
    expect(() => loadSettings({ ...stack.env, OIDC_ISSUER: 'http://localhost.invalid' })).toThrow('must be https');
  });
});
