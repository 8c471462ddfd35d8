import { Anchor, Box, Skeleton } from '@mantine/core';
import { ChartColumn, Repeat } from 'lucide-react';
import { lazy, Suspense, type ReactNode } from 'react';
import { Link } from 'wouter';
import { useRead, type Schemas } from '../../api.js';
import { count, percent, won } from '../../format.js';
import { L } from '../../labels.js';
import { t } from '../../language.js';
import { SECTIONS } from '../../shell/sections.js';
import { Segments, TextFilter, unlessAll, useChoice, useFilter } from '../../ui/filters.js';
import { List, type Column } from '../../ui/list.js';
import { Figures, Page, Panel } from '../../ui/page.js';
import { AllClear, Empty, Loaded } from '../../ui/states.js';
import { buyerLink, stacked, Status, time } from '../../ui/values.js';
import { declineOf, priceOf, S, SubscriptionActions, type Subscription } from './parts.js';

const RevenueChart = lazy(async () => ({ default: (await import('./revenue-chart.js')).RevenueChart }));

const COLUMNS: Column<Subscription>[] = [
  {
    title: S.subscription,
    cell: ({ id, buyerId }) =>
      stacked(
        <Anchor component={Link} href={`${SECTIONS.subscriptions.path}/${id}`} className="id">
          {id}
        </Anchor>,
        buyerLink(buyerId),
      ),
  },
  { title: S.plan, cell: (row) => stacked(row.planId, priceOf(row)) },
  {
    title: L.status,
    cell: ({ status, cancelAtPeriodEnd }) =>
      stacked(<Status of={status} scope="subscription" />, cancelAtPeriodEnd && status !== 'CANCELED' && S.ending),
  },
  { title: S.nextCharge, cell: ({ nextChargeAt }) => time(nextChargeAt) },
];

export function Subscriptions(): ReactNode {
  const status = useChoice('status', ['ALL', 'ACTIVE', 'TRIALING', 'PAST_DUE', 'PAUSED', 'CANCELED']);
  const buyer = useFilter('buyer');
  const filtered = status.value !== 'ALL' || buyer.value;
  return (
    <Page title={SECTIONS.subscriptions.title}>
      <Loaded read={useRead('GET /subscriptions/revenue')}>{({ months }) => <Revenue months={months} />}</Loaded>
      <Panel
        tools={
          <>
            <Segments choice={status} scope="subscription" />
            <TextFilter filter={buyer} label={L.buyer} />
          </>
        }
      >
        <List
          route="GET /subscriptions"
          query={{ status: unlessAll(status), buyerId: buyer.value }}
          columns={COLUMNS}
          empty={!filtered && <Empty icon={Repeat} title={t('Nobody has subscribed yet', '아직 구독이 없습니다')} />}
        />
      </Panel>
    </Page>
  );
}

function Revenue({ months }: Schemas['RecurringRevenue']): ReactNode {
  const now = months.at(-1)!;
  const thisMonth = t('This month', '이번 달');
  return (
    <Panel title={t('Recurring revenue and churn', '월 반복 매출과 해지율')}>
      <Figures
        figures={[
          [S.revenue, won(now.revenue), t('With VAT', '부가세 포함')],
          [S.subscribers, count(now.subscribers), t('Active or past due', '이용 중 또는 미납')],
          [S.joined, count(now.joined), thisMonth],
          [S.churn, percent(now.churnBps), thisMonth],
        ]}
      />
      <Box h={240} pr="md" pb="xs" pl={4}>
        {months.every(({ revenue, joined }) => revenue + joined === 0) ? (
          <Empty icon={ChartColumn} title={t('No subscription has been paid yet', '아직 결제된 구독이 없습니다')} />
        ) : (
          <Suspense fallback={<Skeleton h="100%" />}>
            <RevenueChart months={months} />
          </Suspense>
        )}
      </Box>
    </Panel>
  );
}

export function OverdueRenewals(): ReactNode {
  const actions = (subscription: Subscription): ReactNode => <SubscriptionActions {...subscription} />;
  return (
    <Page
      title={SECTIONS.overdueRenewals.title}
      about={t(
        'Tongbo tries these again by itself. One that is past due is canceled when its last try fails.',
        '자동으로 다시 결제를 시도합니다. 미납 구독은 마지막 시도가 실패하면 해지됩니다.',
      )}
    >
      <Panel title={t('Declined by the card', '카드 승인 거절')}>
        <List
          route="GET /subscriptions"
          query={{ status: 'PAST_DUE' }}
          columns={[...COLUMNS, { title: S.decline, cell: declineOf }]}
          actions={actions}
          empty={<AllClear title={t('No subscription is past due', '미납 구독이 없습니다')} />}
        />
      </Panel>
      <Panel title={t('Held up by the gateway or its settings', 'PG사 장애나 설정 문제로 지연')}>
        <List
          route="GET /subscriptions/postponed"
          columns={COLUMNS}
          actions={actions}
          empty={<AllClear title={t('No renewal is held up', '지연된 정기결제가 없습니다')} />}
        />
      </Panel>
    </Page>
  );
}
