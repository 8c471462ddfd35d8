import { Alert, Text } from '@mantine/core';
import { Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import { useRead, type Schemas } from '../../api.js';
import { count, won } from '../../format.js';
import { L } from '../../labels.js';
import { t } from '../../language.js';
import { say } from '../../say.js';
import { SECTIONS } from '../../shell/sections.js';
import { GATEWAYS, term } from '../../terms.js';
import { Action } from '../../ui/action.js';
import { Dropdown, PageTabs, unlessAll, useChoice, usePeriod } from '../../ui/filters.js';
import { ChoiceField, FileField, TextField } from '../../ui/form.js';
import { List, type Column } from '../../ui/list.js';
import { Facts, Figures, Page, Panel, Sheet } from '../../ui/page.js';
import { AllClear } from '../../ui/states.js';
import { orderLink, time } from '../../ui/values.js';

const TRANSACTIONS = t('Transactions', '거래 내역');
const OTHERS = t('Other systems', '다른 시스템');

const AMOUNTS: Column<Schemas['Deposit'] | Schemas['DepositTransaction']>[] = [
  { title: t('Gross', '거래 금액'), kind: 'number', cell: ({ grossAmount }) => won(grossAmount) },
  { title: L.fee, kind: 'number', cell: ({ feeAmount }) => won(feeAmount) },
  { title: t('VAT on fees', '수수료 부가세'), kind: 'number', cell: ({ feeVatAmount }) => won(feeVatAmount) },
  { title: t('Net', '정산 금액'), kind: 'number', cell: ({ amount }) => won(amount) },
];

export function Deposits(): ReactNode {
  const view = useChoice('view', ['deposits', 'overdue']);
  const gateway = useChoice('gateway', ['ALL', ...GATEWAYS]);
  const { days, fields } = usePeriod();
  const query = { ...days, gateway: unlessAll(gateway) };
  const overdue = useRead('GET /deposits/overdue/totals').data?.gateways ?? [];
  return (
    <Page
      title={SECTIONS.deposits.title}
      about={t(
        "What each gateway paid into the bank, to set against the bank's statement.",
        'PG사가 입금한 정산 대금입니다. 은행 거래 내역과 맞춰 보세요.',
      )}
      actions={
        <>
          {fields}
          <ImportFile />
        </>
      }
    >
      <PageTabs choice={view} />
      <Panel tools={<Dropdown choice={gateway} label={L.gateway} />}>
        {overdue.length > 0 && (
          <Figures
            figures={overdue.map((one) => [
              `${term('overdue')} · ${term(one.gateway)}`,
              won(one.amount),
              t(`Orders: ${count(one.count)}`, `주문 ${count(one.count)}건`),
            ])}
          />
        )}
        {view.value === 'overdue' ? (
          <List
            route="GET /deposits/overdue"
            query={query}
            columns={[
              { title: L.order, cell: ({ orderNo }) => orderLink(orderNo) },
              { title: L.gateway, cell: (row) => term(row.gateway) },
              { title: L.amount, kind: 'number', cell: ({ amount }) => <b>{won(amount)}</b> },
              { title: t('Since', '거래 일시'), cell: ({ since }) => time(since) },
            ]}
            empty={overdue.length === 0 && <AllClear title={t('Nothing is overdue', '지연된 입금이 없습니다')} />}
          />
        ) : (
          <List
            route="GET /deposits"
            query={query}
            columns={[
              { title: L.date, cell: ({ date }) => date },
              { title: L.gateway, cell: (row) => term(row.gateway) },
              ...AMOUNTS,
              { title: OTHERS, kind: 'number', cell: (row) => (row.foreignAmount ? won(row.foreignAmount) : null) },
              {
                title: t('In the bank', '입금액'),
                kind: 'number',
                cell: (row) => <b>{won(row.amount + row.foreignAmount)}</b>,
              },
            ]}
            actions={(deposit) => <Transactions {...deposit} />}
          />
        )}
      </Panel>
    </Page>
  );
}

function Transactions({ gateway, date }: Schemas['Deposit']): ReactNode {
  return (
    <Sheet label={TRANSACTIONS} title={`${term(gateway)} · ${date}`}>
      <Panel>
        <List
          route="GET /deposits/{gateway}/{date}/transactions"
          path={{ gateway, date }}
          query={{ from: undefined }}
          columns={[{ title: L.order, cell: ({ orderNo }) => orderLink(orderNo) }, ...AMOUNTS]}
        />
      </Panel>
    </Sheet>
  );
}

function ImportFile(): ReactNode {
  return (
    <Action
      route="POST /deposits/import"
      icon={Upload}
      label={t('Upload a file', '파일 올리기')}
      title={t('Book deposits from a settlement file', '정산 파일로 입금 기록')}
      effect={t(
        'For a gateway whose API lists no deposits. Upload its settlement by transaction, as CSV or xlsx. Sending a file again books nothing twice.',
        'API로 입금 내역을 주지 않는 PG사의 건별 정산 내역(CSV·xlsx)을 올리세요. 같은 파일을 다시 올려도 중복되지 않습니다.',
      )}
      input={(form) => ({
        query: { gateway: form.text('gateway'), date: form.optional('date') },
        body: form.file('file'),
      })}
      done={summary}
    >
      <FileField />
      <ChoiceField name="gateway" label={L.gateway} options={GATEWAYS} />
      <TextField
        name="date"
        type="date"
        label={t('Day of the deposit, unless the file has it', '입금일 (파일에 정산일이 없을 때)')}
      />
    </Action>
  );
}

function summary({ booked, alreadyBooked, foreign, unmatched, notes }: Schemas['DepositImport']): ReactNode {
  return (
    <>
      {unmatched > 0 && (
        <Alert color="orange">
          {t(
            `Rows that fit no charge or cancel, and were not booked: ${count(unmatched)}. Reconcile their days, and upload the file again.`,
            `장부의 승인·취소와 맞지 않아 기록하지 않은 행이 ${count(unmatched)}건 있습니다. 해당 날짜를 대사한 뒤 다시 올리세요.`,
          )}
        </Alert>
      )}
      <Facts
        boxed
        facts={[
          [t('Booked', '기록'), count(booked)],
          [t('Booked before', '이미 기록됨'), count(alreadyBooked)],
          [OTHERS, count(foreign)],
        ]}
      />
      {notes.map((note) => (
        <Text key={note} size="sm" c="dimmed">
          {say(note)}
        </Text>
      ))}
    </>
  );
}
