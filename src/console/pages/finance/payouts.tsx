import { Alert, Anchor, Checkbox, Group } from '@mantine/core';
import { Banknote, FilePlus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useRead, type Result, type Schemas } from '../../api.js';
import { count, daysAgo, won } from '../../format.js';
import { L, REQUEST } from '../../labels.js';
import { t } from '../../language.js';
import { say } from '../../say.js';
import { SECTIONS } from '../../shell/sections.js';
import { term, type Term } from '../../terms.js';
import { Action, DownloadButton } from '../../ui/action.js';
import { ReasonField, TextField } from '../../ui/form.js';
import { List } from '../../ui/list.js';
import { Facts, Page, Panel } from '../../ui/page.js';
import { Empty } from '../../ui/states.js';
import { sellerLink, SellerName, stacked, Status, time } from '../../ui/values.js';
import { BankFileLayout } from './bank-file-layout.js';
import { UnconfirmedAccounts } from './seller-accounts.js';
import { Recheck } from './seller.js';
import { MarkPaid, PAYOUTS, Transfers } from './transfers.js';

const DUE_BY = t('Due by', '지급 기준일');

export function Payouts(): ReactNode {
  const due = useRead('GET /overview').data?.queues.payoutsDue ?? 0;
  return (
    <Page
      title={SECTIONS.payouts.title}
      about={t(
        'Take a transfer file to your bank and record what it did, or have two operators send it through the payout service.',
        '이체 파일을 은행에 올린 뒤 결과를 기록하거나, 두 운영자의 승인을 거쳐 지급대행으로 이체합니다.',
      )}
      actions={
        <>
          <BankFileLayout />
          <MakeFile />
        </>
      }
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
      <BlockedRecipients />
    </Page>
  );
}

function TransferFile({ id }: { id: string }): ReactNode {
  return (
    <Group gap={6} wrap="nowrap">
      <DownloadButton route="GET /payout-files/{id}/transfers.csv" path={{ id }} label={t('Bank file', '이체 파일')} />
      <DownloadButton route="GET /payout-files/{id}/transfers.xlsx" path={{ id }} label="Excel" />
    </Group>
  );
}

/** Each name is a request, and a file can leave out thousands. */
const MOST_NAMED = 25;

function SellerList({ ids }: { ids: string[] }): ReactNode {
  return ids.map((id, index) => (
    <span key={id}>
      {index > 0 && ', '}
      {index < MOST_NAMED ? <SellerName id={id} /> : id}
    </span>
  ));
}

function MakeFile(): ReactNode {
  const hasService = !!useRead('GET /payout-recipients', { query: { limit: 1 } }).data?.data.length;
  const made = ({ id, provider, payoutCount, amount, leftOut }: Result<'POST /payout-files'>): ReactNode => (
    <>
      <Facts
        boxed
        facts={[
          [PAYOUTS, count(payoutCount)],
          [L.amount, won(amount)],
          [
            term('FILE'),
            provider === 'file' ? <TransferFile id={id} /> : t('Send it from the list.', '목록에서 이체를 요청하세요.'),
          ],
        ]}
      />
      {[...new Set(leftOut.map(({ reason }) => reason))].map((reason) => (
        <Alert key={reason} color="orange" title={term(reason)}>
          <SellerList ids={leftOut.flatMap((one) => (one.reason === reason ? one.sellerId : []))} />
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
      input={(form) => ({ body: { date: form.text('date'), provider: form.optional('provider') } })}
      done={made}
    >
      <TextField name="date" type="date" label={DUE_BY} defaultValue={daysAgo(0)} max={daysAgo(-14)} required />
      {hasService && (
        <Checkbox
          name="provider"
          value="file"
          label={t('For the bank, in place of the payout service', '지급대행 대신 은행 이체 파일로')}
        />
      )}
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
          { title: DUE_BY, cell: ({ date, provider }) => stacked(date, provider !== 'file' && term(provider as Term)) },
          { title: L.amount, kind: 'number', cell: ({ amount }) => <b>{won(amount)}</b> },
          {
            title: t('Open', '미처리'),
            kind: 'number',
            cell: (file) => `${count(file.openCount)} / ${count(file.payoutCount)}`,
          },
          { title: L.created, cell: ({ createdAt, createdBy }) => stacked(time(createdAt), createdBy) },
          {
            title: SECTIONS.auditLog.title,
            cell: ({ id }) => (
              <Anchor component={Link} href={`${SECTIONS.auditLog.path}?about=${id}`} inherit>
                {t('History', '처리 기록')}
              </Anchor>
            ),
          },
        ]}
        actions={(file) =>
          file.provider !== 'file'
            ? file.unsentCount > 0 && <Send file={file} />
            : file.openCount > 0 && (
                <>
                  <TransferFile id={file.id} />
                  <MarkPaid
                    of="payout-files"
                    id={file.id}
                    facts={[
                      [term('FILE'), file.id],
                      [PAYOUTS, count(file.openCount)],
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

/** Shown only while the payout service cannot pay somebody. */
function BlockedRecipients(): ReactNode {
  const query = { only: 'BLOCKED' } as const;
  if (!useRead('GET /payout-recipients', { query: { ...query, limit: 1 } }).data?.data.length) return null;
  return (
    <Panel title={t('Sellers that the payout service is waiting for', '지급대행 등록·인증이 필요한 판매자')}>
      <List
        route="GET /payout-recipients"
        query={query}
        columns={[
          { title: L.seller, cell: ({ sellerId }) => sellerLink(sellerId) },
          { title: L.status, cell: ({ status }) => <Status of={status} /> },
          { title: L.reason, kind: 'prose', cell: ({ problem }) => say(problem) },
        ]}
        actions={({ sellerId }) => <Recheck key={sellerId} sellerId={sellerId} />}
      />
    </Panel>
  );
}

function Send({ file }: { file: Schemas['PayoutFile'] }): ReactNode {
  return (
    <Action
      route="POST /payout-files/{id}/send"
      asks={{ kind: 'PAYOUT_SEND', subject: file.id }}
      primary
      label={t('Send', '이체 요청')}
      title={t('Request to send through the payout service', '지급대행 이체 요청')}
      {...REQUEST}
      facts={[
        [term('FILE'), file.id],
        [PAYOUTS, count(file.unsentCount)],
      ]}
      input={(form) => ({ path: { id: file.id }, body: { reason: form.text('reason') } })}
    >
      <ReasonField name="reason" required />
    </Action>
  );
}
