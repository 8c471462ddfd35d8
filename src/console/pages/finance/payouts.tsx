import { Alert, Anchor, Text } from '@mantine/core';
import { Banknote, FilePlus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useRead, type Result, type Schemas } from '../../api.js';
import { count, daysAgo, won } from '../../format.js';
import { L, REQUEST } from '../../labels.js';
import { t } from '../../language.js';
import { SECTIONS } from '../../shell/sections.js';
import { term } from '../../terms.js';
import { Action, DownloadButton } from '../../ui/action.js';
import { Segments, TextFilter, unlessAll, useChoice, useFilter } from '../../ui/filters.js';
import { ReasonField, TextField } from '../../ui/form.js';
import { List } from '../../ui/list.js';
import { Facts, Page, Panel, type Fact } from '../../ui/page.js';
import { Empty } from '../../ui/states.js';
import { bankAccount, stacked, Status, time } from '../../ui/values.js';
import { UnconfirmedAccounts } from './seller-accounts.js';

const PAYOUTS = t('Payouts', '지급 건');
const DUE_BY = t('Due by', '지급 기준일');

export function Payouts(): ReactNode {
  const due = useRead('GET /overview').data?.queues.payoutsDue ?? 0;
  return (
    <Page
      title={SECTIONS.payouts.title}
      about={t(
        'Tongbo moves no money between banks. Take a transfer file to your bank, then record what it paid or returned.',
        'Tongbo는 직접 이체하지 않습니다. 이체 파일을 은행에 올린 뒤 지급 또는 반송 결과를 기록하세요.',
      )}
      actions={<MakeFile />}
    >
      {due > 0 && (
        <Alert color="orange" icon={<Banknote size={18} />}>
          {t(
            `Statements that are due and not yet paid: ${count(due)}.`,
            `지급일이 되었지만 아직 지급하지 않은 정산서가 ${count(due)}건 있습니다.`,
          )}
        </Alert>
      )}
      <UnconfirmedAccounts />
      <Files />
      <Transfers />
    </Page>
  );
}

function TransferFile({ id }: { id: string }): ReactNode {
  return (
    <DownloadButton route="GET /payout-files/{id}/transfers.csv" path={{ id }} label={t('Bank file', '이체 파일')} />
  );
}

function MakeFile(): ReactNode {
  const made = ({ id, payoutCount, amount, leftOut }: Result<'POST /payout-files'>): ReactNode => (
    <>
      <Facts
        boxed
        facts={[
          [PAYOUTS, count(payoutCount)],
          [L.amount, won(amount)],
          [term('FILE'), <TransferFile id={id} />],
        ]}
      />
      {[...new Set(leftOut.map(({ reason }) => reason))].map((reason) => (
        <Alert key={reason} color="orange" title={term(reason)}>
          {leftOut.flatMap((one) => (one.reason === reason ? one.sellerId : [])).join(', ')}
        </Alert>
      ))}
    </>
  );
  return (
    <Action
      route="POST /payout-files"
      primary
      icon={FilePlus}
      label={t('Make a transfer file', '이체 파일 만들기')}
      title={t('Make a transfer file', '이체 파일 만들기')}
      effect={t(
        'Each seller gets one transfer: the statements that are due, but never more than the seller is owed.',
        '판매자마다 한 건씩 이체합니다. 지급일이 된 정산서를 합하되, 미지급 잔액을 넘지 않습니다.',
      )}
      input={(form) => ({ body: { date: form.text('date') } })}
      done={made}
    >
      <TextField name="date" type="date" label={DUE_BY} defaultValue={daysAgo(0)} max={daysAgo(-14)} required />
    </Action>
  );
}

function MarkPaid({ of, id, facts }: { of: 'payouts' | 'payout-files'; id: string; facts: Fact[] }): ReactNode {
  return (
    <Action
      route={`POST /${of}/{id}/mark-paid`}
      label={t('Mark paid', '지급 완료')}
      title={t('Request to mark as paid', '지급 완료 처리 요청')}
      effect={REQUEST.effect}
      facts={facts}
      input={(form) => ({ path: { id }, body: { reason: form.text('reason') } })}
      done={REQUEST.done}
    >
      <TextField name="reason" label={t("The bank's reference", '은행 이체 번호')} maxLength={200} required />
    </Action>
  );
}

function Files(): ReactNode {
  return (
    <Panel title={t('Transfer files', '이체 파일')}>
      <List
        route="GET /payout-files"
        columns={[
          {
            title: term('FILE'),
            cell: ({ id }) => (
              <Anchor component={Link} href={`${SECTIONS.payouts.path}?fileId=${id}`} className="id">
                {id}
              </Anchor>
            ),
          },
          { title: DUE_BY, cell: ({ date }) => date },
          { title: L.amount, kind: 'number', cell: ({ amount }) => <b>{won(amount)}</b> },
          {
            title: t('Open', '미처리'),
            kind: 'number',
            cell: (file) => `${count(file.openCount)} / ${count(file.payoutCount)}`,
          },
          { title: L.created, cell: ({ createdAt, createdBy }) => stacked(time(createdAt), createdBy) },
        ]}
        actions={({ id, openCount }) =>
          openCount > 0 && (
            <>
              <TransferFile id={id} />
              <MarkPaid
                of="payout-files"
                id={id}
                facts={[
                  [term('FILE'), id],
                  [PAYOUTS, count(openCount)],
                ]}
              />
            </>
          )
        }
        empty={<Empty icon={Banknote} title={t('No transfer files yet', '아직 이체 파일이 없습니다')} />}
      />
    </Panel>
  );
}

function Transfers(): ReactNode {
  const status = useChoice('status', ['ALL', 'EXPORTED', 'PAID', 'RETURNED']);
  const file = useFilter('fileId');
  const seller = useFilter('sellerId');
  return (
    <Panel
      title={PAYOUTS}
      tools={
        <>
          <Segments choice={status} scope="payout" />
          <TextFilter filter={file} label={t('File id', '파일 ID')} />
          <TextFilter filter={seller} label={L.sellerId} />
        </>
      }
    >
      <List
        route="GET /payouts"
        query={{ status: unlessAll(status), fileId: file.value, sellerId: seller.value }}
        columns={[
          { title: L.seller, kind: 'prose', cell: ({ sellerName, sellerId }) => stacked(sellerName, sellerId) },
          { title: L.bankAccount, cell: (payout) => bankAccount(payout.bankAccount) },
          {
            title: L.amount,
            kind: 'number',
            cell: ({ amount, setOffAmount }) =>
              stacked(
                <b>{won(amount)}</b>,
                setOffAmount > 0 && t(`${won(setOffAmount)} kept back for refunds`, `환불분 ${won(setOffAmount)} 차감`),
              ),
          },
          {
            title: L.status,
            kind: 'prose',
            cell: (payout) => (
              <>
                <Status of={payout.status} scope="payout" />
                <Text size="xs" c="dimmed">
                  {payout.returnReason}
                </Text>
              </>
            ),
          },
          { title: L.time, cell: ({ returnedAt, paidAt, exportedAt }) => time(returnedAt ?? paidAt ?? exportedAt) },
        ]}
        actions={(payout) => <Outcomes {...payout} />}
      />
    </Panel>
  );
}

function Outcomes({ id, status, sellerName, amount, bankAccount: account }: Schemas['Payout']): ReactNode {
  const facts: Fact[] = [
    [L.seller, sellerName],
    [L.bankAccount, bankAccount(account)],
    [L.amount, won(amount)],
  ];
  return (
    <>
      {status === 'EXPORTED' && <MarkPaid of="payouts" id={id} facts={facts} />}
      {status !== 'RETURNED' && (
        <Action
          route="POST /payouts/{id}/mark-returned"
          danger
          label={t('Mark returned', '반송 처리')}
          title={t('Did the bank return this payout?', '은행이 이 지급을 반송했나요?')}
          effect={t(
            'Once another operator approves, the next transfer file pays it again.',
            '다른 운영자가 승인하면 다음 이체 파일에 다시 포함됩니다.',
          )}
          facts={facts}
          input={(form) => ({ path: { id }, body: { reason: form.text('reason') } })}
          done={REQUEST.done}
        >
          <ReasonField name="reason" required />
        </Action>
      )}
    </>
  );
}
