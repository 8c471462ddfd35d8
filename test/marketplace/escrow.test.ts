import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { ok, outcome, useStack, type Buyer, type Json } from '../support/index.js';

const stack = useStack({ instances: 2, settings: { POINT_EARN_BPS: 100 } });

const states = ({ status, payment, escrow }: Json) =>
  `${status} ${payment.status} ${escrow[0].status} ${escrow[0].amount}`;
const payable = async (sellerId: string) => {
  await stack.relayEvents();
  return (await ok((await stack.operator()).get(`/sellers/${sellerId}/balance`))).payable;
};
const booked = async ({ orderNo }: Json, account: string) => {
  const { data } = await ok((await stack.operator()).get(`/ledger/entries?orderNo=${orderNo}`));
  const lines = data.flatMap((entry: Json) => entry.lines).filter((line: Json) => line.account === account);
  return lines.reduce((balance: number, { debit, credit }: Json) => balance + debit - credit, 0);
};

describe('escrow', () => {
  it('pays by itself the seller of a parcel that the platform has refunded, and restocks nothing', async () => {
    const [buyer, sellerId, sku] = [stack.shop.buyer(), await stack.shop.addSeller(), await stack.shop.addStock(5)];
    const order = await buyer.paidOrder({ items: [{ sellerId, sku }] });

    await ok(buyer.refund(order, { items: [{ lineNo: 1, quantity: 1 }], bearer: 'PLATFORM' }));
    expect(states(await ok(buyer.cancel(order)))).toBe('CANCELED CANCELED HELD 30000');
    stack.clock.advance({ days: 30 });
    await stack.runDueWork('auto-release');

    expect([await payable(sellerId), await stack.shop.stock(sku)]).toEqual([29_109, 4]);
    expect(await booked(order, 'goodwill_expense')).toBe(30_000);
  });

  it('follows a cancel, a refund and a confirmed purchase', async () => {
    const buyer = stack.shop.buyer();
    const place = () => buyer.paidOrder({ amount: 10_000 });
    const [canceled, refunded, confirmed] = [await place(), await place(), await place()];

    await ok(buyer.refund(refunded, { amount: 3000 }));

    expect(states(await ok(buyer.cancel(canceled)))).toBe('CANCELED CANCELED REFUNDED 0');
    expect(states(await buyer.order(refunded))).toBe('PAID PARTIAL_CANCELED HELD 7000');
    expect(states(await ok(buyer.confirmPurchase(confirmed)))).toBe('PAID DONE RELEASED 10000');
  });

  it('is released by line, each line once, and the seller is owed nothing before', async () => {
    const [buyer, first, second] = [
      stack.shop.buyer(),
      await stack.shop.addSeller(),
      await stack.shop.addSeller({ feeBps: 0 }),
    ];
    const order = await buyer.paidOrder({
      items: [{ sellerId: first }, { sellerId: second, sellerDiscount: 1000, platformDiscount: 5000 }],
    });

    await ok(buyer.confirmPurchase(order, { lineNos: [1] }));
    expect([await payable(first), await payable(second)]).toEqual([29_109, 0]);

    await Promise.all([0, 1].map((instance) => ok(buyer.confirmPurchase(order, {}, { instance }))));
    expect([await payable(first), await payable(second)]).toEqual([29_109, 29_000]);
    expect((await buyer.confirmPurchase(order, { lineNos: [3] })).body.errors[0].field).toBe('lineNos');
  });

  it('is not released for an unpaid order, nor while a refund is undecided', async () => {
    const buyer = stack.shop.buyer();
    expect(outcome(await buyer.confirmPurchase(await buyer.placeOrder()))).toBe('409 ORDER_NOT_PAID');

    const order = await buyer.paidOrder();
    await stack.gateway.addFault({ operation: 'cancel', kind: 'dropReply' });
    await buyer.refund(order, { amount: 1000 });
    expect(outcome(await buyer.confirmPurchase(order, {}, { key: 'k' }))).toBe('409 REFUND_IN_PROGRESS');

    await stack.pass({ minutes: 1 });
    expect(states(await ok(buyer.confirmPurchase(order, {}, { key: 'k' })))).toBe(
      'PAID PARTIAL_CANCELED RELEASED 29000',
    );
  });

  it('ends the same whichever of a release and a refund comes first', async () => {
    const sellerId = await stack.shop.addSeller();
    for (let round = 0; round < 10; round++) {
      const buyer = stack.shop.buyer();
      await buyer.grantPoints(10_000);
      const order = await buyer.paidOrder({
        amount: 40_000,
        items: [{ sellerId }],
        pointAmount: round % 2 ? 10_000 : 0,
      });

      await Promise.all([
        ok(buyer.refund(order, { amount: 10_000 })),
        buyer.confirmPurchase(order, {}, { instance: 1 }),
      ]);
      await ok(buyer.confirmPurchase(order));
    }

    expect(await payable(sellerId)).toBe(10 * 29_109);
  });
});

describe.each(['before', 'after'])('a return %s the release', (when) => {
  /** Releases the order on the chosen side of the refunds, and returns it as it ends. */
  async function around(buyer: Buyer, order: Json, refunds: () => Promise<unknown>): Promise<Json> {
    if (when === 'after') await ok(buyer.confirmPurchase(order));
    await refunds();
    const released = await ok(buyer.confirmPurchase(order));
    await stack.relayEvents();
    return released;
  }

  it('leaves the seller the kept shipping with no coupon, fee or points, and a cancel leaves it alone', async () => {
    const [buyer, sellerId] = [stack.shop.buyer(), await stack.shop.addSeller({ feeBps: 1000 })];
    const order = await buyer.paidOrder({ items: [{ sellerId, unitPrice: 30_000, platformDiscount: 10_000 }] });

    const end = await around(buyer, order, async () => {
      await ok(buyer.refund(order, { items: [{ lineNo: 1, quantity: 1, amount: 14_000 }] }));
      expect(outcome(await buyer.cancel(order))).toBe('200 PAID');
    });

    expect(end).toMatchObject({ items: [{ keptAmount: 6000 }], escrow: [{ amount: 6000 }], refunds: [{}] });
    expect([await payable(sellerId), await buyer.points()]).toEqual([6000, 0]);
    await stack.expectNetCharge(order, 6000);

    await ok(buyer.refund(order, { amount: 6000 }));
    expect([(await buyer.order(order)).status, await payable(sellerId)]).toEqual(['CANCELED', 0]);
  });

  it("leaves the seller whole by goodwill, and gives the platform its share back with the line's return", async () => {
    const [buyer, sellerId] = [stack.shop.buyer(), await stack.shop.addSeller({ feeBps: 1000 })];
    const order = await buyer.paidOrder({ items: [{ sellerId, unitPrice: 30_000, platformDiscount: 10_000 }, {}] });

    await around(buyer, order, async () => {
      await ok(buyer.refund(order, { items: [{ lineNo: 1, quantity: 0, amount: 3000 }], bearer: 'PLATFORM' }));
    });
    expect([await payable(sellerId), await booked(order, 'goodwill_expense')]).toEqual([26_700, 3000]);

    expect(await ok(buyer.refund(order, { items: [{ lineNo: 1, quantity: 1 }] }))).toMatchObject({ amount: 17_000 });
    expect([await payable(sellerId), await booked(order, 'goodwill_expense')]).toEqual([0, 0]);
    await stack.expectNetCharge(order, 30_000);
  });

  it('takes nothing from the seller whose line a coupon paid', async () => {
    const [buyer, sellerId] = [stack.shop.buyer(), await stack.shop.addSeller({ feeBps: 1000 })];
    const order = await buyer.paidOrder({
      items: [{ unitPrice: 10_000 }, { sellerId, unitPrice: 20_000, platformDiscount: 20_000 }],
    });

    await around(buyer, order, () => ok(buyer.refund(order, { items: [{ lineNo: 1, quantity: 1 }] })));
    expect(await payable(sellerId)).toBe(17_800);

    expect(outcome(await buyer.cancel(order))).toBe('200 CANCELED');
    expect(await payable(sellerId)).toBe(0);
  });

  it.each([50_000, 100_000])('earns points on the money that stays (%d in points)', async (pointAmount) => {
    const buyer = stack.shop.buyer();
    await buyer.grantPoints(pointAmount);
    const order = await buyer.paidOrder({ amount: 50_000, items: [{}, {}], pointAmount });

    await around(buyer, order, () => ok(buyer.refund(order, { items: [{ lineNo: 1, quantity: 1 }] })));
    expect(await buyer.points()).toBe(pointAmount === 50_000 ? 50_500 : 50_000);

    await ok(buyer.cancel(order));
    await stack.relayEvents();
    expect(await buyer.points()).toBe(pointAmount);
  });
});

it('pays an order that a coupon covers with no gateway, and pays its seller', async () => {
  const [buyer, sellerId] = [stack.shop.buyer(), await stack.shop.addSeller({ feeBps: 1000 })];
  const order = await buyer.paidOrder({
    items: [{ sellerId, unitPrice: 10_000, quantity: 2, platformDiscount: 20_000 }],
  });
  await ok(buyer.confirmPurchase(order));
  expect([order.totalAmount, await payable(sellerId)]).toEqual([0, 17_800]);

  await ok(buyer.refund(order, { items: [{ lineNo: 1, quantity: 1 }] }));
  expect([(await buyer.order(order)).status, await payable(sellerId)]).toEqual(['PAID', 8900]);
  expect([outcome(await buyer.cancel(order)), await payable(sellerId)]).toEqual(['200 CANCELED', 0]);
  expect(await stack.gateway.calls({ orderId: order.orderNo })).toEqual([]);
});

describe('automatic release', () => {
  it('comes by default only at a time that the storefront has set', async () => {
    const buyer = stack.shop.buyer();
    const order = await buyer.paidOrder({ items: [{}, {}] });
    const autoReleaseAt = stack.clock.after(3_600_000);
    const { escrow } = await ok(
      stack.shop.put(`/orders/${order.orderNo}/escrow-schedule`, { lineNos: [2], autoReleaseAt }),
    );
    expect(escrow).toMatchObject([{ autoReleaseAt: null }, { autoReleaseAt: autoReleaseAt.toISOString() }]);

    await stack.pass({ days: 8 });

    expect((await buyer.order(order)).escrow).toMatchObject([{ status: 'HELD' }, { status: 'RELEASED' }]);
  });

  it('comes after the holding period, unless the storefront moves or pauses it', async () => {
    await stack.restart({ ESCROW_AUTO_RELEASE_ENABLED: true });
    const buyer = stack.shop.buyer();
    const order = await buyer.paidOrder({ items: [{}, {}, {}] });
    const schedule = (lineNo: number, at: Date | null) =>
      ok(stack.shop.put(`/orders/${order.orderNo}/escrow-schedule`, { lineNos: [lineNo], autoReleaseAt: at }));
    const released = async () => (await buyer.order(order)).escrow.map(({ status }) => status === 'RELEASED');
    expect(order.escrow[0].autoReleaseAt).toBe(stack.clock.after(7 * 86_400_000).toISOString());
    await schedule(2, stack.clock.after(3_600_000));
    await schedule(3, null);

    await stack.pass({ hours: 1 });
    expect(await released()).toEqual([false, true, false]);
    await stack.pass({ days: 7 });
    expect(await released()).toEqual([true, true, false]);
    await schedule(3, stack.clock.now());
    await stack.runDueWork();
    expect(await released()).toEqual([true, true, true]);
  });

  it('goes on past an order that it cannot release', async () => {
    await stack.restart({ ESCROW_AUTO_RELEASE_ENABLED: true });
    const buyer = stack.shop.buyer();
    const [broken, sound] = [await buyer.paidOrder(), await buyer.paidOrder()];
    await stack.sql(
      `CREATE TRIGGER refuse BEFORE UPDATE ON escrow_holds FOR EACH ROW
       IF NEW.orderNo = ? AND NEW.status = 'RELEASED' THEN SIGNAL SQLSTATE '45000'; END IF`,
      [broken.orderNo],
    );
    const statuses = async () => [
      (await buyer.order(broken)).escrow[0].status,
      (await buyer.order(sound)).escrow[0].status,
    ];

    await stack.pass({ days: 7 });
    expect(await statuses()).toEqual(['HELD', 'RELEASED']);

    await stack.sql('DROP TRIGGER refuse');
    await stack.pass({ minutes: 1 });
    expect(await statuses()).toEqual(['RELEASED', 'RELEASED']);
  });
});

describe('earned points', () => {
  it('come at the release, on money alone, and go back in step with refunds', async () => {
    const buyer = stack.shop.buyer();
    await buyer.grantPoints(10_000);
    const order = await buyer.paidOrder({ amount: 40_000, pointAmount: 10_000 });
    const pointsAfter = async (step: Promise<Json>) => {
      await ok(step);
      await stack.relayEvents();
      return buyer.points();
    };

    expect(await pointsAfter(buyer.confirmPurchase(order))).toBe(300);
    expect(await pointsAfter(buyer.refund(order, { amount: 20_000 }))).toBe(10_200);
    expect(await pointsAfter(buyer.cancel(order))).toBe(10_000);
  });

  it('are owed if they were spent before the refund', async () => {
    const buyer = stack.shop.buyer();
    const order = await buyer.paidOrder();
    await ok(buyer.confirmPurchase(order));
    await stack.relayEvents();
    await buyer.paidOrder({ amount: 300, pointAmount: 300 });

    await ok(buyer.cancel(order));
    await stack.relayEvents();
    await buyer.grantPoints(1000);

    expect(await buyer.points()).toBe(700);
  });

  it('are not for guests', async () => {
    const guest = stack.shop.buyer('guest:1');
    await ok(guest.confirmPurchase(await guest.paidOrder()));
    await stack.relayEvents();

    expect(await guest.points()).toBe(0);
  });
});

it('leaves every account where it began, for any cart and any refunds and releases that return everything', async () => {
  const admin = await stack.operator();
  const sellers = [undefined, await stack.shop.addSeller(), await stack.shop.addSeller({ feeBps: 1333 })];
  const percent = fc.integer({ min: 0, max: 100 });
  const part = (whole: number, percentage: number) => Math.floor((whole * percentage) / 100);
  const line = fc
    .tuple(
      fc.integer({ min: 1, max: 99_999 }),
      fc.integer({ min: 1, max: 7 }),
      percent,
      percent,
      fc.boolean(),
      fc.constantFrom(...sellers),
    )
    .map(([unitPrice, quantity, bySeller, byPlatform, taxFree, sellerId]) => {
      const sellerDiscount = part(unitPrice * quantity, bySeller / 2);
      return {
        unitPrice,
        quantity,
        taxFree,
        sellerId,
        sellerDiscount,
        platformDiscount: part(unitPrice * quantity - sellerDiscount, byPlatform),
      };
    });
  const step = fc.tuple(fc.constantFrom('release', 'amount', 'item', 'console'), fc.nat(), percent);
  const balances = async () => {
    await stack.relayEvents();
    const { accounts } = await ok(admin.get('/ledger/trial-balance'));
    return accounts
      .map(({ account, debit, credit }) => [account, debit - credit])
      .filter(([, balance]) => balance !== 0);
  };

  await fc.assert(
    fc.asyncProperty(
      fc.array(line, { maxLength: 3 }),
      percent,
      percent,
      fc.array(step, { maxLength: 6 }),
      async (lines, points, wallet, steps) => {
        const buyer = stack.shop.buyer();
        await buyer.grantPoints(5_000_000);
        await ok(buyer.pay(await ok(buyer.post('/wallet/top-ups', { amount: 2_000_000 }))));
        // Large enough that the card's share is never below a gateway's minimum.
        const items = [{ unitPrice: 30_001 }, ...lines];
        const total = lines.reduce(
          (sum, one) => sum + one.unitPrice * one.quantity - one.sellerDiscount - one.platformDiscount,
          30_001,
        );
        const pointAmount = part(total, points);
        const before = await balances();

        const order = await buyer.paidOrder({
          items,
          pointAmount,
          walletAmount: part(total - pointAmount, wallet / 2),
        });
        // A step that no longer fits the order is refused, which is a step like any other.
        for (const [kind, index, percentage] of steps) {
          const [lineNo, amount] = [(index % items.length) + 1, part(total, percentage / 3) + 1];
          if (kind === 'release') await buyer.confirmPurchase(order, { lineNos: [lineNo] });
          if (kind === 'amount') await buyer.refund(order, { amount });
          if (kind === 'item') await buyer.refund(order, { items: [{ lineNo, quantity: 1 }] });
          if (kind === 'console')
            await stack.gateway.cancelInConsole({ orderId: order.orderNo, amount }).catch(() => undefined);
        }
        expect(outcome(await buyer.cancel(order))).toBe('200 CANCELED');

        expect(await balances()).toEqual(before);
        expect([await buyer.points(), await buyer.wallet()]).toEqual([5_000_000, 2_000_000]);
        await stack.expectNetCharge(order, 0);
      },
    ),
    { seed: 20_261_226, numRuns: 25 },
  );
});

it('pays the seller and earns the buyer the same, for any cart and returns, wherever the release comes among them', async () => {
  const line = fc.record({
    unitPrice: fc.integer({ min: 5000, max: 99_999 }),
    quantity: fc.integer({ min: 1, max: 3 }),
    platformDiscount: fc.constantFrom(0, 3333, 5000),
    taxFree: fc.boolean(),
  });
  const step = fc.record({ index: fc.nat(), amount: fc.option(fc.integer({ min: 1, max: 900 }), { freq: 2 }) });
  const story = fc.record({
    lines: fc.array(line, { minLength: 1, maxLength: 2 }),
    pointAmount: fc.integer({ min: 1, max: 29_000 }),
    steps: fc.array(step, { minLength: 1, maxLength: 3 }),
    releaseAt: fc.nat(),
  });

  await fc.assert(
    fc.asyncProperty(story, async ({ lines, pointAmount, steps, releaseAt }) => {
      const endIfReleasedAfter = async (count: number) => {
        const [buyer, sellerId] = [stack.shop.buyer(), await stack.shop.addSeller({ feeBps: 1333 })];
        await buyer.grantPoints(pointAmount);
        const items = [{ unitPrice: 30_001, quantity: 4 }, ...lines].map((one) => ({ ...one, sellerId }));
        const order = await buyer.paidOrder({ items, pointAmount });
        for (const [done, { index, amount }] of steps.entries()) {
          if (done === count) await ok(buyer.confirmPurchase(order));
          const item = { lineNo: (index % items.length) + 1, quantity: 1, amount: amount ?? undefined };
          await buyer.refund(order, { items: [item] });
        }
        await ok(buyer.confirmPurchase(order));
        return [await payable(sellerId), await buyer.points()];
      };

      expect(await endIfReleasedAfter(releaseAt % steps.length)).toEqual(await endIfReleasedAfter(steps.length));
    }),
    { seed: 20_261_229, numRuns: 6 },
  );
});
