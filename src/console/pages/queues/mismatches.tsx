import type { ReactNode } from 'react';
import type { Schemas } from '../../api.js';
import { dateTime, won } from '../../format.js';
import { L } from '../../labels.js';
import { t } from '../../language.js';
import { say } from '../../say.js';
import { SECTIONS } from '../../shell/sections.js';
import { term } from '../../terms.js';
import { Action } from '../../ui/action.js';
import { Segments, useChoice } from '../../ui/filters.js';
import { NoteField } from '../../ui/form.js';
import { List } from '../../ui/list.js';
import { Page, Panel } from '../../ui/page.js';
import { AllClear } from '../../ui/states.js';
import { decision, mono, orderLink, stacked, Status } from '../../ui/values.js';
import { ForeignIds, ResolveMany } from './mismatch-tools.js';
import { PullList, Runs, UploadFile } from './reconcile.js';

const OURS = t('Ours', '우리 장부');
const THEIRS = t('Theirs', 'PG사 내역');

const side = (amount: number | null): string | null => (amount === null ? null : won(amount));

export function Mismatches(): ReactNode {
  const status = useChoice('status', ['OPEN', 'RESOLVED', 'HEALED']);
  const open = status.value === 'OPEN';
  return (
    <Page
      title={SECTIONS.mismatches.title}
      about={t(
        "Where the gateway's records and ours differ, and no lookup could explain it.",
        'PG사 내역과 우리 장부가 다르고, 조회로도 해소되지 않은 거래입니다.',
      )}
      actions={
        <>
          <UploadFile />
          <PullList />
        </>
      }
    >
      <Panel
        tools={
          <>
            <Segments choice={status} />
            {open && <ResolveMany />}
          </>
        }
      >
        <List
          route="GET /reconciliations/mismatches"
          query={{ status: status.value }}
          columns={[
            {
              title: L.order,
              cell: (row) =>
                stacked(
                  orderLink(row.orderNo) ?? mono(row.gatewayOrderId),
                  `${term(row.gateway)} · ${dateTime(row.transactionAt)}`,
                ),
            },
            { title: L.kind, cell: ({ kind }) => <Status of={kind} /> },
            { title: OURS, kind: 'number', cell: ({ internalAmount }) => side(internalAmount) },
            { title: THEIRS, kind: 'number', cell: ({ externalAmount }) => side(externalAmount) },
            {
              title: t('Detail', '상세'),
              kind: 'prose',
              cell: ({ detail, source, transactionKey }) =>
                stacked(say(detail), [source === 'FILE' && term(source), transactionKey].filter(Boolean).join(' · ')),
            },
            !open && {
              title: L.decision,
              kind: 'prose',
              cell: (row) => decision(row.resolvedBy, row.closedAt, row.note),
            },
          ]}
          actions={open ? (mismatch) => <Resolve {...mismatch} /> : undefined}
          empty={open && <AllClear title={t('No mismatch is open', '미처리 불일치가 없습니다')} />}
        />
      </Panel>
      <ForeignIds />
      <Panel title={t('Runs', '실행 내역')}>
        <Runs />
      </Panel>
    </Page>
  );
}

function Resolve({ id, kind, gatewayOrderId, internalAmount, externalAmount }: Schemas['Mismatch']): ReactNode {
  return (
    <Action
      route="POST /reconciliations/mismatches/{id}/resolve"
      label={t('Resolve', '처리')}
      title={t('Resolve this mismatch?', '이 불일치를 처리할까요?')}
      effect={t(
        'Say what it was, and what was done about it. No money moves.',
        '원인과 조치 내용을 남기세요. 돈은 움직이지 않습니다.',
      )}
      facts={[
        [term(kind), gatewayOrderId],
        [OURS, side(internalAmount)],
        [THEIRS, side(externalAmount)],
      ]}
      input={(form) => ({ path: { id }, body: { note: form.text('note') } })}
      done={t('Resolved.', '처리했습니다.')}
    >
      <NoteField required />
    </Action>
  );
}
