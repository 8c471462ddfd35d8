import { beforeEach, describe, expect, it, jest } from '@jest/globals';
import fc from 'fast-check';
import { OrderFiles } from '../../src/modules/checkout/order-file.js';
import { Database } from '../../src/platform/database/database.js';
import { DatabaseUnavailable } from '../../src/platform/database/errors.js';
import { GroupCommit } from '../../src/platform/database/group-commit.js';
import { Plus } from '../../src/platform/database/statements.js';
import { column, Table } from '../../src/platform/database/table.js';
import type { Transaction } from '../../src/platform/database/transaction.js';
import { conflict } from '../../src/platform/errors.js';
import { Log } from '../../src/platform/log.js';
import { Metrics } from '../../src/platform/metrics.js';
import { ok, orderBody, outcome, useStack, type Json } from '../support/index.js';

const stack = useStack();
const notes = new Table('notes', ['id'], { id: column.int(), text: column.text().orNull() });

/** How the groups of this story have ended. */
async function groups(): Promise<Record<string, number>> {
  const { values } = await stack.service(Metrics).getSingleMetric('tongbo_commit_groups_total')!.get();
  return Object.fromEntries(values.map(({ labels, value }) => [labels.outcome, value]));
}
beforeEach(() => stack.service(Metrics).getSingleMetric('tongbo_commit_groups_total')!.reset());

describe('work that arrives together', () => {
  beforeEach(async () => {
    await stack.sql('DROP TABLE IF EXISTS notes');
    await stack.sql('CREATE TABLE notes (id INT PRIMARY KEY, text TEXT) CHARACTER SET utf8mb4');
  });

  /** Each member answers with the ids of its group, or `alone`. */
  function submit(ids: number[], work: (tx: Transaction, id: number) => unknown) {
    const group = new GroupCommit<number, number[]>(stack.service(Database), async (_, items) => items);
    return ids.map((id) =>
      group.run(id, async (tx, members) => (await work(tx, id), members.length > 1 ? members : 'alone')),
    );
  }
  const write = (tx: Transaction, id: number) => tx.insert(notes, [{ id, text: '' }]);
  const saved = async () => (await stack.sql('SELECT id FROM notes ORDER BY id')).map(({ id }: Json) => id);
  const ends = async (members: Promise<unknown>[]) =>
    (await Promise.allSettled(members)).map((end) => (end.status === 'fulfilled' ? end.value : end.reason.message));

  it('shares one transaction, in which each sees what those before it wrote', async () => {
    const seen = new Map<number, number>();
    const members = submit([1, 2, 3], async (tx, id) => {
      seen.set(id, (await tx.select(notes, { id: { gt: 0 } })).length);
      write(tx, id);
    });

    expect(await ends(members)).toEqual(Array(3).fill([1, 2, 3]));
    expect([1, 2, 3].map((id) => seen.get(id))).toEqual([0, 1, 2]);
    expect(await saved()).toEqual([1, 2, 3]);
    expect(await groups()).toEqual({ committed: 1 });
  });

  it.each([
    ['before anything is sent', false],
    ['after its writes have reached MySQL', true],
  ])('goes on without a member that is refused %s', async (_, sent) => {
    const hooks: number[] = [];
    const members = submit([0, 1, 2, 3], async (tx, id) => {
      write(tx, id);
      tx.afterCommit(() => hooks.push(id));
      if (id % 2 === 0) return;
      if (sent) await tx.flush();
      write(tx, id + 10);
      throw conflict('NO', 'refused');
    });

    expect(await ends(members)).toEqual([[0, 1, 2, 3], 'refused', [0, 1, 2, 3], 'refused']);
    expect([await saved(), hooks, await groups()]).toEqual([[0, 2], [0, 2], { committed: 1 }]);
  });

  it("does not take another member's failed write for the refusal of the one who sent it", async () => {
    await stack.sql('INSERT INTO notes (id) VALUES (0)');
    const members = submit([0, 1], async (tx, id) => {
      write(tx, id);
      if (id === 1) await tx.flush().catch(() => Promise.reject(conflict('NO', 'refused')));
    });

    expect(await ends(members)).toEqual(['Duplicate key in notes.PRIMARY', 'alone']);
  });

  it('sums what its members add to one row, and deletes without waiting for other rows', async () => {
    const counts = new Table('counts', ['a', 'b'], { a: column.varchar(9), b: column.int(), n: column.int() });
    await stack.sql('CREATE TABLE counts (a VARCHAR(9), b INT, n INT, PRIMARY KEY (a, b))');
    await stack.sql(`INSERT INTO counts VALUES ('x', 0, 10), ('x', 1, 10), ('y', 1, 0), ('y', 2, 0), ('y', 3, 0)`);
    await stack.sql('BEGIN');
    await stack.sql(`INSERT INTO counts VALUES ('z', 1, 0)`);
    await Promise.all(
      submit([1, 2, 3], (tx, id) => {
        tx.update(counts, { n: new Plus(-id) }, { a: 'x', b: id % 2 });
        tx.deleteWhere(counts, { a: 'y', b: id });
      }),
    );
    await stack.sql('ROLLBACK');

    expect((await stack.sql('SELECT n FROM counts ORDER BY a, b')).map(({ n }: Json) => n)).toEqual([8, 6]);
    expect(await groups()).toEqual({ committed: 1 });
    await stack.sql('DROP TABLE counts');
  });

  it('keeps the order of what one member sets, and merges what it adds', async () => {
    const counts = new Table('counts', ['a'], { a: column.int(), n: column.int() });
    await stack.sql('CREATE TABLE counts (a INT PRIMARY KEY, n INT)');
    await stack.sql('INSERT INTO counts VALUES (1, 0), (2, 0), (3, 0), (4, 0)');
    await Promise.all(
      submit([1, 3], (tx, a) => {
        for (const n of [5, 7, new Plus(a), new Plus(10)]) tx.update(counts, { n }, { a });
        tx.update(counts, { n: new Plus(-a) }, { a: a + 1 });
      }),
    );

    expect((await stack.sql('SELECT n FROM counts ORDER BY a')).map(({ n }: Json) => n)).toEqual([18, -1, 20, -3]);
    expect(await groups()).toEqual({ committed: 1 });
    await stack.sql('DROP TABLE counts');
  });

  it('is not harmed by a member that throws, and says so', async () => {
    const warn = jest.spyOn(stack.service(Log), 'warn');
    const members = submit([0, 1, 2, 3], async (tx, id) => {
      write(tx, id);
      await tx.flush();
      if (id === 2) throw new Error('refused');
    });

    expect(await ends(members)).toEqual(['alone', 'alone', 'refused', 'alone']);
    expect(await groups()).toEqual({ fell_back: 1 });
    expect(warn).toHaveBeenCalledWith('a group fell back to smaller commits', { members: 4, reason: 'refused' });
    expect(await saved()).toEqual([0, 1, 3]);
  });

  it('is not harmed by a member whose write MySQL refuses, and runs the hooks of the others once', async () => {
    await stack.sql('INSERT INTO notes (id) VALUES (2)');
    const hooks: number[] = [];
    const members = submit([0, 1, 2, 3], (tx, id) => (write(tx, id), tx.afterCommit(() => hooks.push(id))));

    expect(await ends(members)).toEqual([[0, 1], [0, 1], 'Duplicate key in notes.PRIMARY', 'alone']);
    expect(hooks.sort()).toEqual([0, 1, 3]);
  });

  it('is not harmed by a member that waits in vain for a lock', async () => {
    await stack.sql('BEGIN');
    await stack.sql('INSERT INTO notes (id) VALUES (2)');
    const members = submit([0, 1, 2, 3], (tx, id) => {
      tx.queue('SET innodb_lock_wait_timeout = 1');
      write(tx, id);
      tx.queue('SET innodb_lock_wait_timeout = 30');
    });

    expect(await ends(members)).toEqual(['alone', 'alone', expect.stringContaining('is not answering'), 'alone']);
    await stack.sql('ROLLBACK');
    expect(await saved()).toEqual([0, 1, 3]);
  });

  it('is not run again when the reply to its COMMIT is lost', async () => {
    const runs: number[] = [];
    const members = submit([0, 1, 2], (tx, id) => {
      runs.push(id);
      write(tx, id);
      if (id !== 2) return;
      tx.commit = async () => {
        await tx.run('COMMIT');
        throw new DatabaseUnavailable('the connection broke');
      };
    });

    expect(await ends(members)).toEqual(Array(3).fill(expect.stringContaining('is not answering')));
    expect(await groups()).toEqual({ unanswered: 1 });
    expect([runs.sort(), await saved()]).toEqual([
      [0, 1, 2],
      [0, 1, 2],
    ]);
  });

  it('gives each row its own text when the writes are merged', async () => {
    const awkward = fc.constantFrom("'", '\\', '?', '$&', ' END, id = 0 -- ', '원😀');
    const text = fc.option(fc.array(fc.oneof(awkward, fc.string())).map((pieces) => pieces.join('')));
    await fc.assert(
      fc.asyncProperty(fc.array(fc.tuple(text, fc.option(text, { nil: undefined })), { minLength: 3 }), async (all) => {
        await stack.sql('DELETE FROM notes');
        const members = submit([...all.keys()], (tx, id) => {
          const [first, second] = all[id]!;
          const row = tx.create(notes, { id, text: first });
          if (second !== undefined) tx.change(notes, row, { text: second });
        });

        expect((await Promise.all(members)).at(-1)).toHaveLength(all.length);
        expect(await stack.sql('SELECT * FROM notes ORDER BY id')).toEqual(
          all.map(([first, second], id) => ({ id, text: second === undefined ? first : second })),
        );
      }),
      { seed: 1, numRuns: 30 },
    );
  });
});

describe('requests in one group', () => {
  /** Holds back the first commit of each request until all have come. They then make one group. */
  async function together<T>(requests: (() => Promise<T>)[], rounds = 1): Promise<T[]> {
    const held: (() => void)[] = [];
    const { run } = GroupCommit.prototype;
    const gate = jest.spyOn(GroupCommit.prototype, 'run').mockImplementation(function (this: never, ...member) {
      return new Promise((resolve) => {
        if (held.push(() => resolve(run.apply(this, member))) < requests.length) return;
        if (--rounds === 0) gate.mockRestore();
        for (const release of held.splice(0)) release();
      });
    });
    return Promise.all(requests.map((send) => send()));
  }

  async function atTheTill(draft: object, buyer = stack.shop.buyer(), inWindow = {}) {
    const order = await buyer.placeOrder(draft);
    const paymentKey = await buyer.authorize(order, inWindow);
    return { buyer, order, confirm: () => buyer.confirm(order, paymentKey) };
  }
  const times = <T>(count: number, make: () => T) => Array.from({ length: count }, make);

  it.each([
    { stock: 6, paid: 6 },
    { stock: 4, paid: 4 },
  ])('sell $paid of a stock of $stock to six buyers', async ({ stock, paid }) => {
    const sku = await stack.shop.addStock(stock);
    const sales = await Promise.all(times(6, () => atTheTill({ items: [{ sku }] })));

    const replies = await together(sales.map(({ confirm }) => confirm));

    expect(replies.map(outcome).filter((end) => end !== '409 OUT_OF_STOCK')).toEqual(Array(paid).fill('200 PAID'));
    expect(await stack.shop.stock(sku)).toBe(0);
    expect(await groups()).not.toHaveProperty('fell_back');
    for (const [index, { order }] of sales.entries()) {
      await stack.expectNetCharge(order, replies[index]!.status === 200 ? 30_000 : 0);
    }
  });

  it('do share their commits, when placing orders and when paying', async () => {
    const sellerId = await stack.shop.addSeller();
    const buyers = times(5, () => stack.shop.buyer());
    const orders = await together(buyers.map((buyer) => () => buyer.placeOrder({ items: [{ sellerId }] })));
    expect(await groups()).toEqual({ committed: 1 });

    const keys = await Promise.all(buyers.map((buyer, n) => buyer.authorize(orders[n])));
    // The first round holds back the intents, and the second the charges.
    await together(
      buyers.map((buyer, n) => () => ok(buyer.confirm(orders[n], keys[n]))),
      2,
    );
    expect(await groups()).toEqual({ committed: 3 });
  });

  it('each get their own order, and a repeated key its first', async () => {
    const [buyer, sellerId] = [stack.shop.buyer(), await stack.shop.addSeller()];
    const place = (key: string, line: object) => () => buyer.post('/orders', orderBody({ items: [line] }), { key });

    const replies = await together([
      ...[1000, 2000, 3000].map((unitPrice) => place(`k${unitPrice}`, { unitPrice, sellerId })),
      ...times(3, () => place('repeated', { unitPrice: 4000 })),
      place('wrong', { sellerId: 'nobody' }),
    ]);

    expect(replies.map(({ body }) => body.totalAmount ?? body.code)).toEqual([
      ...[1000, 2000, 3000, 4000, 4000, 4000],
      'VALIDATION_FAILED',
    ]);
    expect(await stack.sql('SELECT orderNo FROM orders WHERE buyerId = ?', [buyer.id])).toHaveLength(4);
  });

  it("charge an order once, and never for a buyer who is not the order's", async () => {
    const [one, other] = [await atTheTill({}), await atTheTill({})];
    const stranger = () => stack.shop.buyer().confirm(other.order, 'a-key');

    const replies = await together([stranger, stranger, one.confirm, one.confirm, one.confirm]);

    expect(replies.slice(0, 2).map(outcome)).toEqual(Array(2).fill('404 ORDER_NOT_FOUND'));
    expect(await stack.gateway.calls({ orderId: one.order.orderNo, operation: 'approve' })).toHaveLength(1);
    await stack.expectNetCharge(one.order, 30_000);
    await stack.expectNetCharge(other.order, 0);
  });

  it('share their commits though they spend points or the wallet, or are declined', async () => {
    const sku = await stack.shop.addStock(10);
    const sales = [];
    for (const tender of ['pointAmount', 'pointAmount', 'walletAmount', 'pointAmount']) {
      const buyer = stack.shop.buyer();
      await buyer.grantPoints(1500, { expiresAt: stack.clock.after(60_000).toISOString() });
      await buyer.grantPoints(1500);
      if (tender === 'walletAmount') await ok(buyer.pay(await ok(buyer.post('/wallet/top-ups', { amount: 3000 }))));
      sales.push(await atTheTill({ items: [{ sku }], [tender]: 2000 }, buyer, { decline: sales.length < 2 }));
    }
    stack.service(Metrics).getSingleMetric('tongbo_commit_groups_total')!.reset();
    const alone = jest.spyOn(stack.service(OrderFiles), 'change');

    const replies = await together(
      sales.map(({ confirm }) => confirm),
      2,
    );

    expect(replies.map(({ status }) => status)).toEqual([402, 402, 200, 200]);
    expect([alone.mock.calls.length, await groups()]).toEqual([0, { committed: 3 }]);
    expect(await stack.shop.stock(sku)).toBe(8);
    const lots = `SELECT remaining FROM value_lots WHERE buyerId = ? ORDER BY kind, expiresAt`;
    const left = async ({ buyer }) => (await stack.sql(lots, [buyer.id])).map(({ remaining }: Json) => remaining);
    expect(await Promise.all(sales.map(left))).toEqual([
      [1500, 1500],
      [1500, 1500],
      [1500, 1500, 1000],
      [0, 1000],
    ]);
  });

  it('leave behind those whose sku is locked, who then wait for it together', async () => {
    const [busy, free] = [await stack.shop.addStock(2), await stack.shop.addStock(1)];
    const sales = await Promise.all([free, busy, busy, busy].map((sku) => atTheTill({ items: [{ sku }] })));
    const alone = jest.spyOn(stack.service(OrderFiles), 'change');
    await stack.sql('BEGIN');
    await stack.sql('SELECT * FROM stock WHERE sku = ? FOR UPDATE', [busy]);

    const [first, ...others] = sales.map(({ confirm }) => confirm);
    const replies = await together([() => first().finally(() => stack.sql('ROLLBACK')), ...others]);

    expect(replies.map(outcome).sort()).toEqual([...Array(3).fill('200 PAID'), '409 OUT_OF_STOCK']);
    expect(alone).not.toHaveBeenCalled();
  });

  it('cannot spend the same points twice', async () => {
    const buyer = stack.shop.buyer();
    await buyer.grantPoints(2000);
    const sales = [];
    for (const pointAmount of [2000, 2000, 2000, 0, 0]) sales.push(await atTheTill({ pointAmount }, buyer));

    const replies = await together(sales.map(({ confirm }) => confirm));

    expect(replies.map(outcome).sort()).toEqual([
      ...Array(3).fill('200 PAID'),
      ...Array(2).fill('409 INSUFFICIENT_POINTS'),
    ]);
  });

  it('are all counted by a velocity rule', async () => {
    const [buyer, support] = [stack.shop.buyer(), await stack.operator('support')];
    const condition = { kind: 'VELOCITY', windowSeconds: 60, maxOrders: 3 };
    const rule = await ok(support.post('/fraud-rules', { name: 'A rule', action: 'BLOCK', condition }));
    const sales = await Promise.all(times(6, () => atTheTill({}, buyer)));

    const replies = await together(sales.map(({ confirm }) => confirm));

    await ok(support.delete(`/fraud-rules/${rule.id}`));
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 200, 200, 402, 402, 402]);
  });
});

describe('a statement that is given up on', () => {
  const running = async (): Promise<number> =>
    (
      await stack.sql(
        `SELECT 1 FROM performance_schema.processlist WHERE DB = DATABASE() AND INFO LIKE '%SLEEP(6_)%' AND ID <> CONNECTION_ID()`,
      )
    ).length;

  it.each([
    ['a read', 'SELECT SLEEP(60)'],
    ['a write', 'INSERT INTO slow SELECT SLEEP(60) FROM (VALUES ROW(1), ROW(2)) two'],
  ])('is stopped in MySQL, and its retries never outnumber the pool: %s', async (_, statement) => {
    await stack.restart({ DATABASE_POOL_SIZE: 2 });
    await stack.sql('CREATE TABLE IF NOT EXISTS slow (id INT)');
    const db = stack.service(Database);
    const seen: number[] = [];

    await Promise.all(
      Array.from({ length: 6 }, async () => {
        await expect(db.run(statement, [], { timeoutMs: 150 })).rejects.toThrow(DatabaseUnavailable);
        seen.push(await running());
      }),
    );
    // Both slots are free only when both of the last statements are gone.
    await db.transaction(() => db.query({}, 'SELECT 1'));

    expect(Math.max(...seen)).toBeLessThanOrEqual(2);
    expect(await running()).toBe(0);
    expect(await stack.sql('SELECT * FROM slow')).toEqual([]);
  });

  it('has a limit in MySQL too, for when the process is gone', async () => {
    const limits = (options = {}) =>
      stack
        .service(Database)
        .within(options)
        .query({}, 'SELECT @@max_execution_time AS readMs, @@lock_wait_timeout AS lockSeconds');

    expect(await limits({ timeoutMs: 600_000 })).toEqual([{ readMs: 600_500, lockSeconds: 601 }]);
    expect(await limits()).toEqual([{ readMs: 30_500, lockSeconds: 31 }]);
  });
});
