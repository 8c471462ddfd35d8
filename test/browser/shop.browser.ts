import { randomBytes } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, it } from '@jest/globals';
import { createConnection } from 'mysql2/promise';
import { sandboxControl } from 'tongbo/sandbox';
import { useBrowser } from '../support/browser.js';
import { demoEnv, tongbo } from '../support/cli.js';

const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };
const database = `tongbo_shop_${randomBytes(6).toString('hex')}`;
const browser = useBrowser();

let cwd;
let demo;
let env;
let scriptErrors = [];

beforeAll(async () => {
  cwd = await mkdtemp(join(tmpdir(), 'tongbo-shop-'));
  const DATABASE_URL = new URL(`/${database}`, process.env.TEST_DATABASE_URL).href;
  // Recovery waits an hour, so that a story decides when an unknown payment ends.
  const settings = { DATABASE_URL, REDIS_URL: process.env.TEST_REDIS_URL, PORT: '0', RETRY_BASE_MS: '3600000' };
  await startDemo(settings);
}, 180_000);

async function startDemo(settings) {
  demo = tongbo(['demo'], { cwd, env: settings });
  await demo.prints(/Ctrl-C/);
  env = demoEnv(cwd);
}

afterEach(async () => {
  const errors = scriptErrors;
  scriptErrors = [];
  const headers = { authorization: `Bearer ${env.OPERATOR_TOKEN}` };
  const { violations } = await (await fetch(`${env.TONGBO_URL}/api/v1/admin/audit`, { headers })).json();
  expect({ errors, violations }).toEqual({ errors: [], violations: [] });
});

afterAll(async () => {
  await demo?.stop();
  const connection = await createConnection(process.env.TEST_DATABASE_URL);
  await connection.query('DROP DATABASE IF EXISTS ??', [database]);
  await connection.end();
  await rm(cwd, { recursive: true });
});

async function visit(locale) {
  const page = await browser.newPage({ ...PHONE, locale });
  page.on('pageerror', (error) => scriptErrors.push(error.message));
  page.on('console', (line) => line.text().includes('Content Security Policy') && scriptErrors.push(line.text()));
  await page.goto(env.SHOP_URL);
  return page;
}

/** A new visitor, who has 5,000 points, orders tea at 15,000 won each and arrives at the hosted page. */
async function order({ gateway, teas = 1, points = 3000, locale = 'en-US' }) {
  const page = await visit(locale);
  await page.fill('[name=example-tea]', String(teas));
  await page.fill('[name=points]', String(points));
  await page.check(`[value=${gateway}]`);
  await expectToFit(page);
  await page.click('button.primary');
  await page.waitForURL(/\/pay\//);
  await expectToFit(page);
  return page;
}

const press = (page, name) => page.getByRole('button', { name }).click();
const see = (page, part, text) => page.locator(part).getByText(text, { exact: true }).first().waitFor();

async function expectToFit(page) {
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
}

/** Opens the sandbox's window from the hosted page, and returns a way to ask what the gateway has kept. */
async function openWindow(page) {
  await page.click('#pay button');
  await page.waitForURL(/\/window\//);
  await expectToFit(page);
  const orderId = await page.locator('code').textContent();
  return async () => (await sandboxControl(env.SANDBOX_URL).order({ orderId })).net;
}

describe('the example shop, on a phone', () => {
  it('takes points and a card in Korean, refunds one item and releases the rest', async () => {
    const page = await order({ gateway: 'toss', teas: 2, locale: 'ko-KR' });
    const netCharge = await openWindow(page);
    await press(page, '27,000원 결제하기');
    await see(page, '#order', '에스크로 보관 30,000원');
    await expectToFit(page);

    await press(page, '1개 환불');
    await see(page, '#payment', '부분 환불');
    await press(page, '구매 확정하기');
    await see(page, '#order', '구매 확정 15,000원');
    await see(page, '#webhooks', 'escrow.released');

    expect(await page.locator('#webhooks code').allTextContents()).toEqual([
      'payment.confirmed',
      'payment.canceled',
      'escrow.released',
    ]);
    expect(await netCharge()).toBe(15_000);

    await press(page, '1개 환불');
    await see(page, '#order', '환불됨');
    expect(await page.locator('#order').innerText()).not.toContain('구매 확정');
  });

  it('shows the account again to a buyer who left the deposit page, and then the cash receipt', async () => {
    const page = await order({ gateway: 'toss', points: 0 });
    await page.getByLabel('Virtual account').check();
    await openWindow(page);
    await press(page, 'Pay ₩15,000');
    const account = await page.locator('dd b').first().textContent();
    await page.goto(env.SHOP_URL);
    await page.getByRole('link', { name: /green tea/ }).click();
    expect(await page.locator('#payment').innerText()).toContain(account);
    await expectToFit(page);

    async function askForReceipt(number) {
      await page.getByLabel('registration number').fill(number);
      await press(page, 'Request a cash receipt');
    }
    await askForReceipt('010');
    expect(await page.getByRole('alert').innerText()).toBe('Please check what you entered.');
    await page.goBack();
    await askForReceipt('010-1234-5678');
    await see(page, '#cash-receipt', 'Issued once you pay');

    await page.getByRole('link', { name: 'Open the deposit page' }).click();
    await see(page, 'main', account);
    const bank = await browser.newPage();
    await bank.goto(env.SANDBOX_URL);
    await bank.locator('form', { hasText: account }).getByRole('button').click();
    await see(page, '#cash-receipt', 'Issued');
    expect(await page.locator('#cash-receipt').innerText()).toMatch(/₩15,000[^]*Issue number/);
  });

  it('waits out a lost reply, and charges once through a refresh and the back button', async () => {
    const page = await order({ gateway: 'toss' });
    const netCharge = await openWindow(page);
    const window = page.url();
    const sandbox = sandboxControl(env.SANDBOX_URL);
    await sandbox.setWebhookTarget({ baseUrl: env.TONGBO_URL, deliver: 'manual' });
    await press(page, 'Lose the reply');
    await see(page, 'main', 'Checking your payment');
    await page.reload();
    await see(page, 'main', 'Checking your payment');

    await sandbox.deliverWebhooks();
    await sandbox.setWebhookTarget({ baseUrl: env.TONGBO_URL, deliver: 'auto' });
    await see(page, '#order', 'In escrow ₩15,000');

    await page.goBack();
    await page.goto(window);
    await see(page, '#order', 'Paid');
    expect(await netCharge()).toBe(12_000);
  });

  it('learns by webhook of a buyer who paid and closed the browser', async () => {
    const page = await order({ gateway: 'portone' });
    const netCharge = await openWindow(page);
    await press(page, 'Close the browser');
    await see(page, 'main', 'You closed the browser');

    await page.goto(env.SHOP_URL);
    await page.getByRole('link', { name: /green tea/ }).click();
    await see(page, '#order', 'In escrow ₩15,000');
    await see(page, '#webhooks', 'payment.confirmed');
    expect(await netCharge()).toBe(12_000);

    await press(page, 'Cancel the order');
    await see(page, '#order', 'Canceled');
    await page.goto(env.SHOP_URL);
    await see(page, 'form', 'You have ₩5,000');
    expect(await netCharge()).toBe(0);
  });

  it.each(['toss', 'portone'])(
    'says why %s took no money, in plain sight, and lets the buyer try again',
    async (gateway) => {
      const page = await order({ gateway });
      for (const [button, notice] of [
        ['Cancel', 'You left the payment window'],
        ['Decline', 'The payment was declined'],
      ]) {
        await openWindow(page);
        await press(page, button);
        const { y, height } = await page.getByRole('alert').filter({ hasText: notice }).boundingBox();
        expect(y + height).toBeLessThan(PHONE.viewport.height);
      }
      const netCharge = await openWindow(page);
      await press(page, 'Pay ₩12,000');

      await see(page, '#order', 'Paid');
      expect(await netCharge()).toBe(12_000);
    },
  );

  it('holds a notice back while the gateway cannot be asked, and then shows it by itself', async () => {
    const gateway = sandboxControl(env.SANDBOX_URL);
    const page = await order({ gateway: 'portone' });
    await openWindow(page);
    await gateway.addFault({ kind: 'dropRequest', operation: 'lookup', times: 'always' });
    await press(page, 'Cancel');
    await see(page, 'h1', 'Checking your payment');

    await gateway.clearFaults();
    await see(page, 'main', 'You left the payment window. Nothing was charged.');
  });

  it('shows a virtual account, takes a cash receipt, and moves on at the deposit', async () => {
    const page = await order({ gateway: 'portone', points: 0 });
    await page.getByLabel('Virtual account').check();
    const netCharge = await openWindow(page);
    await press(page, 'Pay ₩15,000');
    await page.getByLabel('registration number').fill('010-1234-5678');
    await press(page, 'Request a cash receipt');
    await page.getByRole('status').filter({ hasText: 'We have your request for a cash receipt' }).waitFor();
    await expectToFit(page);
    const account = await page.locator('dd b').first().textContent();

    const bank = await browser.newPage();
    await bank.goto(env.SANDBOX_URL);
    await bank.locator('form', { hasText: account }).getByRole('button').click();
    await see(page, '#order', 'Paid');
    expect(await netCharge()).toBe(15_000);
  });
});

// It comes last, because the clock does not go back.
it('sells a subscription, charges each month of a year, collects a declined one, and keeps the moved clock', async () => {
  const page = await visit('ko-KR');
  const today = () => page.locator('#demo time').innerText();
  const charges = (status) => page.locator('#charges a', { has: page.locator(`.${status}`) });
  async function moveClock(name) {
    const day = await page.getByRole('button', { name }).getAttribute('value');
    await press(page, name);
    await page.locator('#demo:not(:has(.badge)) time', { hasText: day }).waitFor({ timeout: 120_000 });
  }
  for (const name of ['구독하기', '카드 등록하기']) await press(page, name);
  await page.waitForURL(/\/window\//);
  for (const name of ['등록하기', '29,000원 결제하고 구독하기']) await press(page, name);
  await see(page, '#subscription', '이용 중');

  await moveClock('+1년');
  const months = (await charges('PAID').allInnerTexts()).map((text) => text.trim().slice(0, 7));
  expect([months.length, new Set(months).size]).toEqual([13, 13]);
  await expectToFit(page);

  await press(page, '카드가 거절되게 하기');
  await page.getByRole('button', { name: '카드가 다시 승인되게 하기' }).waitFor();
  await moveClock('다음 결제일');
  await see(page, '#subscription', '미납');
  await see(page, '#webhooks', 'subscription.past_due');
  const [own] = await Promise.all([page.waitForEvent('popup'), press(page, '카드 변경 · 해지')]);
  await press(own, '카드 변경');
  await press(own, '카드 등록하기');
  await own.waitForURL(/\/window\//);
  await press(own, '등록하기');
  await see(page, '#subscription', '이용 중');
  expect([await charges('PAID').count(), await charges('FAILED').count()]).toEqual([14, 1]);

  // Nobody but its visitor moves the clock through it, and nobody by more than a year.
  const [reached, path] = [await today(), new URL(page.url()).pathname];
  const move = async (from, day) =>
    (await from.request.post(`${env.SHOP_URL}${path}/clock`, { form: { day } })).status();
  expect([await move(await browser.newPage(), reached), await move(page, '2999-01-01')]).toEqual([404, 400]);

  // These run in a shell that has sourced demo.env.
  const command = (...args) => tongbo(args, { cwd: tmpdir(), env }).exited;
  expect((await command('serve')).stderr).toContain("The demo's clock has been moved, and a server's cannot be.");
  const report = JSON.parse((await command('audit', '--json')).stdout);
  expect(report).toMatchObject({ ok: true, checkedAt: expect.stringContaining(reached) });
  await demo.stop();
  await startDemo({ ...env, REDIS_URL: process.env.TEST_REDIS_URL, PORT: '0' });
  await page.goto(`${env.SHOP_URL}${path}?lang=en`);
  await see(page, '#subscription', 'Active');
  expect(await today()).toBe(reached);
}, 240_000);
