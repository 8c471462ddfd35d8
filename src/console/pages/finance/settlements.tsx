import { Badge, Skeleton } from '@mantine/core';
import { Play, Store } from 'lucide-react';
import type { ReactNode } from 'react';
import { useRead, type Result } from '../../api.js';
import { count, daysAgo, percent, won } from '../../format.js';
import { L } from '../../labels.js';
import { t } from '../../language.js';
import { SECTIONS } from '../../shell/sections.js';
import { Action } from '../../ui/action.js';
import { PageTabs, useChoice, useFilter } from '../../ui/filters.js';
import { TextField } from '../../ui/form.js';
import { List } from '../../ui/list.js';
import { Page, Panel } from '../../ui/page.js';
import { Empty } from '../../ui/states.js';
import { bankAccount, sellerLink, stacked } from '../../ui/values.js';
import { Debts } from './debts.js';
import { ConfirmAccount } from './seller-accounts.js';
import { Seller } from './seller.js';
import { PERIOD_END, Statements } from './statements.js';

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
  const view = useChoice('view', ['statements', 'sellers', 'debts']);
  const seller = useFilter('seller').value;
  if (seller) return <Seller key={seller} sellerId={seller} />;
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
      {{ statements: <Statements />, sellers: <Sellers />, debts: <Debts /> }[view.value]}
    </Page>
  );
}

function Sellers(): ReactNode {
  return (
    <Panel>
      <List
        route="GET /sellers"
        columns={[
          {
            title: L.seller,
            kind: 'prose',
            cell: ({ name, sellerId, hold }) =>
              stacked(
                <>
                  <b>{sellerLink(sellerId, name)}</b> {hold && <Badge color="red">{t('On hold', '지급 보류')}</Badge>}
                </>,
                sellerId,
              ),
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
