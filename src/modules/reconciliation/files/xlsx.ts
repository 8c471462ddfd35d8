import { posix } from 'node:path';
import sax from 'sax';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { describeError, Refusal } from '../../../platform/errors.js';
import { sum } from '../../../platform/money.js';
import { LIMITS, MIB, tooLarge } from './limits.js';
import { unreadable, type Row, type Sheet } from './sheet.js';

type Attributes = Record<string, string | undefined>;

/** Tags arrive without their namespace prefix. `text` gets the content of `<v>` and `<t>`, which hold all values. */
interface XmlReader {
  open?(tag: string, attributes: Attributes): void;
  text?(text: string): void;
  close?(tag: string): void;
}

const MAX_COLUMNS = 16_384;
const MAX_INDEX_BYTES = MIB;
const MAX_SHARED_TEXTS = 4_000_000;

/** The sheets of a workbook, a row at a time. A cell is the text or the number that it stores, whatever its format. */
export async function* xlsxSheets(path: string): AsyncGenerator<Sheet> {
  const zip = await yauzl.openPromise(path, { autoClose: false }).catch(damaged);
  try {
    const parts = await listParts(zip).catch(damaged);
    const part = (name: string, maxBytes: number): Entry => {
      const entry = parts.get(name);
      if (!entry) throw unreadable(`it is a zip archive, but not an xlsx workbook: ${name} is missing.`);
      if (entry.uncompressedSize > maxBytes) throw tooLarge(`${name} unpacks to more than ${maxBytes / MIB} MiB.`);
      return entry;
    };
    const workbook = await readElements(zip, part('xl/workbook.xml', MAX_INDEX_BYTES));
    const links = await readElements(zip, part('xl/_rels/workbook.xml.rels', MAX_INDEX_BYTES));
    const linked = ({ Target = '' }: Attributes = {}): string => posix.resolve('/xl', Target).slice(1);

    const textsLink = links.find(({ Type }) => Type?.endsWith('/sharedStrings'));
    const texts = textsLink ? await readTexts(zip, part(linked(textsLink), LIMITS.sharedTextBytes)) : [];
    const epoch1904 = workbook.some(({ date1904 }) => date1904 === '1' || date1904 === 'true');
    for (const { tag, id, name = '', state = 'visible' } of workbook) {
      if (tag !== 'sheet') continue;
      const entry = part(linked(links.find(({ Id }) => Id === id)), LIMITS.unpackedBytes);
      // A part is read once, so that the sizes that were checked bound the work.
      parts.delete(entry.fileName);
      yield { name, hidden: state !== 'visible', epoch1904, rows: readRows(zip, entry, name, texts) };
    }
  } finally {
    zip.close();
  }
}

function damaged(error: unknown): never {
  throw error instanceof Refusal ? error : unreadable(`the workbook is damaged (${describeError(error)}).`);
}

/** The declared sizes can be trusted: yauzl fails a part as soon as it unpacks to more. */
async function listParts(zip: ZipFile): Promise<Map<string, Entry>> {
  if (zip.entryCount > LIMITS.workbookParts) throw tooLarge(`The workbook has over ${LIMITS.workbookParts} parts.`);
  const parts = new Map<string, Entry>();
  for await (const entry of zip.eachEntry()) parts.set(entry.fileName, entry);
  if (sum([...parts.values()], (entry) => entry.uncompressedSize) > LIMITS.unpackedBytes) {
    throw tooLarge(`The workbook unpacks to more than ${LIMITS.unpackedBytes / MIB} MiB.`);
  }
  return parts;
}

function localName(name: string): string {
  return name.slice(name.indexOf(':') + 1);
}

/** Feeds a part to `reader`, and hands over what that has put in `output` after each chunk. */
async function* readXml<T>(zip: ZipFile, entry: Entry, output: T[], reader: XmlReader): AsyncGenerator<T[]> {
  const parser = sax.parser(true);
  const open: string[] = [];
  parser.onerror = damaged;
  parser.onopentag = ({ name, attributes }) => {
    const tag = localName(name);
    if (open.push(tag) > LIMITS.xmlDepth) throw unreadable(`its XML is nested over ${LIMITS.xmlDepth} deep.`);
    reader.open?.(tag, attributes as Attributes);
  };
  parser.ontext = parser.oncdata = (text) => {
    // `rPh` holds a guide to pronunciation, which is no part of the value.
    if (open.at(-1) === 'v' || (open.at(-1) === 't' && open.at(-2) !== 'rPh')) reader.text?.(text);
  };
  parser.onclosetag = () => {
    const tag = open.pop() ?? '';
    reader.close?.(tag);
  };
  try {
    const stream = await zip.openReadStreamPromise(entry);
    for await (const chunk of stream.setEncoding('utf8') as AsyncIterable<string>) {
      parser.write(chunk);
      yield output.splice(0);
    }
    parser.close();
  } catch (error) {
    damaged(error);
  }
}

async function readElements(zip: ZipFile, entry: Entry): Promise<Attributes[]> {
  const [elements, output]: [Attributes[], Attributes[]] = [[], []];
  const open = (tag: string, attributes: Attributes): void => {
    const local = Object.entries(attributes).map(([name, value]) => [localName(name), value] as const);
    output.push({ ...Object.fromEntries(local), tag });
  };
  for await (const batch of readXml(zip, entry, output, { open })) elements.push(...batch);
  return elements;
}

async function readTexts(zip: ZipFile, entry: Entry): Promise<string[]> {
  const [texts, output]: [string[], string[]] = [[], []];
  let value = '';
  const reader: XmlReader = {
    text: (text) => void (value += text),
    close(tag) {
      if (tag !== 'si') return;
      // A copy, because a slice would keep its whole chunk of XML in memory.
      output.push(Buffer.from(value).toString());
      value = '';
    },
  };
  for await (const batch of readXml(zip, entry, output, reader)) {
    if (texts.push(...batch) > MAX_SHARED_TEXTS) throw tooLarge(`The workbook has over ${MAX_SHARED_TEXTS} texts.`);
  }
  return texts;
}

async function* readRows(zip: ZipFile, entry: Entry, sheet: string, texts: string[]): AsyncGenerator<Row> {
  const output: Row[] = [];
  let row: Row = { number: 0, cells: [] };
  let cell = { index: -1, type: 'n', value: '' };
  let characters = 0;
  const count = (text: string): void => {
    if ((characters += text.length) <= LIMITS.rowCharacters) return;
    throw unreadable(`the row is longer than ${LIMITS.rowCharacters} characters.`, { sheet, row: row.number });
  };
  const reader: XmlReader = {
    open(tag, { r, t = 'n' }) {
      if (tag === 'row') [row, cell.index, characters] = [{ number: Number(r ?? row.number + 1), cells: [] }, -1, 0];
      if (tag === 'c') cell = { index: r ? columnIndex(r) : cell.index + 1, type: t, value: '' };
    },
    text(text) {
      if (cell.type !== 's') count(text);
      cell.value += text;
    },
    close(tag) {
      if (tag === 'row') output.push(row);
      if (tag !== 'c' || cell.value === '') return;
      const { index, type, value } = cell;
      const text = type === 's' ? texts[Number(value)] : type === 'n' ? numberText(value) : value;
      if (text === undefined || !(index >= 0 && index < MAX_COLUMNS)) {
        throw unreadable('the workbook is damaged.', { sheet, row: row.number });
      }
      if (type === 's') count(text);
      row.cells[index] = type === 'b' ? String(value === '1') : text;
    },
  };
  for await (const rows of readXml(zip, entry, output, reader)) yield* rows;
}

/** `C7` is column 2. */
function columnIndex(reference: string): number {
  return [...reference.replace(/\d+$/, '')].reduce((index, letter) => index * 26 + parseInt(letter, 36) - 9, 0) - 1;
}

/** A spreadsheet keeps 15 digits. A longer number has lost some, which the exponent form gives away. */
function numberText(stored: string): string {
  const value = Number(Number(stored).toPrecision(15));
  return Math.abs(value) >= 1e15 ? value.toExponential() : String(value);
}
