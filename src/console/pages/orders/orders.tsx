import { Pill } from '@mantine/core';
import { SearchX, ShoppingBag } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Schemas } from '../../api.js';
import { won } from '../../format.js';
import { L } from '../../labels.js';
import { t } from '../../language.js';
import { SECTIONS } from '../../shell/sections.js';
import { useFilter } from '../../ui/filters.js';
import { List, type Column } from '../../ui/list.js';
import { Page, Panel } from '../../ui/page.js';
import { Empty } from '../../ui/states.js';
import { buyerLink, orderLink, Status, time } from '../../ui/values.js';

export function OrderStatus({ order }: { order: Pick<Schemas['Order'], 'status' | 'refundedAmount'> }): ReactNode {
  return <Status of={order.status === 'PAID' && order.refundedAmount > 0 ? 'PARTIAL_CANCELED' : order.status} />;
}

export const ORDER_COLUMNS: Column<Schemas['OrderSummary']>[] = [
  { title: L.order, cell: ({ orderNo }) => orderLink(orderNo) },
  { title: L.amount, kind: 'number', cell: ({ totalAmount }) => <b>{won(totalAmount)}</b> },
  { title: L.status, cell: (order) => <OrderStatus order={order} /> },
  { title: t('Items', '상품'), kind: 'prose', cell: ({ orderName }) => orderName },
  { title: L.buyer, cell: ({ buyerId }) => buyerLink(buyerId) },
  { title: L.created, cell: ({ createdAt }) => time(createdAt) },
];

export function NoOrders(): ReactNode {
  return (
    <Empty icon={ShoppingBag} title={t('No orders yet', '아직 주문이 없습니다')}>
      {t('An order appears here as soon as the storefront makes it.', '쇼핑몰에서 주문을 만들면 여기에 표시됩니다.')}
    </Empty>
  );
}

export function Orders(): ReactNode {
  const search = useFilter('q');
  const notFound = (
    <Empty icon={SearchX} title={t('No order matches', '일치하는 주문이 없습니다')}>
      {t(
        'Search for a whole order number, gateway order id, reference, buyer id, payment key, approval number, phone number or email address.',
        '주문번호, PG 주문번호, 참조번호, 구매자 ID, 결제 키, 승인번호, 전화번호 또는 이메일 전체를 입력하세요.',
      )}
    </Empty>
  );
  const clear = { 'aria-label': t('Clear the search', '검색 지우기'), 'aria-hidden': false, tabIndex: 0 };
  return (
    <Page
      title={SECTIONS.orders.title}
      about={t('Newest first. Press / to search.', '최근 주문부터 표시합니다. / 키로 검색하세요.')}
    >
      <Panel
        tools={
          search.value && (
            <Pill size="md" maw={480} withRemoveButton removeButtonProps={clear} onRemove={() => search.set('')}>
              {search.value}
            </Pill>
          )
        }
      >
        <List
          route="GET /orders"
          query={{ q: search.value }}
          columns={ORDER_COLUMNS}
          empty={search.value ? notFound : <NoOrders />}
        />
      </Panel>
    </Page>
  );
}
