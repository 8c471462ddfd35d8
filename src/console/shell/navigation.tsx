import { Badge, NavLink, Text } from '@mantine/core';
import { Fragment, type ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { useRead } from '../api.js';
import { compact } from '../format.js';
import { t } from '../language.js';
import { useSession } from '../session.js';
import { SECTIONS, type Section, type SectionName } from './sections.js';

const GROUPS: [heading: string, names: SectionName[]][] = [
  ['', ['overview', 'orders', 'payments', 'subscriptions', 'buyer', 'cashReceipts']],
  [
    t('Queues', '처리 대기'),
    [
      'unknown',
      'compensations',
      'cancelsToReview',
      'unpaidRefunds',
      'disputes',
      'overdueRenewals',
      'approvals',
      'fraudReviews',
      'mismatches',
      'deadLetters',
    ],
  ],
  [t('Finance', '재무'), ['settlements', 'payouts', 'deposits', 'ledger', 'reports', 'periods', 'audit']],
  [t('Administration', '관리'), ['fraudRules', 'operators', 'storeKeys', 'webhooks', 'auditLog']],
];

export function Navigation({ onNavigate }: { onNavigate: () => void }): ReactNode {
  const { may } = useSession();
  const [location] = useLocation();
  const counts = useRead('GET /overview').data?.queues;

  function link({ path, title, icon: Icon, reads, queues = [] }: Section): ReactNode {
    const waiting = queues.reduce((total, queue) => total + (counts?.[queue] ?? 0), 0);
    const current = `/${location.split('/')[1]}` === path;
    return (
      may(reads) && (
        <NavLink
          key={path}
          component={Link}
          href={path}
          label={title}
          noWrap
          aria-current={current ? 'page' : undefined}
          leftSection={<Icon size={16} />}
          rightSection={waiting > 0 && <Badge color="gray">{compact(waiting)}</Badge>}
          onClick={onNavigate}
        />
      )
    );
  }

  return GROUPS.map(([heading, names]) => (
    <Fragment key={heading}>
      {heading && (
        <Text c="dimmed" size="xs" fw={550} px={10} mt="md" mb={4}>
          {heading}
        </Text>
      )}
      {names.map((name) => link(SECTIONS[name]))}
    </Fragment>
  ));
}
