import { setTimeout as sleep } from 'node:timers/promises';
import { ok, type Client, type Json } from '../../support/client.js';
import { megabytes, report, seconds } from '../figures.js';
import { Storefront } from '../load.js';
import type { Rig, Target } from '../rig.js';
import { STORED_DAY, storeOrders } from '../stored-orders.js';
import type { StubGateway } from '../stub-gateway.js';

const SIZES = [100_000, 1_000_000];
const NEW_ORDERS = 10_000;
const CLIENTS = 32;

interface Side {
  size: number;
  server: Target;
  admin: Client;
}

export async function books(rig: Rig) {
  const sides: Side[] = [];
  for (const size of SIZES) {
    const installation = await rig.install();
    const server = await installation.serve();
    await new Storefront(server).checkout();
    await sleep(1000);
    await storeOrders(installation.sql, size);
    sides.push({ size, server, admin: await installation.admin(server) });
  }
  await reconcile(sides, rig.gateway);
  for (const side of sides) await auditAll(side);
  await addNewOrders(sides[1]);
  await auditRoutinely(sides[1]);
}

async function reconcile(sides: Side[], gateway: StubGateway) {
  const elapsed = [];
  for (const { size, admin } of sides) {
    gateway.listed = size;
    let run: Json;
    const request = { gateway: 'toss', date: STORED_DAY };
    elapsed.push(await seconds(async () => (run = await ok(admin.post('/reconciliations/run', request)))));
    report('Transactions matched', run.matched, { atLeast: size });
    report('  in s', elapsed.at(-1), { atMost: 30 });
  }
  report('Time for ten times the rows', elapsed[1] / elapsed[0], { atMost: 12 });
  report('Peak memory, MB', megabytes(sides.at(-1).server.pid), { atMost: 500 });
}

function auditAll({ size, admin }: Side) {
  const name = `Full audit of ${size.toLocaleString('en-US')} orders, s`;
  return reportAudit(name, () => ok(admin.post('/audit/full')), (4 * size) / 100_000);
}

async function addNewOrders({ server }: Side) {
  const storefront = new Storefront(server);
  let left = NEW_ORDERS;
  const client = async () => {
    while (left-- > 0) await storefront.checkout();
  };
  await Promise.all(Array.from({ length: CLIENTS }, client));
  await sleep(2000);
}

function auditRoutinely({ admin }: Side) {
  const name = `Routine audit after ${NEW_ORDERS.toLocaleString('en-US')} more, s`;
  return reportAudit(name, () => ok(admin.get('/audit')), 5);
}

async function reportAudit(name: string, audit: () => Promise<Json>, atMost: number) {
  let violations: Json[];
  report(name, await seconds(async () => ({ violations } = await audit())), { atMost });
  report('  violations', violations.length, { atMost: 0 });
}
