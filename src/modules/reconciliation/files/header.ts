import { fold, tidy } from './cells.js';
import { COMMON_LABELS, type Field, type Layout } from './layouts.js';

export interface Column {
  index: number;
  label: string;
}
export type Columns = Partial<Record<Field, Column>>;

/** A layout laid over a row. That row is a header if nothing is missing. */
export interface Header {
  layout: Layout;
  /** The columns of each table. There are several where exports were pasted side by side. */
  tables: Columns[];
  missing: string[];
  /** Whether the row has any label of the layout. */
  recognized: boolean;
  /** A label that stands twice, so that either column could be meant. */
  repeated: string | null;
  /** Whether the layout's own list of statuses applies to the status column. */
  ownStatuses: boolean;
  width: number;
}

interface Heading extends Column {
  names: string[];
  stems: string[];
}

/** The layout that fits best. For a header on two rows, `above` is the upper one. */
export function readHeader(layouts: Layout[], cells: string[], above: string[] = []): Header {
  const headings = headingsOf(cells, above);
  return layouts
    .map((layout) => fit(layout, headings))
    .reduce((best, header) => (header.missing.length < best.missing.length ? header : best));
}

/** A column answers to its upper label, to its lower one, and to both together. */
function headingsOf(cells: string[], above: string[]): Heading[] {
  const headings: Heading[] = [];
  let group = '';
  for (let index = 0; index < Math.max(cells.length, above.length); index++) {
    const [upper, lower] = [tidy(above[index]), tidy(cells[index])];
    // A merged cell has its text in its first column only.
    group = upper || group;
    const labels = [upper, lower, lower && `${group} ${lower}`].filter(Boolean);
    if (labels.length === 0) continue;
    headings.push({ index, label: `${upper} ${lower}`.trim(), names: labels.map(fold), stems: labels.map(stem) });
  }
  return headings;
}

/** `결제·취소액 (A)` and `amount (KRW)` also answer to their label without the brackets. */
function stem(label: string): string {
  return fold(label.normalize('NFKC').split(/[([]/, 1)[0] ?? '');
}

function headedBy(label: string, headings: Heading[]): Heading[] {
  const wanted = fold(label);
  const exact = headings.filter(({ names }) => names.includes(wanted));
  return exact.length > 0 ? exact : headings.filter(({ stems }) => stems.includes(wanted));
}

function fit(layout: Layout, headings: Heading[]): Header {
  const found = new Map<Field, Column[]>();
  const missing = [];
  for (const [field, labels] of Object.entries(layout.labels) as [Field, string[]][]) {
    const columns = labels.flatMap((label) => headedBy(label, headings)).sort((a, b) => a.index - b.index);
    if (columns.length > 0) found.set(field, columns);
    else if (!layout.optional.includes(field)) missing.push(labels.join(' or '));
  }
  const [recognized, ownStatuses] = [found.size > 0, found.has('status')];
  const count = Math.min(found.get('amount')?.length ?? 1, found.get('transactionAt')?.length ?? 1);
  const repeated = [...found.values()].find(({ length }) => length !== 1 && length !== count)?.[1]?.label ?? null;

  for (const [field, labels] of Object.entries(COMMON_LABELS) as [Field, string[]][]) {
    const columns = labels.map((label) => headedBy(label, headings)).find(({ length }) => length > 0);
    if (columns && !found.has(field)) found.set(field, columns);
  }
  const width = (headings.at(-1)?.index ?? 0) + 1;
  return { layout, tables: splitTables(found, count), missing, recognized, repeated, ownStatuses, width };
}

/** Tables that share one column of order ids share every column that stands once. Others keep to their own. */
function splitTables(found: Map<Field, Column[]>, count: number): Columns[] {
  const shared = found.get('orderId')?.length === 1;
  const complete = [...found.values()].filter(({ length }) => length === count);
  const starts = Array.from({ length: count }, (_, n) => Math.min(...complete.map((all) => all[n]?.index ?? 0)));
  return starts.map((start, n) => {
    const own = ({ index }: Column): boolean => index >= start && index < (starts[n + 1] ?? Infinity);
    const pick = (all: Column[]): Column | undefined =>
      all.length === count ? all[n] : shared ? all[0] : all.find(own);
    return Object.fromEntries([...found].map(([field, all]) => [field, pick(all)]));
  });
}
