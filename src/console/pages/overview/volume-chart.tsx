import { Paper, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Bar, BarChart, CartesianGrid, Tooltip, XAxis, YAxis } from 'recharts';
import type { Schemas } from '../../api.js';
import { compact, count, shortDay, won } from '../../format.js';
import { L } from '../../labels.js';
import { t } from '../../language.js';
import { term } from '../../terms.js';
import { AXIS } from '../../ui/chart.js';
import { Facts } from '../../ui/page.js';

type Day = Schemas['Overview']['volume'][number];

export function VolumeChart({ volume }: { volume: Day[] }): ReactNode {
  return (
    <BarChart
      responsive
      width="100%"
      height="100%"
      data={volume}
      barGap={2}
      aria-label={t('Daily volume', '일별 거래액')}
    >
      <CartesianGrid vertical={false} stroke="var(--line)" />
      <XAxis dataKey="date" tickFormatter={shortDay} minTickGap={24} {...AXIS} />
      <YAxis tickFormatter={compact} width={52} allowDecimals={false} {...AXIS} />
      <Tooltip
        cursor={{ fill: 'var(--canvas)', stroke: 'none' }}
        isAnimationActive={false}
        content={({ label }) => <DayCard day={volume.find(({ date }) => date === label)} />}
      />
      <Bar dataKey="paidAmount" fill="var(--paid)" radius={[3, 3, 0, 0]} isAnimationActive={false} />
      <Bar dataKey="refundedAmount" fill="var(--refunded)" radius={[3, 3, 0, 0]} isAnimationActive={false} />
    </BarChart>
  );
}

function DayCard({ day }: { day?: Day }): ReactNode {
  return (
    day && (
      <Paper withBorder shadow="md">
        <Text fw={600} size="sm" px="md" pt="sm" mb={-6}>
          {shortDay(day.date)}
        </Text>
        <Facts
          facts={[
            [`${term('PAID')} (${count(day.paidCount)})`, won(day.paidAmount)],
            [`${L.refunded} (${count(day.refundedCount)})`, won(day.refundedAmount)],
          ]}
        />
      </Paper>
    )
  );
}
