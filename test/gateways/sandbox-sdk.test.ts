import { afterAll, afterEach, beforeAll, describe, expect, it } from '@jest/globals';
import { PortOneClient, Webhook } from '@portone/server-sdk';
import { startSandbox } from 'tongbo/sandbox';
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
