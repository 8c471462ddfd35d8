import { History } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Schemas } from '../../api.js';
import { L } from '../../labels.js';
import { t } from '../../language.js';
import { SECTIONS } from '../../shell/sections.js';
import { term } from '../../terms.js';
import { TextFilter, useFilter } from '../../ui/filters.js';
import { List } from '../../ui/list.js';
import { Page, Panel } from '../../ui/page.js';
import { Empty } from '../../ui/states.js';
import { mono, stacked, Status, time } from '../../ui/values.js';

const TARGET = t('Target', '대상');

function Request({ action, target, details, requestId }: Schemas['AuditLogEntry']): ReactNode {
  return (
    <details>
      <summary>{stacked(mono(action), target)}</summary>
      <pre>{JSON.stringify({ ...details, requestId }, null, 2)}</pre>
    </details>
  );
}

export function AuditLog(): ReactNode {
  const operator = useFilter('operator');
  const target = useFilter('target');
  return (
    <Page
      title={SECTIONS.auditLog.title}
      about={t(
        'Who did or tried what, and why. Entries are never changed.',
        '누가 무엇을 왜 했는지 남깁니다. 기록은 고칠 수 없습니다.',
      )}
    >
      <Panel
        tools={
          <>
            <TextFilter filter={operator} label={L.operator} />
            <TextFilter filter={target} label={TARGET} />
          </>
        }
      >
        <List
          route="GET /audit-log"
          query={{ operator: operator.value, target: target.value }}
          columns={[
            { title: L.time, cell: ({ createdAt, address }) => stacked(time(createdAt), address) },
            { title: L.operator, cell: (entry) => stacked(entry.operator, entry.role && term(entry.role)) },
            { title: t('Action', '작업'), kind: 'prose', cell: (entry) => <Request {...entry} /> },
            { title: L.reason, kind: 'prose', cell: ({ reason }) => reason },
            { title: t('Outcome', '결과'), cell: ({ outcome, code }) => stacked(<Status of={outcome} />, code) },
          ]}
          empty={
            !operator.value &&
            !target.value && <Empty icon={History} title={t('Nothing has been done yet', '아직 기록이 없습니다')} />
          }
        />
      </Panel>
    </Page>
  );
}
