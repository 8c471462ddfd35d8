import { open } from 'node:fs/promises';
import type { Movement } from '../runs/matching.js';
import { tidy } from './cells.js';
import { csvSheet } from './csv.js';
import { BUILT_IN_LAYOUTS, mappedLayout, readHeader, type ColumnMap, type Layout } from './layouts.js';
import { checkFileSize, LIMITS, tooLarge } from './limits.js';
import { RowReader } from './rows.js';
import { describePlace, unreadable, type Place, type Row, type Sheet } from './sheet.js';
import { xlsxSheets } from './xlsx.js';

const HEAD_BYTES = 64 * 1024;
const PAGE_SIZE = 2000;
const MAX_NOTES = 20;
const ZIP_SIGNATURE = '504b0304';
const OLD_OFFICE_SIGNATURE = 'd0cf11e0';

/** A gateway's export, CSV or xlsx, read once as a stream. */
export class ExportFile {
  /** The layout that the header row told. */
  layout: string | null = null;
  private readonly layouts: Layout[];
  private readonly passedOver = new Map<string, { count: number; first: Place }>();
  private readonly warnings: string[] = [];
  private nearestHeader: { missing: string[]; place: Place } | null = null;
  private rowCount = 0;

  constructor(
    private readonly path: string,
    columns?: ColumnMap,
  ) {
    this.layouts = columns ? [mappedLayout(columns)] : BUILT_IN_LAYOUTS;
  }

  /** Throws at the first row that it cannot read. */
  async *transactions(): AsyncGenerator<Movement[]> {
    for await (const sheet of await this.sheets()) {
      if (sheet.hidden) this.warn(`Sheet "${sheet.name}" is hidden, and was not read.`);
      else yield* this.readSheet(sheet);
    }
    if (this.layout === null) throw this.noHeader();
  }

  /** What was in the file besides transactions, so that no row is passed over silently. */
  notes(): string[] {
    const counts = [...this.passedOver].map(
      ([kind, { count, first }]) => `Not counted (${kind}): ${count}, the first at ${describePlace(first)}.`,
    );
    return [...counts, ...this.warnings];
  }

  private async sheets(): Promise<AsyncIterable<Sheet> | Sheet[]> {
    const head = await readHead(this.path);
    const signature = head.toString('hex', 0, 4);
    if (signature === OLD_OFFICE_SIGNATURE) {
      throw unreadable('it is an old .xls workbook, or has a password. Save it as xlsx without a password, or as CSV.');
    }
    return signature === ZIP_SIGNATURE ? xlsxSheets(this.path) : [csvSheet(this.path, head, this.layouts)];
  }

  private async *readSheet(sheet: Sheet): AsyncGenerator<Movement[]> {
    let reader: RowReader | null = null;
    let page: Movement[] = [];
    let titleRows = 0;
    const sums = { all: 0, sinceTotal: 0 };
    for await (const row of sheet.rows) {
      if (++this.rowCount > LIMITS.rows) throw tooLarge(`The file has more than ${LIMITS.rows} rows.`);
      if (!reader && row.number > LIMITS.rowsAboveHeader + 1) break;
      if (row.cells.every((cell) => tidy(cell) === '')) continue;
      if (!reader) {
        reader = this.readerUnder(row, sheet);
        if (!reader) titleRows++;
        else if (titleRows > 0) this.passOver('above the header', { sheet: sheet.name, row: 1 }, titleRows);
        continue;
      }

      const place = { sheet: sheet.name, row: row.number };
      let reading;
      try {
        reading = reader.read(row);
      } catch (error) {
        // Exports that were pasted together repeat their header.
        reader = this.readerUnder(row, sheet);
        if (!reader) throw error;
        this.passOver('another header', place);
        continue;
      }

      if (reading.kind === 'transaction') {
        sums.all += reading.movement.amount;
        sums.sinceTotal += reading.movement.amount;
        if (page.push(reading.movement) < PAGE_SIZE) continue;
        yield page;
        page = [];
        continue;
      }
      this.passOver(reading.kind, place);
      if (reading.kind !== 'total' || reading.amount === null) continue;
      if (reading.amount !== sums.all && reading.amount !== sums.sinceTotal) {
        this.warn(
          `The total at ${describePlace(place)} is ${reading.amount}, but the rows above add up to ${sums.all}.`,
        );
      }
      sums.sinceTotal = 0;
    }
    if (!reader) this.warn(`Sheet "${sheet.name}" has no header row that is known, and was not read.`);
    if (page.length > 0) yield page;
  }

  /** Null unless the row is a header. */
  private readerUnder(row: Row, sheet: Sheet): RowReader | null {
    const header = readHeader(row.cells, this.layouts);
    const { missing, repeated } = header;
    const place = { sheet: sheet.name, row: row.number };
    if (missing.length > 0) {
      const closer = missing.length < (this.nearestHeader?.missing.length ?? Infinity);
      if (closer && Object.keys(header.columns).length > 0) this.nearestHeader = { missing, place };
      return null;
    }
    if (repeated) throw unreadable('the header has this column twice.', { ...place, column: repeated });
    this.layout ??= header.layout.name;
    return new RowReader(header, sheet);
  }

  private noHeader(): Error {
    if (this.rowCount === 0) return unreadable('it is empty.');
    const advice =
      'The plain layout has orderId, transactionKey, amount and transactionAt. Other labels need a column map.';
    if (!this.nearestHeader) {
      return unreadable(`none of its first ${LIMITS.rowsAboveHeader + 1} rows is a header that is known. ${advice}`);
    }
    const { missing, place } = this.nearestHeader;
    return unreadable(`the header has no column for ${missing.join(', ')}. ${advice}`, place);
  }

  private passOver(kind: string, place: Place, rows = 1): void {
    const { count, first } = this.passedOver.get(kind) ?? { count: 0, first: place };
    this.passedOver.set(kind, { count: count + rows, first });
  }

  private warn(warning: string): void {
    if (this.warnings.length < MAX_NOTES) this.warnings.push(warning);
  }
}

async function readHead(path: string): Promise<Buffer> {
  const file = await open(path);
  try {
    checkFileSize((await file.stat()).size);
    const { buffer, bytesRead } = await file.read(Buffer.alloc(HEAD_BYTES), 0, HEAD_BYTES, 0);
    return buffer.subarray(0, bytesRead);
  } finally {
    await file.close();
  }
}
