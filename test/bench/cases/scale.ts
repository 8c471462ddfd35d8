import { setTimeout as sleep } from 'node:timers/promises';
import { ok, type Client } from '../../support/client.js';
import { median, report, reportRatio, seconds } from '../figures.js';
import { interleave, Storefront } from '../load.js';
import type { Rig } from '../rig.js';
import { storedOrder, storeOrders } from '../stored-orders.js';

const SIZES = [100_000, 1_000_000];

const LISTS = [
  '/overview',
  '/orders',
  '/orders?q=buyer-7',
  `/orders/${storedOrder(77).orderNo}/timeline`,
  '/payments',
  '/refunds',
  '/deposits',
  '/payments/unknown',
  '/refunds/pending',
  '/compensations?status=FAILED',
  '/reconciliations/mismatches',
  '/approvals',
  '/fraud-reviews',
  '/dead-letters',
  '/settlements',
  '/payouts',
  '/sellers/seller-7/balance',
  '/ledger/trial-balance',
  '/ledger/entries',
  '/ledger/entries?account=escrow_held',
  '/audit-log',
];

export async function scale(rig: Rig) {
  const sides = [];
  for (const size of SIZES) {
    const installation = await rig.install();
    const server = await installation.serve();
    await new Storefront(server).checkout();
    await sleep(1000);
    await storeOrders(installation.sql, size);
    sides.push({ size, server, admin: await installation.admin(server) });
  }

  for (const { size, admin } of sides) await reportLists(admin, size.toLocaleString('en-US'));
  const rounds = await interleave(sides.map(({ server }) => new Storefront(server)));
  reportRatio('Checkouts/s with 1,000,000 stored, against 100,000', rounds, 1, 0, { atLeast: 0.9 });
}

async function reportLists(admin: Client, size: string) {
  const medians = [];
  for (const path of LISTS) {
    const tries = [];
    for (let repeat = 0; repeat < 5; repeat++) tries.push(await seconds(() => ok(admin.get(path))));
    medians.push({ path, ms: median(tries) * 1000 });
  }
  for (const { path, ms } of medians.sort((a, b) => b.ms - a.ms).slice(0, 2)) {
    report(`Slowest with ${size}: ${path.slice(0, 28)}, ms`, ms, { atMost: 200 });
  }
}
