import { clip } from '../../../platform/errors.js';

/** Says what is wrong with a cell. Its reader adds where. */
export class BadCell extends Error {
  constructor(text: string, problem: string) {
    super(text === '' ? 'the cell is empty' : `${JSON.stringify(clip(text, 60))} ${problem}`);
  }
}

/** Drops what a spreadsheet or a paste leaves around a value: spaces, invisible marks, and the `="…"` or `'` of forced text. */
export function tidy(cell = ''): string {
  const text = cell.replace(/\p{Cf}/gu, '').trim();
  return /^="(.*)"$/.exec(text)?.[1] ?? text.replace(/^'/, '');
}

/** Full-width digits, no-break spaces and typographic dashes become their plain forms. */
export function plain(text: string): string {
  return text.normalize('NFKC').replace(/[\u2010-\u2015\u2212]/g, '-');
}

/** Letter case, spaces and punctuation do not tell labels apart. U+119E is the middle dot of a Korean keyboard. */
export function fold(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]|\u119e/gu, '');
}

/** Null where `parse` refuses the cell. */
export function attempt<T>(parse: (text: string) => T, text: string): T | null {
  try {
    return parse(text);
  } catch (error) {
    if (error instanceof BadCell) return null;
    throw error;
  }
}

const MAX_ID_LENGTH = 200;

export function parseId(text: string): string {
  if (/^\d(\.\d+)?e\+\d+$/i.test(text)) {
    throw new BadCell(text, 'is an id that a spreadsheet has rounded. Export again, and keep the column as text');
  }
  if (text === '' || text.length > MAX_ID_LENGTH || /[\p{Cc}\p{Cs}\uFFFD]|^#[A-Z/0]+[!?A]$/u.test(text)) {
    throw new BadCell(text, `is not an id of up to ${MAX_ID_LENGTH} visible characters`);
  }
  return text;
}

// CP949 has the won sign where ASCII has the backslash.
const CURRENCY = /^([-+(]?)\s*(?:₩|\\|KRW)\s*|\s*(?:원|₩|KRW)(\)?)$/gi;
const SIGNED = /^(?:\((?<bracketed>.+)\)|(?<trailing>.+)-|[-△]\s*(?<leading>.+)|\+?(?<positive>.+))$/;
/** `17.000` is left out: it is 17 to one reader and 17,000 to another. */
const WHOLE_WON = [
  /^(\d+)(?:[.,]00?|\.0{4,})?$/,
  /^([1-9]\d{0,2}(?:,\d{3})+)(?:\.0+)?$/,
  /^([1-9]\d{0,2}(?:[ '’]\d{3})+)(?:[.,]00?)?$/,
  /^([1-9]\d{0,2}(?:\.\d{3})+),00?$/,
];
const MAX_DIGITS = 13;

export function parseAmount(text: string): number {
  const { bracketed, trailing, leading, positive } = SIGNED.exec(plain(text).replace(CURRENCY, '$1$2'))?.groups ?? {};
  const magnitude = bracketed ?? trailing ?? leading ?? positive ?? '';
  for (const form of WHOLE_WON) {
    const digits = form.exec(withoutExponent(magnitude))?.[1]?.replace(/\D/g, '');
    if (digits === undefined) continue;
    if (digits.length > MAX_DIGITS) throw new BadCell(text, 'is too large for an amount');
    return positive === undefined ? 0 - Number(digits) : Number(digits);
  }
  throw new BadCell(text, 'is not a whole number of won. Write it like 17000, -17,000 or 17,000원');
}

/** `1.7000E+04` shows every digit of 17000. `1.7E+04` may have been rounded, so it is left to be refused. */
function withoutExponent(text: string): string {
  const [, fraction = '', exponent] = /^\d\.(\d+)e\+(\d+)$/i.exec(text) ?? [];
  return fraction.length >= Number(exponent) ? String(Number(text)) : text;
}
