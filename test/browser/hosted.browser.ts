import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { useBrowser } from '../support/browser.js';
import { useStack } from '../support/index.js';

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
