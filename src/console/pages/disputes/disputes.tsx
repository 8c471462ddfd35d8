import { Button, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Schemas } from '../../api.js';
import { dateTime, won } from '../../format.js';
import { L } from '../../labels.js';
import { t } from '../../language.js';
import { SECTIONS } from '../../shell/sections.js';
import { term } from '../../terms.js';
import { Segments, unlessAll, useChoice } from '../../ui/filters.js';
import { List } from '../../ui/list.js';
import { Page, Panel } from '../../ui/page.js';
import { AllClear } from '../../ui/states.js';
import { orderLink, stacked, Status, time } from '../../ui/values.js';
import { DisputeActions, OpenDispute, RESPOND_BY } from './dispute-actions.js';

type Dispute = Schemas['Dispute'];

const DAY_MS = 86_400_000;

function deadline({ status, respondBy }: Dispute): ReactNode {
  if (status !== 'OPEN') return time(respondBy);
  if (!respondBy)
    return (
      <Text size="sm" c="var(--mantine-color-error)">
        {t('Ask the gateway', 'PG사에 확인 필요')}
      </Text>
    );
  const days = Math.floor((Date.parse(respondBy) - Date.now()) / DAY_MS);
  return stacked(
    dateTime(respondBy).slice(0, 16),
    <Text span inherit c={days < 3 ? 'var(--mantine-color-error)' : undefined}>
      {days < 0 ? t('Past', '기한 지남') : t(`Whole days left: ${days}`, `${days}일 남음`)}
    </Text>,
  );
}

function standing({ status, bearer, resolvedAtGateway }: Dispute): ReactNode {
  const ended = status === 'OPEN' && resolvedAtGateway && t('Ended there: ask who won', 'PG사 종결, 결과 확인 필요');
  return stacked(<Status of={status} />, bearer ? term(bearer) : ended);
}

export function Disputes(): ReactNode {
  const status = useChoice('status', ['OPEN', 'LOST', 'WON', 'ALL']);
  return (
    <Page
      title={SECTIONS.disputes.title}
      about={t(
        "Buyers have asked their card's issuer for this money back. Send the gateway the evidence before it is due.",
        '구매자가 카드사에 이의를 제기한 결제입니다. 기한 안에 PG사에 증빙을 제출하세요.',
      )}
      actions={<OpenDispute />}
    >
      <Panel tools={<Segments choice={status} />}>
        <List
          route="GET /disputes"
          query={{ status: unlessAll(status) }}
          columns={[
            { title: L.order, cell: ({ orderNo, createdAt }) => stacked(orderLink(orderNo), time(createdAt)) },
            { title: L.amount, kind: 'number', cell: ({ amount }) => <b>{won(amount)}</b> },
            { title: L.status, cell: standing },
            { title: RESPOND_BY, cell: deadline },
            { title: L.reason, kind: 'prose', cell: (row) => stacked(row.reason, row.note ?? row.gatewayReference) },
          ]}
          actions={(dispute) => (
            <>
              <Button component={Link} href={`${SECTIONS.disputes.path}/${dispute.id}`} size="xs" variant="default">
                {t('Evidence', '증빙')}
              </Button>
              <DisputeActions {...dispute} />
            </>
          )}
          empty={
            status.value === 'OPEN' && <AllClear title={t('No dispute is open', '진행 중인 이의 제기가 없습니다')} />
          }
        />
      </Panel>
    </Page>
  );
}
