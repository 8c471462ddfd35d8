import { Alert, Group, Text, Textarea } from '@mantine/core';
import { CloudDownload, Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Schemas } from '../../api.js';
import { count, daysAgo } from '../../format.js';
import { L } from '../../labels.js';
import { t } from '../../language.js';
import { say } from '../../say.js';
import { GATEWAYS, term } from '../../terms.js';
import { Action } from '../../ui/action.js';
import { ChoiceField, FileField, TextField, type Entries } from '../../ui/form.js';
import { List } from '../../ui/list.js';
import { Facts } from '../../ui/page.js';
import { Empty } from '../../ui/states.js';
import { stacked, Status, time } from '../../ui/values.js';

type Run = Schemas['ReconciliationRun'];

const COUNTS = [
  ['matched', t('Matched', '일치')],
  ['mismatched', t('Mismatched', '불일치')],
  ['resolved', t('Already resolved', '이미 처리')],
  ['repaired', t('Repaired', '복구')],
  ['healed', term('HEALED')],
] as const;

export function PeriodFields(): ReactNode {
  return (
    <Group grow align="flex-start" gap="xs">
      <ChoiceField name="gateway" label={L.gateway} options={GATEWAYS} />
      <TextField name="from" type="date" label={L.from} defaultValue={daysAgo(1)} required />
      <TextField name="to" type="date" label={L.to} defaultValue={daysAgo(1)} required />
    </Group>
  );
}

export function period(form: Entries): Pick<Run, 'gateway' | 'from' | 'to'> {
  return { gateway: form.text('gateway'), from: form.text('from'), to: form.text('to') };
}

function verdict({ mismatched, resolved }: Run): [color: string, words: string] {
  if (mismatched === 0) return ['teal', t('Every transaction matches.', '모든 거래가 일치합니다.')];
  if (mismatched === resolved) {
    return ['teal', t('Every mismatch has already been resolved.', '불일치 건은 모두 이미 처리되었습니다.')];
  }
  const open = count(mismatched - resolved);
  return [
    'orange',
    t(
      `Transactions that do not match, and are among the open mismatches: ${open}.`,
      `일치하지 않는 거래 ${open}건을 미처리 목록에서 확인하세요.`,
    ),
  ];
}

function summary(run: Run): ReactNode {
  const [color, words] = verdict(run);
  return (
    <>
      <Alert color={color}>{words}</Alert>
      <Facts boxed facts={COUNTS.map(([key, label]) => [label, count(run[key])])} />
      {run.notes.map((note) => (
        <Text key={note} size="sm" c="dimmed">
          {say(note)}
        </Text>
      ))}
    </>
  );
}

export function UploadFile(): ReactNode {
  return (
    <Action
      route="POST /reconciliations/import"
      icon={Upload}
      label={t('Upload a file', '파일 올리기')}
      title={t('Reconcile against a file', '파일로 대사')}
      effect={t(
        "A CSV or xlsx from the gateway's console, or one with the columns orderId, transactionKey, amount and transactionAt. Files for the same days add up, so you can upload one for each payment method. A file never moves money.",
        'PG사 상점관리자에서 받은 파일이나 orderId, transactionKey, amount, transactionAt 열이 있는 CSV·xlsx 파일을 올리세요. 같은 날짜의 파일은 합쳐서 대사하므로 결제수단별로 하나씩 올려도 됩니다. 파일만으로는 돈이 움직이지 않습니다.',
      )}
      input={(form) => ({ query: { ...period(form), columns: form.optional('columns') }, body: form.file('file') })}
      done={summary}
    >
      <FileField />
      <PeriodFields />
      <Textarea
        name="columns"
        label={t('Column map, for another layout', '열 매핑 (다른 양식일 때)')}
        placeholder='{"orderId":"주문번호","amount":"금액","transactionAt":"거래일시"}'
      />
    </Action>
  );
}

export function PullList(): ReactNode {
  return (
    <Action
      route="POST /reconciliations/run"
      primary
      icon={CloudDownload}
      label={t('Reconcile', '대사 실행')}
      title={t("Reconcile against the gateway's list", 'PG사 거래 내역으로 대사')}
      effect={t(
        'A charge or cancel that Tongbo missed is looked up and booked. Running a day again adds nothing.',
        '놓친 승인이나 취소는 조회한 뒤 장부에 반영합니다. 같은 날을 다시 실행해도 중복되지 않습니다.',
      )}
      input={(form) => ({ body: period(form) })}
      done={summary}
    >
      <PeriodFields />
    </Action>
  );
}

export function Runs(): ReactNode {
  return (
    <List
      route="GET /reconciliations"
      columns={[
        {
          title: t('Period', '기간'),
          cell: ({ from, to, startedAt }) => stacked(from === to ? from : `${from} – ${to}`, time(startedAt)),
        },
        {
          title: L.gateway,
          cell: ({ gateway, source }) => stacked(term(gateway), source === 'FILE' ? term(source) : 'API'),
        },
        { title: L.status, cell: ({ status }) => <Status of={status} /> },
        ...COUNTS.map(([key, title]) => ({ title, kind: 'number' as const, cell: (run: Run) => count(run[key]) })),
        { title: L.note, kind: 'prose', cell: ({ error, notes }) => say(error) ?? (notes.map(say).join(' ') || null) },
      ]}
      empty={
        <Empty title={t('Nothing has been reconciled yet', '아직 실행한 대사가 없습니다')}>
          {t('Each gateway is reconciled once a day.', 'PG사마다 하루에 한 번 자동으로 실행합니다.')}
        </Empty>
      }
    />
  );
}
