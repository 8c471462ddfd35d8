import { describe, expect, it } from '@jest/globals';
import { ok, outcome, useStack, type Json, type OrderDraft } from '../support/index.js';

const stack = useStack({ now: '2026-03-10T10:00:00+09:00', settings: { POINT_EARN_BPS: 100 } });

const asker = () => stack.operator('support', 'asker');
const ask = async (path: string, body: object) => (await asker()).post(path, { reason: '고객 요청', ...body });
const approve = async ({ id }: Json) =>
  ok((await stack.operator('support', 'second')).post(`/approvals/${id}/approve`));
const payable = async (sellerId: string) => {
  await stack.relayEvents();
  return (await ok((await stack.operator()).get(`/sellers/${sellerId}/balance`))).payable;
};
const holds = ({ escrow }: Json) =>
  escrow.map((hold) => `${hold.status} ${hold.amount}${hold.frozen ? ' frozen' : ''}`);

/** Two sellers without fees: 10,000 won of a counted sku from the first, and 30,000 from the second. */
async function paid(draft: OrderDraft = {}) {
  const [buyer, sku] = [stack.shop.buyer(), await stack.shop.addStock(5)];
  const sellers = [await stack.shop.addSeller({ feeBps: 0 }), await stack.shop.addSeller({ feeBps: 0 })];
  if (draft.pointAmount) await buyer.grantPoints(draft.pointAmount);
  const items = [{ sellerId: sellers[0], sku, unitPrice: 10_000 }, { sellerId: sellers[1] }];
  return { buyer, sku, sellers, order: await buyer.paidOrder({ items, ...draft }) };
}

describe('a refund of one line', () => {
  it('takes money off it alone, and a return for nothing leaves its seller the rest and restocks no damaged goods', async () => {
    const { buyer, order, sku } = await paid();

    await ok(buyer.refund(order, { items: [{ lineNo: 1, quantity: 0, amount: 3000 }] }));
    const returned = await buyer.refund(order, { items: [{ lineNo: 1, quantity: 1, amount: 0, restock: false }] });

    expect([returned.status, returned.body.items]).toMatchObject([201, [{ keptAmount: 7000, restock: false }]]);
    expect([holds(await buyer.order(order)), await stack.shop.stock(sku)]).toEqual([['HELD 7000', 'HELD 30000'], 4]);
    await stack.expectNetCharge(order, 37_000);
  });

  it('is previewed with the split that it then has', async () => {
    const { buyer, order } = await paid({ pointAmount: 8000 });
    const request = { items: [{ lineNo: 1, quantity: 1 }], tenderOrder: 'PROPORTIONAL' };

    const { status, body } = await buyer.post(`/orders/${order.orderNo}/refunds/preview`, request);
    const { lines, platformAmount, ...split } = body;

    expect([status, split, platformAmount]).toMatchObject([200, { pointAmount: 2000, gatewayAmount: 8000 }, 0]);
    expect(lines).toMatchObject([{ lineNo: 1, sellerAmount: 10_000 }]);
    expect((await buyer.order(order)).refunds).toEqual([]);
    expect(await ok(buyer.refund(order, request))).toMatchObject(split);
    expect((await stack.shop.buyer().post(`/orders/${order.orderNo}/refunds/preview`, request)).status).toBe(404);
  });

  it('can be forced at the cost of the platform, and the approver sees that', async () => {
    const { buyer, order } = await paid();
    const items = [{ lineNo: 2, quantity: 0, amount: 5000 }];

    const approval = await ok(ask('/force-cancels', { orderNo: order.orderNo, items, bearer: 'PLATFORM' }));
    expect(approval.details.preview).toMatchObject({ platformAmount: 5000, lines: [{ lineNo: 2, sellerAmount: 0 }] });
    await approve(approval);

    expect(holds(await buyer.order(order))).toEqual(['HELD 10000', 'HELD 30000']);
    await stack.expectNetCharge(order, 35_000);
  });
});

describe('stock', () => {
  const levels = async (sku: string) => {
    const { available, reserved, onHand } = await ok(stack.shop.get(`/stock/${sku}`));
    return [available, reserved, onHand];
  };

  it('is what the warehouse counted once the reserved units are let go, even if it found fewer', async () => {
    const [buyer, sku] = [stack.shop.buyer(), await stack.shop.addStock(10)];
    const waiting = [];
    for (const quantity of [3, 2]) {
      waiting.push(await buyer.placeOrder({ items: [{ sku, quantity }] }));
      await ok(buyer.pay(waiting.at(-1), { method: 'VIRTUAL_ACCOUNT' }));
    }
    expect(await levels(sku)).toEqual([5, 5, 10]);

    expect(await ok(stack.shop.put(`/stock/${sku}`, { onHand: 4 }))).toMatchObject({ available: 0, reserved: 5 });
    await ok(buyer.cancel(waiting[0]));
    expect(await levels(sku)).toEqual([2, 2, 4]);
    expect(outcome(await buyer.pay(await buyer.placeOrder({ items: [{ sku, quantity: 3 }] })))).toBe(
      '409 OUT_OF_STOCK',
    );

    await stack.gateway.deposit({ orderId: waiting[1].orderNo });
    await stack.gateway.deliverWebhooks();
    expect(await levels(sku)).toEqual([2, 0, 2]);
  });

  it('is adjusted once for each key, and never below nothing', async () => {
    const sku = await stack.shop.addStock(5);
    const adjust = (delta: number, key: string, of = sku) =>
      stack.shop.post(`/stock/${of}/adjustments`, { delta, reason: '입고' }, { key });

    const replies = [await adjust(3, 'note-1'), await adjust(3, 'note-1')];

    expect(replies.map(({ status, body }) => [status, body.available])).toEqual(Array(2).fill([201, 8]));
    expect(outcome(await adjust(-9, 'note-2'))).toBe('409 OUT_OF_STOCK');
    expect(outcome(await adjust(1, 'note-3', 'never-put'))).toBe('409 STOCK_NOT_COUNTED');
    expect(await stack.shop.list(`/stock/${sku}/adjustments`)).toMatchObject([{ delta: 3, reason: '입고' }]);
  });
});

describe("a cancel in the gateway's console", () => {
  async function cancelInConsole({ buyer, order }: Json, fields: object = {}) {
    await stack.gateway.cancelInConsole({ orderId: order.orderNo, ...fields });
    await stack.gateway.deliverWebhooks();
    return (await buyer.order(order)).refunds.at(-1);
  }
  const queued = async ({ orderNo }: Json) =>
    (await (await asker()).list('/refunds/under-review')).filter((one) => one.orderNo === orderNo);
  const firstLine = { items: [{ lineNo: 1, quantity: 1 }] };

  it('is moved to its line after the sellers have their statements, once', async () => {
    const sale = await paid();
    const { buyer, order, sellers, sku } = sale;
    await ok(buyer.confirmPurchase(order));
    const { id } = await cancelInConsole(sale, { amount: 10_000 });
    await stack.relayEvents();
    await ok((await stack.operator()).post('/settlements/run', { date: '2026-03-10' }));
    expect([await payable(sellers[0]), await payable(sellers[1])]).toEqual([7500, 22_500]);

    const tooMuch = await ask(`/refunds/${id}/reassign`, { items: [{ lineNo: 2, quantity: 1 }] });
    expect(outcome(tooMuch)).toBe('409 REASSIGNMENT_MISMATCH');
    await approve(await ok(ask(`/refunds/${id}/reassign`, firstLine)));

    expect([await payable(sellers[0]), await payable(sellers[1])]).toEqual([0, 30_000]);
    expect([await stack.shop.stock(sku), await buyer.points()]).toEqual([5, 300]);
    expect(outcome(await ask(`/refunds/${id}/reassign`, firstLine))).toBe('409 REFUND_NOT_REASSIGNABLE');
    await stack.expectNetCharge(order, 30_000);
  });

  it("of everything can be made the platform's, which gives the sellers their holds back", async () => {
    const sale = await paid();
    const { id } = await cancelInConsole(sale);
    const items = [1, 2].map((lineNo) => ({ lineNo, quantity: 1 }));

    await approve(await ok(ask(`/refunds/${id}/reassign`, { items, bearer: 'PLATFORM' })));

    expect(holds(await ok(sale.buyer.confirmPurchase(sale.order)))).toEqual(['RELEASED 10000', 'RELEASED 30000']);
  });

  it.each([
    ['refunds the rest', 8000, ['REFUNDED 0', 'REFUNDED 0']],
    ['leaves it', 0, ['HELD 2000', 'HELD 6000']],
  ])("of the card's whole share freezes what points paid, until an operator %s", async (answer, points, after) => {
    const sale = await paid({ pointAmount: 8000 });
    const { buyer, order } = sale;
    const { id } = await cancelInConsole(sale);

    expect(await queued(order)).toMatchObject([{ id, review: 'GATEWAY_SHARE_GONE' }]);
    expect(outcome(await buyer.confirmPurchase(order))).toBe('409 ESCROW_FROZEN');
    await approve(
      await ok(
        answer === 'leaves it' ? ask(`/refunds/${id}/keep`, {}) : ask('/force-cancels', { orderNo: order.orderNo }),
      ),
    );

    expect([await queued(order), await buyer.points(), holds(await buyer.order(order))]).toEqual([[], points, after]);
  });

  it('that names a refund which a restore has lost is put right with its line and its points', async () => {
    const sale = await paid({ pointAmount: 8000 });
    const { buyer, order } = sale;
    const { id } = await cancelInConsole(sale, { amount: 2000, reason: `[${'0'.repeat(26)}-1] 단순 변심` });
    expect(await queued(order)).toMatchObject([{ id, review: 'LOST_REFUND' }]);
    expect(holds(await buyer.order(order))).toEqual(['HELD 9500 frozen', 'HELD 28500 frozen']);

    const approval = await ok(ask(`/refunds/${id}/reassign`, firstLine));
    expect(approval.destinations).toMatchObject([{ to: 'POINTS', amount: 8000 }]);
    await approve(approval);

    const after = await buyer.order(order);
    expect(after.refunds).toMatchObject([{ amount: 10_000, pointAmount: 8000, gatewayAmount: 2000, review: null }]);
    expect([holds(after), await buyer.points()]).toEqual([['REFUNDED 0', 'HELD 30000'], 8000]);
  });
});
