import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { CsvError, parse, type Options } from 'csv-parse';
import { parse as parseAll } from 'csv-parse/sync';
import iconv from 'iconv-lite';
import { chardet } from 'jschardet';
import { readHeader, type Layout } from './layouts.js';
import { LIMITS } from './limits.js';
import { unreadable, type Row, type Sheet } from './sheet.js';

const SEPARATORS = [',', '\t', ';', '|'];

const DIALECT: Options = {
  record_delimiter: ['\r\n', '\n', '\r'],
  relax_column_count: true,
  relax_quotes: true,
  ltrim: true,
  max_record_size: LIMITS.rowCharacters,
};

/** `head` is the start of the file. */
export function csvSheet(path: string, head: Buffer, layouts: Layout[]): Sheet {
  const { encoding } = chardet.detect(head, {
    includeEncodings: ['utf-8', 'utf-16', 'cp949'],
    noMatchEncoding: 'cp949',
  });
  if (!encoding) throw unreadable('it is neither an xlsx workbook nor text in UTF-8, CP949 or UTF-16 with a BOM.');
  const delimiter = separatorOf(iconv.decode(head, encoding), layouts);
  return { name: null, hidden: false, epoch1904: false, rows: readRows(path, encoding, delimiter) };
}

/** The one that makes a header of some row. Counting separators would be misled by title rows and by `17,000`. */
function separatorOf(head: string, layouts: Layout[]): string {
  const fits = SEPARATORS.map((delimiter) => {
    const rows = parseAll(head, {
      ...DIALECT,
      delimiter,
      to: LIMITS.rowsAboveHeader + 1,
      skip_records_with_error: true,
      max_record_size: head.length * 4,
    });
    return { delimiter, missing: Math.min(...rows.map((cells) => readHeader(cells, layouts).missing.length)) };
  });
  return fits.reduce((best, fit) => (fit.missing < best.missing ? fit : best)).delimiter;
}

async function* readRows(path: string, encoding: string, delimiter: string): AsyncGenerator<Row> {
  const parser = parse({ ...DIALECT, delimiter });
  // A failure anywhere in the pipeline destroys the parser, and so surfaces in the loop.
  pipeline(createReadStream(path), iconv.decodeStream(encoding), parser, () => undefined);
  let number = 0;
  try {
    for await (const cells of parser as AsyncIterable<string[]>) yield { number: ++number, cells };
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const problem =
      error.code === 'CSV_MAX_RECORD_SIZE'
        ? `the row is longer than ${LIMITS.rowCharacters} characters, or a quotation mark in it is never closed`
        : 'a quotation mark is out of place or never closed';
    throw unreadable(`${problem}.`, { row: parser.info.records + 1 });
  }
}
