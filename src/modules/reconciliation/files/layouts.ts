import { z } from 'zod';
import { text } from '../../../platform/schemas.js';

const label = text(100);
const statuses = z.array(label).max(50).default([]);

/** Which column holds what, by the labels of the header row. */
const columnMap = z.strictObject({
  orderId: label,
  transactionKey: label.optional(),
  amount: label,
  transactionAt: label,
  time: label.optional().describe('The time of day, where `transactionAt` holds only the date.'),
  canceledAt: label.optional().describe("A cancel's own time, where `transactionAt` holds that of the sale."),
  status: z
    .strictObject({
      column: label,
      asWritten: statuses.describe('The amount counts with the sign that it has.'),
      cancels: statuses.describe('The amount is a cancel, whatever its sign.'),
      ignored: statuses.describe('No money moved.'),
    })
    .optional(),
});
export type ColumnMap = z.output<typeof columnMap>;

/** A column map as the text of a query parameter or a file. */
export const columnMapJson = z
  .string()
  .max(8000)
  .transform((json, context): unknown => {
    try {
      return JSON.parse(json.trim());
    } catch {
      context.addIssue('must be JSON, such as {"orderId":"주문번호","amount":"금액","transactionAt":"거래일시"}');
      return z.NEVER;
    }
  })
  .pipe(columnMap);

type Field = 'orderId' | 'transactionKey' | 'amount' | 'transactionAt' | 'time' | 'canceledAt' | 'status';
export type Meaning = 'asWritten' | 'cancels' | 'ignored';

export interface Layout {
  name: string;
  /** Each field with the labels that it may have. */
  labels: Partial<Record<Field, string[]>>;
  optional: Field[];
  statuses: Record<Meaning, string[]>;
}

const TOSS_STATUSES: Layout['statuses'] = {
  asWritten: ['완료', '결제완료', '입금완료', '취소', '결제취소', '전체취소', '부분취소'],
  cancels: [],
  ignored: ['결제실패', '실패', '입금대기', '입금전취소', '만료', '기한만료'],
};

export const BUILT_IN_LAYOUTS: Layout[] = [
  {
    name: 'plain',
    labels: {
      orderId: ['orderId'],
      transactionKey: ['transactionKey'],
      amount: ['amount'],
      transactionAt: ['transactionAt'],
    },
    optional: ['transactionKey'],
    statuses: { asWritten: [], cancels: [], ignored: [] },
  },
  {
    name: 'Toss transactions',
    labels: {
      orderId: ['주문번호'],
      amount: ['결제·취소액', '입금·취소액'],
      transactionAt: ['결제·취소일시', '입금·취소일시'],
      status: ['결제상태'],
    },
    optional: ['status'],
    statuses: TOSS_STATUSES,
  },
  {
    name: 'Toss settlement by item',
    labels: {
      orderId: ['주문번호'],
      amount: ['결제·취소액'],
      transactionAt: ['결제일'],
      canceledAt: ['취소일시'],
      status: ['결제상태'],
    },
    optional: ['canceledAt', 'status'],
    statuses: TOSS_STATUSES,
  },
];

export function mappedLayout({ status, ...columns }: ColumnMap): Layout {
  const { column, ...meanings } = status ?? { column: undefined, asWritten: [], cancels: [], ignored: [] };
  const named = Object.entries({ ...columns, status: column }).filter(([, name]) => name !== undefined);
  return {
    name: 'column map',
    labels: Object.fromEntries(named.map(([field, name]) => [field, [name]])),
    optional: [],
    statuses: meanings,
  };
}

/** Letter case, spaces and punctuation do not tell labels apart. U+119E is the middle dot of a Korean keyboard. */
export function fold(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]|\u119e/gu, '');
}

/** `결제·취소액 (A)` and `amount (KRW)` also answer to their label without the brackets. */
function stem(text: string): string {
  return fold(text.normalize('NFKC').split(/[([]/, 1)[0] ?? '');
}

export interface Column {
  index: number;
  label: string;
}

/** A layout laid over one row. That row is a header if nothing is missing. */
export interface Header {
  layout: Layout;
  columns: Partial<Record<Field, Column>>;
  missing: string[];
  /** A label that stands twice, so that either column could be meant. */
  repeated: string | null;
  width: number;
}

/** The layout that fits the row best. */
export function readHeader(cells: (string | undefined)[], layouts: Layout[]): Header {
  const found = Array.from(cells, (cell = '', index) => ({
    index,
    label: cell.trim(),
    folded: fold(cell),
    stem: stem(cell),
  }));
  const fits = layouts.map((layout) => {
    const header: Header = { layout, columns: {}, missing: [], repeated: null, width: cells.length };
    for (const [field, labels] of Object.entries(layout.labels) as [Field, string[]][]) {
      const wanted = labels.map(fold);
      const exact = found.filter(({ folded }) => wanted.includes(folded));
      const [column, another] = exact.length > 0 ? exact : found.filter(({ stem }) => wanted.includes(stem));
      if (column) header.columns[field] = column;
      else if (!layout.optional.includes(field)) header.missing.push(labels.join(' or '));
      header.repeated ??= another?.label ?? null;
    }
    return header;
  });
  return fits.reduce((best, header) => (header.missing.length < best.missing.length ? header : best));
}
