import { Anchor, Badge, Skeleton } from '@mantine/core';
import { FileText, Play, Store } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useRead, type Result } from '../../api.js';
import { count, daysAgo, percent, won } from '../../format.js';
import { L } from '../../labels.js';
import { t } from '../../language.js';
import { SECTIONS } from '../../shell/sections.js';
import { Action } from '../../ui/action.js';
import { PageTabs, Segments, TextFilter, unlessAll, useChoice, useFilter } from '../../ui/filters.js';
import { TextField } from '../../ui/form.js';
import { List } from '../../ui/list.js';
import { Page, Panel } from '../../ui/page.js';
import { Empty } from '../../ui/states.js';
import { bankAccount, stacked, Status } from '../../ui/values.js';
import { ConfirmAccount } from './seller-accounts.js';
import { ADJUSTMENT, GROSS, Statement } from './statement.js';

const PERIOD_END = t('Period end', '정산 기준일');

function summary({ statements, netAmount, payoutDate, holidaysKnown }: Result<'POST /settlements/run'>): string {
  if (statements === 0) return t('There was nothing to settle.', '정산할 내역이 없습니다.');
  const made = t(
    `Statements made: ${count(statements)}, for ${won(netAmount)}, due ${payoutDate}.`,
    `정산서 ${count(statements)}건, ${won(netAmount)}을 ${payoutDate}에 지급합니다.`,
  );
  const caveat = t(
    "That year's holidays are unknown: check the date.",
    '그해의 공휴일 정보가 없으니 지급일을 확인하세요.',
  );
  return holidaysKnown ? made : `${made} ${caveat}`;
}

export function Settlements(): ReactNode {
  const view = useChoice('view', ['statements', 'sellers']);
  return (
    <Page
      title={SECTIONS.settlements.title}
      about={t(
        'Each day, what left escrow becomes one statement for each seller.',
        '구매가 확정된 금액을 매일 판매자별 정산서로 만듭니다.',
      )}
      actions={
        <Action
          route="POST /settlements/run"
          primary
          icon={Play}
          label={t('Settle', '정산 실행')}
          title={t('Settle now?', '지금 정산할까요?')}
          effect={t(
            'All that was released by the end of that day goes into statements, which cannot be changed afterwards.',
            '기준일까지 구매 확정된 금액으로 정산서를 만듭니다. 만든 정산서는 고칠 수 없습니다.',
          )}
          input={(form) => ({ body: { date: form.text('date') } })}
          done={summary}
        >
          <TextField name="date" type="date" label={PERIOD_END} defaultValue={daysAgo(0)} max={daysAgo(0)} required />
        </Action>
      }
    >
      <PageTabs choice={view} />
      {view.value === 'sellers' ? <Sellers /> : <Statements />}
    </Page>
  );
}

function Statements(): ReactNode {
  const status = useChoice('status', ['ALL', 'PENDING', 'EXPORTED', 'PAID', 'RETURNED', 'CARRIED_FORWARD']);
  const seller = useFilter('sellerId');
  const filtered = status.value !== 'ALL' || seller.value !== undefined;
  return (
    <Panel
      tools={
        <>
          <Segments choice={status} scope="payout" />
          <TextFilter filter={seller} label={L.sellerId} />
        </>
      }
    >
      <List
        route="GET /settlements"
        query={{ status: unlessAll(status), sellerId: seller.value }}
        columns={[
          { title: L.seller, cell: ({ sellerId }) => sellerId },
          { title: PERIOD_END, cell: ({ periodEnd }) => periodEnd },
          { title: GROSS, kind: 'number', cell: ({ grossAmount }) => won(grossAmount) },
          {
            title: t('Fee and VAT', '수수료·부가세'),
            kind: 'number',
            cell: (row) => won(-row.feeAmount - row.feeVatAmount),
          },
          {
            title: ADJUSTMENT,
            kind: 'number',
            cell: ({ adjustmentAmount }) => (adjustmentAmount ? won(adjustmentAmount) : null),
          },
          { title: L.net, kind: 'number', cell: ({ netAmount }) => <b>{won(netAmount)}</b> },
          { title: t('Payout date', '지급일'), cell: ({ payoutDate }) => payoutDate },
          { title: L.status, cell: (row) => <Status of={row.status} scope="payout" /> },
        ]}
        actions={(statement) => <Statement statement={statement} />}
        empty={
          !filtered && (
            <Empty icon={FileText} title={t('No statements yet', '아직 정산서가 없습니다')}>
              {t(
                "The first is made after a buyer confirms the purchase of a seller's goods.",
                '구매자가 판매자 상품의 구매를 확정한 뒤에 만들어집니다.',
              )}
            </Empty>
          )
        }
      />
    </Panel>
  );
}

function Sellers(): ReactNode {
  const statementsOf = (sellerId: string): ReactNode => (
    <Anchor component={Link} href={`${SECTIONS.settlements.path}?${new URLSearchParams({ sellerId })}`} inherit>
      {sellerId}
    </Anchor>
  );
  return (
    <Panel>
      <List
        route="GET /sellers"
        columns={[
          {
            title: L.seller,
            kind: 'prose',
            cell: ({ name, sellerId }) => stacked(<b>{name}</b>, statementsOf(sellerId)),
          },
          { title: L.fee, kind: 'number', cell: ({ feeBps }) => percent(feeBps) },
          {
            title: L.bankAccount,
            cell: (row) =>
              row.bankAccount ? bankAccount(row.bankAccount) : <Badge color="orange">{t('Missing', '미등록')}</Badge>,
          },
          {
            title: t('Owed now', '미지급 잔액'),
            kind: 'number',
            cell: ({ sellerId }) => <Payable sellerId={sellerId} />,
          },
        ]}
        actions={(seller) => <ConfirmAccount key={seller.sellerId} seller={seller} />}
        empty={
          <Empty icon={Store} title={t('No sellers yet', '아직 판매자가 없습니다')}>
            {t('The storefront adds them through the API.', '판매자는 쇼핑몰이 API로 등록합니다.')}
          </Empty>
        }
      />
    </Panel>
  );
}

function Payable({ sellerId }: { sellerId: string }): ReactNode {
  const { data, error } = useRead('GET /sellers/{sellerId}/balance', { path: { sellerId } });
  if (data) return <b>{won(data.payable)}</b>;
  return error ? (
    <span title={error.message}>{t('Unavailable', '조회 실패')}</span>
  ) : (
    <Skeleton h={12} w={64} ml="auto" />
  );
}
