import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { startSandbox } from 'tongbo/sandbox';
import { useBrowser } from '../support/browser.js';
import { useStack } from '../support/index.js';
import { useReceiver } from '../support/receiver.js';

// The hosted page always redirects. A shop's own page may instead await the SDK, which then opens a frame.
describe("the sandbox's stand-ins for the browser SDKs, on a shop's own page", () => {
  const browser = useBrowser();
  const shop = useReceiver();
  let sandbox;

  beforeAll(async () => {
    sandbox = await startSandbox({ credentials: { tossSecretKey: 'test_gsk_widget' } });
  });
  afterAll(() => sandbox.close());

  async function pageWith(gateway) {
    const html = `<div id="methods"></div><script src="${sandbox.url}/sdk/${gateway}.js"></script>`;
    shop.answer = (response) => response.writeHead(200, { 'content-type': 'text/html' }).end(html);
    const page = await browser.newPage();
    await page.goto(shop.url);
    return { page, choose: (action) => page.frameLocator('iframe').locator(`button[value=${action}]`).click() };
  }

  it("Toss's widget rejects when the buyer leaves, and resolves with a key when they pay", async () => {
    const { page, choose } = await pageWith('toss');
    const request = () =>
      page.evaluate(async (clientKey) => {
        const widgets = window.TossPayments(clientKey).widgets({ customerKey: window.TossPayments.ANONYMOUS });
        await widgets.setAmount({ currency: 'KRW', value: 30_000 });
        await widgets.renderPaymentMethods({ selector: '#methods' });
        return widgets.requestPayment({ orderId: 'order-1', orderName: '녹차' }).catch(({ code }) => code);
      }, sandbox.credentials.tossClientKey);

    expect((await Promise.all([request(), choose('quit')]))[0]).toBe('USER_CANCEL');
    const [result] = await Promise.all([request(), choose('pay')]);
    const { payments } = await sandbox.control.order({ orderId: 'order-1' });
    expect(payments).toMatchObject([{ state: 'AUTHENTICATED', paymentKey: result.paymentKey, amount: 30_000 }]);
  });

  it("PortOne's charges once, and resolves with a code the second time", async () => {
    const { page, choose } = await pageWith('portone');
    const { portoneStoreId: storeId, portoneChannelKey: channelKey } = sandbox.credentials;
    const purchase = {
      paymentId: 'order-2',
      orderName: '녹차',
      totalAmount: 30_000,
      currency: 'KRW',
      payMethod: 'CARD',
    };
    const request = () =>
      page.evaluate((fields) => window.PortOne.requestPayment(fields), { storeId, channelKey, ...purchase });

    const [result] = await Promise.all([request(), choose('pay')]);
    expect(result).toEqual({ transactionType: 'PAYMENT', paymentId: 'order-2', txId: expect.any(String) });
    expect(await request()).toMatchObject({ code: 'PaymentAlreadyPaid' });
    expect((await sandbox.control.order({ orderId: 'order-2' })).net).toBe(30_000);
  });
});

describe("the hosted page with the keys of Toss's widget", () => {
  const browser = useBrowser();
  const stack = useStack({ credentials: { tossSecretKey: 'test_gsk_widget' } });

  it('shows the widget, holds it to the methods of the order, and takes easy pay in instalments', async () => {
    const buyer = stack.shop.buyer();
    const order = await buyer.placeOrder({ amount: 60_000, methods: ['CARD'] });
    const page = await browser.newPage();
    await page.goto(order.checkout.url);
    const payBy = async (code) => {
      await page.locator('#widget select').selectOption(code);
      await page.locator('#pay button').click();
    };

    await payBy('TRANSFER');
    await page.getByText('이 주문에는 쓸 수 없는 결제 수단입니다').waitFor();
    await payBy('NAVERPAY');
    await page.locator('[name=installmentMonths]').selectOption('3');
    await page.locator('button[value=pay]').click();
    await page.getByText('결제가 완료되었어요').waitFor();

    expect((await buyer.order(order)).payment).toMatchObject({
      method: 'EASY_PAY',
      easyPay: { provider: '네이버페이' },
      card: { installmentMonths: 3 },
    });
  });
});
