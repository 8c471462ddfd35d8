import { Paper, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Bar, CartesianGrid, ComposedChart, Line, Tooltip, XAxis, YAxis } from 'recharts';
import type { Schemas } from '../../api.js';
import { compact, count, percent, won } from '../../format.js';
import { t } from '../../language.js';
import { AXIS } from '../../ui/chart.js';
import { Facts } from '../../ui/page.js';
import { S } from './parts.js';

type Month = Schemas['RecurringRevenue']['months'][number];

export function RevenueChart({ months }: { months: Month[] }): ReactNode {
  return (
    <ComposedChart responsive width="100%" height="100%" data={months} aria-label={`${S.revenue}, ${S.churn}`}>
      <CartesianGrid vertical={false} stroke="var(--line)" />
      <XAxis dataKey="month" minTickGap={24} {...AXIS} />
      <YAxis tickFormatter={compact} width={52} allowDecimals={false} {...AXIS} />
      <YAxis yAxisId="churn" orientation="right" tickFormatter={percent} width={48} allowDecimals={false} {...AXIS} />
      <Tooltip
        cursor={false}
        isAnimationActive={false}
        content={({ label }) => <MonthCard month={months.find(({ month }) => month === label)} />}
      />
      <Bar dataKey="revenue" fill="var(--paid)" radius={[3, 3, 0, 0]} maxBarSize={48} isAnimationActive={false} />
      <Line yAxisId="churn" dataKey="churnBps" stroke="var(--refunded)" strokeWidth={2} isAnimationActive={false} />
    </ComposedChart>
  );
}

function MonthCard({ month }: { month?: Month }): ReactNode {
  return (
    month && (
      <Paper withBorder shadow="md">
        <Text fw={600} size="sm" px="md" pt="sm" mb={-6}>
          {month.month}
        </Text>
        <Facts
          facts={[
            [S.revenue, won(month.revenue)],
            [S.subscribers, count(month.subscribers)],
            [S.joined, count(month.joined)],
            [t('Canceled', '해지'), `${count(month.canceled)} (${percent(month.churnBps)})`],
          ]}
        />
      </Paper>
    )
  );
}
