import { Readable } from 'node:stream';
import { StreamableFile } from '@nestjs/common';
import { writeXlsxStream } from 'hucre/xlsx';
import { Dated, Verbatim, type CsvColumns } from './csv.js';

const COLUMN_WIDTH = 20;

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
      ...(headerRow && { header }),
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
  return cell instanceof Verbatim ? cell.text : cell;
}
