import { Readable } from 'node:stream';
import { StreamableFile } from '@nestjs/common';
import { writeXlsxStream } from 'hucre/xlsx';
import { clip } from '../errors.js';
import { Dated, Verbatim, type CsvColumns } from './csv.js';

const COLUMN_WIDTH = 20;
/** Excel takes a workbook with a longer text for a damaged one. */
const MAX_CELL_LENGTH = 32_767;

/**
 * Streams rows as a workbook, in which numbers and dates are real ones and text is never a formula. Past Excel's
 * 1,048,576 rows it goes on in another sheet. `formats` gives Excel's number format for some of the headers.
 */
export function xlsxFile<Row>(
  filename: string,
  columns: CsvColumns<Row>,
  rows: Iterable<Row> | AsyncIterable<Row>,
  formats: Record<string, string | undefined> = {},
  { headerRow } = { headerRow: true },
): StreamableFile {
  const cells = Object.values(columns);
  async function* records(): AsyncGenerator<(string | number | Date | null)[]> {
    for await (const row of rows) yield cells.map((cell) => valueOf(cell(row)));
  }
  const workbook = writeXlsxStream(records(), {
    name: 'Tongbo',
    columns: Object.keys(columns).map((header) => ({
      ...(headerRow && { header: cellText(header) }),
      width: COLUMN_WIDTH,
      numFmt: formats[header],
    })),
    ...(headerRow && { freezePane: { rows: 1 } }),
  });
  return new StreamableFile(Readable.from(workbook, { objectMode: false }), {
    type: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
    disposition: `attachment; filename="${filename}"`,
  });
}

function valueOf(cell: string | number | Verbatim | null): string | number | Date | null {
  // A workbook has no time zones, and the library writes a date as UTC shows it.
  if (cell instanceof Dated) return new Date(cell.text.includes(' ') ? `${cell.text.replace(' ', 'T')}Z` : cell.text);
  if (cell instanceof Verbatim) return cell.text;
  return typeof cell === 'string' ? cellText(cell) : cell;
}

/**
 * Does what the library leaves undone. XML forbids U+FFFE and U+FFFF, and a workbook reads `_x0041_` as the letter A
 * unless its first underscore is escaped.
 */
function cellText(text: string): string {
  const fitting = text.length > MAX_CELL_LENGTH ? `${clip(text, MAX_CELL_LENGTH - 1)}…` : text;
  return fitting.replace(/[\uFFFE\uFFFF]/g, '\uFFFD').replace(/_(?=x[\dA-Fa-f]{4})/g, '_x005F_');
}
