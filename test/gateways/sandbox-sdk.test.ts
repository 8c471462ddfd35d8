import { readFileSync } from 'node:fs';
import { afterAll, afterEach, beforeAll, describe, expect, it } from '@jest/globals';
import { PortOneClient, Webhook } from '@portone/server-sdk';
import { startSandbox } from 'tongbo/sandbox';
import { providerTable, tableIn } from '../../scripts/provider-table.js';
import { descriptorOf } from '../../src/modules/payment/gateway/list.js';
import { PROVIDER_NAMES } from '../../src/modules/payment/gateway/portone/portone-providers.js';
import { loadSettings } from '../../src/settings.js';
import { unique } from '../support/shop.js';
import { useReceiver } from '../support/receiver.js';

// The adapters and the sandbox could share a mistake. PortOne's own SDK would not.
describe("the sandbox, to PortOne's official SDK", () => {
  const shop = useReceiver();
  let sandbox;
  let portone;

  const connect = (secret) =>
    PortOneClient({ secret, baseUrl: sandbox.url, storeId: sandbox.credentials.portoneStoreId }).payment;
  const refusal = (type) => ({ data: { type } });

  async function pay(window = {}, paymentId = unique('order')) {
    const result = await sandbox.control.pay({ gateway: 'portone', orderId: paymentId, amount: 30_000, ...window });
    return { paymentId, ...result };
  }

  beforeAll(async () => {
    sandbox = await startSandbox({ webhookBaseUrl: shop.url, deliverWebhooks: 'manual' });
    portone = connect(sandbox.credentials.portoneApiSecret);
  });
  afterEach(() => sandbox.control.reset());
  afterAll(() => sandbox.close());

  it('shows a payment to the right secret only', async () => {
    const { paymentId, txId } = await pay({ taxFreeAmount: 8000, orderName: '녹차 🍵' });

    expect(await portone.getPayment({ paymentId })).toMatchObject({
      status: 'PAID',
      id: paymentId,
      transactionId: txId,
      orderName: '녹차 🍵',
      amount: { total: 30_000, taxFree: 8000, vat: 2000, paid: 30_000, cancelled: 0 },
      method: { type: 'PaymentMethodCard' },
      channel: { type: 'TEST' },
    });
    await expect(portone.getPayment({ paymentId: 'never-paid' })).rejects.toMatchObject(refusal('PAYMENT_NOT_FOUND'));
    await expect(connect('wrong').getPayment({ paymentId })).rejects.toMatchObject(refusal('UNAUTHORIZED'));
  });

  it('holds the buyer to a pre-registered amount, and charges a manual payment at its confirm', async () => {
    const paymentId = unique('order');
    await portone.preRegisterPayment({ paymentId, totalAmount: 30_000, currency: 'KRW' });
    expect(await pay({ amount: 100 }, paymentId)).toMatchObject({ code: 'AmountNotEqualToPredefined' });

    const { paymentToken } = await pay({ manualConfirm: true }, paymentId);
    const confirm = (totalAmount) => portone.confirmPayment({ paymentId, paymentToken, totalAmount });
    await expect(confirm(100)).rejects.toMatchObject(refusal('INFORMATION_MISMATCH'));
    expect((await portone.getPayment({ paymentId })).status).toBe('READY');
    await confirm(30_000);
    expect((await portone.getPayment({ paymentId })).status).toBe('PAID');
  });

  it('cancels in parts behind the balance guard, and lists each movement', async () => {
    const { paymentId } = await pay();
    const cancel = (fields) => portone.cancelPayment({ paymentId, reason: '단순 변심', ...fields });
    const part = { amount: 4000, currentCancellableAmount: 30_000 };

    expect((await cancel(part)).cancellation).toMatchObject({ status: 'SUCCEEDED', totalAmount: 4000 });
    await expect(cancel(part)).rejects.toMatchObject(refusal('CANCELLABLE_AMOUNT_CONSISTENCY_BROKEN'));
    await cancel({});
    await expect(cancel({})).rejects.toMatchObject(refusal('PAYMENT_ALREADY_CANCELLED'));

    const { items } = await portone.getAllPaymentEventsByCursor({ size: 100 });
    const own = items.map(({ paymentEvent }) => paymentEvent).filter((event) => event.paymentId === paymentId);
    expect(own.map(({ eventAmount }) => eventAmount)).toEqual([30_000, -4000, -26_000]);
  });

  it('closes a virtual account', async () => {
    const { paymentId } = await pay({ method: 'VIRTUAL_ACCOUNT' });
    expect((await portone.getPayment({ paymentId })).status).toBe('VIRTUAL_ACCOUNT_ISSUED');

    expect(await portone.closeVirtualAccount({ paymentId })).toEqual({ closedAt: expect.any(String) });
    await expect(sandbox.control.deposit({ orderId: paymentId })).rejects.toThrow('not waiting for a deposit');
  });

  it('issues and cancels a cash receipt', async () => {
    const { paymentId } = await pay({ method: 'TRANSFER' });
    const { cashReceipt } = await portone.cashReceipt.issueCashReceipt({
      paymentId,
      channelKey: sandbox.credentials.portoneChannelKey,
      type: 'PERSONAL',
      orderName: '녹차',
      currency: 'KRW',
      amount: { total: 30_000 },
      customer: { identityNumber: '01012345678' },
    });

    expect(await portone.cashReceipt.getCashReceiptByPaymentId({ paymentId })).toMatchObject({
      status: 'ISSUED',
      issueNumber: cashReceipt.issueNumber,
    });
    expect(await portone.cashReceipt.cancelCashReceiptByPaymentId({ paymentId })).toMatchObject({
      cancelledAmount: 30_000,
    });
  });

  it('signs its webhooks', async () => {
    const { paymentId } = await pay();
    await portone.cancelPayment({ paymentId, reason: '단순 변심' });
    await sandbox.control.deliverWebhooks();
    const verify = ({ body, headers }) => Webhook.verify(sandbox.credentials.portoneWebhookSecret, body, headers);

    expect(await Promise.all(shop.requests.map(verify))).toEqual(
      expect.arrayContaining(
        ['Transaction.Paid', 'Transaction.Cancelled'].map((type) =>
          expect.objectContaining({ type, data: expect.objectContaining({ paymentId }) }),
        ),
      ),
    );
    await expect(verify({ ...shop.requests[0], body: '{}' })).rejects.toMatchObject({
      reason: 'NO_MATCHING_SIGNATURE',
    });
  });
});

describe("the hosted page's request for a window", () => {
  const BUYER = { name: '김보성', phone: '010-1234-5678', email: 'buyer@example.com' };
  let sandbox;

  beforeAll(async () => {
    sandbox = await startSandbox();
  });
  afterAll(() => sandbox.close());

  /** Opens a window for each method, telling it no more of the buyer than it says it needs. Returns the refusals. */
  async function refusals(gateway, own = {}, change = (request) => request) {
    const settings = loadSettings({
      DATABASE_URL: 'mysql://x/x',
      STORE_API_KEY: 'x'.repeat(32),
      ...sandbox.env,
      ...own,
    });
    const { window, methods } = descriptorOf(gateway);
    const answers = Object.keys(methods(settings)).map(async (method) => {
      const purchase = {
        gatewayOrderId: unique('order'),
        orderName: `[특가] 1+1 T-셔츠, ${'녹차'.repeat(30)}`,
        amount: 60_000,
        taxFreeAmount: 0,
        method,
        language: 'ko',
        customer: Object.fromEntries(window.needs(method, settings).map((field) => [field, BUYER[field]])),
        customerId: 'a'.repeat(20),
        maxInstallmentMonths: 24,
        appScheme: 'shop://',
      };
      const { request, ...keys } = window.request(purchase, settings);
      const body = JSON.stringify({ ...keys, ...change(request) });
      return (await (await fetch(`${sandbox.url}/sdk/${gateway}/windows`, { method: 'POST', body })).json()).message;
    });
    return [...new Set(await Promise.all(answers))].filter(Boolean);
  }

  it('is taken by Toss for every method', async () => {
    expect(await refusals('toss')).toEqual([]);
  });

  it.each(PROVIDER_NAMES)('is taken by %s behind PortOne', async (provider) => {
    await sandbox.control.setSwitches({ portoneProvider: provider });
    const itemCode = { PORTONE_ITEM_CODE: 'TEA' };

    expect(await refusals('portone', { ...itemCode, PORTONE_PROVIDER: provider })).toEqual([]);
    // A channel that is itself an easy pay takes no card window, so only the setting can open it.
    const withoutSetting = provider.endsWith('pay') ? ['payMethod must be EASY_PAY.'] : [];
    expect(await refusals('portone', itemCode)).toEqual(withoutSetting);
  });

  it.each([
    ['inicis', { customer: undefined }, 'customer.fullName is required.'],
    ['smartro', { customer: undefined }, 'customer.phoneNumber is required.'],
    ['ksnet', { productType: undefined }, 'productType is required.'],
    ['galaxia', { bypass: undefined }, 'bypass.galaxia.ITEM_CODE is required.'],
    ['nice', { orderName: '1+1' }, 'orderName holds a forbidden sign.'],
    ['nice', { orderName: '차'.repeat(14) }, 'orderName is too long.'],
  ])('would be refused by %s with %j', async (portoneProvider, fields, message) => {
    await sandbox.control.setSwitches({ portoneProvider });
    expect(await refusals('portone', { PORTONE_ITEM_CODE: 'TEA' }, (request) => ({ ...request, ...fields }))).toEqual([
      message,
    ]);
  });
});

it("the docs' table of PortOne's providers is current (`npm run providers` writes it)", () => {
  const unpadded = (table) => table.replace(/ +/g, ' ').replace(/-+/g, '-').trim();
  expect(unpadded(tableIn(readFileSync('docs/payment-methods.md', 'utf8')))).toBe(unpadded(providerTable()));
});
