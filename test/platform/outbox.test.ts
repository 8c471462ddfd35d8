import { describe, expect, it, jest } from '@jest/globals';
import { z } from 'zod';
import { Database } from '../../src/platform/database/database.js';
import type { Transaction } from '../../src/platform/database/transaction.js';
import { Jobs } from '../../src/platform/jobs/jobs.js';
import { defineEvent } from '../../src/platform/outbox/event.js';
import { Outbox } from '../../src/platform/outbox/outbox.js';
import { atEveryCrashPoint, crashes } from '../support/crash.js';
import { unique, useStack, type Json } from '../support/index.js';

const stack = useStack({ instances: 2 });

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
              'effects',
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
    expect(letters).toMatchObject([{ attempts: 5, lastError: 'The handler broke' }]);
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
      batchSize: 10,
      leaseMs: 60_000,
      send: (events) =>
        events.map(async ({ data }) => {
          if (sent.push(data.label) === 1) throw new Error('The receiver is down');
        }),
    });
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
    stack.service(Jobs, instance).queue<{ id: number }>({
      name: 'chores',
      table: 'chores',
      key: 'id',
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
