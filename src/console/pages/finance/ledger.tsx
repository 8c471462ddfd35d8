import { Anchor } from '@mantine/core';
import { Fragment, type ReactNode } from 'react';
import { Link } from 'wouter';
import { useRead, type Schemas } from '../../api.js';
import { dateTime, won } from '../../format.js';
import { L } from '../../labels.js';
import { t } from '../../language.js';
import { SECTIONS } from '../../shell/sections.js';
import { ACCOUNTS, term } from '../../terms.js';
import { DownloadButton } from '../../ui/action.js';
import { Dropdown, PageTabs, TextFilter, unlessAll, useChoice, useFilter, usePeriod } from '../../ui/filters.js';
import { List, Rows } from '../../ui/list.js';
import { Figures, Page, Panel } from '../../ui/page.js';
import { Loaded } from '../../ui/states.js';
import { buyerLink, orderLink, stacked, time, sellerLink } from '../../ui/values.js';
import { WaitingRequests } from '../../ui/waiting.js';
import { ManualEntry } from './manual-entry.js';

type Line = Schemas['LedgerLine'];
type Period = { from?: string; to?: string };

const DR = t('Dr', '차');
const CR = t('Cr', '대');

export function EntryLines({ lines }: { lines: Line[] }): ReactNode {
  return (
    <div className="entry">
      {lines.map(({ account, debit, credit }, index) => (
        <Fragment key={index}>
          <small>{debit ? DR : CR}</small>
          <span>{term(account)}</span>
          <span>{debit > 0 && won(debit)}</span>
          <span>{credit > 0 && won(credit)}</span>
        </Fragment>
      ))}
    </div>
  );
}

/** With the day on which it counts, if the month of the fact was closed. */
export function entryTime({ occurredAt, countsOn }: { occurredAt: string; countsOn: string }): ReactNode {
  const late = !dateTime(occurredAt).startsWith(countsOn);
  return (
    <>
      {time(occurredAt)}
      {late && <div>{t(`Late: counts on ${countsOn}`, `마감 후 접수: ${countsOn} 반영`)}</div>}
    </>
  );
}

export function Ledger(): ReactNode {
  const view = useChoice('view', ['trialBalance', 'entries']);
  const { days: period, fields } = usePeriod();
  return (
    <Page
      title={SECTIONS.ledger.title}
      about={t(
        'Double entry, and append-only: a mistake is corrected by its reversal.',
        '복식부기 원장입니다. 기록은 고치지 않고 역분개로만 정정합니다.',
      )}
      actions={
        <>
          {fields}
          <ManualEntry />
        </>
      }
    >
      <WaitingRequests kind="JOURNAL_ENTRY" />
      <PageTabs choice={view} />
      {view.value === 'entries' ? <Journal period={period} /> : <TrialBalance period={period} />}
    </Page>
  );
}

function describe({ from, to }: Period): string {
  if (from) return `${from} – ${to ?? t('today', '오늘')}`;
  return to ? t(`Up to ${to}`, `${to}까지`) : t('All time', '전체 기간');
}

function TrialBalance({ period }: { period: Period }): ReactNode {
  const read = useRead('GET /ledger/trial-balance', { query: period });
  const entriesOf = (account: string): string =>
    `${SECTIONS.ledger.path}?${new URLSearchParams({ view: 'entries', account, from: period.from ?? '', to: period.to ?? '' })}`;
  return (
    <Panel
      title={`${term('trialBalance')} · ${describe(period)}`}
      tools={<DownloadButton route="GET /ledger/trial-balance.csv" query={period} />}
    >
      <Loaded read={read}>
        {({ accounts }) => (
          <>
            <Totals accounts={accounts} />
            <Rows
              rows={accounts}
              columns={[
                {
                  title: L.account,
                  cell: ({ account }) => (
                    <Anchor component={Link} href={entriesOf(account)} inherit>
                      {term(account)}
                    </Anchor>
                  ),
                },
                { title: L.debit, kind: 'number', cell: ({ debit }) => won(debit) },
                { title: L.credit, kind: 'number', cell: ({ credit }) => won(credit) },
                {
                  // With a first day, the totals leave out what the account held before it.
                  title: period.from ? t('Net change', '기간 증감') : t('Balance', '잔액'),
                  kind: 'number',
                  cell: ({ debit, credit }) =>
                    debit === credit ? null : <b>{`${won(Math.abs(debit - credit))} ${debit > credit ? DR : CR}`}</b>,
                },
              ]}
            />
          </>
        )}
      </Loaded>
    </Panel>
  );
}

function Totals({ accounts }: { accounts: Line[] }): ReactNode {
  const total = (side: 'debit' | 'credit'): number => accounts.reduce((sum, line) => sum + line[side], 0);
  return (
    <Figures
      figures={[
        [t('Total debits', '차변 합계'), won(total('debit'))],
        [t('Total credits', '대변 합계'), won(total('credit'))],
        [t('Difference', '차액'), won(total('debit') - total('credit'))],
      ]}
    />
  );
}

function Journal({ period }: { period: Period }): ReactNode {
  const account = useChoice('account', ['ALL', ...ACCOUNTS]);
  const orderNo = useFilter('orderNo');
  const sellerId = useFilter('sellerId');
  const buyerId = useFilter('buyerId');
  const query = {
    ...period,
    account: unlessAll(account),
    orderNo: orderNo.value,
    sellerId: sellerId.value,
    buyerId: buyerId.value,
  };
  return (
    <Panel
      tools={
        <>
          <Dropdown choice={account} label={L.account} />
          <TextFilter filter={orderNo} label={t('Order number', '주문번호')} />
          <TextFilter filter={sellerId} label={L.sellerId} />
          <TextFilter filter={buyerId} label={t('Buyer id', '구매자 ID')} />
          <DownloadButton route="GET /ledger/entries.csv" query={query} label={t('CSV by line', '계정별 CSV')} />
        </>
      }
    >
      <List
        route="GET /ledger/entries"
        query={query}
        columns={[
          { title: t('Entry', '분개'), cell: (entry) => stacked(<b>{term(entry.type)}</b>, entryTime(entry)) },
          {
            title: t('Concerns', '대상'),
            cell: (row) =>
              stacked(
                orderLink(row.orderNo),
                row.note ?? (row.sellerId && sellerLink(row.sellerId)) ?? (row.buyerId && buyerLink(row.buyerId)),
              ),
          },
          { title: t('Lines', '내용'), cell: ({ lines }) => <EntryLines lines={lines} /> },
        ]}
      />
    </Panel>
  );
}
