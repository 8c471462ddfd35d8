import { Button, Group, Text, ThemeIcon } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { Scale } from 'lucide-react';
import type { ReactNode } from 'react';
import { call, refresh, useRead, type Schemas } from '../../api.js';
import { count, dateTime } from '../../format.js';
import { t } from '../../language.js';
import { say } from '../../say.js';
import { useSession } from '../../session.js';
import { SECTIONS } from '../../shell/sections.js';
import { term, type Term } from '../../terms.js';
import { Rows } from '../../ui/list.js';
import { Page, Panel } from '../../ui/page.js';
import { AllClear, ErrorAlert, Loaded } from '../../ui/states.js';
import { buyerLink, orderLink, sellerLink } from '../../ui/values.js';

type Report = Schemas['Audit'];

function verdict(audit: Report | null): [color: string, words: string] {
  if (!audit) return ['gray', t('No audit has run yet', '아직 장부를 검증하지 않았습니다')];
  if (audit.ok) return ['teal', t('The books are right', '장부에 이상이 없습니다')];
  const found = count(audit.violations.length);
  return ['red', t(`Violations in the books: ${found}`, `장부에서 ${found}건의 이상을 찾았습니다`)];
}

export function AuditVerdict({ audit }: { audit: Report | null }): ReactNode {
  const [color, words] = verdict(audit);
  return (
    <Group gap="sm" wrap="nowrap" flex={1} py={4}>
      <ThemeIcon variant="light" color={color} size={36} radius="xl">
        <Scale size={18} />
      </ThemeIcon>
      <div>
        <Text fw={600} size="sm">
          {words}
        </Text>
        <Text c="dimmed" size="xs">
          {audit && t(`Audited ${dateTime(audit.checkedAt)}`, `${dateTime(audit.checkedAt)} 검증`)}
        </Text>
        {audit && audit.coveredSince < audit.checkedAt && (
          <Text c="dimmed" size="xs">
            {t(
              `Every old record checked since ${dateTime(audit.coveredSince)}`,
              `과거 기록은 모두 ${dateTime(audit.coveredSince)} 이후에 검증`,
            )}
          </Text>
        )}
      </div>
    </Group>
  );
}

export function Audit(): ReactNode {
  const latest = useRead('GET /overview');
  const { operator, may } = useSession();
  const routine = useMutation({ mutationFn: () => call('GET /audit'), onSuccess: refresh });
  const full = useMutation({ mutationFn: () => call('POST /audit/full'), onSuccess: refresh });
  const error = routine.error ?? full.error;
  return (
    <Page
      title={SECTIONS.audit.title}
      about={t(
        'Counts the ledger against the payments, balances, escrow and statements that it stands for.',
        '원장을 결제, 잔액, 에스크로, 정산서와 하나하나 맞춰 봅니다.',
      )}
      actions={
        <>
          {may('POST /audit/full') && (
            <Button size="xs" variant="default" loading={full.isPending} onClick={() => full.mutate()}>
              {t('Audit every record', '전체 검증')}
            </Button>
          )}
          {operator.role !== 'viewer' && (
            <Button size="xs" loading={routine.isPending} onClick={() => routine.mutate()}>
              {t('Audit now', '지금 검증')}
            </Button>
          )}
        </>
      }
    >
      {error && <ErrorAlert error={error} />}
      <Loaded read={latest}>
        {({ audit }) => <Panel tools={<AuditVerdict audit={audit} />}>{audit && <Violations {...audit} />}</Panel>}
      </Loaded>
    </Page>
  );
}

function Violations({ violations, pendingWork }: Report): ReactNode {
  return (
    <Rows
      rows={violations}
      columns={[
        { title: t('Check', '검증 항목'), cell: ({ check }) => term(check as Term, 'check') },
        {
          title: t('Concerns', '대상'),
          cell: ({ orderNo, buyerId, sellerId, sku }) =>
            orderNo ? orderLink(orderNo) : buyerId ? buyerLink(buyerId) : sellerId ? sellerLink(sellerId) : sku,
        },
        { title: t('Violation', '내용'), kind: 'prose', cell: ({ message }) => say(message) },
      ]}
      empty={
        <AllClear title={t('Every won is accounted for', '1원까지 모두 맞습니다')}>
          {pendingWork > 0 &&
            t(
              `Payments, refunds and events still under way, and allowed for: ${count(pendingWork)}.`,
              `진행 중인 결제, 환불, 이벤트 ${count(pendingWork)}건을 감안한 결과입니다.`,
            )}
        </AllClear>
      }
    />
  );
}
