import { globSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, beforeEach, describe, expect, it } from '@jest/globals';
import ts from 'typescript';
import { ModelDatabase } from '../../simulator/storage/database.js';
import { UNIQUE_KEYS } from '../../simulator/storage/keys.js';
import { Store } from '../../simulator/storage/store.js';
import { ORDER_STATUSES } from '../../src/modules/order/index.js';
import { PAYMENT_STATUSES, REFUND_STATUSES } from '../../src/modules/payment/index.js';
import { Database } from '../../src/platform/database/database.js';
import { Plus } from '../../src/platform/database/statements.js';
import { column, Table } from '../../src/platform/database/table.js';
import type { Sql } from '../../src/platform/database/transaction.js';
import { ok, useStack, type Json } from '../support/index.js';

const stack = useStack({ audit: false });

/** A module's name, or `platform`. */
const ownerOf = (file: string) => /^src\/(?:modules\/)?(\w+)/.exec(file)[1];
const read = (file: string) => readFileSync(file, 'utf8');
const sources = globSync('src/{modules,platform}/**/*.ts').filter((file) => !file.endsWith('.spec.ts'));

const described: { table: Table; owner: string }[] = [];
for (const file of sources.filter((source) => source.endsWith('/tables.ts'))) {
  const tables = Object.values(await import(resolve(file))).filter((value) => value instanceof Table);
  described.push(...tables.map((table) => ({ table, owner: ownerOf(file) })));
}

it('every table is described, and only once', async () => {
  const tables = (await stack.sql('SHOW TABLES')).flatMap(Object.values).filter((name) => name !== 'migrations');

  expect(described.map(({ table }) => table.name).sort()).toEqual(tables.sort());
});

// A migration passes over an index whose name is taken, because that is how a run that was cut short looks.
it('every index that a migration adds has been made', async () => {
  const made = await stack.sql(
    `SELECT CONCAT(table_name, ' ', index_name, ' ', GROUP_CONCAT(column_name ORDER BY seq_in_index SEPARATOR ', ')) AS line
     FROM information_schema.statistics WHERE table_schema = DATABASE() GROUP BY table_name, index_name`,
  );
  const schemas = sources.filter((file) => file.endsWith('schema.ts')).map(read);
  const added = [...schemas.join().matchAll(/ALTER TABLE (\w+)([^'`]*)/g)].flatMap(([, table, changes]) =>
    [...changes.matchAll(/ADD (?:UNIQUE )?KEY (\w+) \(([\w, ]+)\)/g)].map(([, name, on]) => `${table} ${name} ${on}`),
  );

  expect(added).not.toEqual([]);
  expect(added.filter((index) => !made.some(({ line }: Json) => line === index))).toEqual([]);
});

it('every table suits Group Replication: InnoDB, a primary key, and no foreign key that cascades', async () => {
  const unsuited = await stack.sql(
    `SELECT table_name FROM information_schema.tables WHERE table_schema = DATABASE()
       AND (engine <> 'InnoDB' OR table_name NOT IN (
         SELECT table_name FROM information_schema.statistics WHERE table_schema = DATABASE() AND index_name = 'PRIMARY'))
     UNION SELECT table_name FROM information_schema.referential_constraints WHERE constraint_schema = DATABASE()
       AND (update_rule NOT IN ('RESTRICT', 'NO ACTION') OR delete_rule NOT IN ('RESTRICT', 'NO ACTION'))`,
  );

  expect(unsuited).toEqual([]);
});

it('no migration gives a new key a name that is taken, which would pass for a repeat and make no key', () => {
  const keys = sources
    .filter((file) => file.endsWith('schema.ts'))
    .flatMap((file) => {
      let table: string;
      const mentions = read(file).matchAll(/ALTER TABLE (\w+)|(\w+): [`']|createTable\(\s*'(\w+)'|\bKEY (\w+) \(/g);
      return [...mentions].flatMap(([, altered, created, added, key]) => {
        table = altered ?? created ?? added ?? table;
        return key ? `${table}.${key}` : [];
      });
    });

  expect(keys).toContain('payments.by_approval_no');
  expect(keys.filter((key, index) => keys.indexOf(key) !== index)).toEqual([]);
});

it.each([
  ['payments SET canceledAmount = amount + 1', 'payments_canceled_at_most_charged'],
  ['payments SET canceledAmount = -1', 'payments_canceled_at_most_charged'],
  ['refunds SET amount = amount + 1', 'refunds_tenders_add_up'],
  ['refunds SET pointAmount = -1, gatewayAmount = amount + 1', 'refunds_not_negative'],
])('MySQL refuses UPDATE %s', async (change, constraint) => {
  const buyer = stack.shop.buyer();
  const order = await ok(buyer.pay(await buyer.placeOrder()));
  await ok(buyer.refund(order, { amount: 1000 }));

  await expect(stack.sql(`UPDATE ${change}`)).rejects.toThrow(constraint);
});

describe('the description', () => {
  it.each(described)('of $table.name has the columns and the key that the migrations made', async ({ table }) => {
    const ofTable = 'table_schema = DATABASE() AND table_name = ?';
    const made = await stack.sql(
      `SELECT column_name AS name, column_type AS type, is_nullable = 'YES' AS nullable,
         column_default IS NOT NULL OR extra <> '' AS filled
       FROM information_schema.columns WHERE ${ofTable} AND extra NOT LIKE '%INVISIBLE%'`,
      [table.name],
    );
    const key = await stack.sql(
      `SELECT column_name AS name FROM information_schema.statistics
       WHERE ${ofTable} AND index_name = 'PRIMARY' ORDER BY seq_in_index`,
      [table.name],
    );
    const columns = Object.entries(table.columns).map(([name, column]) => ({ name, ...column }));
    const spell = ({ name, type, nullable }: Json) => `${name} ${type} ${nullable ? 'NULL' : 'NOT NULL'}`;
    const filled = (list: Json[]) => list.filter((one) => one.filled).map(({ name }) => name);

    expect(columns.map(spell).sort()).toEqual(made.map(spell).sort());
    expect(table.primaryKey).toEqual(key.map(({ name }: Json) => name));
    // A default that is there for the rows of an earlier release need not be described, so that inserts give a value.
    expect(filled(made)).toEqual(expect.arrayContaining(filled(columns)));
  });
});

describe("a module's SQL", () => {
  const KEYWORD = /\b(SELECT|FROM|JOIN|STRAIGHT_JOIN|INTO|UPDATE|TABLE|REFERENCES|WHERE|FORCE INDEX)\b/;
  const TAKES_A_TABLE = /^(\w+\.)*(tx|db|sql)\.\w+$|^Table$/;

  /** The words of the source's SQL, and the strings that it passes where a table's name can go. */
  function namesIn(source: string): string[] {
    const names: string[] = [];
    const visit = (node: ts.Node) => {
      // A migration runs against the tables as they were in its day, so no later change to them can break it.
      if (ts.isCallExpression(node) && node.expression.getText() === 'migration') return;
      if (ts.isStringLiteralLike(node) || ts.isTemplateExpression(node)) {
        const parts = ts.isTemplateExpression(node)
          ? [node.head, ...node.templateSpans.map((span) => span.literal)]
          : [node];
        const text = parts.map((part) => part.text).join(' ');
        // Quoted text, aliases and columns after a dot may be spelled like a table.
        if (KEYWORD.test(text)) names.push(...text.replace(/'[^']*'|\bAS `?\w+|\.\w+/g, ' ').split(/\W+/));
        // A name with an underscore is no plain word or route, so it counts wherever it stands.
        else if (text.includes('_') || isGivenAsTable(node)) names.push(text.split(' ')[0]);
      }
      ts.forEachChild(node, visit);
    };
    visit(ts.createSourceFile('source.ts', source, ts.ScriptTarget.Latest, true));
    return names;
  }

  function isGivenAsTable({ parent }: ts.Node): boolean {
    if (ts.isArrayLiteralExpression(parent)) return isGivenAsTable(parent);
    if (ts.isPropertyAssignment(parent) || ts.isVariableDeclaration(parent))
      return /table$/i.test(parent.name.getText());
    return (
      (ts.isCallExpression(parent) || ts.isNewExpression(parent)) && TAKES_A_TABLE.test(parent.expression.getText())
    );
  }

  it('names no table that another module describes, except in a migration', () => {
    const owners = new Map(described.map(({ table, owner }) => [table.name, owner]));

    const trespasses = sources.flatMap((file) =>
      namesIn(read(file))
        .filter((name) => owners.has(name) && owners.get(name) !== ownerOf(file))
        .map((name) => `${file} names ${name}, a table of ${owners.get(name)}`),
    );

    expect(trespasses).toEqual([]);
  });

  it.each([
    ["sql.query(shape, 'SELECT * FROM orders')", true],
    ['sql.query(shape, `SELECT ${list} FROM payments p, orders o`)', true],
    ["const rows = 'orders FORCE INDEX (due)'", true],
    ["tx.queue('DELETE FROM ??', ['orders'])", true],
    ["const sealed = { table: 'orders' }", true],
    ["new Table('orders', ['id'], {})", true],
    ["sql.query(shape, 'SELECT COUNT(*) AS orders FROM payments')", false],
    ["migration('Copy1', ['INSERT INTO holds SELECT * FROM orders'])", false],
    ["@Controller('orders') class Orders {} // SELECT * FROM orders", false],
  ])('in %s is seen to name orders: %s', (source, seen) => {
    expect(namesIn(source).includes('orders')).toBe(seen);
  });
});

describe('the storage model', () => {
  const SIMULATED = ['order', 'payment', 'point', 'escrow', 'fraud', 'checkout', 'subscription'];

  it('knows every unique key of the tables that it holds', async () => {
    const tables = described.filter(({ owner }) => SIMULATED.includes(owner)).map(({ table }) => table.name);
    const made = await stack.sql(
      `SELECT CONCAT(table_name, '.', index_name, ' ', GROUP_CONCAT(column_name ORDER BY seq_in_index)) AS spelled
       FROM information_schema.statistics JOIN information_schema.columns USING (table_schema, table_name, column_name)
       WHERE table_schema = DATABASE() AND table_name IN (?) AND non_unique = 0 AND index_name <> 'PRIMARY'
         AND extra NOT LIKE '%INVISIBLE%' GROUP BY table_name, index_name`,
      [tables],
    );
    const modelled = Object.entries(UNIQUE_KEYS).flatMap(([table, keys]) =>
      keys.map(({ name, columns }) => `${table}.${name} ${columns.join()}`),
    );

    expect(modelled.sort()).toEqual(made.map(({ spelled }: Json) => spelled).sort());
  });
});

function modelDatabase(): Database {
  const after = (delayMs: number, run: () => void) => clearTimeout.bind(null, setTimeout(run, delayMs));
  const link = { lockWaitMs: 2000, after, travel: () => sleep(1), acknowledge() {} };
  return new ModelDatabase(new Store(), link, {} as Json).asDatabase();
}

// The simulator is only as good as its model of MySQL, so each of these runs on both.
describe.each(['MySQL', 'the storage model'])('a described table in %s', (storage) => {
  const jars = new Table('jars', ['shelf', 'no'], {
    shelf: column.varchar(40),
    no: column.int(),
    won: column.bigint().filledByMysql(),
    openedAt: column.datetime().orNull(),
  });
  const lids = new Table('lids', ['id'], { id: column.int(), label: column.json() });
  const ODD = `a' OR '?' = "\\`;
  const NOON = new Date('2026-03-10T03:00:00.123Z');
  let model: Database;
  const db = () => (storage === 'MySQL' ? stack.service(Database) : model);
  const first = { shelf: 'top', no: 1 };
  const wonInFirst = async (sql: Sql = db()) => (await sql.select(jars, first))[0].won;
  const numbers = (rows: Json[]) => rows.map(({ no }) => no);

  beforeAll(async () => {
    await stack.sql(`CREATE TABLE jars (
      shelf VARCHAR(40), no INT, won BIGINT NOT NULL DEFAULT 0, openedAt DATETIME(3), PRIMARY KEY (shelf, no))`);
    await stack.sql('CREATE TABLE lids (id INT PRIMARY KEY, label JSON NOT NULL)');
  });
  afterAll(() => stack.sql('DROP TABLE jars, lids'));
  beforeEach(async () => {
    model = modelDatabase();
    await stack.sql('DELETE FROM jars');
    await db().transaction(async (tx) =>
      tx.insert(jars, [
        { shelf: 'top', no: 1, won: 100, openedAt: NOON },
        { shelf: 'top', no: 2, won: 200, openedAt: null },
        { shelf: ODD, no: 3, won: 300, openedAt: null },
      ]),
    );
  });

  it.each<[Json, number[]]>([
    [{}, [1, 2, 3]],
    [{ shelf: 'top', no: 2 }, [2]],
    [{ shelf: ODD }, [3]],
    [{ shelf: { not: 'top' } }, [3]],
    [{ openedAt: NOON }, [1]],
    [{ openedAt: null }, [2, 3]],
    [{ openedAt: { not: null } }, [1]],
    [{ no: { in: [3, 1] } }, [1, 3]],
    [{ no: { in: [] } }, []],
    [{ won: { gt: 100, lte: 300 } }, [2, 3]],
    [{ won: { gte: 100, lt: 300 } }, [1, 2]],
  ])('selects by %j', async (where, expected) => {
    expect(numbers(await db().select(jars, where, { orderBy: ['no'] }))).toEqual(expected);
  });

  it('selects some columns of the last rows', async () => {
    const options = { columns: ['won'], orderBy: ['no'], descending: true, limit: 2, index: 'PRIMARY' } as const;

    expect(await db().select(jars, {}, options)).toEqual([{ won: 300 }, { won: 200 }]);
  });

  it('takes neither a missing value nor a missing condition to mean every row', async () => {
    for (const shelf of [undefined, {}, { gt: undefined }]) {
      await expect(db().select(jars, { shelf })).rejects.toThrow('`shelf` has a value');
    }
    await expect(db().transaction(async (tx) => tx.update(jars, { won: 0 }, {}))).rejects.toThrow('names its rows');
  });

  it('locks the rows that it selects, which another transaction can skip', async () => {
    const lockShelf = () => db().transaction((tx) => tx.lock(jars, { shelf: 'top' }, { ifLocked: 'skip' }));

    await db().transaction(async (tx) => {
      await tx.lock(jars, { shelf: 'top', no: 1 });

      expect(numbers(await lockShelf())).toEqual([2]);
    });
  });

  it('changes one row by its primary key, in MySQL and in memory', async () => {
    await db().transaction(async (tx) => {
      const [jar] = await tx.lock(jars, { shelf: 'top', no: 2 });
      const twoLids = [1, 2].map((id) => ({ id, label: {} }));
      tx.insert(lids, twoLids);

      tx.change(jars, jar, { won: 7 });
      tx.change(lids, twoLids[1], { label: { text: ODD } });

      expect(await tx.select(jars, { won: 7 })).toEqual([jar]);
      expect(await tx.select(lids, {}, { orderBy: ['id'] })).toEqual(twoLids);
    });
  });

  it.each<[Json, object]>([
    ...(storage === 'MySQL' ? [[{ sql: 'won = jars.won * given.won' }, { won: 500, openedAt: NOON }] as Json] : []),
    ['keep', { won: 100, openedAt: NOON }],
    [{ set: ['won'] }, { won: 5, openedAt: NOON }],
    [{ fill: ['won', 'openedAt'] }, { won: 100, openedAt: NOON }],
    [
      { add: ['won'], set: ['openedAt'] },
      { won: 105, openedAt: null },
    ],
  ])('meets a duplicate key with %j', async (onDuplicate, expected) => {
    await db().transaction(async (tx) =>
      tx.insert(jars, [{ shelf: 'top', no: 1, won: 5, openedAt: null }], onDuplicate),
    );

    expect(await db().select(jars, { no: 1 })).toMatchObject([expected]);
  });

  it('adds to a column, deletes by a condition, and fills in what an insert leaves out', async () => {
    await db().transaction(async (tx) => {
      tx.update(jars, { won: new Plus(-30) }, { shelf: 'top' });
      tx.deleteWhere(jars, { shelf: ODD });
      tx.insert(jars, [{ shelf: 'top', no: 4, openedAt: null }]);
    });

    expect((await db().select(jars, {}, { orderBy: ['no'] })).map(({ won }) => won)).toEqual([70, 170, 0]);
  });

  it('shows a write to its own transaction at once, and to others only after the commit', async () => {
    await db().transaction(async (reader) => {
      await db().transaction(async (writer) => {
        writer.update(jars, { won: 7 }, first);
        expect([await wonInFirst(writer), await wonInFirst(reader)]).toEqual([7, 100]);
      });
      expect(await wonInFirst(reader)).toBe(7);
    });
  });

  it('shows a snapshot nothing that was committed after it began', async () => {
    await db().snapshot(async (snapshot) => {
      await wonInFirst(snapshot);
      await db().transaction(async (tx) => tx.update(jars, { won: 7 }, first));

      expect(await wonInFirst(snapshot)).toBe(100);
    });
  });

  it('rolls everything back, and runs no hook, when a queued write fails at the commit', async () => {
    let hooked = false;
    const failing = db().transaction(async (tx) => {
      tx.update(jars, { won: 7 }, first);
      tx.insert(jars, [{ ...first, openedAt: null }]);
      tx.afterCommit(() => (hooked = true));
    });

    await expect(failing).rejects.toThrow('Duplicate key in jars.PRIMARY');
    expect([await wonInFirst(), hooked]).toEqual([100, false]);
  });

  it('makes a lock wait for the holder, and then gives it what that one committed', async () => {
    const addOne = () =>
      db().transaction(async (tx) => {
        const [jar] = await tx.lock(jars, first);
        await sleep(10);
        tx.change(jars, jar, { won: jar.won + 1 });
      });

    await Promise.all([addOne(), addOne(), addOne()]);

    expect(await wonInFirst()).toBe(103);
  });

  it.each([
    ['commits', 'rejected'],
    ['rolls back', 'fulfilled'],
  ])('makes an insert wait for another of the same key, and when that %s it is %s', async (ending, status) => {
    const jar = { shelf: 'low', no: 9, openedAt: null };
    let second: Promise<Json>;
    await db()
      .transaction(async (tx) => {
        tx.insert(jars, [jar]);
        await wonInFirst(tx);
        second = Promise.allSettled([db().transaction(async (other) => other.insert(jars, [jar]))]);
        await sleep(30);
        if (ending === 'rolls back') throw new Error('Given up');
      })
      .catch(() => undefined);

    expect(await second).toMatchObject([{ status }]);
  });

  it('runs the victim of a deadlock again', async () => {
    const holding = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
    let runs = 0;
    const cross = (own: number, other: number) =>
      db().transaction(async (tx) => {
        runs++;
        await tx.lock(jars, { shelf: 'top', no: own });
        holding[own - 1].resolve();
        await holding[other - 1].promise;
        tx.update(jars, { won: new Plus(1) }, { shelf: 'top', no: other });
      });

    await Promise.all([cross(1, 2), cross(2, 1)]);

    expect([runs > 2, await wonInFirst()]).toEqual([true, 101]);
  });

  it.each<[string, Json, string[], string[]]>([
    ['orders', { reference: 'same' }, [...ORDER_STATUSES], ['CANCELED', 'EXPIRED', 'FAILED']],
    ['orders', { reference: null }, ['PAID'], ['PAID']],
    ['payments', { orderNo: 'same' }, [...PAYMENT_STATUSES], ['ABORTED', 'EXPIRED']],
    ['payments', { orderNo: 'same', rejected: true }, ['DONE'], ['DONE']],
    ['refunds', { paymentId: 'same' }, [...REFUND_STATUSES], ['DONE', 'FAILED', 'REVERSED']],
    ['refunds', { paymentId: 'same', transactionKey: 'same' }, ['DONE'], []],
  ])('lets two %s share %j only in some statuses', async (name, shared, statuses, allowed) => {
    const { table } = described.find((one) => one.table.name === name);
    const blank = Object.entries(table.columns).map(([field, { holds }]) => [
      field,
      [null, 0, false, '', [], NOON].find((value) => holds.call(table.columns[field], value)),
    ]);
    const taken = [];
    for (const status of statuses) {
      const rows = ['a', 'b'].map((id) => ({
        ...Object.fromEntries(blank),
        ...shared,
        status,
        [table.primaryKey[0]]: id,
      }));
      const inserting = db().transaction(async (tx) => {
        tx.insert(table, rows);
        taken.push(
          (await tx.select(table, { status, [table.primaryKey[0]]: { in: ['a', 'b'] } })).length === 2 && status,
        );
        throw new Error('Nothing is kept');
      });
      await expect(inserting).rejects.toThrow(/Duplicate key|Nothing is kept/);
    }

    expect(taken).toEqual(allowed);
  });

  if (storage !== 'MySQL') return;

  it('lets hand-written SQL return the columns that it promises, and further ones', async () => {
    expect(await db().query(jars.pick('won'), 'SELECT no, won FROM jars WHERE shelf = ?', [ODD])).toEqual([
      { no: 3, won: 300 },
    ]);
  });

  it.each([
    ['is missing', 'SELECT no FROM jars'],
    ['is NULL', 'SELECT SUM(won) AS won FROM jars WHERE no = 9'],
    ['is NULL in a later row', 'SELECT NULLIF(won, 300) AS won FROM jars ORDER BY no'],
    ['has another type', 'SELECT shelf AS won FROM jars'],
  ])('throws when a promised column %s', async (_, sql) => {
    await expect(db().query(jars.pick('won'), sql)).rejects.toThrow('won as bigint, never NULL');
  });
});
