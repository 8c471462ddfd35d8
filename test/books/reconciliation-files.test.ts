import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeAll, beforeEach, describe, expect, it } from '@jest/globals';
import { zipSync } from 'fflate';
import iconv from 'iconv-lite';
import writeXlsx from 'write-excel-file/node';
import { tongbo } from '../support/cli.js';
import { ok, outcome, useStack, type Json } from '../support/index.js';

const stack = useStack();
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
beforeEach(() => stack.sql('DELETE FROM mismatches'));

const upload = async (file: string | Buffer, query = '') =>
  (await stack.operator('finance')).post(`/reconciliations/import?gateway=toss&date=${DATE}${query}`, file, {
    headers: { 'content-type': typeof file === 'string' ? 'text/csv' : 'application/octet-stream' },
  });
const open = async () => (await stack.operator('finance')).list('/reconciliations/mismatches');

function plain({
  amounts = ['17000', '-1000', '-1000'],
  at = `${DATE}T10:00:00+09:00`,
  separator = ',',
  header = HEADER,
} = {}) {
  return [header.split(','), ...keys.map((key, n) => [id, key, amounts[n], at])]
    .map((row) => row.join(separator))
    .join('\r\n');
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

describe('a file', () => {
  it.each<[string, () => string | Buffer | Promise<Buffer>]>([
    ['that is clean', () => plain()],
    ['with a BOM, title rows, empty rows and a total', () => `\ufeff거래 내역\n\n${plain()}\n\n,,,\nTotal,,15000,\n`],
    [
      'with semicolons and amounts as people write them',
      () => plain({ separator: ';', amounts: ['17,000원', '-1,000', '(1,000)'] }),
    ],
    [
      'with other case and spacing in its header',
      () => plain({ header: ' Order ID ,transaction_key,AMOUNT,Transaction At' }),
    ],
    ['with slashed dates and no zone', () => plain({ at: '2026/3/10 10:00' })],
    ["with Excel's serial dates", () => plain({ at: '46091.41667' })],
    ["from Toss's console", consoleExport],
    ['in CP949', () => iconv.encode(consoleExport(), 'cp949')],
    ['in UTF-16 with tabs', () => iconv.encode(plain({ separator: '\t' }), 'utf16le', { addBOM: true })],
    ["that is a workbook in Toss's settlement layout", workbook],
  ])('%s matches', async (_, file) => {
    expect(await ok(upload(await file()))).toMatchObject({ matched: 3, mismatched: 0, repaired: 0 });
  });

  it('in another layout matches by a column map, and says so without one', async () => {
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

    expect((await upload(file)).body.detail).toContain('column map');
    expect(await ok(upload(file, `&columns=${encodeURIComponent(JSON.stringify(columns))}`))).toMatchObject({
      matched: 3,
      mismatched: 0,
    });
  });

  it('that differs gives each kind of mismatch, which the right file heals', async () => {
    const rows = plain({ amounts: ['17001', '-1000', '-1000'] }).split('\r\n');

    expect(await ok(upload([...rows.slice(0, 3), `ghost,k,500,${DATE}`].join('\n')))).toMatchObject({
      matched: 1,
      mismatched: 3,
    });
    expect((await open()).map(({ kind }) => kind).sort()).toEqual([
      'AMOUNT_MISMATCH',
      'EXTERNAL_ONLY',
      'INTERNAL_ONLY',
    ]);

    expect(await ok(upload(plain()))).toMatchObject({ healed: 3 });
  });

  it.each(['the same order', 'another order'])(
    'reports a transaction id that stands twice, under %s',
    async (where) => {
      const again = `${where === 'the same order' ? id : 'another'},${keys[0]},17000,${DATE}`;

      expect(await ok(upload(`${plain()}\n${again}`))).toMatchObject({ matched: 3, mismatched: 1 });
      expect(await open()).toMatchObject([
        { kind: 'EXTERNAL_ONLY', detail: expect.stringMatching(/Row 5 .* repeats/) },
      ]);
    },
  );

  it('alone never moves money', async () => {
    const buyer = stack.shop.buyer();
    const unpaid = await buyer.placeOrder();

    const run = await ok(upload(`${plain()}\n${unpaid.orderNo},a,30000,${DATE}\n${id},b,-15000,${DATE}`));

    expect(run).toMatchObject({ matched: 3, mismatched: 2, repaired: 0 });
    expect((await buyer.order(unpaid)).status).toBe('PENDING_PAYMENT');
  });

  it.each([
    [{ amounts: ['17000', '', '-1000'] }, 'row 3, column "amount"'],
    [{ amounts: ['17.000', '-1000', '-1000'] }, 'row 2, column "amount"'],
    [{ amounts: ['17,000', '-1000', '-1000'] }, 'row 2: it has more cells'],
    [{ at: '03/10/2026' }, 'row 2, column "transactionAt"'],
    [{ header: 'orderId,transactionKey,sum,transactionAt' }, 'no column for amount'],
  ])('with %j fails whole, and says %j', async (fault, cause) => {
    const reply = await upload(plain(fault));

    expect([outcome(reply), reply.body.detail]).toEqual(['400 VALIDATION_FAILED', expect.stringContaining(cause)]);
    expect(await open()).toEqual([]);
  });

  it('that is empty or damaged is refused', async () => {
    for (const file of ['', (await workbook()).subarray(0, 900)])
      expect(outcome(await upload(file))).toBe('400 VALIDATION_FAILED');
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
