import type { Period } from '../../../platform/seoul.js';
import type { Movement } from '../matching/matching.js';
import { attempt, BadCell, parseAmount, tidy } from './cells.js';
import { readHeader, type Header } from './header.js';
import type { Layout } from './layouts.js';
import { LIMITS } from './limits.js';
import type { Notes } from './notes.js';
import { holdsTransaction, RowReader, type Reading } from './rows.js';
import { describePlace, unreadable, type Place, type Row, type Sheet } from './sheet.js';
import { parseZone, Times, zoneIn } from './times.js';

const STATES_THE_ZONE = /time\s?zone|시간대|times (are )?in\b|(시간|시각|UTC|GMT|KST)\S{0,8} ?기준|기준 ?(시간|시각)/i;

/** A transaction, with the table that it stands in. */
export interface Found {
  movement: Movement;
  table: RowReader;
}

/** Finds the tables of one sheet, and reads its rows in order. */
export class SheetReader {
  /** The header that the next row stands under. */
  header: Header | null = null;
  /** Until there is a header, the row that came nearest to being one. */
  nearest: { missing: string[]; place: Place } | null = null;
  /** Rows that are transactions, or attempts at one. */
  entries = 0;
  private tables: RowReader[] = [];
  private headerRow: Row | null = null;
  private readonly titles: Row[] = [];
  private readonly times: Times;

  constructor(
    private readonly sheet: Sheet,
    private readonly layouts: Layout[],
    period: Period,
    private readonly notes: Notes,
  ) {
    this.times = new Times(period, sheet.epoch1904);
  }

  /** Throws if the row cannot be read. */
  read(row: Row): Found[] {
    if (row.cells.every((cell) => tidy(cell) === '')) return [];
    if (!this.header) {
      this.seekHeader(row);
      return [];
    }
    let readings: Reading[];
    try {
      readings = this.tables.map((table) => table.read(row));
    } catch (error) {
      this.checkExtraCells(row, this.header);
      if (this.takeFurtherHeader(row)) return [];
      throw error;
    }
    if (!readings.some(({ kind }) => kind === 'transaction' || kind === 'moved no money')) {
      if (this.takeFurtherHeader(row)) return [];
      this.refuseTransactionIn(row.cells, row, 'its cells do not stand under the columns of the header');
      if (readings.every(({ kind }) => kind === 'empty')) readings = [{ kind: 'remark' }];
    } else {
      this.checkExtraCells(row, this.header);
      this.entries++;
    }
    return readings.flatMap((reading, n) => this.take(reading, this.tables[n], row));
  }

  /** A sheet whose header has not come by this row is taken to have none. */
  givesUpAt(row: Row): boolean {
    return !this.header && row.number > LIMITS.rowsAboveHeader + 1;
  }

  private take(reading: Reading, table: RowReader | undefined, row: Row): Found[] {
    if (reading.kind === 'transaction') return table ? [{ movement: reading.movement, table }] : [];
    if (reading.kind !== 'empty') this.notes.passOver(reading.kind, this.place(row));
    if (reading.kind === 'total' && !reading.agrees) {
      const where = describePlace(this.place(row));
      this.notes.warn(`The total at ${where} is ${reading.amount}, but the rows above add up to ${reading.sum}.`);
    }
    return [];
  }

  private seekHeader(row: Row): void {
    const above = this.titles.at(-1);
    if (!this.takeHeader(row) && !(above && isLabels(row) && this.takeHeader(row, above))) {
      this.titles.push(row);
      return;
    }
    for (const title of this.titles) {
      const idCells = this.header?.tables.map(({ orderId }) => title.cells[orderId?.index ?? 0] ?? '') ?? [];
      const amounts = this.header?.tables.map(({ amount }) => title.cells[amount?.index ?? 0] ?? '') ?? [];
      const dates = title.cells.filter((cell) => this.times.isDate(tidy(cell)));
      this.refuseTransactionIn([...idCells, ...amounts, ...dates], title, 'it stands above the header');
      this.notes.passOver('above the header', this.place(title));
    }
  }

  /** Exports that were pasted together repeat their header, and a header may go on in a second row. */
  private takeFurtherHeader(row: Row): boolean {
    const upper = this.headerRow;
    const continues = upper?.number === row.number - 1 && isLabels(row);
    const taken = this.takeHeader(row) || (continues && this.takeHeader(row, upper));
    if (taken) this.notes.passOver('another row of labels', this.place(row));
    return taken;
  }

  private takeHeader(row: Row, above?: Row): boolean {
    const header = readHeader(this.layouts, row.cells, above?.cells);
    const { missing, repeated } = header;
    if (missing.length > 0) {
      const closer = missing.length < (this.nearest?.missing.length ?? Infinity);
      if (closer && header.recognized) this.nearest = { missing, place: this.place(row) };
      return false;
    }
    if (repeated) throw unreadable('the header has this column twice.', { ...this.place(row), column: repeated });
    const around = { sheet: this.sheet.name, times: this.times, zone: this.zoneOfTitles() };
    this.tables = header.tables.map((columns) => new RowReader(header, columns, around, row.number));
    [this.header, this.headerRow] = [header, above ? null : row];
    return true;
  }

  /** A title such as "Time zone: UTC" speaks of the rows. The time at which the file was made does not. */
  private zoneOfTitles(): ReturnType<typeof zoneIn> {
    const title = this.titles.find(({ cells }) => STATES_THE_ZONE.test(cells.join(' ')));
    const text = title?.cells.join(' ').trim() ?? '';
    try {
      return /time\s?zone/i.test(text) ? parseZone(text) : zoneIn(text);
    } catch (error) {
      throw title && error instanceof BadCell ? unreadable(`${error.message}.`, this.place(title)) : error;
    }
  }

  /** Cells beyond the header are a memo, unless a separator inside a value has pushed them there. */
  private checkExtraCells(row: Row, { width }: Header): void {
    const extra = row.cells.slice(width).map(tidy).filter(Boolean);
    if (extra.length === 0) return;
    this.refuseTransactionIn(extra, row, 'part of it has no header above it');
    if (this.sheet.name !== null) return;
    const splitNumber = row.cells.some(
      (cell, n) => /^\D{0,4}\d{1,3}$/.test(cell) && /^\d{3}(\.0+)?\D{0,4}$/.test(row.cells[n + 1] ?? ''),
    );
    if (splitNumber || extra.some((cell) => attempt(parseAmount, cell) !== null || this.times.isDate(cell))) {
      const advice = 'A value with a separator in it, like 17,000, needs quotes.';
      throw unreadable(`it has more cells than the header. ${advice}`, this.place(row));
    }
  }

  private refuseTransactionIn(cells: string[], row: Row, problem: string): void {
    // A row that was saved with another separator arrives as one cell.
    const pieces = cells.flatMap((cell) => cell.split(/[;|\t]|,(?!\d{3}\b)/));
    if (holdsTransaction(pieces, this.times)) {
      throw unreadable(`it seems to hold a transaction, but ${problem}.`, this.place(row));
    }
  }

  private place(row: Row): Place {
    return { sheet: this.sheet.name, row: row.number };
  }
}

/** Words alone. Digits may stand only in brackets, as in `(UTC+9)`. */
function isLabels({ cells }: Row): boolean {
  return cells.every((cell) => !/\d/.test(cell.replace(/\(.*\)|(UTC|GMT)\S+/, '')));
}
