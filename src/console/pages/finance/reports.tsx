import { Anchor, Drawer, Group, Pagination } from '@mantine/core';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { useRead, type Input, type Schemas } from '../../api.js';
import { count, daysAgo, won } from '../../format.js';
import { L } from '../../labels.js';
import { t } from '../../language.js';
import { SECTIONS } from '../../shell/sections.js';
import { term, type Term } from '../../terms.js';
import { DownloadButton } from '../../ui/action.js';
import { PageTabs, useChoice, usePeriod } from '../../ui/filters.js';
import { useKept } from '../../ui/kept.js';
import { List, Rows, type Column } from '../../ui/list.js';
import { Page, Panel } from '../../ui/page.js';
import { Loaded } from '../../ui/states.js';
import { orderLink, stacked, sellerLink, SellerName } from '../../ui/values.js';
import { entryTime } from './ledger.js';

const NAMES = ['balances', 'vat', 'commission', 'seller-sales', 'withholding'] as const;
type Name = (typeof NAMES)[number];
type Days = { from?: string; to?: string };
type LinesQuery = NonNullable<Input<'GET /tax-lines'>['query']>;

/** What names a row, in any of the reports. The row of totals has none of these. */
interface Keys {
  account?: Term;
  tender?: Schemas['TaxLine']['tender'];
  sellerId?: string | null;
  businessNumber?: string | null;
  month?: string;
}

const ROWS_PER_PAGE = 50;

const TITLES = {
  account: L.account,
  tender: t('Tender', '결제 수단'),
  sellerId: L.seller,
  businessNumber: t('Business number', '사업자등록번호'),
  month: L.month,
  opening: t('Opening', '기초 잔액'),
  debit: L.debit,
  credit: L.credit,
  closing: t('Closing', '기말 잔액'),
  supplyAmount: t('Supply value', '공급가액'),
  vatAmount: L.vat,
  taxFreeAmount: t('Tax-free', '면세'),
  discountAmount: t('Points and discounts', '포인트·할인'),
  feeAmount: L.fee,
  feeVatAmount: t('VAT on fees', '수수료 부가세'),
  count: t('Count', '건수'),
  amount: L.amount,
  paidAmount: t('Paid, before tax', '지급액(세전)'),
  incomeTax: t('Income tax', '소득세'),
  localTax: t('Local income tax', '지방소득세'),
};
type Figure = Exclude<keyof typeof TITLES, keyof Keys>;
type Row = Keys & Partial<Record<Figure, number>> & { isTotal?: true };

const LAYOUTS: Record<Name, { keys: (keyof Keys)[]; kind?: LinesQuery['kind']; about: string }> = {
  balances: { keys: ['account'], about: t('Balances are debit less credit.', '잔액은 차변에서 대변을 뺀 금액입니다.') },
  vat: {
    keys: ['tender'],
    kind: 'OWN_SALE',
    about: t("The shop's own sales, by the day of their release.", '자사 상품 매출이며, 구매 확정일 기준입니다.'),
  },
  commission: {
    keys: ['sellerId', 'businessNumber'],
    kind: 'SELLER_SALE',
    about: t(
      'Net of refunds: the basis of the monthly tax invoice.',
      '환불을 뺀 금액이며, 월 세금계산서의 근거입니다.',
    ),
  },
  'seller-sales': {
    keys: ['sellerId', 'businessNumber', 'month', 'tender'],
    kind: 'SELLER_SALE',
    about: t('The basis of the quarterly filing.', '분기별 판매대행 자료 제출의 근거입니다.'),
  },
  withholding: {
    keys: ['sellerId'],
    kind: 'WITHHOLDING',
    about: t(
      'Tax withheld from payouts, by the day they were marked as paid.',
      '지급 완료 처리일 기준의 원천징수 내역입니다.',
    ),
  },
};

const LINE_FIGURES: Record<LinesQuery['kind'], (Figure & keyof Schemas['TaxLine'])[]> = {
  OWN_SALE: ['amount', 'supplyAmount', 'vatAmount', 'taxFreeAmount'],
  SELLER_SALE: ['amount', 'feeAmount', 'feeVatAmount'],
  WITHHOLDING: ['amount', 'incomeTax', 'localTax'],
};

export function Reports(): ReactNode {
  const view = useChoice('view', NAMES);
  const { days, fields } = usePeriod({ from: `${daysAgo(0).slice(0, 7)}-01`, to: daysAgo(0) });
  const file = { path: { name: view.value }, query: days };
  return (
    <Page title={SECTIONS.reports.title} about={LAYOUTS[view.value].about} actions={fields}>
      <PageTabs choice={view} />
      <Panel
        tools={
          <>
            <DownloadButton route="GET /reports/{name}.csv" {...file} />
            <DownloadButton route="GET /reports/{name}.xlsx" {...file} label="Excel" />
          </>
        }
      >
        <Report name={view.value} days={days} />
      </Panel>
    </Page>
  );
}

function Report({ name, days }: { name: Name; days: Days }): ReactNode {
  const read = useRead(`GET /reports/${name}`, { query: days });
  const [, navigate] = useLocation();
  const [page = 1, setPage] = useKept<number>(JSON.stringify([name, days]));
  const [lines, setLines] = useKept<LinesQuery>('lines');
  const { keys, kind } = LAYOUTS[name];
  const open = (row: Row, figure: Figure): void =>
    kind
      ? setLines({ kind, sellerId: row.sellerId ?? undefined, tender: row.tender, ...withinMonth(days, row.month) })
      : navigate(journalOf(row, figure, days));

  const figureColumn = (figure: Figure): Column<Row> => ({
    title: TITLES[figure],
    kind: 'number',
    cell: (row) => (
      <Anchor component="button" inherit fw={row.isTotal && 700} onClick={() => open(row, figure)}>
        {(figure === 'count' ? count : won)(row[figure] ?? 0)}
      </Anchor>
    ),
  });
  return (
    <Loaded read={read}>
      {({ rows, totals }) => (
        <>
          <Rows<Row>
            rows={
              rows.length === 0
                ? []
                : [...rows.slice((page - 1) * ROWS_PER_PAGE, page * ROWS_PER_PAGE), { ...totals, isTotal: true }]
            }
            columns={[...keys.map(keyColumn), ...(Object.keys(totals) as Figure[]).map(figureColumn)]}
          />
          {rows.length > ROWS_PER_PAGE && (
            <Group justify="flex-end" className="panel-foot">
              <Pagination size="sm" total={Math.ceil(rows.length / ROWS_PER_PAGE)} value={page} onChange={setPage} />
            </Group>
          )}
          {lines && <Lines query={lines} close={() => setLines(undefined)} />}
        </>
      )}
    </Loaded>
  );
}

function keyColumn(key: keyof Keys, index: number): Column<Row> {
  return {
    title: TITLES[key],
    cell: (row) => {
      if (row.isTotal) return index === 0 ? <b>{t('Total', '합계')}</b> : '';
      if (key === 'sellerId') return row.sellerId && stacked(sellerLink(row.sellerId), row.sellerId);
      return key === 'account' || key === 'tender' ? term(row[key]!) : row[key];
    },
  };
}

function withinMonth(days: Days, month: string | undefined): Days {
  if (!month) return days;
  const lastDay = new Date(Date.UTC(Number(month.slice(0, 4)), Number(month.slice(5)), 0)).toISOString().slice(0, 10);
  return { from: [days.from ?? '', `${month}-01`].sort()[1], to: [days.to ?? lastDay, lastDay].sort()[0] };
}

/** A balance is made of every entry up to its day. */
function journalOf({ account }: Row, figure: Figure, { from = '', to = '' }: Days): string {
  const dayBefore = from && new Date(Date.parse(from) - 86_400_000).toISOString().slice(0, 10);
  const days: Record<string, string> =
    figure === 'opening' ? { to: dayBefore } : figure === 'closing' ? { to } : { from, to };
  return `${SECTIONS.ledger.path}?${new URLSearchParams({ view: 'entries', account: account ?? '', ...days })}`;
}

function Lines({ query, close }: { query: LinesQuery; close: () => void }): ReactNode {
  const title = [query.tender && term(query.tender), `${query.from} – ${query.to}`];
  return (
    <Drawer
      opened
      onClose={close}
      title={
        <>
          {query.sellerId && (
            <>
              <SellerName id={query.sellerId} />
              {' · '}
            </>
          )}
          {title.filter(Boolean).join(' · ')}
        </>
      }
      position="right"
      size={1000}
      padding="lg"
      closeButtonProps={{ 'aria-label': t('Close', '닫기') }}
    >
      <Panel>
        <List
          route="GET /tax-lines"
          query={query}
          columns={[
            { title: t('Entry', '분개'), cell: (line) => stacked(<b>{term(line.type)}</b>, entryTime(line)) },
            {
              title: t('Concerns', '대상'),
              cell: (line) => stacked(orderLink(line.orderNo), line.sellerId && sellerLink(line.sellerId)),
            },
            query.kind !== 'WITHHOLDING' && { title: TITLES.tender, cell: ({ tender }) => term(tender) },
            ...LINE_FIGURES[query.kind].map((figure): Column<Schemas['TaxLine']> => ({
              title: TITLES[figure],
              kind: 'number',
              cell: (line) => won(line[figure]),
            })),
          ]}
        />
      </Panel>
    </Drawer>
  );
}
