import type { ReactNode } from 'react';
import { useRead } from '../../api.js';
import { won } from '../../format.js';
import { L } from '../../labels.js';
import { t } from '../../language.js';
import { SECTIONS } from '../../shell/sections.js';
import { term } from '../../terms.js';
import { List } from '../../ui/list.js';
import { Page, Panel } from '../../ui/page.js';
import { AllClear } from '../../ui/states.js';
import { orderLink, stacked, time } from '../../ui/values.js';
import { CancelActions, ForceCancel } from '../orders/refund-requests.js';

export function CancelsToReview(): ReactNode {
  return (
    <Page
      title={SECTIONS.cancelsToReview.title}
      about={t(
        'The gateway has returned this money, and only a person can say what for. The rest of each order is frozen until then.',
        'PG사에서 이미 취소되었지만 무엇에 대한 취소인지 확인이 필요한 건입니다. 확인될 때까지 주문의 남은 금액은 동결됩니다.',
      )}
    >
      <Panel>
        <List
          route="GET /refunds/under-review"
          columns={[
            { title: L.order, cell: ({ orderNo, createdAt }) => stacked(orderLink(orderNo), time(createdAt)) },
            { title: L.amount, kind: 'number', cell: ({ amount }) => <b>{won(amount)}</b> },
            { title: L.reason, kind: 'prose', cell: ({ review, reason }) => stacked(review && term(review), reason) },
          ]}
          actions={({ id, orderNo }) => <Answers id={id} orderNo={orderNo} />}
          empty={<AllClear title={t('No cancel is waiting', '확인할 취소가 없습니다')} />}
        />
      </Panel>
    </Page>
  );
}

function Answers({ id, orderNo }: { id: string; orderNo: string }): ReactNode {
  const order = useRead('GET /orders/{orderNo}/timeline', { path: { orderNo } }).data?.order;
  const cancel = order?.refunds.find((refund) => refund.id === id);
  if (!order || !cancel) return null;
  return (
    <>
      {order.status === 'PAID' && <ForceCancel order={order} />}
      <CancelActions order={order} cancel={cancel} />
    </>
  );
}
