import { existsSync, mkdtempSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeAll, beforeEach, describe, expect, it } from '@jest/globals';
import { strToU8, unzipSync, zipSync } from 'fflate';
import iconv from 'iconv-lite';
import writeXlsx from 'write-excel-file/node';
import { Uploads } from '../../src/modules/reconciliation/files/uploads.js';
import { tongbo } from '../support/cli.js';
import { ok, outcome, useStack, type Json } from '../support/index.js';

const stack = useStack({ settings: { FILE_READER_MEMORY_MB: '256' } });
const DATE = '2026-03-10';
const HEADER = 'orderId,transactionKey,amount,transactionAt';

/** One order of 17,000 won, and two equal cancels. */
let id: string;
let keys: string[];

beforeAll(async () => {
  const buyer = stack.shop.buyer();
  const order = await buyer.paidOrder({ amount: 17_000 });
  for (const amount of [1000, 1000]) await ok(buyer.refund(order, { amount }));
  const { payments, cancels } = await stack.atGateway(order);
  [id, keys] = [order.orderNo, [...payments, ...cancels].map(({ transactionKey }) => transactionKey)];
});
const forget = () => Promise.all(['mismatches', 'file_transactions'].map((table) => stack.sql(`DELETE FROM ${table}`)));
beforeEach(forget);

const upload = async (file: string | Buffer, query = '') =>
  (await stack.operator('finance')).post(`/reconciliations/import?gateway=toss&date=${DATE}${query}`, file, {
    headers: { 'content-type': typeof file === 'string' ? 'text/csv' : 'application/octet-stream' },
  });
const open = async () => (await stack.operator('finance')).list('/reconciliations/mismatches');

function plain({ amounts = ['17000', '-1000', '-1000'] } = {}) {
  return [HEADER, ...keys.map((key, n) => `${id},${key},${amounts[n]},${DATE}T10:00:00+09:00`)].join('\r\n');
}

const consoleExport = () =>
  [
    '결제 내역 (똠방각하)',
    '',
    '상점아이디(MID),주문번호,구매자명,결제·취소일시,결제·취소액,결제상태',
    `mid,${id},김똠,2026.03.10 10:00:00,"17,000",결제실패`,
    `mid,${id},김똠,2026.03.10 10:00:00,"17,000",완료`,
    `mid,${id},김똠,2026.03.10 10:00:00,"-1,000",부분취소`,
    `mid,${id},김똠,2026.03.10 10:00:00,"-1,000",부분취소`,
    ',,,,,',
    '합계,,,,"15,000",',
  ].join('\r\n');

function workbook() {
  const at = { value: new Date(`${DATE}T10:00:00Z`), format: 'yyyy-mm-dd hh:mm' };
  const rows = [17_000, -1000, -1000].map((amount) => [id, at, amount, amount > 0 ? '완료' : '취소']);
  return writeXlsx([
    ['정산 내역'],
    [],
    ['주문번호', '결제일', '결제·취소액 (A)', '결제상태'],
    ...rows,
  ] as Json).toBuffer();
}

async function withPart(name: string, xml: string) {
  const parts = unzipSync(await workbook());
  return Buffer.from(zipSync({ ...parts, [`xl/${name}.xml`]: strToU8(xml) }, { level: 1 }));
}
const withRows = (rows: string) =>
  withPart('worksheets/sheet1', `<worksheet><sheetData>${rows}</sheetData></worksheet>`);

// The forms that a file may take are in src/modules/reconciliation/files/export-file.spec.ts.
describe('a file', () => {
  it.each<[string, () => string | Buffer | Promise<Buffer>]>([
    ['in CP949', () => iconv.encode(consoleExport(), 'cp949')],
    ["that is a workbook in Toss's settlement layout", workbook],
  ])('%s matches', async (_, file) => {
    expect(await ok(upload(await file()))).toMatchObject({ matched: 3, mismatched: 0, repaired: 0 });
  });

  it('in another layout matches by a column map', async () => {
    const file = [
      '거래ID|승인일자|금액|상태',
      `${id}|20260310|17000|승인`,
      `${id}|20260310|1000|매입후취소`,
      `${id}|20260310|1000|매입후취소`,
    ].join('\n');
    const columns = {
      orderId: '거래ID',
      transactionAt: '승인일자',
      amount: '금액',
      status: { column: '상태', asWritten: ['승인'], cancels: ['매입후취소'] },
    };

    expect(await ok(upload(file, `&columns=${encodeURIComponent(JSON.stringify(columns))}`))).toMatchObject({
      matched: 3,
      mismatched: 0,
    });
  });

  it('that is corrected heals what it has a row for, and nothing that it lacks', async () => {
    const rows = plain({ amounts: ['17001', '-1000', '-1000'] }).split('\r\n');
    const ghosts = [`ghost,k,990000,${DATE}`, `${id},k2,-700,${DATE}`, `another,${keys[0]},17000,${DATE}`];

    expect(await ok(upload([...rows.slice(0, 3), ...ghosts].join('\n')))).toMatchObject({ matched: 1, mismatched: 5 });
    expect(await ok(upload(plain()))).toMatchObject({ matched: 3, mismatched: 3, healed: 2 });

    expect((await open()).map(({ externalAmount, detail }) => [externalAmount, detail]).sort()).toEqual([
      [-700, 'Row 5 of the file'],
      [17_000, expect.stringMatching(/Row 6 .* repeats/)],
      [990_000, 'Row 4 of the file'],
    ]);
  });

  it('in parts ends as the whole does, in any order, twice over or all at once', async () => {
    const parts = [
      [`${id},${DATE} 10:00,17001`, `ghost,${DATE} 11:00,990000`],
      [`${id},${DATE} 10:05,-1000`, `stray,${DATE} 12:00,500`],
    ];
    const send = (rows: string[]) => ok(upload(['주문번호,결제·취소일시,결제·취소액', ...rows].join('\n')));
    const result = async () => {
      const [{ matched, mismatched }] = await (await stack.operator('finance')).list('/reconciliations');
      const found = (await open()).map((one) => [one.kind, one.gatewayOrderId, one.internalAmount, one.externalAmount]);
      await forget();
      return { matched, mismatched, found: found.sort() };
    };
    await send(parts.flat());
    const whole = await result();
    expect(whole).toMatchObject({ matched: 1, mismatched: 4 });

    for (const n of [1, 0, 1]) await send(parts[n]!);
    expect(await result()).toEqual(whole);
    await Promise.all(parts.map(send));
    expect(await result()).toEqual(whole);
  });

  it('alone never moves money', async () => {
    const buyer = stack.shop.buyer();
    const unpaid = await buyer.placeOrder();

    const run = await ok(upload(`${plain()}\n${unpaid.orderNo},a,30000,${DATE}\n${id},b,-15000,${DATE}`));

    expect(run).toMatchObject({ matched: 3, mismatched: 2, repaired: 0 });
    expect((await buyer.order(unpaid)).status).toBe('PENDING_PAYMENT');
  });

  it('with a bad cell fails whole, and says where', async () => {
    const reply = await upload(plain({ amounts: ['17001', '', '-1000'] }));

    expect(outcome(reply)).toBe('400 VALIDATION_FAILED');
    expect(reply.body).toMatchObject({ detail: expect.stringContaining('row 3, column "amount"'), row: 3 });
    expect([await open(), await stack.sql('SELECT id FROM file_transactions')]).toEqual([[], []]);
  });

  it.each<[string, () => string | Promise<Buffer>, RegExp]>([
    ['a row of 40 MiB of commas', () => `${HEADER}\n${','.repeat(40 * 2 ** 20)}`, /^400 .* longer than/],
    [
      'one huge cell',
      () => withRows(`<row><c t="inlineStr"><is><t>${'x'.repeat(2 ** 23)}</t></is></c></row>`),
      /^400 .* longer/,
    ],
    [
      '2,100,000 shared texts',
      () => withPart('sharedStrings', `<sst>${'<si><t>x</t></si>'.repeat(2_100_000)}</sst>`),
      /^413 .* 2100000 texts, too many for 256 MB/,
    ],
    [
      'one shared text of 1,000,000 runs',
      () => withPart('sharedStrings', `<sst><si>${'<r><t>x</t></r>'.repeat(1_000_000)}</si></sst>`),
      /^413 .* more than 256 MB of memory/,
    ],
    [
      'cells in column XFD',
      () => withRows('<row><c r="XFD1"><v>1</v></c></row>'.repeat(2000)),
      /^400 .* beyond column/,
    ],
    ['one order id on every row', () => `${HEADER}${`\nsame,,1,${DATE}`.repeat(2001)}`, /^413 .* more than 2000 rows/],
  ])('with %s is refused, while a buyer pays', async (_, file, cause) => {
    const [reply] = await Promise.all([upload(await file()), stack.shop.buyer().paidOrder({ gateway: 'portone' })]);

    expect(`${outcome(reply)} ${reply.body.detail}`).toMatch(cause);
  });

  it('that a crash left behind is swept at the next start', async () => {
    const [left, fresh] = [1, 2].map(() => mkdtempSync(join(tmpdir(), 'tongbo-upload-')));
    writeFileSync(join(left!, 'export'), HEADER);
    utimesSync(left!, 0, 0);

    await new Uploads().onModuleInit();

    expect([existsSync(left!), existsSync(fresh!)]).toEqual([false, true]);
    rmSync(fresh!, { recursive: true });
  });

  it('that would unpack past the limit is refused unread', async () => {
    const zip = Buffer.from(zipSync({ 'xl/workbook.xml': new Uint8Array(1000) }));
    zip.writeUInt32LE(2 ** 30, zip.indexOf('PK\x01\x02') + 24);

    expect(outcome(await upload(zip))).toBe('413 FILE_TOO_LARGE');
  });

  it('that is past the limit is refused before it is sent', async () => {
    const { token } = await stack.operator('finance');
    const headers = { authorization: `Bearer ${token}`, 'content-type': 'text/csv', 'content-length': 2 ** 30 };
    const sending = request(`${stack.url()}/api/v1/admin/reconciliations/import?gateway=toss&date=${DATE}`, {
      method: 'POST',
      headers,
    });

    const { statusCode } = await new Promise<Json>((resolve) => sending.on('response', resolve).write(HEADER));
    sending.destroy();

    expect(statusCode).toBe(413);
  });
});

it('`tongbo reconcile` reads a file, with progress and a summary, and prints a pull as JSON', async () => {
  const cwd = mkdtempSync(join(tmpdir(), 'tongbo-'));
  writeFileSync(join(cwd, '내역.csv'), consoleExport());
  const reconcile = (...args: string[]) =>
    tongbo(['reconcile', '--gateway', 'toss', '--date', DATE, ...args], { cwd, env: stack.env }).exited;

  const [fromFile, pulled] = [await reconcile('--file', '내역.csv'), await reconcile('--json')];
  rmSync(cwd, { recursive: true });

  expect(fromFile).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('Read 3'),
    stdout: expect.stringMatching(/Matched +3\n[^]*Not counted \(total\): 1/),
  });
  expect(JSON.parse(pulled.stdout)).toMatchObject({ source: 'GATEWAY', matched: 3, mismatched: 0 });
});
