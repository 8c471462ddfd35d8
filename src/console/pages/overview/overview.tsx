import { Anchor, Badge, Box, ColorSwatch, Group, Skeleton, Stack, Text } from '@mantine/core';
import { ChartColumn, ChevronRight } from 'lucide-react';
import { lazy, Suspense, type ReactNode } from 'react';
import { Link } from 'wouter';
import { useRead, type Schemas } from '../../api.js';
import { count, won } from '../../format.js';
import { L } from '../../labels.js';
import { t } from '../../language.js';
import { SECTIONS, type Section } from '../../shell/sections.js';
import { term } from '../../terms.js';
import { Rows } from '../../ui/list.js';
import { Figures, Page, Panel } from '../../ui/page.js';
import { Empty, Loaded } from '../../ui/states.js';
import { AuditVerdict } from '../finance/audit.js';
import { NoOrders, ORDER_COLUMNS } from '../orders/orders.js';

/** The chart's library is as large as the rest of the console, and no other page needs it. */
const VolumeChart = lazy(async () => ({ default: (await import('./volume-chart.js')).VolumeChart }));

const QUEUES: Record<keyof Schemas['Queues'], [title: string, section: Section]> = {
  unknownPayments: [SECTIONS.unknown.title, SECTIONS.unknown],
  pendingRefunds: [t('Pending refunds', '진행 중인 환불'), SECTIONS.unknown],
  refundsInDoubt: [t('Refunds in doubt', '확인이 필요한 환불'), SECTIONS.unknown],
  failedCompensations: [t('Failed compensations', '실패한 보상 취소'), SECTIONS.compensations],
  failedCashReceipts: [t('Failed cash receipts', '실패한 현금영수증'), SECTIONS.cashReceipts],
  cancelsToReview: [SECTIONS.cancelsToReview.title, SECTIONS.cancelsToReview],
  refusedRefunds: [t('Refused refunds', '거절된 환불'), SECTIONS.unpaidRefunds],
  bouncedRefunds: [t('Bounced refunds', '반송된 환불'), SECTIONS.unpaidRefunds],
  disputes: [SECTIONS.disputes.title, SECTIONS.disputes],
  disputesDue: [t('Evidence due soon', '증빙 기한 임박'), SECTIONS.disputes],
  pastDueSubscriptions: [t('Past-due subscriptions', '미납 구독'), SECTIONS.overdueRenewals],
  postponedRenewals: [t('Renewals held up', '지연된 정기결제'), SECTIONS.overdueRenewals],
  approvals: [SECTIONS.approvals.title, SECTIONS.approvals],
  fraudReviews: [SECTIONS.fraudReviews.title, SECTIONS.fraudReviews],
  mismatches: [SECTIONS.mismatches.title, SECTIONS.mismatches],
  deadLetters: [SECTIONS.deadLetters.title, SECTIONS.deadLetters],
  payoutsDue: [t('Payouts due', '지급할 정산'), SECTIONS.payouts],
  stuckPayouts: [t('Stuck payouts', '확인할 이체'), SECTIONS.payouts],
};

export function Overview(): ReactNode {
  const read = useRead('GET /overview');
  const latest = useRead('GET /orders', { query: { limit: 5 } });
  return (
    <Page
      title={SECTIONS.overview.title}
      about={t('Days and times are in Seoul.', '날짜와 시각은 한국 표준시 기준입니다.')}
    >
      <Loaded read={read}>
        {({ volume, audit, queues }) => (
          <div className="columns" data-even>
            <Volume volume={volume} />
            <Stack gap="lg">
              <Panel>
                <Link href={SECTIONS.audit.path} className="queue">
                  <AuditVerdict audit={audit} />
                  <ChevronRight size={14} className="absent" />
                </Link>
              </Panel>
              <Queues counts={queues} />
            </Stack>
          </div>
        )}
      </Loaded>
      <Panel
        title={t('Latest orders', '최근 주문')}
        tools={
          <Anchor component={Link} href={SECTIONS.orders.path} size="sm">
            {t('View all', '전체 보기')}
          </Anchor>
        }
      >
        <Loaded read={latest}>{({ data }) => <Rows rows={data} columns={ORDER_COLUMNS} empty={<NoOrders />} />}</Loaded>
      </Panel>
    </Page>
  );
}

function Volume({ volume }: Pick<Schemas['Overview'], 'volume'>): ReactNode {
  const total = (key: Exclude<keyof (typeof volume)[number], 'date'>): number =>
    volume.reduce((sum, day) => sum + day[key], 0);
  const payments = (n: number): string => t(`${count(n)} ${n === 1 ? 'payment' : 'payments'}`, `${count(n)}건`);
  const refunds = (n: number): string => t(`${count(n)} ${n === 1 ? 'refund' : 'refunds'}`, `${count(n)}건`);
  const today = volume.at(-1)!;
  const legend = Object.entries({ '--paid': term('PAID'), '--refunded': L.refunded }).map(([color, label]) => (
    <Group key={color} gap={6} fz="xs" c="dimmed" ml="xs">
      <ColorSwatch color={`var(${color})`} size={9} withShadow={false} />
      {label}
    </Group>
  ));
  return (
    <Panel title={t(`Gateway volume, last ${volume.length} days`, `최근 ${volume.length}일 PG 거래액`)} tools={legend}>
      <Figures
        figures={[
          [t('Today', '오늘'), won(today.paidAmount), payments(today.paidCount)],
          [term('PAID'), won(total('paidAmount')), payments(total('paidCount'))],
          [L.refunded, won(total('refundedAmount')), refunds(total('refundedCount'))],
          [t('Net', '순 거래액'), won(total('paidAmount') - total('refundedAmount'))],
        ]}
      />
      <Box h={292} pr="md" pb="xs" pl={4}>
        {total('paidCount') + total('refundedCount') === 0 ? (
          <Empty icon={ChartColumn} title={t('No payments in these days', '이 기간에는 결제가 없습니다')} />
        ) : (
          <Suspense fallback={<Skeleton h="100%" />}>
            <VolumeChart volume={volume} />
          </Suspense>
        )}
      </Box>
    </Panel>
  );
}

function Queues({ counts }: { counts: Schemas['Queues'] }): ReactNode {
  return (
    <Panel title={t('Needs a person', '확인이 필요한 항목')}>
      {Object.entries(QUEUES).map(([name, [title, { path, icon: Icon }]]) => {
        const waiting = counts[name as keyof typeof counts];
        return (
          <Link key={name} href={path} className="queue">
            <Icon size={16} color="var(--mantine-color-dimmed)" />
            <Text size="sm" flex={1} c={waiting ? undefined : 'dimmed'}>
              {title}
            </Text>
            <Badge color={waiting ? 'orange' : 'gray'}>{count(waiting)}</Badge>
            <ChevronRight size={14} className="absent" />
          </Link>
        );
      })}
    </Panel>
  );
}
