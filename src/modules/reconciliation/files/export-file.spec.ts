import { closeSync, mkdtempSync, openSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from '@jest/globals';
import { writeXlsx, type CellValue } from 'hucre';
import iconv from 'iconv-lite';
import { seoulDateTime, seoulDay } from '../../../platform/seoul.js';
import { readExport } from './export-file.js';
import { BUILT_IN_LAYOUTS } from './built-in-layouts.js';

type File = string | Uint8Array | Promise<Uint8Array>;

const folder = mkdtempSync(join(tmpdir(), 'tongbo-'));
afterAll(() => rmSync(folder, { recursive: true }));

async function read(file: File): Promise<{ rows: string[]; notes: string }> {
  const path = join(folder, 'export');
  writeFileSync(path, await file);
  const fd = openSync(path, 'r');
  const rows: string[] = [];
  const expectation = { layouts: BUILT_IN_LAYOUTS, period: seoulDay('2026-03-20') };
  const notes = await readExport(fd, expectation, ({ gatewayOrderId, amount, at }) => {
    rows.push(`${gatewayOrderId} ${amount} ${seoulDateTime(at)}`);
  });
  closeSync(fd);
  return { rows, notes: notes.join('\n') };
}

const AT = '2026-03-20 10:00';
const UTC = '2026-03-20 01:00';
const TOSS = '주문번호,결제·취소일시,결제·취소액,결제상태';
const [SALE, CANCEL] = [`order-1,${AT},17000,완료`, `order-1,${AT},-1000,부분취소`];
const PLAIN = 'orderId,amount,transactionAt';
const BOTH = ['order-1 17000 2026-03-20T10:00:00', 'order-1 -1000 2026-03-20T10:00:00'];

const lines = (...rows: string[]): string => rows.join('\r\n');
const toss = lines(TOSS, SALE, CANCEL);
const plain = (header: string, end: string): string => lines(header, `order-1,17000,${end}`, `order-1,-1000,${end}`);
const cells = (text: string): CellValue[][] => text.split('\r\n').map((line) => line.split(','));
const workbook = (...sheets: string[]): Promise<Uint8Array> =>
  writeXlsx({ sheets: sheets.map((text, n) => ({ name: `S${n + 1}`, rows: cells(text) })) });

describe('a file', () => {
  it.each<[string, File]>([
    ['a BOM, titles and empty rows', `\ufeff거래 내역, 3월, 전체\n\n${toss}\n\n,,,\n`],
    ['CP949', iconv.encode(`똠방각하\n${toss}`, 'cp949')],
    ['UTF-16 and tabs', iconv.encode(toss.replaceAll(',', '\t'), 'utf16le', { addBOM: true })],
    ['bars', toss.replaceAll(',', '|')],
    ['semicolons, and commas in amounts', toss.replaceAll(',', ';').replaceAll('000', ',000원')],
    ['other spellings of the labels', plain(' Order ID ,AMOUNT (KRW),transaction_at', AT)],
    ["Excel's serial dates", plain(PLAIN, '46101.416667')],
    ['a zone in the label', plain(`${PLAIN} (UTC)`, UTC)],
    ['a zone under the label', plain(`${PLAIN}\n,,(GMT+0)`, UTC)],
    ['a zone in a title', plain(`Time zone: UTC\n${PLAIN}`, UTC)],
    ['a zone in a column', plain(`${PLAIN},timezone`, `${UTC},Europe/London`)],
    ['a zone in the cell, and another in the label', plain(`${PLAIN} (UTC)`, `${AT}+09:00`)],
    ['the time of its making in a title', plain(`Made ${UTC} UTC\n${PLAIN}`, AT)],
    ['a failed attempt', lines(toss, `order-2,${AT},500,결제실패`)],
    ['a memo beside a row', lines(TOSS, `${SALE},확인`, CANCEL)],
    ['a memo in a workbook', workbook(lines(TOSS, `${SALE},,42`, CANCEL))],
    ['totals under any label', lines(toss, '결제분,,17000,', 'Net,,16000,', `소계,${AT},16000,`, '출력자,김통보')],
    ['a second row of labels', lines(`${TOSS},수수료,`, ',,,,공급가액,부가세', `${SALE},0,0`, CANCEL)],
    ['labels split over two rows', lines('주문번호,결제·취소,,결제상태', ',일시,액,', SALE, CANCEL)],
    ['two exports side by side', lines(`${TOSS},,주문번호,입금·취소일시,입금·취소액`, `${SALE},,order-1,${AT},-1000`)],
    ['columns for two methods', lines(`${TOSS},입금·취소일시,입금·취소액`, `${SALE},,`, `order-1,,,취소,${AT},-1000`)],
    ['two exports one under the other', lines(TOSS, SALE, PLAIN, `order-1,-1000,${AT}`)],
    [
      "Toss's by-item columns",
      lines('주문번호,원거래 승인일,취소일시,결제·취소액', `order-1,${AT},-,17000`, `order-1,2026-03-01,${AT},-1000`),
    ],
  ])('with %s is read', async (_, file) => {
    expect((await read(file)).rows).toEqual(BOTH);
  });

  it('counts a row that is on two sheets once, and equal rows on one sheet each', async () => {
    const { rows, notes } = await read(workbook(lines(toss, CANCEL), lines(TOSS, CANCEL, SALE)));

    expect(rows).toEqual([...BOTH, BOTH[1]]);
    expect(notes).toBe('Not counted (also in an earlier table): 2, the first at sheet "S2", row 2.');
  });

  it('has its wrong total and its hidden sheet noted', async () => {
    const sheets = [
      { name: 'Shown', rows: cells(lines(toss, '요약,,99,')) },
      { name: 'Old', rows: cells(toss), hidden: true },
    ];

    expect((await read(writeXlsx({ sheets }))).notes).toMatch(
      /is 99, but the rows above add up to 16000[^]*"Old" is hidden/,
    );
  });

  it.each<[File, string]>([
    [lines(TOSS, SALE, `order-1,${AT},1000,취소`), 'row 3, column "결제상태": "취소" contradicts the sign'],
    [lines(TOSS, `order-1,${AT},-1000,완료`), 'contradicts the sign'],
    [plain(`${PLAIN},status`, `${AT},CANCELED`), 'contradicts the sign'],
    [lines(TOSS, `order-1,${AT},1000,보류`), 'is not a status'],
    [plain(`${PLAIN} (CST)`, AT), 'time zone that is not clear'],
    [plain('orderId,amount (천원),transactionAt', AT), 'not in whole won'],
    [plain(`${PLAIN},currency`, `${AT},USD`), 'is not won'],
    [plain(PLAIN, '03/10/2026'), 'could be 2026-10-03 or 2026-03-10'],
    [lines(PLAIN, `order-1,17,000,${AT}`), 'row 2: it has more cells'],
    [lines('orderId,transactionAt,amount', `order-1,${AT},17,000원`), 'row 2: it has more cells'],
    [lines(toss, 'order-2,,16000,'), 'row 4'],
    [lines(toss, `,${AT},500,완료`), 'row 4, column "주문번호"'],
    [lines(toss, `,,,,order-2,${AT},500`), 'row 4: it seems to hold a transaction'],
    [lines(toss, `order-2;${AT};500;완료`), 'row 4: it seems to hold a transaction'],
    [lines(SALE, toss), 'stands above the header'],
    [lines(TOSS, `${SALE},order-2,${AT},500`), 'has no header above it'],
    [lines(`${TOSS},메모`, `${SALE},"확인`, `${CANCEL},끝"`), 'stray quotation mark'],
    [plain(`${PLAIN},amount`, AT), 'this column twice'],
    [plain('orderId,sum,transactionAt', AT), 'no column for amount'],
    ['<table><tr><td>주문번호</td></tr></table>', 'HTML'],
    [TOSS, 'no transaction under it'],
    ['', 'it is empty'],
    [workbook(toss).then((file) => file.subarray(0, 900)), 'damaged'],
  ])('%# is refused, and says why', async (file, cause) => {
    await expect(read(file)).rejects.toThrow(cause);
  });
});
