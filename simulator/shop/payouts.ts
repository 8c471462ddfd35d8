/** Making a batch is hand-written SQL, so the simulator begins with its payouts, and runs all from their approval on. */
import { sealAccount } from '../../src/modules/settlement/bank-account.js';
import { Payouts, Transfers } from '../../src/modules/settlement/index.js';
import { payoutRecipients, payouts, payoutTransfers, sellers } from '../../src/modules/settlement/tables.js';
import { Cipher } from '../../src/platform/cipher.js';
import { Database } from '../../src/platform/database/database.js';
import type { Table } from '../../src/platform/database/table.js';
import { failPayout, payoutsNow } from '../../src/sandbox/state/payout-desk.js';
import type { Instance } from '../server/instance.js';
import type { Fields } from '../storage/rows.js';
import { Session } from '../storage/session.js';
import { DAY, HOUR, MINUTE } from '../time/scheduler.js';
import type { World } from '../world.js';
import type { Shop } from './shop.js';

const PAYOUTS = 8;
const MISDEEDS = [
  'dropRequest',
  'dropReply',
  'hold',
  'actAfterRelease',
  'serverError',
  'errorAfterActing',
  'refuse',
] as const;

export async function paySellers(shop: Shop): Promise<void> {
  const { world } = shop;
  const { dice, gateways, scheduler, store, cluster } = world;
  const ids = Array.from({ length: PAYOUTS }, (_, place) => addPayout(world, place));

  // The balance may cover only some of them until later.
  gateways.book.write({ payoutBalance: dice.pick([150_000, 10_000_000]) });
  scheduler.after(dice.int(MINUTE, 20 * MINUTE), () => gateways.book.write({ payoutBalance: 10_000_000 }));
  // Transfers are few, so they meet faults far more often than other calls do. They are about no order.
  world.network.arm(
    '',
    'payout',
    Array.from({ length: dice.int(0, 12) }, () => ({ kind: dice.pick(MISDEEDS) })),
  );
  const [held, bounced] = [dice.pick(ids), dice.pick(ids)];
  scheduler.after(dice.int(0, 2 * MINUTE), () =>
    cluster.serve(
      `a hold of ${held}`,
      (server) =>
        server.get(Database).transaction(async (tx) => tx.update(sellers, { heldAt: world.clock.now() }, { id: held })),
      () => {},
    ),
  );
  scheduler.after(dice.pick([MINUTE, HOUR, 3 * DAY]), () => {
    for (const made of payoutsNow(gateways)) if (made.refPayoutId === bounced) failPayout(gateways, made);
  });

  while (store.rows(payoutTransfers).length === 0) {
    cluster.serve(
      'the approval of a batch',
      (server) => approve(server, ids),
      () => {},
    );
    await shop.pause(MINUTE);
  }
}

function approve(server: Instance, ids: string[]): Promise<void> {
  return server.get(Database).transaction(async (tx) => {
    const locked = await server.get(Payouts).lock(tx, ids);
    if ((await tx.select(payoutTransfers, { payoutId: { in: ids } })).length === 0)
      server.get(Transfers).enqueue(tx, locked);
  });
}

/** Each has a seller of its own, who has the payout's id. Returns that id. */
function addPayout({ dice, gateways, store, cluster }: World, place: number): string {
  const id = `PAYOUT${place}`;
  const number = `11000000000${place}`;
  const account = sealAccount(new Cipher(cluster.settings), { bank: '088', number, holder: id });
  const session = new Session(store);
  const insert = (table: Table, row: Fields): unknown =>
    session.insert(table, { ...Object.fromEntries(Object.keys(table.columns).map((name) => [name, null])), ...row });
  insert(sellers, { id, account });
  insert(payoutRecipients, { sellerId: id, recipientId: `at-toss-${id}` });
  const amounts = { amount: 1000 * dice.int(1, 100), setOffAmount: 0, incomeTax: 0, localTax: 0 };
  insert(payouts, { id, sellerId: id, provider: 'toss', status: 'EXPORTED', settlementIds: [], account, ...amounts });
  session.commit();

  const status = dice.percent(5) ? 'KYC_REQUIRED' : 'APPROVED';
  const atToss = { bankCode: '088', accountNumber: dice.percent(5) ? '999999999999' : number, holderName: id };
  gateways.book.write({
    seller: { id: `at-toss-${id}`, refSellerId: id, businessType: 'INDIVIDUAL', account: atToss, status },
  });
  return id;
}

/** The operator asks Toss's support, which knows the truth. */
export function settleTransfer(
  server: Instance,
  { payoutId }: { payoutId: string },
  { gateways }: World,
): Promise<void> {
  return server.get(Database).transaction(async (tx) => {
    const [payout] = await server.get(Payouts).lock(tx, [payoutId]);
    const [transfer] = await tx.select(payoutTransfers, { payoutId });
    // One that Toss has is left to the next lookup.
    if (transfer?.state !== 'IN_DOUBT' || payoutsNow(gateways).some(({ refPayoutId }) => refPayoutId === payoutId))
      return;
    server.get(Payouts).markReturned(tx, payout!, 'Toss has no such transfer');
    server.get(Transfers).end(tx, payout!);
  });
}
