import { Pill } from '@mantine/core';
import { SearchX, ShoppingBag } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Schemas } from '../../api.js';
import { won } from '../../format.js';
import { L } from '../../labels.js';
import { t } from '../../language.js';
import { SECTIONS } from '../../shell/sections.js';
import { METHODS, term } from '../../terms.js';
import { Dropdown, TextFilter, unlessAll, useChoice, useFilter, usePeriod } from '../../ui/filters.js';
import { List, type Column } from '../../ui/list.js';
import { Page, Panel } from '../../ui/page.js';
import { Empty } from '../../ui/states.js';
import { buyerLink, orderLink, stacked, Status, time } from '../../ui/values.js';

const STATUSES = [
  'PAID',
  'CANCELED',
  'PENDING_PAYMENT',
  'PAYMENT_IN_PROGRESS',
  'WAITING_FOR_DEPOSIT',
  'EXPIRED',
  'FAILED',
] as const;

export function OrderStatus({ order }: { order: Pick<Schemas['Order'], 'status' | 'refundedAmount'> }): ReactNode {
  return <Status of={order.status === 'PAID' && order.refundedAmount > 0 ? 'PARTIAL_CANCELED' : order.status} />;
}

export const ORDER_COLUMNS: Column<Schemas['OrderSummary']>[] = [
  { title: L.order, cell: ({ orderNo }) => orderLink(orderNo) },
  {
    title: L.amount,
    kind: 'number',
    cell: ({ totalAmount, method }) => stacked(<b>{won(totalAmount)}</b>, method && term(method)),
  },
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

/** Reads `42,000원`, `40000~50000`, `~5000` and `100000~`. Null for anything else. */
function amountsOf(written = ''): { minAmount?: number; maxAmount?: number } | null {
  const plain = written.normalize('NFKC').replace(/[\s,₩원]|won/gi, '');
  const [, least, dash, most] = /^(\d{0,15})(?:([~∼–-])(\d{0,15}))?$/.exec(plain) ?? [];
  if (least === undefined) return null;
  const [minAmount, maxAmount] = [least, dash ? most : least].map((end) => (end ? Number(end) : undefined));
  return { minAmount, maxAmount };
}

export function Orders(): ReactNode {
  const [search, amount, sellerId] = [useFilter('q'), useFilter('amount'), useFilter('sellerId')];
  const status = useChoice('status', ['ALL', ...STATUSES]);
  const method = useChoice('method', ['ALL', ...METHODS]);
  const { days, fields } = usePeriod();
  const amounts = amountsOf(amount.value);
  const filters = {
    ...days,
    ...amounts,
    status: unlessAll(status),
    method: unlessAll(method),
    sellerId: sellerId.value,
  };
  const filtered = Object.values(filters).some((value) => value !== undefined);
  const notFound = (
    <Empty icon={SearchX} title={t('No order matches', '일치하는 주문이 없습니다')}>
      {t(
        'Type at least the first 4 characters of an order number or a reference. A gateway order id, buyer id, payment key, approval number, phone number or email address must be whole.',
        '주문번호와 참조번호는 앞 4자 이상을 입력하세요. PG 주문번호, 구매자 ID, 결제 키, 승인번호, 전화번호, 이메일은 전체를 입력해야 합니다.',
      )}
    </Empty>
  );
  const clear = { 'aria-label': t('Clear the search', '검색 지우기'), 'aria-hidden': false, tabIndex: 0 };
  return (
    <Page
      title={SECTIONS.orders.title}
      about={t('Newest first. Press / to search.', '최근 주문부터 표시합니다. / 키로 검색하세요.')}
      actions={fields}
    >
      <Panel
        tools={
          <>
            {search.value && (
              <Pill size="md" maw={480} withRemoveButton removeButtonProps={clear} onRemove={() => search.set('')}>
                {search.value}
              </Pill>
            )}
            <TextFilter
              filter={amount}
              label={L.amount}
              placeholder={t('Amount, or from~to', '금액 또는 최소~최대')}
              error={!amounts}
            />
            <Dropdown choice={status} label={L.status} />
            <Dropdown choice={method} label={L.method} />
            <TextFilter filter={sellerId} label={L.sellerId} />
          </>
        }
      >
        {amounts ? (
          <List
            route="GET /orders"
            query={{ q: search.value, ...filters }}
            columns={ORDER_COLUMNS}
            empty={filtered ? undefined : search.value ? notFound : <NoOrders />}
          />
        ) : (
          <Empty icon={SearchX} title={t('That is not an amount', '금액을 읽을 수 없습니다')}>
            {t('Write it as 42,000 or as 40,000~50,000.', '42,000 또는 40,000~50,000처럼 입력하세요.')}
          </Empty>
        )}
      </Panel>
    </Page>
  );
}
