import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { CsvError, parse } from 'csv-parse';
import iconv from 'iconv-lite';
import { chardet } from 'jschardet';
import Papa from 'papaparse';
import { fold } from './cells.js';
import type { Layout } from './layouts.js';
import { LIMITS } from './limits.js';
import { unreadable, type Row, type Sheet } from './sheet.js';

const SEPARATORS = [',', '\t', ';', '|'];
const MARKUP = /^\s*(?:<(?:!doctype|\?xml|!--|html|head|meta|body|style|div|table)|MIME-Version:)/i;
const TOO_LONG = `is longer than ${LIMITS.rowCharacters} characters`;

/** `head` is the start of the file. */
export function csvSheet(fd: number, head: Buffer, layouts: Layout[]): Sheet {
  const { encoding } = chardet.detect(head, {
    includeEncodings: ['utf-8', 'utf-16', 'cp949'],
    noMatchEncoding: 'cp949',
  });
  if (!encoding) throw unreadable('it is neither an xlsx workbook nor text in UTF-8, CP949 or UTF-16 with a BOM.');
  const start = iconv.decode(head, encoding);
  if (MARKUP.test(start)) {
    throw unreadable('it is an HTML or XML page, whatever its name. Open it in Excel, and save it as xlsx or CSV.');
  }
  const { delimiter } = Papa.parse(headerLine(start, layouts), { delimitersToGuess: SEPARATORS }).meta;
  return { name: null, hidden: false, epoch1904: false, rows: readRows(fd, encoding, delimiter) };
}

/** The line with the most labels. Titles and amounts such as `17,000` would mislead the guess of the separator. */
function headerLine(text: string, layouts: Layout[]): string {
  const labels = [...new Set(layouts.flatMap((layout) => Object.values(layout.labels).flat().map(fold)))];
  // A line break inside quotes is part of a wrapped label.
  const lines = text.replace(/"[^"]{0,200}"/g, (quoted) => fold(quoted)).split(/\r\n?|\n/, LIMITS.rowsAboveHeader + 1);
  const counts = lines.map(fold).map((line) => labels.filter((label) => line.includes(label)).length);
  return lines[counts.indexOf(Math.max(...counts))] ?? '';
}

async function* readRows(fd: number, encoding: string, delimiter: string): AsyncGenerator<Row> {
  const parser = parse({
    delimiter,
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_column_count: true,
    relax_quotes: true,
    ltrim: true,
    max_record_size: LIMITS.rowCharacters,
  });
  const bytes = createReadStream('', { fd, start: 0, autoClose: false });
  // A failure anywhere in the pipeline destroys the parser, and so surfaces in the loop.
  pipeline(bytes, iconv.decodeStream(encoding), shortLines, parser, () => undefined);
  let number = 0;
  try {
    for await (const cells of parser as AsyncIterable<string[]>) {
      const row = { number: ++number, cells };
      if (cells.some((cell) => swallowsRows(cell, delimiter))) {
        throw unreadable('a stray quotation mark joins it to the rows below.', { row: number });
      }
      yield row;
    }
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const problem =
      error.code === 'CSV_MAX_RECORD_SIZE'
        ? `the row ${TOO_LONG}, or a quotation mark in it is never closed`
        : 'a quotation mark is out of place or never closed';
    throw unreadable(`${problem}.`, { row: parser.info.records + 1 });
  }
}

/** The parser's own limit does not count separators, so it would let a line of millions of them through. */
async function* shortLines(chunks: AsyncIterable<string | Buffer>): AsyncGenerator<string> {
  let length = 0;
  for await (const chunk of chunks) {
    const text = chunk.toString();
    const end = Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\r'));
    length = end < 0 ? length + text.length : text.length - end - 1;
    if (length > LIMITS.rowCharacters) throw unreadable(`one of its rows ${TOO_LONG}.`);
    yield text;
  }
}

/** A memo may have line breaks. One that also has a row's worth of separators and a date has taken in other rows. */
function swallowsRows(cell: string, delimiter: string): boolean {
  return /[\r\n]/.test(cell) && cell.split(delimiter).length > 3 && /\d[-./]\d\d?[-./]\d|\d{8}/.test(cell);
}
