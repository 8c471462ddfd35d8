import { Anchor, Select } from '@mantine/core';
import { History } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Schemas } from '../../api.js';
import { AUDIT_ACTIONS } from '../../audit-actions.js';
import { L } from '../../labels.js';
import { language, t } from '../../language.js';
import { SECTIONS } from '../../shell/sections.js';
import { term, type Term } from '../../terms.js';
import { TextFilter, useFilter, usePeriod } from '../../ui/filters.js';
import { List } from '../../ui/list.js';
import { Page, Panel } from '../../ui/page.js';
import { Empty } from '../../ui/states.js';
import { SellerName, stacked, Status, time } from '../../ui/values.js';

type Entry = Schemas['AuditLogEntry'];

const ACTION = t('Action', '작업');
const TARGET = t('Target', '대상');

/** What stands for the operator where there is none. */
const NO_OPERATOR = new Map(
  Object.entries({
    '(command line)': t('(command line)', '(명령줄)'),
    '(storefront)': t('(storefront)', '(쇼핑몰)'),
    '(single sign-on)': t('(unlinked SSO account)', '(연결되지 않은 SSO 계정)'),
  }),
);

/** An action that a newer server has added is shown as it is. */
function nameOf(action: string): string {
  const words = AUDIT_ACTIONS[action];
  return words ? t(...words) : action;
}

const ACTIONS = Object.keys(AUDIT_ACTIONS)
  .map((value) => ({ value, label: nameOf(value) }))
  .sort((a, b) => a.label.localeCompare(b.label, language));

function Request({ action, approval, details, requestId }: Entry): ReactNode {
  return (
    <details>
      <summary>{stacked(nameOf(action), approval && term(approval.kind as Term))}</summary>
      <pre>{JSON.stringify({ route: action, ...details, requestId }, null, 2)}</pre>
    </details>
  );
}

/** Leads to all else that was done to it. An entry that made something has that as its target. */
function Target({ action, target, approval, details, resultId }: Entry): ReactNode {
  const sellerId = typeof details.sellerId === 'string' ? details.sellerId : undefined;
  const about = approval?.subject ?? target ?? sellerId ?? resultId;
  if (!about) return null;
  const isSeller = about === sellerId || action.includes(':sellerId') || approval?.kind === 'SELLER_ADJUSTMENT';
  return (
    <Anchor
      component={Link}
      href={`${SECTIONS.auditLog.path}?${new URLSearchParams({ about })}`}
      className="id clipped"
      title={about}
    >
      {isSeller ? <SellerName id={about} /> : about}
    </Anchor>
  );
}

export function AuditLog(): ReactNode {
  const [operator, action, about] = [useFilter('operator'), useFilter('action'), useFilter('about')];
  const { days, fields } = usePeriod();
  const query = { ...days, operator: operator.value, action: action.value, about: about.value };
  return (
    <Page
      title={SECTIONS.auditLog.title}
      about={t(
        'Who did or tried what, and why. Entries are never changed.',
        '누가 무엇을 왜 했는지 남깁니다. 기록은 고칠 수 없습니다.',
      )}
      actions={fields}
    >
      <Panel
        tools={
          <>
            <TextFilter filter={operator} label={L.operator} />
            <Select
              size="xs"
              w={300}
              searchable
              clearable
              aria-label={ACTION}
              placeholder={ACTION}
              data={ACTIONS}
              value={action.value ?? null}
              onChange={(value) => action.set(value ?? '')}
            />
            <TextFilter filter={about} label={TARGET} />
          </>
        }
      >
        <List
          route="GET /audit-log"
          query={query}
          columns={[
            { title: L.time, cell: ({ createdAt, address }) => stacked(time(createdAt), address) },
            {
              title: L.operator,
              cell: ({ operator: name, role }) => (role ? stacked(name, term(role)) : (NO_OPERATOR.get(name) ?? name)),
            },
            { title: ACTION, kind: 'prose', cell: (entry) => <Request {...entry} /> },
            { title: TARGET, cell: (entry) => <Target {...entry} /> },
            { title: L.reason, kind: 'prose', cell: ({ reason }) => reason },
            { title: t('Outcome', '결과'), cell: ({ outcome, code }) => stacked(<Status of={outcome} />, code) },
          ]}
          empty={
            !Object.values(query).some(Boolean) && (
              <Empty icon={History} title={t('Nothing has been done yet', '아직 기록이 없습니다')} />
            )
          }
        />
      </Panel>
    </Page>
  );
}
