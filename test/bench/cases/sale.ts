import { setTimeout as sleep } from 'node:timers/promises';
import pMap from 'p-map';
import { median, percentile, report, seconds } from '../figures.js';
import { itemOf, openLoop, Storefront, type Outcome } from '../load.js';
import { SKUS, type Rig } from '../rig.js';
import { AMOUNT } from '../stub-gateway.js';

const BUYERS = 2000;
const UNITS = 100;
const ROUNDS = 3;
/** The shop's other buyers go on at this rate for this long, and the sale opens a second in. */
const OTHERS_PER_SECOND = 50;
const OTHERS_SECONDS = 5;

const p99 = (outcomes: Outcome[]) =>
  percentile(
    outcomes.map(({ ms }) => ms),
    0.99,
  );

/** Every buyer has an order and an open connection, and all confirm in the same moment. */
export async function sale(rig: Rig) {
  const tongbo = await rig.tongbo();
  const [shop, crowd] = [new Storefront(tongbo), new Storefront(tongbo)];
  const others = () => openLoop(OTHERS_PER_SECOND, OTHERS_SECONDS, () => shop.checkout());
  await shop.measure(6);

  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) {
    const item = itemOf(SKUS + round, 0);
    await tongbo.sql('INSERT INTO stock (sku, available) VALUES (?)', [[item.sku, UNITS]]);
    const buyers = Array.from({ length: BUYERS }, (_, n) => `buyer-${n}`);
    const place = async (buyerId: string) => (await crowd.call('POST', '/orders', buyerId, { items: [item] })).body;
    const orders = await pMap(buyers, place, { concurrency: 64 });
    await crowd.connect(BUYERS);
    const calm = await others();

    const confirm = ({ orderNo, buyerId }) =>
      crowd.call('POST', '/payments/confirm', buyerId, { orderNo, amount: AMOUNT, paymentKey: orderNo });
    let replies: Awaited<ReturnType<typeof confirm>>[];
    const rush = () => seconds(async () => (replies = await Promise.all(orders.map(confirm))));
    const [meanwhile, elapsed] = await Promise.all([others(), sleep(1000).then(rush)]);
    const [{ available }] = await tongbo.sql('SELECT available FROM stock WHERE sku = ?', [item.sku]);
    const paid = replies.filter(({ status }) => status === 200).length;
    const soldOut = replies.filter(({ body }) => body.code === 'OUT_OF_STOCK').length;
    rounds.push({ calm, meanwhile, elapsed, available, paid, soldOut });
  }

  const total = (figure: (round: (typeof rounds)[0]) => number) => rounds.reduce((sum, one) => sum + figure(one), 0);
  const none = { atMost: 0 };
  report(
    'Units oversold or left unsold',
    total(({ paid, available }) => Math.abs(UNITS - paid) + Math.abs(available)),
    none,
  );
  report(
    'Answers other than paid or OUT_OF_STOCK',
    total(({ paid, soldOut }) => BUYERS - paid - soldOut),
    none,
  );
  report(
    'Checkouts of other skus that failed',
    total(({ meanwhile }) => meanwhile.filter(({ status }) => status !== 200).length),
    none,
  );
  report(`Until all ${BUYERS} have their answer, s`, median(rounds.map(({ elapsed }) => elapsed)));
  report('Other skus: p99 before the sale, ms', median(rounds.map(({ calm }) => p99(calm))));
  report('Other skus: p99 during it, ms', median(rounds.map(({ meanwhile }) => p99(meanwhile))));
  report('  against before', median(rounds.map(({ calm, meanwhile }) => p99(meanwhile) / p99(calm))), { atMost: 2 });
}
