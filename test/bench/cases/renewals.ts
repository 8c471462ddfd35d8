import { randomBytes } from 'node:crypto';
import { Cipher } from '../../../src/platform/cipher.js';
import { addDays, seoulDate } from '../../../src/platform/seoul.js';
import { loadSettings } from '../../../src/settings.js';
import { megabytes, percentile, report } from '../figures.js';
import { openLoop, Storefront, type Outcome } from '../load.js';
import type { Installation, Rig } from '../rig.js';
import { AMOUNT } from '../stub-gateway.js';

const COUNT = Number(process.env.BENCH_SUBSCRIPTIONS ?? 100_000);
const CHECKOUTS_PER_SECOND = 20;

export async function renewals(rig: Rig) {
  const installation = await rig.install();
  const env = { ENCRYPTION_KEY: randomBytes(32).toString('base64'), TOSS_CHARGES_PER_SECOND: '200' };
  await storeSubscriptions(installation, new Cipher(loadSettings({ ...installation.env, ...env })));
  const storefront = new Storefront(await installation.serve(env));
  await storefront.closedLoop(3);
  rig.gateway.cardDelayMs = 300;

  const { sql } = installation;
  await sql('UPDATE subscriptions SET dueAt = ?', [new Date()]);
  const [began, checkouts] = [performance.now(), [] as Outcome[]];
  const renewed = async () =>
    (await sql(`SELECT COUNT(*) AS count FROM subscription_history WHERE step = 'RENEWED'`))[0].count;
  while ((await renewed()) < COUNT)
    checkouts.push(...(await openLoop(CHECKOUTS_PER_SECOND, 5, () => storefront.checkout())));
  const elapsed = (performance.now() - began) / 1000;

  report(`${COUNT} renewals, s`, elapsed, { atMost: (600 * COUNT) / 100_000 });
  const times = checkouts.map(({ ms }) => ms);
  report(`${CHECKOUTS_PER_SECOND} checkouts a second meanwhile: p99, ms`, percentile(times, 0.99), { atMost: 250 });
  report('Of those, refused', checkouts.filter(({ status }) => status !== 200).length, { atMost: 0 });
  const [{ charges }] = await sql('SELECT COUNT(*) AS charges FROM subscription_charges');
  report('Charges beyond one for each', charges - COUNT, { atMost: 0 });
  report('Peak memory, MB', megabytes(storefront.target.pid));
}

/** Each has a card of its own, and a month that ended yesterday. `tryAsked` lets the case run at night too. */
async function storeSubscriptions({ sql }: Installation, cipher: Cipher) {
  const [now, today] = [new Date(), seoulDate(new Date())];
  const terms = JSON.stringify({ planId: 'tea', unitAmount: AMOUNT, quantity: 1, interval: 'MONTH', intervalCount: 1 });
  await sql(`INSERT INTO plans VALUES ('tea', '이달의 차', ?, 'MONTH', 1, 0, FALSE, NULL, ?)`, [AMOUNT, now]);
  for (let from = 0; from < COUNT; from += 5000) {
    const ids = Array.from({ length: Math.min(5000, COUNT - from) }, (_, n) => String(from + n).padStart(26, '0'));
    const sealed = (id: string) =>
      cipher.seal(JSON.stringify({ billingKey: id, customerKey: `c-${id}`, customer: {} }));
    await sql(
      'INSERT INTO billing_methods (id, buyerId, gateway, status, card, sealedCredentials, keyDigest, createdAt, retryCount) VALUES ?',
      [ids.map((id) => [id, id, 'toss', 'ACTIVE', '{}', sealed(id), id, now, 0])],
    );
  }
  await sql(
    `INSERT INTO subscriptions (id, buyerId, status, billingMethodId, gateway, terms, onTrial, anchor, periodStart,
       periodEnd, periodDays, tryAsked, outages, notices, cancelAtPeriodEnd, createdAt)
     SELECT id, buyerId, 'ACTIVE', id, gateway, ?, FALSE, ?, ?, ?, 30, TRUE, 0, '{}', FALSE, createdAt FROM billing_methods`,
    [terms, today, addDays(today, -30), addDays(today, -1)],
  );
}
