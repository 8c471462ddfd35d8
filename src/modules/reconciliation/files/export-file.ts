import { fstatSync, readSync } from 'node:fs';
import type { Period } from '../../../platform/seoul.js';
import type { Movement } from '../matching/matching.js';
import { csvSheet } from './csv.js';
import type { Layout } from './layouts.js';
import { checkFileSize, LIMITS, tooLarge } from './limits.js';
import { Notes } from './notes.js';
import { SheetReader, type Found } from './sheet-reader.js';
import { unreadable, type Sheet } from './sheet.js';
import { xlsxSheets } from './xlsx.js';

const HEAD_BYTES = 64 * 1024;
const ZIP_SIGNATURE = '504b0304';
const OLD_OFFICE_SIGNATURE = 'd0cf11e0';

export interface Expectation {
  layouts: Layout[];
  period: Period;
}

/**
 * Reads a gateway's export, CSV or xlsx, hands each transaction to `take`, and returns the notes on all else.
 * It throws at the first row that it cannot read. A file can make it use much memory and time, so the server
 * calls it only through `FileReader`.
 */
export async function readExport(
  fd: number,
  { layouts, period }: Expectation,
  take: (movement: Movement) => void,
  memoryBytes = Infinity,
): Promise<string[]> {
  const [notes, copies] = [new Notes(), new Copies()];
  const readers: SheetReader[] = [];
  let rows = 0;
  for await (const sheet of sheetsOf(fd, layouts, memoryBytes)) {
    if (sheet.hidden) {
      notes.warn(`Sheet "${sheet.name}" is hidden, and was not read.`);
      continue;
    }
    const reader = new SheetReader(sheet, layouts, period, notes);
    readers.push(reader);
    for await (const row of sheet.rows) {
      if (++rows > LIMITS.rows) throw tooLarge(`The file has more than ${LIMITS.rows} rows.`);
      if (reader.givesUpAt(row)) break;
      for (const found of reader.read(row)) {
        if (copies.isCopy(found)) notes.passOver('also in an earlier table', { sheet: sheet.name, row: row.number });
        else take(found.movement);
      }
    }
    if (!reader.header) notes.warn(`Sheet "${sheet.name}" has no header row that is known, and was not read.`);
  }
  if (rows === 0) throw unreadable('it is empty.');
  if (!readers.some(({ header }) => header)) throw noHeader(readers);
  if (!readers.some(({ entries }) => entries > 0)) throw unreadable('it has a header, but no transaction under it.');
  return notes.list();
}

/** Equal rows in one table are different transactions. In another sheet or under another header, they are the same. */
class Copies {
  private readonly seen = new Map<string, { table: Found['table']; inTable: number; most: number }>();

  isCopy({ movement: { gatewayOrderId, transactionKey, amount, at }, table }: Found): boolean {
    const sameness = [gatewayOrderId, transactionKey, amount, at.getTime()].join('\n');
    const count = this.seen.get(sameness) ?? { table, inTable: 0, most: 0 };
    this.seen.set(sameness, count);
    count.inTable = count.table === table ? count.inTable + 1 : 1;
    count.table = table;
    if (count.inTable <= count.most) return true;
    count.most = count.inTable;
    return false;
  }
}

function sheetsOf(fd: number, layouts: Layout[], memoryBytes: number): AsyncIterable<Sheet> | Sheet[] {
  checkFileSize(fstatSync(fd).size);
  const buffer = Buffer.alloc(HEAD_BYTES);
  const head = buffer.subarray(0, readSync(fd, buffer, 0, HEAD_BYTES, 0));
  const signature = head.toString('hex', 0, 4);
  if (signature === OLD_OFFICE_SIGNATURE) {
    throw unreadable('it is an old .xls workbook, or has a password. Save it as xlsx without a password, or as CSV.');
  }
  return signature === ZIP_SIGNATURE ? xlsxSheets(fd, memoryBytes) : [csvSheet(fd, head, layouts)];
}

function noHeader(readers: SheetReader[]): Error {
  const advice =
    'The plain layout has orderId, transactionKey, amount and transactionAt. Other labels need a column map.';
  const [nearest] = readers.flatMap(({ nearest }) => nearest ?? []).sort((a, b) => a.missing.length - b.missing.length);
  return nearest
    ? unreadable(`the header has no column for ${nearest.missing.join(', ')}. ${advice}`, nearest.place)
    : unreadable(`none of its first ${LIMITS.rowsAboveHeader + 1} rows is a header that is known. ${advice}`);
}
