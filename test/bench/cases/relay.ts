import { setTimeout as sleep } from 'node:timers/promises';
import { report, seconds } from '../figures.js';
import { Storefront } from '../load.js';
import type { Rig } from '../rig.js';

const EVENTS = 100_000;

/** One buyer's grants reach the ledger all at once, as after an outage of the workers, while others check out. */
export async function stream(rig: Rig) {
  const tongbo = await rig.tongbo();
  const storefront = new Storefront(tongbo);
  await storefront.measure(2);
  await tongbo.sql('SET cte_max_recursion_depth = ?', [EVENTS]);
  await tongbo.sql(
    `INSERT INTO outbox_events (id, type, stream, data, occurredAt)
     WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ?)
     SELECT LPAD(n, 26, '0'), 'value.issued', 'buyer:busy',
       JSON_OBJECT('changeId', LPAD(n, 26, '0'), 'buyerId', 'busy', 'kind', 'POINTS', 'cause', 'GRANTED', 'amount', 10),
       NOW(3) FROM numbers`,
    [EVENTS],
  );
  await tongbo.sql(
    `INSERT INTO outbox_deliveries (listener, stream, sequence, dueAt)
     SELECT 'ledger', stream, sequence, occurredAt FROM outbox_events WHERE stream = 'buyer:busy'`,
  );

  const exists = async (from: string, params: unknown[]) =>
    (await tongbo.sql(`SELECT 1 FROM ${from} LIMIT 1`, params)).length > 0;
  const [{ last }] = await tongbo.sql(`SELECT MAX(sequence) AS last FROM outbox_events WHERE stream = 'buyer:busy'`);
  const waits: number[] = [];
  const elapsed = await seconds(async () => {
    while (await exists(`outbox_deliveries WHERE listener = 'ledger' AND sequence = ?`, [last])) {
      const { orderNo } = await storefront.checkout();
      waits.push(
        await seconds(async () => {
          while (!(await exists('ledger_entries WHERE orderNo = ?', [orderNo]))) await sleep(20);
        }),
      );
      await sleep(200);
    }
  });

  const [{ posted }] = await tongbo.sql('SELECT COUNT(*) AS posted FROM ledger_entries WHERE orderNo IS NULL');
  report('Events of one stream that were posted', posted, { atLeast: EVENTS });
  report('Until the last of them, s', elapsed, { atMost: 60 });
  report(`Slowest entry of ${waits.length} other orders meanwhile, s`, Math.max(...waits), { atMost: 1 });
}
