import { Diff, UserRound } from 'lucide-react';
import type { ReactNode } from 'react';
import { useRead } from '../../api.js';
import { signedWon, won } from '../../format.js';
import { L, REQUEST } from '../../labels.js';
import { t } from '../../language.js';
import { SECTIONS } from '../../shell/sections.js';
import { term } from '../../terms.js';
import { Action } from '../../ui/action.js';
import { BuyerCheck } from '../../ui/buyer-check.js';
import { Segments, TextFilter, useChoice, useFilter } from '../../ui/filters.js';
import { ChoiceField, NumberField, ReasonField } from '../../ui/form.js';
import { List } from '../../ui/list.js';
import { Figures, Page, Panel } from '../../ui/page.js';
import { Empty, Loaded } from '../../ui/states.js';
import { orderLink, stacked, time } from '../../ui/values.js';
import { WaitingRequests } from '../../ui/waiting.js';
import { NoOrders, ORDER_COLUMNS } from './orders.js';
import { EraseBuyer } from './personal-data.js';

const KINDS = ['POINTS', 'WALLET'] as const;

export function Buyer(): ReactNode {
  const id = useFilter('id');
  return (
    <Page
      title={id.value ?? SECTIONS.buyer.title}
      about={t('Points, the prepaid wallet and orders.', '포인트, 선불 지갑, 주문 내역입니다.')}
      actions={
        <>
          <TextFilter filter={id} label={t('Buyer id', '구매자 ID')} />
          {id.value && <Adjust buyerId={id.value} />}
          {id.value && <EraseBuyer buyerId={id.value} />}
        </>
      }
    >
      {id.value ? (
        <Account buyerId={id.value} />
      ) : (
        <Panel>
          <Empty icon={UserRound} title={t('Look a buyer up', '구매자를 조회하세요')}>
            {t(
              "Enter the storefront's id for the buyer, or follow the link on an order.",
              '쇼핑몰의 구매자 ID를 입력하거나 주문에서 구매자를 선택하세요.',
            )}
          </Empty>
        </Panel>
      )}
    </Page>
  );
}

function Account({ buyerId }: { buyerId: string }): ReactNode {
  const balances = useRead('GET /buyers/{buyerId}/balances', { path: { buyerId } });
  const kind = useChoice('kind', KINDS);
  const aside = ({ reserved, debt }: { reserved: number; debt: number }): string =>
    t(`${won(reserved)} reserved · ${won(debt)} owed`, `사용 대기 ${won(reserved)} · 미회수 ${won(debt)}`);
  return (
    <>
      <BuyerCheck buyerId={buyerId} />
      <WaitingRequests kind="BALANCE_ADJUSTMENT" subject={buyerId} />
      <Panel>
        <Loaded read={balances}>
          {({ points, wallet }) => (
            <Figures
              figures={[
                [term('POINTS'), won(points.balance), aside(points)],
                [term('WALLET'), won(wallet.balance), aside(wallet)],
              ]}
            />
          )}
        </Loaded>
      </Panel>
      <Panel title={t('Balance history', '잔액 변동 내역')} tools={<Segments choice={kind} />}>
        <List
          route={
            kind.value === 'POINTS' ? 'GET /buyers/{buyerId}/points/history' : 'GET /buyers/{buyerId}/wallet/history'
          }
          path={{ buyerId }}
          columns={[
            { title: L.time, cell: ({ createdAt }) => time(createdAt) },
            { title: L.kind, cell: ({ type }) => term(type) },
            { title: L.amount, kind: 'number', cell: ({ amount }) => <b>{signedWon(amount)}</b> },
            { title: L.order, cell: ({ orderNo }) => orderLink(orderNo) },
            {
              title: L.reason,
              kind: 'prose',
              cell: ({ reason, storeKey }) => stacked(reason, storeKey && t(`Key ${storeKey}`, `키 ${storeKey}`)),
            },
            { title: t('Expires', '소멸 예정'), cell: ({ expiresAt }) => time(expiresAt) },
          ]}
          empty={<Empty title={t('This balance has never changed', '변동 내역이 없습니다')} />}
        />
      </Panel>
      <Panel title={SECTIONS.orders.title}>
        <List route="GET /orders" query={{ buyerId }} columns={ORDER_COLUMNS} empty={<NoOrders />} />
      </Panel>
    </>
  );
}

function Adjust({ buyerId }: { buyerId: string }): ReactNode {
  return (
    <Action
      route="POST /balance-adjustments"
      asks={{ kind: 'BALANCE_ADJUSTMENT', subject: buyerId }}
      icon={Diff}
      label={t('Request adjustment', '잔액 조정 요청')}
      title={t('Request a balance adjustment', '잔액 조정 요청')}
      effect={REQUEST.effect}
      facts={[[L.buyer, buyerId]]}
      input={(form) => ({
        body: { buyerId, kind: form.text('kind'), amount: form.number('amount'), reason: form.text('reason') },
      })}
      done={REQUEST.done}
    >
      <BuyerCheck buyerId={buyerId} confirm />
      <ChoiceField name="kind" label={t('Balance', '대상')} options={KINDS} />
      <NumberField
        name="amount"
        label={L.amount}
        description={t('Negative to take away.', '차감하려면 음수를 입력하세요.')}
        required
      />
      <ReasonField name="reason" required />
    </Action>
  );
}
