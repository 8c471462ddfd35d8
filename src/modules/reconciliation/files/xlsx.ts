import { readFileSync } from 'node:fs';
import { unzipSync, zipSync } from 'fflate';
import type { CellValue } from 'hucre';
import { readXlsx, streamXlsxRows } from 'hucre/xlsx';
import { describeError, Refusal } from '../../../platform/errors.js';
import { LIMITS, MIB, tooLarge } from './limits.js';
import { unreadable, type Row, type Sheet } from './sheet.js';

const INDEX_PART = /^(\[Content_Types\]\.xml|_rels\/\.rels|xl\/workbook\.xml|xl\/_rels\/workbook\.xml\.rels)$/;

/** The sheets of a workbook, a row at a time. */
export async function* xlsxSheets(fd: number, memoryBytes: number): AsyncGenerator<Sheet> {
  const file = readFileSync(fd);
  const listed: Pick<Sheet, 'name' | 'hidden'>[] = [];
  const { dateSystem } = await readXlsx(indexOf(file), {
    sheets: ({ name, hidden, veryHidden }) => {
      listed.push({ name, hidden: Boolean(hidden) || Boolean(veryHidden) });
      return false;
    },
  }).catch(damaged);
  checkSharedTexts(file, memoryBytes);
  const budget = { cells: LIMITS.cells };
  for (const [index, sheet] of listed.entries()) {
    yield { ...sheet, epoch1904: dateSystem === '1904', rows: readRows(file, index, sheet.name, budget) };
  }
}

function damaged(error: unknown): never {
  if (error instanceof Refusal) throw error;
  // V8 throws this when one cell outgrows the longest string that it can hold.
  if (describeError(error).includes('Invalid string length')) throw tooLarge('A cell of the workbook is too long.');
  throw unreadable(`the workbook is damaged (${describeError(error)}).`);
}

/** Checks the sizes that the archive declares, and returns just the parts that list its sheets. */
function indexOf(file: Buffer): Uint8Array {
  const total = { parts: 0, bytes: 0 };
  try {
    const index = unzipSync(file, {
      filter: ({ name, originalSize }) => {
        if (++total.parts > LIMITS.workbookParts)
          throw tooLarge(`The workbook has over ${LIMITS.workbookParts} parts.`);
        if ((total.bytes += originalSize) > LIMITS.unpackedBytes) {
          throw tooLarge(`The workbook unpacks to more than ${LIMITS.unpackedBytes / MIB} MiB.`);
        }
        if (isSharedTexts(name) && originalSize > LIMITS.sharedTextBytes) {
          throw tooLarge(`The workbook has more than ${LIMITS.sharedTextBytes / MIB} MiB of text.`);
        }
        return INDEX_PART.test(name);
      },
    });
    if (!index['xl/workbook.xml']) throw unreadable('it is a zip archive, but not an xlsx workbook.');
    return zipSync(index, { level: 0 });
  } catch (error) {
    return damaged(error);
  }
}

function isSharedTexts(name: string): boolean {
  return name.endsWith('sharedStrings.xml');
}

/** Counting the texts takes a moment, while loading too many would fill all of the memory before it failed. */
function checkSharedTexts(file: Buffer, memoryBytes: number): void {
  let tags = 0;
  try {
    for (const part of Object.values(unzipSync(file, { filter: ({ name }) => isSharedTexts(name) }))) {
      const xml = Buffer.from(part.buffer, part.byteOffset, part.length);
      // Each text has two tags that end like this, whatever their namespace prefix.
      for (let at = xml.indexOf('si>'); at >= 0; at = xml.indexOf('si>', at + 3)) tags++;
    }
  } catch (error) {
    damaged(error);
  }
  const [texts, megabytes] = [Math.ceil(tags / 2), Math.floor(memoryBytes / MIB)];
  if (texts > megabytes * LIMITS.sharedTextsPerMib) {
    throw tooLarge(`The workbook has ${texts} texts, too many for ${megabytes} MB of memory. CSV needs far less.`);
  }
}

async function* readRows(
  file: Buffer,
  sheet: number,
  name: string | null,
  budget: { cells: number },
): AsyncGenerator<Row> {
  try {
    for await (const { index, values } of streamXlsxRows(file, { sheet })) {
      const place = { sheet: name, row: index + 1 };
      if ((budget.cells -= values.length) < 0) throw tooLarge(`The workbook has more than ${LIMITS.cells} cells.`);
      const width = values.findLastIndex((value) => value !== null && value !== '') + 1;
      if (width > LIMITS.columns) throw unreadable(`it has a value beyond column ${LIMITS.columns}.`, place);
      const cells = values.slice(0, width).map(textOf);
      if (cells.reduce((length, cell) => length + cell.length, 0) > LIMITS.rowCharacters) {
        throw unreadable(`the row is longer than ${LIMITS.rowCharacters} characters.`, place);
      }
      yield { number: place.row, cells };
    }
  } catch (error) {
    damaged(error);
  }
}

function textOf(value: CellValue): string {
  if (value instanceof Date) return dateText(value);
  if (typeof value !== 'number') return String(value ?? '');
  // A spreadsheet keeps 15 digits. A longer number has lost some, which the exponent form gives away.
  const kept = Number(value.toPrecision(15));
  return Math.abs(kept) >= 1e15 ? kept.toExponential() : String(kept);
}

/** A date cell has no zone: it arrives with what the sheet shows as its time in UTC. A time alone falls in 1899 or 1904. */
function dateText(value: Date): string {
  const rounded = new Date(Math.round(value.getTime() / 1000) * 1000);
  if (Number.isNaN(rounded.getTime())) return '#VALUE!';
  return rounded.toISOString().slice(rounded.getUTCFullYear() <= 1904 ? 11 : 0, 19);
}
