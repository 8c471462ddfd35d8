import type { Schemas } from '../../../client/types.js';
import { GOODS, line, PROFILES, SELLERS } from './goods.js';
import type { Order, Stage } from './stage.js';
import { FIRST_SUBSCRIBED, Subscribers } from './subscribers.js';

/** How many orders each day has, up to yesterday. */
const ORDERS_A_DAY = [2, 3, 2, 3, 4, 2, 2, 3, 4, 3, 4, 3, 4];
export const FIRST_DAY = ORDERS_A_DAY.length;

const SHELF = Object.keys(GOODS) as (keyof typeof GOODS)[];

/** Some months of subscriptions alone, then two weeks of trade: sales, refunds, confirmed purchases, statements and payouts. */
export async function playHistory(stage: Stage): Promise<void> {
  const subscribers = await playEarlierMonths(stage);
  stage.goTo(FIRST_DAY, 8);
  for (const { id, name, feeBps, bank, number } of SELLERS) {
    await stage.call('store', `PUT /sellers/${id}`, {
      name,
      feeBps,
      bankAccount: { bank, number, holder: name },
      ...PROFILES[id],
    });
    await stage.gateway.setAccountHolder({ accountNumber: number, name });
  }
  await stage.wait(0, 'check-holders', 'sync-sellers');
  let sold = 0;
  let delivered: Order[] = [];
  for (const [day, count] of ORDERS_A_DAY.entries()) {
    const daysAgo = FIRST_DAY - day;
    await subscribers.playMorning(daysAgo);
    if (daysAgo === 9) await payAll(stage, await settle(stage, daysAgo + 1));
    if (daysAgo === 5) await returnOne(stage, await settle(stage, daysAgo + 1));
    // The service claims to have the second transfer already, though it lists none. That is left for an operator.
    if (daysAgo === 5)
      await stage.gateway.addFault({ operation: 'payout', kind: 'refuse', code: 'DUPLICATE_PAYOUT_REQUEST' });
    await stage.wait(0, 'send-transfers');
    await stage.wait(11, 'follow-transfers');
    if (day % 3 === 2) await stage.act(delivered.pop()!, 'cancel', { reason: 'Changed their mind' });
    if (day % 4 === 3) await stage.act(delivered[0]!, 'refunds', { amount: 15_000, reason: 'Damaged in transit' });
    // The last days stay in escrow, so that the user's own first settlement holds only their own orders.
    if (daysAgo > 3) for (const order of delivered) await stage.act(order, 'confirm-purchase');

    delivered = [];
    for (let nth = 0; nth < count; nth++, sold++) {
      stage.goTo(daysAgo, 9.5 + nth * 0.6 + (sold % 7) / 23);
      const items = [line(SHELF[sold % SHELF.length]!, 1 + (sold % 2))];
      if (sold % 3 === 0) items.push(line(SHELF[(sold + 2) % SHELF.length]!));
      const gateway = sold % 4 === 3 ? 'portone' : 'toss';
      delivered.push(await stage.buy(`sample-buyer-${1 + (sold % 9)}`, { items, gateway }));
    }
    await stage.wait(0, 'relay:ledger');
  }
  await stage.call('demo', 'POST /admin/settlements/run', { date: stage.date(2) });
}

async function playEarlierMonths(stage: Stage): Promise<Subscribers> {
  const subscribers = new Subscribers(stage);
  stage.goTo(FIRST_SUBSCRIBED, 8);
  await subscribers.addPlans();
  let unreconciled = FIRST_SUBSCRIBED;
  for (let daysAgo = FIRST_SUBSCRIBED; daysAgo >= FIRST_DAY; daysAgo--) {
    if (daysAgo > FIRST_DAY) await subscribers.playMorning(daysAgo);
    else stage.goTo(daysAgo, 7);
    if ((daysAgo - FIRST_DAY) % 30 !== 0) continue;
    await stage.wait(0, 'auto-release', 'relay:ledger');
    const days = { from: stage.date(unreconciled), to: stage.date(daysAgo + 1) };
    for (const gateway of ['toss', 'portone'])
      await stage.call('demo', 'POST /admin/reconciliations/run', { gateway, ...days });
    unreconciled = daysAgo;
  }
  return subscribers;
}

/** Sends what the payout service can pay, and returns the id of the bank file for the other sellers. */
async function settle(stage: Stage, daysAgo: number): Promise<string> {
  const run = await stage.call<{ payoutDate: string }>('demo', 'POST /admin/settlements/run', {
    date: stage.date(daysAgo),
  });
  const makeBatch = (provider: string): Promise<Schemas['PayoutFile']> =>
    stage.call('demo', 'POST /admin/payout-files', { date: run.payoutDate, provider });
  const { id } = await stage.call<Schemas['Approval']>(
    'demo',
    `POST /admin/payout-files/${(await makeBatch('toss')).id}/send`,
    {
      reason: 'Statements that are due',
    },
  );
  await stage.call('approver', `POST /admin/approvals/${id}/approve`, { note: 'Agrees with the statements' });
  return (await makeBatch('file')).id;
}

async function payAll(stage: Stage, fileId: string): Promise<void> {
  const { id } = await stage.call<Schemas['Approval']>('demo', `POST /admin/payout-files/${fileId}/mark-paid`, {
    reason: 'Bulk transfer 0001',
  });
  await stage.call('approver', `POST /admin/approvals/${id}/approve`, { note: "Agrees with the bank's statement" });
}

async function returnOne(stage: Stage, fileId: string): Promise<void> {
  const { data } = await stage.call<{ data: Schemas['Payout'][] }>('demo', `GET /admin/payouts?fileId=${fileId}`);
  const { id } = await stage.call<Schemas['Approval']>('demo', `POST /admin/payouts/${data[0]!.id}/mark-returned`, {
    reason: "The holder's name differs",
  });
  await stage.call('approver', `POST /admin/approvals/${id}/approve`, { note: "Agrees with the bank's notice" });
}
