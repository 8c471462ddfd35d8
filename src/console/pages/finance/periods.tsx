import { Anchor, Badge, Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useRead, type Schemas } from '../../api.js';
import { count, daysAgo } from '../../format.js';
import { L, REQUEST } from '../../labels.js';
import { t } from '../../language.js';
import { SECTIONS } from '../../shell/sections.js';
import { GATEWAYS, term } from '../../terms.js';
import { Action } from '../../ui/action.js';
import { useFilter } from '../../ui/filters.js';
import { NoteField } from '../../ui/form.js';
import { List, Rows } from '../../ui/list.js';
import { Page, Panel } from '../../ui/page.js';
import { Loaded } from '../../ui/states.js';
import { decision, Status } from '../../ui/values.js';

interface Check {
  title: string;
  path: string;
  /** Empty if nothing stands in the way. */
  finding: string;
}

const AUDIT_FINDINGS = {
  PASSED: '',
  FAILED: t('It found violations', '불일치가 발견되었습니다'),
  NOT_RUN: t('Not run since the month ended', '월말 이후 실행하지 않았습니다'),
};

function checksOf(obstacles: Schemas['ClosingObstacles']): Check[] {
  const some = (value: number): string => (value > 0 ? count(value) : '');
  const days = GATEWAYS.flatMap((gateway) => {
    const dates = obstacles.unreconciledDays.filter((day) => day.gateway === gateway).map(({ date }) => date);
    const span = dates.length > 3 ? `${dates[0]} … ${dates.at(-1)} (${count(dates.length)})` : dates.join(', ');
    return span && `${term(gateway)}: ${span}`;
  });
  const { mismatches, unknown, deadLetters, audit } = SECTIONS;
  return [
    {
      title: t('Days not reconciled', '대사하지 않은 날'),
      path: mismatches.path,
      finding: days.filter(Boolean).join(' · '),
    },
    { title: t('Open mismatches', '미처리 불일치'), path: mismatches.path, finding: some(obstacles.openMismatches) },
    { title: unknown.title, path: unknown.path, finding: some(obstacles.unknownPayments) },
    { title: t('Pending refunds', '진행 중인 환불'), path: unknown.path, finding: some(obstacles.pendingRefunds) },
    {
      title: t('Events not yet booked', '장부에 반영되지 않은 이벤트'),
      path: deadLetters.path,
      finding: some(obstacles.undeliveredEvents),
    },
    { title: audit.title, path: audit.path, finding: AUDIT_FINDINGS[obstacles.audit] },
  ];
}

export function Periods(): ReactNode {
  const chosen = useFilter('month');
  const lastMonth = daysAgo(Number(daysAgo(0).slice(8))).slice(0, 7);
  return (
    <Page
      title={SECTIONS.periods.title}
      about={t(
        "A closed month's reports never change. A fact that arrives late counts in the open month.",
        '마감한 달의 보고서는 바뀌지 않습니다. 늦게 들어온 거래는 열려 있는 달에 반영됩니다.',
      )}
    >
      <Checklist month={chosen.value ?? lastMonth} />
      <Panel>
        <List
          route="GET /periods"
          columns={[
            {
              title: L.month,
              cell: ({ month, lastDay }) => (
                <Anchor component={Link} href={`${SECTIONS.reports.path}?from=${month}-01&to=${lastDay}`} inherit>
                  {month}
                </Anchor>
              ),
            },
            { title: L.status, cell: ({ status }) => <Status of={status} scope="period" /> },
            { title: L.note, kind: 'prose', cell: ({ closedAt, note }) => decision(null, closedAt, note) },
          ]}
          actions={({ month, status, ended }) =>
            status === 'OPEN' && (
              <>
                <Button size="xs" variant="default" onClick={() => chosen.set(month)}>
                  {t('Check', '점검')}
                </Button>
                {ended && <Close month={month} />}
              </>
            )
          }
        />
      </Panel>
    </Page>
  );
}

function Checklist({ month }: { month: string }): ReactNode {
  return (
    <Panel title={t(`Before closing ${month}`, `${month} 마감 전 점검`)}>
      <Checks month={month} />
    </Panel>
  );
}

function Checks({ month }: { month: string }): ReactNode {
  const read = useRead('GET /periods/{month}/obstacles', { path: { month } });
  return (
    <Loaded read={read}>
      {(obstacles) => (
        <Rows
          rows={checksOf(obstacles)}
          columns={[
            {
              title: t('Check', '항목'),
              cell: ({ title, path }) => (
                <Anchor component={Link} href={path} inherit>
                  {title}
                </Anchor>
              ),
            },
            {
              title: t('Finding', '결과'),
              kind: 'prose',
              cell: ({ finding }) =>
                finding ? <b>{finding}</b> : <Badge color="teal">{t('Clear', '이상 없음')}</Badge>,
            },
          ]}
        />
      )}
    </Loaded>
  );
}

function Close({ month }: { month: string }): ReactNode {
  return (
    <Action
      route="POST /periods/{month}/close"
      asks={{ kind: 'PERIOD_CLOSE', subject: month }}
      primary
      label={t('Close the month', '마감')}
      confirm={t('Request', '요청')}
      title={t(`Close ${month}?`, `${month}을 마감할까요?`)}
      effect={`${t('All open months before it close with it, and none can be reopened.', '이전의 열린 달도 함께 마감되며, 되돌릴 수 없습니다.')} ${REQUEST.effect}`}
      input={(form) => ({ path: { month }, body: { note: form.text('note') } })}
      done={REQUEST.done}
    >
      <Checks month={month} />
      <NoteField required />
    </Action>
  );
}
