import { afterEach, beforeEach, describe, expect, it } from '@jest/globals';
import { Jobs } from '../../src/platform/jobs/jobs.js';
import { atEveryCrashPoint, crashes } from '../support/crash.js';
import {
  GATEWAYS,
  ok,
  outcome,
  unique,
  useStack,
  type Buyer,
  type CallOptions,
  type Gateway,
  type Json,
} from '../support/index.js';
import { byTwo } from '../support/operators.js';

const stack = useStack({ instances: 2 });
const JOBS = [
  'renew-subscriptions',
  'recover-payments',
  'send-cancels',
  'relay:subscription-orders',
  'relay:subscription-cards',
  'relay:subscription-reversals',
];

/** Each story has years of its own, the first of which is a leap year. */
let year = 2024;
let open: Subscriber[] = [];

beforeEach(() => stack.clock.set(`${(year += 4)}-01-01T10:00:00+09:00`));
afterEach(async () => {
  await stack.gateway.clearFaults();
  for (const subscriber of open) await subscriber.ask('cancel', { when: 'NOW' });
  open = [];
});

/** Runs only what subscriptions need, because the other jobs would catch up on the years between the stories. */
async function work() {
  await stack.runDueWork(...JOBS);
}

/** Moves to a day of the story's first year, given as `MM-DD`, or of the next, as `+MM-DD`. */
async function on(day: string, time = '10:00') {
  stack.clock.set(`${date(day)}T${time}:00+09:00`);
  await work();
}

async function after(minutes: number) {
  stack.clock.advance({ minutes });
  await work();
}

const date = (day: string) => (day.startsWith('+') ? `${year + 1}-${day.slice(1)}` : `${year}-${day}`);
const morning = (day: string) => `${date(day)}T00:00:00.000Z`;

async function addPlan(fields: object = {}): Promise<string> {
  const id = unique('plan');
  await ok(stack.shop.put(`/plans/${id}`, { name: '이달의 차', amount: 30_000, interval: 'MONTH', ...fields }));
  return id;
}

class Subscriber {
  id = '';

  constructor(
    readonly buyer: Buyer,
    readonly card: Json,
    readonly planId: string,
  ) {}

  async subscribe(options?: CallOptions) {
    const reply = await this.buyer.post(
      '/subscriptions',
      { planId: this.planId, billingMethodId: this.card.id },
      options,
    );
    if (reply.body.id && !this.id) open.push(this);
    this.id = reply.body.id ?? this.id;
    return reply;
  }

  ask(action: string, body?: object, options?: CallOptions) {
    return this.buyer.post(`/subscriptions/${this.id}/${action}`, body, options);
  }

  now() {
    return ok(this.buyer.get(`/subscriptions/${this.id}`));
  }

  decline(decline: string | false) {
    return stack.gateway.setCard({ customerKey: this.card.customerKey, decline });
  }

  async orders() {
    return (await this.buyer.list(`/orders?subscriptionId=${this.id}`)).reverse();
  }

  /** What the gateway has kept of each order that it charged, which must be what our own records say. */
  async paid() {
    const kept: string[] = [];
    for (const order of await this.orders()) {
      const { charged, net } = await stack.atGateway(order);
      expect(net).toBe(order.status === 'PAID' ? order.totalAmount - order.refundedAmount : 0);
      if (charged > 0) kept.push(`${order.periodStart.slice(5)} ${net}`);
    }
    return kept;
  }

  async events(): Promise<Json[]> {
    const rows = await stack.sql('SELECT type, data FROM outbox_events WHERE stream = ? ORDER BY sequence', [
      `subscription:${this.id}`,
    ]);
    return rows.map(({ type, data }: Json) => ({ type: type.replace('subscription.', ''), ...data }));
  }

  async eventTypes() {
    return (await this.events()).map(({ type }) => type);
  }
}

async function candidate(plan: object = {}, gateway: Gateway = 'toss') {
  const buyer = stack.shop.buyer();
  return new Subscriber(buyer, await buyer.addCard({ gateway }), await addPlan(plan));
}

async function subscriber(plan: object = {}, gateway: Gateway = 'toss') {
  const one = await candidate(plan, gateway);
  await ok(one.subscribe());
  return one;
}

describe.each(GATEWAYS)('a subscription on %s', (gateway) => {
  it("is charged once for each period, by day, and pays its seller without the buyer's word", async () => {
    await on('01-31');
    const sellerId = await stack.shop.addSeller();
    const one = await subscriber({ sellerId }, gateway);
    expect(await one.now()).toMatchObject({
      status: 'ACTIVE',
      amount: 30_000,
      currentPeriodStart: date('01-31'),
      currentPeriodEnd: date('02-28'),
      nextChargeAt: morning('02-29'),
    });

    await on('02-22');
    await stack.runDueWork('auto-release');
    for (const [day, time] of [
      ['02-28', '23:30'],
      ['02-29', '00:30'],
      ['02-29', '08:30'],
    ])
      await on(day, time);
    expect(await one.paid()).toEqual(['01-31 30000']);
    await on('02-29', '09:30');
    await on('03-31');

    expect(await one.paid()).toEqual(['01-31 30000', '02-29 30000', '03-31 30000']);
    const [first] = await one.orders();
    expect(first).toMatchObject({
      kind: 'SUBSCRIPTION',
      subscriptionId: one.id,
      periodEnd: date('02-28'),
      escrow: [{ sellerId, status: 'RELEASED' }],
    });
    expect(await one.events()).toMatchObject([
      { type: 'started' },
      { type: 'charge_upcoming', chargeDate: date('02-29'), chargeAmount: 30_000 },
      { type: 'renewed', currentPeriodStart: date('02-29') },
      { type: 'renewed', currentPeriodStart: date('03-31') },
    ]);
  });

  it('is refused with a declined card, and begun once however often it is asked for', async () => {
    const one = await candidate({}, gateway);
    await one.decline('soft');
    expect(outcome(await one.subscribe({ key: 'a' }))).toBe('402 PAYMENT_DECLINED');
    await one.decline(false);
    expect(outcome(await one.subscribe({ key: 'a' }))).toBe('402 PAYMENT_DECLINED');

    await stack.gateway.addFault({ operation: 'approve', kind: 'dropReply' });
    const replies = await Promise.all([one.subscribe({ key: 'b' }), one.subscribe({ key: 'c', instance: 1 })]);
    expect(replies.map(outcome).sort()).toEqual(['202 INCOMPLETE', '409 ALREADY_SUBSCRIBED']);
    await after(1);

    expect(outcome(await one.subscribe({ key: replies[0].status === 202 ? 'b' : 'c' }))).toBe('201 ACTIVE');
    expect(await one.paid()).toEqual(['01-01 30000']);
  });

  it('tries no other card while a charge is unknown', async () => {
    const one = await subscriber({}, gateway);
    await one.decline('soft');
    await on('02-01');
    await one.decline(false);
    await stack.gateway.addFault({ operation: 'approve', kind: 'dropReply' });
    await on('02-02');

    const other = await one.buyer.addCard({ gateway });
    expect(outcome(await one.ask('change', { billingMethodId: other.id }))).toBe('200 PAST_DUE');
    expect(outcome(await one.ask('change', { quantity: 2 }))).toBe('409 PAYMENT_IN_PROGRESS');
    await after(1);

    expect(await one.now()).toMatchObject({
      status: 'ACTIVE',
      billingMethodId: other.id,
      nextChargeAt: morning('03-01'),
    });
    expect(await one.paid()).toEqual(['01-01 30000', '02-01 30000']);
  });

  it('gives back a renewal that a cancel has raced', async () => {
    const one = await subscriber({}, gateway);
    await stack.gateway.addFault({ operation: 'approve', kind: 'dropReply' });
    await on('02-01');
    expect(outcome(await one.ask('cancel', { when: 'PERIOD_END' }))).toBe('200 CANCELED');
    await after(1);
    expect(await one.paid()).toEqual(['01-01 30000', '02-01 0']);
    expect(await one.eventTypes()).toEqual(['started', 'canceled']);
  });

  it('uses up no try while the gateway takes no charge', async () => {
    const one = await subscriber({}, gateway);
    await stack.gateway.addFault({ operation: 'approve', kind: 'dropRequest' });
    await on('02-01');
    // That request may yet land, so no second one is sent.
    await after(2);
    expect(await one.paid()).toEqual(['01-01 30000']);
    await after(60);
    expect(await one.now()).toMatchObject({ status: 'ACTIVE', lastDecline: null });
    expect(await (await stack.operator()).list('/subscriptions/postponed')).toMatchObject([{ id: one.id }]);
    await after(5);
    expect(await one.paid()).toEqual(['01-01 30000', '02-01 30000']);
  });
});

describe('a renewal', () => {
  it('is charged once, wherever the server dies', async () => {
    const one = await subscriber({ interval: 'WEEK' });
    let weeks = 1;
    const commits = await atEveryCrashPoint(async (point) => {
      stack.clock.set(new Date(Date.parse(morning('01-01')) + weeks++ * 7 * 86_400_000));
      const crashed = await crashes(point, () => stack.service(Jobs).runDue('renew-subscriptions'));
      // A charge that may have been sent is waited out, and then tried anew.
      for (const minutes of [15, 5]) await after(minutes);
      return crashed;
    });
    expect(commits).toBeGreaterThanOrEqual(3);
    expect((await one.paid()).map((paid) => paid.slice(6))).toEqual(Array(weeks).fill('30000'));
  });

  it('pays for the present period alone after months of downtime, and not at night', async () => {
    await on('01-15');
    const one = await subscriber();
    await on('05-20', '23:00');
    expect(await one.paid()).toEqual(['01-15 30000']);
    await on('05-21', '09:00');
    expect(await one.paid()).toEqual(['01-15 30000', '05-15 30000']);
    expect((await one.now()).nextChargeAt).toBe(morning('06-15'));
  });
});

describe('dunning', () => {
  it("tries on each of its days, whatever the buyer's own tries, and then cancels", async () => {
    const one = await subscriber();
    await one.decline('soft');
    for (let day = 1; day <= 9; day++) {
      await on(`02-0${day}`);
      if (day === 3)
        for (let press = 0; press < 5; press++) await ok(one.ask('change', { billingMethodId: one.card.id }));
    }
    const days = (await one.orders()).slice(1).map(({ createdAt }) => Number(createdAt.slice(8, 10)));
    expect(days).toEqual([1, 2, 3, 3, 3, 3, 3, 4, 6, 8]);
    expect(await one.now()).toMatchObject({
      status: 'CANCELED',
      cancelCause: 'UNPAID',
      canceledAt: `${date('02-08')}T01:00:00.000Z`,
    });
  });

  it('starts once for a decline that only a lookup shows', async () => {
    const one = await subscriber({}, 'portone');
    await one.decline('soft');
    await stack.gateway.addFault({ operation: 'approve', kind: 'dropReply' });
    await on('02-01');
    await stack.gateway.deliverWebhooks();
    await after(1);
    expect(await one.events()).toMatchObject([
      { type: 'started' },
      { type: 'past_due', nextChargeAt: morning('02-02') },
    ]);
  });

  it('waits for a new card after a hard decline, tries that at once, and keeps the billing day', async () => {
    const [one, other] = [await subscriber(), await subscriber()];
    await one.decline('hard');
    await ok(other.buyer.delete(`/billing-methods/${other.card.id}`));
    for (const day of ['02-01', '02-02', '02-04']) await on(day);
    for (const waiting of [one, other]) {
      expect(await waiting.now()).toMatchObject({
        status: 'PAST_DUE',
        nextChargeAt: null,
        lastDecline: { needsNewCard: true },
      });
    }
    expect([(await one.orders()).length, (await other.orders()).length]).toEqual([2, 1]);

    const card = await one.buyer.addCard({ gateway: 'portone' });
    expect(await ok(one.ask('change', { billingMethodId: card.id }))).toMatchObject({
      status: 'ACTIVE',
      nextChargeAt: morning('03-01'),
    });
    for (const day of ['02-06', '02-08']) await on(day);
    expect((await other.now()).cancelCause).toBe('UNPAID');
  });

  it('charges a card that is declined for good for no other subscription', async () => {
    const one = await subscriber();
    await on('01-05');
    const second = new Subscriber(one.buyer, one.card, await addPlan());
    await ok(second.subscribe());
    await one.decline('hard');
    for (const day of ['02-01', '02-05']) await on(day);

    expect(await one.buyer.list('/billing-methods')).toMatchObject([{ status: 'FLAGGED' }]);
    expect(await second.now()).toMatchObject({ status: 'PAST_DUE', lastDecline: { needsNewCard: true } });
    expect(await second.orders()).toHaveLength(1);
  });

  it("tries a card that was given while the old one's decline was unknown", async () => {
    const one = await subscriber();
    await one.decline('hard');
    await stack.gateway.addFault({ operation: 'approve', kind: 'dropReply' });
    await on('02-01');
    await ok(one.ask('change', { billingMethodId: (await one.buyer.addCard()).id }));
    await after(60);
    expect(await one.paid()).toEqual(['01-01 30000', '02-01 30000']);
  });

  it("repeats by day a try of the buyer's that an outage has swallowed", async () => {
    const one = await subscriber();
    await one.decline('soft');
    await on('02-01', '20:30');
    await one.decline(false);
    await stack.gateway.addFault({ operation: 'approve', kind: 'dropRequest' });
    await ok(one.ask('change', { billingMethodId: one.card.id }));
    for (const time of ['01:00', '03:00']) await on('02-02', time);
    expect(await one.paid()).toEqual(['01-01 30000']);
    await on('02-02', '09:00');
    expect(await one.paid()).toEqual(['01-01 30000', '02-01 30000']);
  });

  it('ends with a cancel', async () => {
    const one = await subscriber();
    await one.decline('soft');
    await on('02-01');
    expect(outcome(await one.ask('cancel', { when: 'PERIOD_END' }))).toBe('200 CANCELED');
    await one.decline(false);
    await on('02-02');
    expect(await one.paid()).toEqual(['01-01 30000']);
  });
});

describe('consent', () => {
  it('is needed after a trial, and counts only in the 30 days before the charge', async () => {
    const [agrees, silent] = [await subscriber({ trialDays: 45 }), await subscriber({ trialDays: 45 })];
    expect(await agrees.now()).toMatchObject({ status: 'TRIALING', consent: { given: false, opensOn: date('01-16') } });
    await on('01-15');
    expect(outcome(await agrees.ask('consent'))).toBe('409 CONSENT_TOO_EARLY');
    await on('01-16');
    expect(outcome(await agrees.ask('consent', { amount: 20_000 }))).toBe('409 AMOUNT_MISMATCH');
    await ok(agrees.ask('consent'));
    await on('02-08');
    await on('02-15');

    expect([await agrees.paid(), await silent.paid()]).toEqual([['02-15 30000'], []]);
    expect(await silent.eventTypes()).toEqual(['started', 'consent_required', 'charge_upcoming', 'canceled']);
    expect((await silent.now()).cancelCause).toBe('NO_CONSENT');
  });

  it('is not stretched to a dearer plan than it was given for', async () => {
    const one = await subscriber({ trialDays: 7 });
    await ok(one.ask('consent'));
    expect((await ok(one.ask('change', { quantity: 2 }))).consent).toMatchObject({ given: false, amount: 60_000 });
    await on('01-08');
    expect(await one.paid()).toEqual([]);
  });

  it('is not stretched to another rise, even if the charge is smaller than the one agreed to', async () => {
    const one = await subscriber();
    const raiseTo = async (amount: number) => {
      await ok(stack.shop.put(`/plans/${one.planId}`, { name: '이달의 차', amount, interval: 'MONTH' }));
      return ok(one.ask('reprice'));
    };
    await on('01-10');
    await ok(one.ask('change', { quantity: 2 }));
    await raiseTo(33_000);
    await ok(one.ask('consent'));
    expect((await ok(one.ask('change', { quantity: 1 }))).nextChargeAmount).toBe(33_000);
    expect((await raiseTo(60_000)).consent).toMatchObject({ given: false });
    await on('02-01');
    expect((await one.paid()).at(-1)).toBe('02-01 30000');
  });

  it('is needed for a higher price, and without it the old one stays', async () => {
    const one = await subscriber();
    await ok(stack.shop.put(`/plans/${one.planId}`, { name: '이달의 차', amount: 33_000, interval: 'MONTH' }));
    await on('02-01');
    expect(outcome(await one.ask('consent'))).toBe('409 CONSENT_NOT_NEEDED');
    await ok(one.ask('reprice'));
    await on('03-01');
    await on('03-02');
    await ok(one.ask('consent'));
    await on('04-01');
    await on('05-01');
    expect((await one.paid()).map((paid) => paid.slice(6))).toEqual(['30000', '30000', '30000', '33000', '33000']);
  });
});

describe('a change', () => {
  it('to a dearer plan charges the difference for the days left, and to a cheaper one waits', async () => {
    await on('04-01');
    const one = await subscriber({ amount: 10_000 });
    const dearer = await addPlan({ amount: 20_000 });
    await on('04-11');
    await one.decline('soft');
    expect(outcome(await one.ask('change', { planId: dearer }))).toBe('402 PAYMENT_DECLINED');
    expect(await one.now()).toMatchObject({ status: 'ACTIVE', amount: 10_000 });
    await one.decline(false);
    expect(await ok(one.ask('change', { planId: dearer }))).toMatchObject({ planId: dearer, amount: 20_000 });
    expect(await ok(one.ask('change', { planId: one.planId }))).toMatchObject({
      planId: dearer,
      scheduledChange: { amount: 10_000 },
    });
    expect(outcome(await one.subscribe())).toBe('409 ALREADY_SUBSCRIBED');
    await on('05-01');
    expect(await one.paid()).toEqual(['04-01 10000', '04-11 6666', '05-01 10000']);
  });

  it('gives credit for every earlier charge of the period, and for no money that went back', async () => {
    const [one, refunded] = [await subscriber({ amount: 10_000 }), await subscriber({ amount: 10_000 })];
    for (const each of [one, refunded]) await ok(each.ask('change', { quantity: 2 }));
    await ok(refunded.buyer.cancel((await refunded.orders())[1]));
    for (const each of [one, refunded]) await ok(each.ask('change', { quantity: 3 }));
    expect(await one.paid()).toEqual(['01-01 10000', '01-01 10000', '01-01 10000']);
    expect(await refunded.paid()).toEqual(['01-01 10000', '01-01 0', '01-01 20000']);
  });

  it("to another seller's plan pays each seller for their own days", async () => {
    await on('04-01');
    const [first, second] = [await stack.shop.addSeller(), await stack.shop.addSeller()];
    const one = await subscriber({ sellerId: first });
    await on('04-11');
    await ok(one.ask('change', { planId: await addPlan({ amount: 60_000, sellerId: second }) }));
    expect(await one.paid()).toEqual(['04-01 10000', '04-11 40000']);
    expect((await one.orders()).map(({ items }) => items[0].sellerId)).toEqual([first, second]);
  });

  it('to periods of another length starts with the next one', async () => {
    const one = await subscriber();
    await ok(one.ask('change', { planId: await addPlan({ amount: 300_000, interval: 'YEAR' }) }));
    await on('02-01');
    expect(await one.paid()).toEqual(['01-01 30000', '02-01 300000']);
    expect((await one.now()).nextChargeAt).toBe(morning('+02-01'));
  });
});

describe('a cancel', () => {
  it('now refunds the unused whole days of what has not gone back already', async () => {
    await on('04-01');
    const all = [await subscriber(), await subscriber(), await subscriber()];
    await ok(all[1].buyer.refund((await all[1].orders())[0], { amount: 15_000 }));
    await ok(all[2].buyer.cancel((await all[2].orders())[0]));
    await on('04-15');
    await stack.gateway.addFault({ operation: 'cancel', kind: 'dropReply' });
    for (const one of all) expect(outcome(await one.ask('cancel', { when: 'NOW' }))).toBe('200 CANCELED');
    await ok(all[0].ask('cancel', { when: 'NOW' }));
    await after(1);
    expect(await Promise.all(all.map((one) => one.paid()))).toEqual([['04-01 15000'], ['04-01 7500'], ['04-01 0']]);
  });

  it("now refunds each charge of an upgraded period, tax-free as it was paid, out of the seller's released money", async () => {
    await on('04-01');
    const one = await subscriber({ taxFree: true, sellerId: await stack.shop.addSeller() });
    await on('04-11');
    await ok(one.ask('change', { quantity: 2 }));
    await on('04-20');
    await stack.runDueWork('auto-release');
    await ok(one.ask('cancel', { when: 'NOW' }));

    expect(await one.paid()).toEqual(['04-01 20000', '04-11 10000']);
    for (const order of await one.orders()) {
      expect(order.escrow).toMatchObject([{ status: 'RELEASED', amount: order.totalAmount - 10_000 }]);
      const refunds = await stack.sql('SELECT taxFreeAmount FROM refunds WHERE orderNo = ?', [order.orderNo]);
      expect(refunds).toEqual([{ taxFreeAmount: 10_000 }]);
    }
  });

  it("at the period's end takes effect at midnight, and can be taken back until then", async () => {
    const [leaves, stays] = [await subscriber(), await subscriber()];
    for (const one of [leaves, stays]) {
      expect(await ok(one.ask('cancel', { when: 'PERIOD_END' }))).toMatchObject({
        status: 'ACTIVE',
        nextChargeAt: null,
      });
    }
    await on('01-31', '23:59');
    await ok(stays.ask('resume'));
    expect((await leaves.now()).status).toBe('ACTIVE');
    await on('02-01', '00:00');
    expect((await leaves.now()).status).toBe('CANCELED');
    await on('02-01');
    expect([(await leaves.paid()).length, (await stays.paid()).length]).toEqual([1, 2]);
  });
});

describe('fraud and disputes', () => {
  const support = () => stack.operator('support');
  const addRule = async (action: string, condition: object) =>
    ok((await support()).post('/fraud-rules', { name: 'A rule', action, condition }));
  const dispute = async ({ orderNo }: Json) =>
    ok((await support()).post('/disputes', { orderNo, amount: 30_000, reason: '도난', respondBy: '2299-01-31' }));
  const close = ({ id }: Json, outcome: string) => ok(byTwo(stack, `/disputes/${id}/close`, { outcome, note: '통보' }));

  afterEach(async () => {
    for (const { id } of await (await support()).list('/fraud-rules'))
      await ok((await support()).delete(`/fraud-rules/${id}`));
  });

  it("hold a renewal to the blocklist, and count it toward none of the buyer's velocity", async () => {
    const [busy, blocked] = [await subscriber(), await subscriber()];
    await on('01-31');
    await addRule('BLOCK', { kind: 'VELOCITY', windowSeconds: 7 * 86_400, maxOrders: 1 });
    await addRule('BLOCK', { kind: 'BLOCKLIST', buyerId: (await blocked.now()).buyerId });
    await busy.buyer.paidOrder();
    await on('02-01');

    expect(await busy.paid()).toEqual(['01-01 30000', '02-01 30000']);
    expect(await blocked.now()).toMatchObject({ status: 'PAST_DUE', lastDecline: { code: 'FRAUD_BLOCKED' } });
    const second = new Subscriber(busy.buyer, busy.card, await addPlan());
    expect((await second.subscribe()).body.declineCode).toBe('FRAUD_BLOCKED');
  });

  it('end a subscription whose present charge is rejected as fraud', async () => {
    await addRule('REVIEW', { kind: 'AMOUNT', maxAmount: 1000 });
    const one = await subscriber();
    const [review] = await (await support()).list('/fraud-reviews?status=OPEN');
    await ok((await support()).post(`/fraud-reviews/${review.id}/reject`));
    await after(0);

    expect(await one.now()).toMatchObject({ status: 'CANCELED', cancelCause: 'CHARGE_REVERSED' });
    expect(await one.buyer.list('/billing-methods')).toMatchObject([{ status: 'FLAGGED' }]);
  });

  it('keep a card from further renewals once an earlier one is charged back, and hold up no cancel', async () => {
    const [loses, wins] = [await subscriber(), await subscriber()];
    await on('02-01');
    await close(await dispute((await loses.orders())[0]), 'LOST');
    const disputed = await dispute((await wins.orders())[1]);
    expect(outcome(await wins.ask('cancel', { when: 'NOW' }))).toBe('200 CANCELED');
    await close(disputed, 'WON');
    await after(60);
    expect((await loses.now()).status).toBe('ACTIVE');
    expect(await wins.paid()).toEqual(['01-01 30000', '02-01 1034']);

    await on('03-01');
    expect(await loses.now()).toMatchObject({ status: 'PAST_DUE', lastDecline: { needsNewCard: true } });
    expect(await loses.orders()).toHaveLength(2);
  });
});

it('keeps the unused days of a pause for the resume, or refunds them', async () => {
  await on('04-01');
  const [resumes, leaves] = [await subscriber(), await subscriber()];
  await on('04-20');
  for (const one of [resumes, leaves]) expect(outcome(await one.ask('pause'))).toBe('200 PAUSED');
  await on('08-05');
  expect(await ok(resumes.ask('resume'))).toMatchObject({ status: 'ACTIVE', currentPeriodEnd: date('08-14') });
  await ok(leaves.ask('cancel', { when: 'PERIOD_END' }));
  await on('08-15');
  expect([await resumes.paid(), await leaves.paid()]).toEqual([['04-01 30000', '08-15 30000'], ['04-01 20000']]);
});

it("keeps one buyer from another's subscription and card, and everybody from paying its order", async () => {
  const [one, other] = [await subscriber(), await subscriber()];
  expect(outcome(await other.buyer.get(`/subscriptions/${one.id}`))).toBe('404 SUBSCRIPTION_NOT_FOUND');
  expect(outcome(await other.buyer.post(`/subscriptions/${one.id}/pause`))).toBe('404 SUBSCRIPTION_NOT_FOUND');
  expect(outcome(await other.ask('change', { billingMethodId: one.card.id }))).toBe('404 BILLING_METHOD_NOT_FOUND');
  expect(outcome(await one.buyer.confirm((await one.orders())[0], 'a-key'))).toBe('409 ORDER_NOT_PAYABLE');
  expect(outcome(await (await candidate({ amount: 50 })).subscribe())).toBe('400 AMOUNT_BELOW_MINIMUM');
});

describe("the buyer's page", () => {
  async function visit(one: Subscriber) {
    const path = new URL((await ok(one.ask('portal-links'))).url).pathname;
    return {
      path,
      text: async (lang = 'en') => (await ok(stack.anonymous.get(`${path}?lang=${lang}`))).replace(/\s+/g, ' '),
      press: async (action: string) => String((await stack.anonymous.post(`${path}/${action}`)).headers.location),
    };
  }

  it('takes a consent only for the amount that it showed, and a cancel with one press', async () => {
    const one = await subscriber({ name: '<b>차</b>', trialDays: 7 });
    const page = await visit(one);
    expect(await page.text('ko')).toMatch(/&lt;b&gt;차.*유료 전환에 동의하시나요\?.*30,000원.*amount=30000/);
    expect(await page.press('consent?amount=3000')).toContain('notice=changed');
    expect(await page.press('consent')).toContain('notice=changed');
    await page.press('consent?amount=30000');
    await on('01-08');
    expect(await page.text()).toContain('₩29,033 for the days left');

    await page.press('cancel-now');
    expect(await page.text()).toMatch(/Canceled.*₩29,033 refunded/);
    expect(await one.paid()).toEqual(['01-08 967']);
    await on('01-09');
    expect((await stack.anonymous.get(page.path)).status).toBe(404);
  });

  it('has a new card tried at once, although the browser never comes back', async () => {
    const one = await subscriber();
    await one.decline('hard');
    await on('02-01');
    const page = await visit(one);
    expect(await page.text()).toContain('This card can no longer be charged');

    const setupId = /cards\/(\w{26})/.exec(await page.press('card'))![1];
    const [{ customerKey }] = await stack.sql('SELECT customerKey FROM billing_setups WHERE id = ?', [setupId]);
    const proof = await stack.gateway.registerCard({ gateway: 'toss', customerKey });
    const card = await ok(one.buyer.post('/billing-methods', { setupId, ...proof }));
    await after(0);
    expect(await one.now()).toMatchObject({ status: 'ACTIVE', billingMethodId: card.id });
  });
});

it('is audited for one charge in each period served', async () => {
  const one = await subscriber();
  await on('02-01');
  const [, { orderNo }] = await one.orders();
  const [row] = await stack.sql('SELECT status, periodStart FROM subscription_charges WHERE orderNo = ?', [orderNo]);
  async function foundWith(altered: object) {
    await stack.sql('UPDATE subscription_charges SET ? WHERE orderNo = ?', [altered, orderNo]);
    const { violations } = await stack.audit();
    await stack.sql('UPDATE subscription_charges SET ? WHERE orderNo = ?', [row, orderNo]);
    return violations.map(({ message }: Json) => message.split(': ')[1]);
  }

  expect(await foundWith({ status: 'FAILED' })).toEqual([
    'it is paid, but its subscription counts it as failed.',
    'the periods served are 2, and those charged 1.',
    'it is ACTIVE, and its present period disagrees with its charges.',
  ]);
  expect(await foundWith({ periodStart: date('01-31') })).toContain(`${date('01-31')} is paid for twice.`);
});

it('shows operators the timeline, the past-due queue, and revenue and churn by month', async () => {
  const [one, yearly] = [await subscriber(), await subscriber({ amount: 120_000, interval: 'YEAR' })];
  const support = await stack.operator('support');
  await one.decline('soft');
  await on('02-01');
  expect(await support.list('/subscriptions?status=PAST_DUE')).toMatchObject([{ id: one.id }]);
  expect(outcome(await support.post(`/subscriptions/${one.id}/retry`))).toBe('200 PAST_DUE');
  await ok(support.post(`/subscriptions/${one.id}/cancel`, { reason: '전화로 해지' }));

  const { timeline, charges } = await ok(support.get(`/subscriptions/${one.id}`));
  expect(timeline.map(({ step }: Json) => step).join(' ')).toBe(
    'SUBSCRIBED CHARGE_BEGUN STARTED CHARGE_BEGUN PAST_DUE TRY_ASKED CHARGE_BEGUN PAST_DUE CANCELED',
  );
  expect(timeline.at(-1).actor).toBe('operator:the-support');
  expect(charges.map(({ outcome }: Json) => outcome)).toEqual(['PAID', 'FAILED', 'FAILED']);
  expect((await ok(support.get('/subscriptions/revenue?months=2'))).months).toMatchObject([
    { revenue: 40_000, subscribers: 2, joined: 2, churnBps: 0 },
    { revenue: 10_000, subscribers: 1, canceled: 1, churnBps: 5000 },
  ]);
  expect((await yearly.now()).status).toBe('ACTIVE');
});
