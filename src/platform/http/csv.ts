import { pipeline, Readable } from 'node:stream';
import { StreamableFile } from '@nestjs/common';
import { stringify } from 'csv-stringify';
import { seoulDateTime } from '../seoul.js';

/** Text that we made ourselves, such as a date or a dashed account number, which must reach the file unmarked. */
export class Verbatim {
  constructor(readonly text: string) {}
}

/** `YYYY-MM-DD`, with or without a time of day. In a workbook it is a real date. */
export class Dated extends Verbatim {}

/** An instant as the time in Seoul, in the form that Excel reads as one. */
export function csvTime(instant: string): Dated {
  return new Dated(seoulDateTime(new Date(instant)).replace('T', ' '));
}

/** A header, and how its cell is read from a row. A number stays a number, and a string stays text. */
export type CsvColumns<Row> = Record<string, (row: Row) => string | number | Verbatim | null>;

/** What Excel would rewrite as a number, a time or a date: `007`, `1e5`, `3-1`, `10%`, `(5)`, `3월 1일`. */
const PASSES_FOR_A_VALUE = /^[\s(₩$.]*\d[\d\s.,:/%)eE+년월일-]*$/;

/**
 * Streams rows as a CSV download for Korean Excel, which reads a file as CP949 unless it opens with a byte order
 * mark. Text that Excel would run or rewrite gets a leading apostrophe. If `rows` fails midway, the connection is cut,
 * so that half a file is never taken for a whole one.
 */
export function csvFile<Row>(
  filename: string,
  columns: CsvColumns<Row>,
  rows: Iterable<Row> | AsyncIterable<Row>,
  { headerRow } = { headerRow: true },
): StreamableFile {
  const cells = Object.values(columns);
  const csv = stringify({
    bom: true,
    header: headerRow,
    columns: Object.keys(columns),
    record_delimiter: 'windows',
    // The library quotes only the record delimiter by itself, but Excel ends a row at either half of it.
    quoted_match: /[\r\n]/,
    escape_formulas: true,
    cast: {
      string: (text) => (PASSES_FOR_A_VALUE.test(text) ? `'${text}` : text),
      object: (cell) => String(cell.text),
    },
  });
  const records = Readable.from(rows).map((row: Row) => cells.map((cell) => cell(row)));
  // An error destroys `csv`, which is how Fastify learns of it.
  pipeline(records, csv, () => undefined);
  return new StreamableFile(csv, {
    type: 'text/csv; charset=utf-8',
    disposition: `attachment; filename="${filename}"`,
  });
}
