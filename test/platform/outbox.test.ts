import { describe, expect, it, jest } from '@jest/globals';
import { z } from 'zod';
import { Database } from '../../src/platform/database/database.js';
import { column, Table } from '../../src/platform/database/table.js';
import type { Transaction } from '../../src/platform/database/transaction.js';
import { Jobs } from '../../src/platform/jobs/jobs.js';
import { defineEvent } from '../../src/platform/outbox/event.js';
import { Line } from '../../src/platform/outbox/line.js';
import { Outbox } from '../../src/platform/outbox/outbox.js';
import { Relay } from '../../src/platform/outbox/relay.js';
import { atEveryCrashPoint, crashes } from '../support/crash.js';
import { ok, unique, useStack, type Json } from '../support/index.js';
import { costOf } from '../support/work.js';

const stack = useStack({ instances: 2 });

const effectsTable = new Table('effects', ['id'], {
  id: column.bigint().filledByMysql(),
  listener: column.varchar(40),
  label: column.varchar(10),
});

/** An event type of the story's own. An event is a label such as `a2`, whose first letter is its stream. */
async function topic() {
  await stack.sql('CREATE TABLE IF NOT EXISTS effects (id SERIAL, listener VARCHAR(40), label VARCHAR(10))');
  const event = defineEvent(unique('noted'), z.object({ label: z.string() }));
  const write = (tx: Transaction, label: string) =>
    stack.service(Outbox).publish(tx, event, { stream: label[0]! }, { label });

  return {
    event,
    write,
    publish: (...labels: string[]) =>
      stack.service(Database).transaction(async (tx) => labels.forEach((label) => write(tx, label))),

    /** Listens on both instances, and writes a row for each event. It throws, after writing, on those in `failing`. */
    listen() {
      const name = unique('listener');
      const failing = new Set<string>();
      for (const instance of [0, 1]) {
        stack.service(Outbox, instance).listen({
          name,
          events: [event],
          async handle(tx, events) {
            tx.insert(
              effectsTable,
              events.map(({ data }) => ({ listener: name, label: data.label })),
            );
            await tx.flush();
            if (events.some(({ data }) => failing.has(data.label))) throw new Error('The handler broke');
          },
        });
      }
      const run = () => stack.runDueWork(`relay:${name}`);
      const effects = async (): Promise<string[]> =>
        (await stack.sql('SELECT label FROM effects WHERE listener = ? ORDER BY id', [name])).map(
          (row: Json) => row.label,
        );
      return { name, failing, run, effects };
    },
  };
}

const waiting = (listener: string) =>
  stack.sql('SELECT attempts, dueAt, lastError FROM outbox_deliveries WHERE listener = ? ORDER BY sequence', [
    listener,
  ]);

describe('an event', () => {
  it('is waited for by a caller that catches up, while another relay holds it', async () => {
    const { publish, listen } = await topic();
    const [listener, jobs] = [listen(), stack.service(Jobs)];
    await publish('a1');
    await stack.sql('BEGIN');
    await stack.sql('SELECT * FROM outbox_deliveries WHERE listener = ? FOR UPDATE', [listener.name]);
    const firstTry = jest.spyOn(jobs, 'runDue').mockImplementation(async (...names) => {
      firstTry.mockRestore();
      await jobs.runDue(...names);
      expect(await listener.effects()).toEqual([]);
      await stack.sql('ROLLBACK');
    });

    await stack.service(Outbox).catchUp(listener.name);

    expect(await listener.effects()).toEqual(['a1']);
  });

  it('takes effect once and in the order of its stream, with two relays at work', async () => {
    const { publish, listen } = await topic();
    const listener = listen();
    const streams = [...'abcdefghij'].map((stream) => Array.from({ length: 10 }, (_, i) => `${stream}${i}`));

    await publish(...streams.flat());
    await listener.run();

    const effects = await listener.effects();
    expect(effects.toSorted((a, b) => a.charCodeAt(0) - b.charCodeAt(0))).toEqual(streams.flat());
  });

  it('is rolled back with its transaction', async () => {
    const { write, listen } = await topic();
    const listener = listen();

    const failed = stack.service(Database).transaction(async (tx) => {
      write(tx, 'a1');
      await tx.flush();
      throw new Error('Changed my mind');
    });

    await expect(failed).rejects.toThrow('Changed my mind');
    await listener.run();
    expect(await listener.effects()).toEqual([]);
  });

  it('is delivered although later ones committed and were relayed first', async () => {
    const { write, publish, listen } = await topic();
    const listener = listen();

    await stack.service(Database).transaction(async (tx) => {
      write(tx, 'a1');
      await tx.flush();
      await publish('b1');
      await listener.run();
    });
    await listener.run();

    expect(await listener.effects()).toEqual(['b1', 'a1']);
  });

  it('takes effect once, wherever the relay dies', async () => {
    const commits = await atEveryCrashPoint(async (point) => {
      const { publish, listen } = await topic();
      const listener = listen();
      await publish('a1', 'a2');

      const crashed = await crashes(point, () => stack.service(Outbox).catchUp(listener.name));
      await listener.run();

      expect(await listener.effects()).toEqual(['a1', 'a2']);
      return crashed;
    });

    expect(commits).toBeGreaterThanOrEqual(2);
  });

  it('is removed after its retention, unless a listener still needs it', async () => {
    const { event, publish, listen } = await topic();
    const listener = listen();
    listener.failing.add('b1');
    await publish('a1', 'b1');
    const kept = () => stack.sql('SELECT data FROM outbox_events WHERE type = ?', [event.type]);

    await stack.pass({ days: 29 });
    expect(await kept()).toHaveLength(2);

    await stack.pass({ days: 2 });
    expect(await kept()).toEqual([{ data: { label: 'b1' } }]);

    listener.failing.clear();
    await stack.pass({ hours: 1 });
    expect(await listener.effects()).toEqual(['a1', 'b1']);
  });
});

describe('a stream', () => {
  const labels = (stream: string, count: number) => Array.from({ length: count }, (_, i) => `${stream}${i}`);

  it('strands nothing that is published while its first event is being finished', async () => {
    const { event, write, publish } = await topic();
    const [name, handled] = [unique('listener'), [] as string[]];
    const [inHand, appended] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
    for (const instance of [0, 1]) {
      stack.service(Outbox, instance).listen({
        name,
        events: [event],
        async handle(_, events) {
          handled.push(...events.map(({ data }) => data.label));
          inHand.resolve();
          await appended.promise;
        },
      });
    }
    await publish('a1');
    const finishing = stack.service(Jobs, 0).runDue(`relay:${name}`);
    await inHand.promise;

    // One commits before the relay does and one after, and neither waits for its locks.
    await publish('a2');
    await stack.service(Database).transaction(async (tx) => {
      write(tx, 'a3');
      await tx.flush();
      await stack.service(Jobs, 1).runDue(`relay:${name}`);
      expect(handled).toEqual(['a1']);
      appended.resolve();
      await finishing;
    });
    await stack.service(Jobs, 1).runDue(`relay:${name}`);

    expect(handled).toEqual(['a1', 'a2', 'a3']);
    expect(await waiting(name)).toEqual([]);
  });

  it('keeps its order while publishers append and two relays race', async () => {
    const { publish, listen } = await topic();
    const listener = listen();
    const streams = [...'abc'].map((stream) => labels(stream, 40));
    let publishing = true;
    const relays = [0, 1].map(async (instance) => {
      while (publishing) await stack.service(Jobs, instance).runDue(`relay:${listener.name}`);
    });

    await Promise.all(
      streams.map(async (stream) => {
        for (const label of stream) await publish(label);
      }),
    ).finally(() => (publishing = false));
    await Promise.all(relays);
    await listener.run();

    expect((await listener.effects()).toSorted((a, b) => a.charCodeAt(0) - b.charCodeAt(0))).toEqual(streams.flat());
  });

  it('does not keep another waiting, however long it is', async () => {
    const { event, publish } = await topic();
    const handled: string[] = [];
    const listener = {
      name: unique('listener'),
      events: [event],
      handle: async (_, events) => void handled.push(...events.map(({ data }) => data.label)),
    };
    stack.service(Outbox).listen(listener);
    await publish(...labels('a', 1100), 'b1');

    for (let step = 0; step < 2; step++) await stack.service(Relay).step(listener);

    expect(handled).toContain('b1');
    expect(handled.length).toBeLessThanOrEqual(400);
  });

  it('goes on after its dead letter was deleted by hand', async () => {
    const { publish, listen } = await topic();
    const listener = listen();
    listener.failing.add('a1');
    await publish('a1', 'a2', 'a3');
    await listener.run();
    await stack.sql('DELETE FROM outbox_deliveries WHERE listener = ? AND attempts > 0', [listener.name]);

    await stack.service(Line).mend();
    await listener.run();

    expect(await listener.effects()).toEqual(['a2', 'a3']);
  });

  it('stops at a stored event that does not fit its schema, and no other stream does', async () => {
    const { event, publish, listen } = await topic();
    const listener = listen();
    await publish('a1', 'a2', 'a3', 'b1');
    await stack.sql(`UPDATE outbox_events SET data = '{"label": 2}' WHERE type = ? AND data->>'$.label' = 'a2'`, [
      event.type,
    ]);

    await listener.run();

    expect(await listener.effects()).toEqual(['a1', 'b1']);
    expect((await waiting(listener.name))[0].lastError).toMatch(/does not fit the schema .* data\.label/);
  });
});

describe('the work of the relay', () => {
  it('grows in step with the lines of an order that is released, through every listener', async () => {
    await stack.restart({ POINT_EARN_BPS: 100 });
    const sellerId = await stack.shop.addSeller();
    const release = async (lines: number) => {
      const buyer = stack.shop.buyer();
      const order = await buyer.paidOrder({ items: Array(lines).fill({ unitPrice: 1000, sellerId }) });
      await stack.relayEvents();
      const cost = await costOf(stack, async () => {
        await ok(buyer.confirmPurchase(order));
        await stack.relayEvents();
      });
      expect(await ok(buyer.get('/points'))).toMatchObject({ balance: lines * 10 });
      return cost;
    };

    const [small, large] = [await release(50), await release(500)];

    expect(small.rows).toBeGreaterThan(50);
    expect(large.rows).toBeLessThan(small.rows * 13);
    expect(large.trips).toBeLessThan(small.trips * 13);
  });

  it('grows in step with the lines of an order that is released on schedule', async () => {
    const release = async (lines: number) => {
      const order = await stack.shop.buyer().paidOrder({ items: Array(lines).fill({ unitPrice: 1000 }) });
      const autoReleaseAt = stack.clock.now().toISOString();
      await ok(stack.shop.put(`/orders/${order.orderNo}/escrow-schedule`, { autoReleaseAt }));
      return costOf(stack, () => stack.runDueWork('auto-release'));
    };

    const [small, large] = [await release(10), await release(100)];

    expect(large.rows).toBeLessThan(small.rows * 13);
  });

  it("grows in step with one buyer's grants", async () => {
    const grant = async (count: number) => {
      const buyer = stack.shop.buyer();
      return costOf(stack, async () => {
        for (let n = 0; n < count; n++) await buyer.grantPoints(10);
        await stack.relayEvents();
      });
    };

    const [small, large] = [await grant(10), await grant(100)];

    expect(large.rows).toBeLessThan(small.rows * 13);
    expect(large.trips).toBeLessThan(small.trips * 13);
  });

  it('and of those who watch it does not grow with what is held up', async () => {
    const { publish, listen } = await topic();
    const [listener, admin] = [listen(), await stack.operator()];
    listener.failing.add('a1');
    await publish('a1');
    await listener.run();
    await stack.sql('UPDATE outbox_deliveries SET dueAt = NULL WHERE listener = ?', [listener.name]);
    const [{ sequence }] = await stack.sql('SELECT MAX(sequence) AS sequence FROM outbox_events');
    await stack.sql('SET cte_max_recursion_depth = 100000');
    /** Half wait behind the dead letter, and half are in backoff. They take sequences that no event will get. */
    const holdUp = (from: number, to: number) =>
      stack.sql(
        `INSERT INTO outbox_deliveries (listener, stream, sequence, dueAt, place)
         WITH RECURSIVE numbers (n) AS (SELECT ? UNION ALL SELECT n + 1 FROM numbers WHERE n < ?)
         SELECT ?, IF(n % 2, 'a', CONCAT('z', n)), ? + n, IF(n % 2, '2000-01-01', '2999-01-01'), IF(n % 2, 'BEHIND', 'FIRST')
         FROM numbers`,
        [from, to, listener.name, sequence + 1e9],
      );
    const deliver = async (label: string) => {
      await publish(label);
      await stack.service(Outbox).catchUp(listener.name);
    };
    const watch = async () => {
      await ok(stack.anonymous.get('/metrics', { headers: { authorization: `Bearer ${admin.token}` } }));
      await ok(admin.get('/overview'));
      expect(await admin.list(`/dead-letters?listener=${listener.name}`)).toHaveLength(1);
    };

    await holdUp(1, 10_000);
    await watch();
    const watchingFewer = await costOf(stack, watch);
    await holdUp(10_001, 20_000);
    const [watchingMore, delivering] = [await costOf(stack, watch), await costOf(stack, () => deliver('b1'))];
    const [dead] = await stack.sql('SELECT id FROM outbox_deliveries WHERE listener = ? AND dueAt IS NULL', [
      listener.name,
    ]);
    const takingABatch = await costOf(stack, () =>
      stack.service(Database).transaction((tx) => stack.service(Line).take(tx, listener.name, [dead.id], 200)),
    );
    await stack.sql('DELETE FROM outbox_deliveries WHERE listener = ?', [listener.name]);

    expect(takingABatch.rows).toBeLessThan(1000);
    expect(await listener.effects()).toEqual(['b1']);
    expect(delivering.rows).toBeLessThan(50);
    expect(watchingMore.rows).toBeLessThan(watchingFewer.rows + 100);
  });
});

describe('a listener that fails', () => {
  it('holds up only its own view of that stream, and leaves no half of its work', async () => {
    const { publish, listen } = await topic();
    const [broken, healthy] = [listen(), listen()];
    broken.failing.add('a1');

    await publish('a1', 'b1', 'a2', 'b2');
    await Promise.all([broken.run(), healthy.run()]);

    expect(await broken.effects()).toEqual(['b1', 'b2']);
    expect((await healthy.effects()).toSorted()).toEqual(['a1', 'a2', 'b1', 'b2']);

    broken.failing.clear();
    await stack.pass({ seconds: 15 });
    expect(await broken.effects()).toEqual(['b1', 'b2', 'a1', 'a2']);
  });

  it('backs off, and its dead letter holds the stream until an operator replays it', async () => {
    const { publish, listen } = await topic();
    const listener = listen();
    listener.failing.add('a1');
    await publish('a1', 'a2');

    for (const seconds of [15, 90, 540, 3240]) {
      await listener.run();
      expect((await waiting(listener.name))[0].dueAt).toEqual(stack.clock.after(seconds * 1000));
      stack.clock.advance({ seconds });
    }
    await listener.run();
    listener.failing.clear();
    await stack.pass({ days: 1 });
    expect(await listener.effects()).toEqual([]);

    const operator = await stack.operator();
    const letters = await operator.list(`/dead-letters?listener=${listener.name}`);
    expect(letters).toMatchObject([{ attempts: 5, lastError: 'The handler broke', heldUp: { count: 1 } }]);
    await operator.post(`/dead-letters/${letters[0].id}/retry`);
    await listener.run();
    expect(await listener.effects()).toEqual(['a1', 'a2']);
  });

  it('to send an event out sends that one again, and no other', async () => {
    const { event, publish } = await topic();
    const sent: string[] = [];
    stack.service(Outbox).listen({
      name: unique('remote'),
      events: [event],
      concurrency: 10,
      leaseMs: 60_000,
      async send({ data }) {
        if (sent.push(data.label) === 1) throw new Error('The receiver is down');
      },
    });
    await stack.service(Outbox).subscribe();
    await publish('a1', 'b1', 'a2');

    await stack.runDueWork();
    expect(sent).toEqual(['a1', 'b1']);

    await stack.pass({ seconds: 15 });
    expect(sent).toEqual(['a1', 'b1', 'a1', 'a2']);
  });
});

it('gives each due row of a queue to one instance, and a row that throws comes due again by itself', async () => {
  await stack.sql('CREATE TABLE chores (id INT PRIMARY KEY, dueAt DATETIME(3), KEY (dueAt))');
  const ids = Array.from({ length: 30 }, (_, id) => id);
  await stack.sql('INSERT INTO chores VALUES ?', [ids.map((id) => [id, stack.clock.now()])]);
  const handled: number[] = [];
  for (const instance of [0, 1]) {
    stack.service(Jobs, instance).queue({
      name: 'chores',
      table: new Table('chores', ['id'], { id: column.int(), dueAt: column.datetime().orNull() }),
      concurrency: 4,
      leaseMs: 60_000,
      async handle({ id }) {
        if (handled.push(id) <= ids.length && id === 0) throw new Error('The chore broke');
        await stack.sql('UPDATE chores SET dueAt = NULL WHERE id = ?', [id]);
      },
    });
  }

  await stack.runDueWork('chores');
  expect(handled.toSorted((a, b) => a - b)).toEqual(ids);

  await stack.pass({ seconds: 15 });
  expect(handled.slice(ids.length)).toEqual([0]);
});
