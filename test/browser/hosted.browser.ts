import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { useBrowser } from '../support/browser.js';
import { ok, useStack } from '../support/index.js';

const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };
const LOGO =
  '<svg xmlns="http://www.w3.org/2000/svg" width="32" height="32"><circle cx="16" cy="16" r="16" fill="teal"/></svg>';

/** The shop's own site, which is another origin than the hosted page's. */
const site = createServer((_, response) => response.setHeader('content-type', 'image/svg+xml').end(LOGO));
const atSite = (path: string) => `http://127.0.0.1:${(site.address() as AddressInfo).port}${path}`;
beforeAll(async () => void (await once(site.listen(0, '127.0.0.1'), 'listening')));
afterAll(() => void site.close());

const stack = useStack({
  settings: () => ({
    PORTONE_PROVIDER: 'inicis',
    HOSTED_PAYMENT_METHODS: 'CARD,EASY_PAY,TRANSFER,MOBILE',
    SHOP_NAME: '통보상회',
    SHOP_LOGO_URL: atSite('/logo.svg'),
    SHOP_COLOR: 'fee500',
    SHOP_SUPPORT_PHONE: '1588-0000',
    SHOP_SUPPORT_EMAIL: 'help@shop.example',
    SHOP_TERMS_URL: atSite('/terms'),
    SHOP_REFUND_POLICY_URL: atSite('/refunds'),
  }),
});
const browser = useBrowser();

it("shows the shop's logo, asks for what the gateway needs, and lets the buyer leave or pay", async () => {
  const order = await stack.shop.buyer().placeOrder({
    gateway: 'portone',
    amount: 93_000,
    discounts: [{ name: '첫 구매 쿠폰', amount: 3000, bearer: 'PLATFORM' }],
    customer: { name: '김하나' },
    cancelUrl: atSite('/cart'),
  });
  const page = await browser.newPage({ ...PHONE, locale: 'en-US' });
  async function submit(phone: string) {
    await page.getByLabel('Mobile number').fill(phone);
    await page.getByLabel('Email').fill('hana@example.com');
    await page.click('#pay button');
  }

  await page.goto(order.checkout.url);
  expect(await page.locator('.shop img').evaluate((logo: HTMLImageElement) => logo.naturalWidth)).toBe(32);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
  await submit('010');
  await page.getByRole('alert').getByText('Please check your details.').waitFor();
  await submit('010-1234-5678');
  await page.getByRole('button', { name: 'Cancel' }).click();
  await page.waitForURL(atSite(`/cart?orderNo=${order.orderNo}`));

  await page.goto(order.checkout.url);
  await submit('010-1234-5678');
  await page.waitForURL(/\/window\//);
  await page.getByRole('button', { name: 'Pay ₩90,000' }).click();
  await page.getByRole('link', { name: 'View the receipt' }).waitFor();
  await stack.expectNetCharge(order, 90_000);
});

it.each(['toss', 'portone'])("registers a card in %s's window, after the buyer has left it once", async (gateway) => {
  const buyer = stack.shop.buyer();
  const setup = await ok(
    buyer.post('/billing-setups', { gateway, customer: { name: '김하나', phone: '01012345678' } }),
  );
  const page = await browser.newPage({ ...PHONE, locale: 'ko-KR' });
  async function openWindow(button: string) {
    await page.click('#pay button');
    await page.waitForURL(/\/window\//);
    await page.getByRole('button', { name: button }).click();
  }

  await page.goto(setup.url);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
  // It is kept with the setup, so it is asked for only once.
  if (gateway === 'portone') await page.getByLabel('이메일').fill('hana@example.com');
  await openWindow('취소');
  await page.getByRole('alert').getByText('카드 등록을 취소했습니다.').waitFor();
  await openWindow('등록하기');
  await page.getByText('43301234****123*').waitFor();
  expect((await ok(buyer.get('/billing-methods'))).data).toMatchObject([{ gateway, status: 'ACTIVE' }]);
});

it('names the reason, and opens no window, when another order has taken the points', async () => {
  const buyer = stack.shop.buyer();
  await buyer.grantPoints(3000);
  const customer = { name: '김하나', phone: '010-1234-5678', email: 'hana@example.com' };
  const order = await buyer.placeOrder({ gateway: 'portone', pointAmount: 3000, customer });
  const page = await browser.newPage({ ...PHONE, locale: 'ko-KR' });
  await page.goto(order.checkout.url);
  await buyer.paidOrder({ pointAmount: 3000 });

  await page.click('#pay button');
  await page.getByRole('alert').getByText('포인트나 지갑 잔액이 부족해').waitFor();
  expect(page.url()).toContain(order.checkout.url);
});

it('mends a link with a trailing slash, and shows a page for a broken one or past the rate limit', async () => {
  const { checkout } = await stack.shop.buyer().placeOrder();
  const path = new URL(checkout.url).pathname;
  const page = await browser.newPage({ ...PHONE, locale: 'ko-KR' });
  async function visit(link: string) {
    const reply = await page.goto(stack.url() + link);
    return `${reply.status()} ${await page.locator('h1').innerText()}`;
  }

  expect(await visit(`${path}/?lang=en`)).toBe('200 Checkout');
  for (const broken of ['/pay', '/pay/', `${path}/x`, `${path}%E0%A4`, `${path}${'a'.repeat(3000)}`, '/seller/a/b']) {
    expect(await visit(broken)).toMatch(/^4\d\d 사용할 수 없는 링크예요$/);
  }

  await stack.restart({ PUBLIC_REQUESTS_PER_MINUTE: 1 });
  await visit(path);
  expect(await visit(`${path}/return?paymentKey=kept`)).toBe('429 지금은 열 수 없어요');
  const again = page.getByRole('link', { name: '다시 시도' });
  expect(await again.evaluate((link: HTMLAnchorElement) => link.href)).toContain('paymentKey=kept');
});
