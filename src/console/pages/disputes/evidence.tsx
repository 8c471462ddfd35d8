import { Button, Stack } from '@mantine/core';
import { Printer } from 'lucide-react';
import type { ReactNode } from 'react';
import { useRead, type Schemas } from '../../api.js';
import { count, dateTime, won } from '../../format.js';
import { L } from '../../labels.js';
import { t } from '../../language.js';
import { term } from '../../terms.js';
import { Rows } from '../../ui/list.js';
import { Facts, Page, Panel } from '../../ui/page.js';
import { Loaded } from '../../ui/states.js';
import { mono, time } from '../../ui/values.js';
import { CASE_NUMBER, RESPOND_BY } from './dispute-actions.js';
import './evidence.css';

/** What goes to the gateway, so it shows nothing of fees, sellers' money or operators. */
export function Evidence({ id }: { id: string }): ReactNode {
  const read = useRead('GET /disputes/{id}/evidence', { path: { id } });
  const at = read.data && dateTime(read.data.gatheredAt);
  return (
    <Page
      title={t('Evidence of the sale', '거래 증빙 자료')}
      about={at && t(`As recorded on ${at}, Seoul time.`, `${at} (한국 시간) 기준 기록입니다.`)}
      actions={
        <Button size="xs" leftSection={<Printer size={14} />} onClick={() => print()}>
          {t('Print', '인쇄')}
        </Button>
      }
    >
      <Loaded read={read}>
        {(evidence) => (
          <Stack gap="md" className="evidence">
            <Parties {...evidence} />
            <History {...evidence} />
          </Stack>
        )}
      </Loaded>
    </Page>
  );
}

function Parties({ dispute, order, transactionKey }: Schemas['DisputeEvidence']): ReactNode {
  const { payment, customer } = order;
  const card = payment?.card;
  return (
    <div className="evidence-facts">
      <Panel title={t('The dispute and the buyer', '이의 제기와 구매자')}>
        <Facts
          facts={[
            [CASE_NUMBER, dispute.gatewayReference],
            [L.amount, won(dispute.amount)],
            [L.reason, dispute.reason],
            [RESPOND_BY, time(dispute.respondBy)],
            [L.buyer, order.buyerId],
            [L.name, customer?.name],
            [t('Email', '이메일'), customer?.email],
            [t('Phone', '전화번호'), customer?.phone],
            ...Object.entries(order.metadata),
          ]}
        />
      </Panel>
      <Panel title={term('PAYMENT')}>
        <Facts
          facts={[
            [L.order, mono(order.checkout.gatewayOrderId)],
            [t('Reference', '참조번호'), order.reference],
            [t('Ordered', '주문 일시'), time(order.createdAt)],
            [t('Approved', '승인 일시'), time(payment?.approvedAt)],
            [t('Charged', '결제 금액'), won(order.gatewayAmount)],
            [t('Method', '결제 수단'), payment?.method && term(payment.method)],
            [term('CARD'), card && [card.issuer, card.number].filter(Boolean).join(' ')],
            [t('Approval number', '승인 번호'), card?.approvalNo],
            [L.gateway, order.gateway && term(order.gateway)],
            [t('Transaction', '거래 키'), mono(transactionKey)],
          ]}
        />
      </Panel>
    </div>
  );
}

function History({ order, releases, earlierOrders }: Schemas['DisputeEvidence']): ReactNode {
  const refunds = order.refunds.filter(({ status, cause }) => status === 'DONE' && cause !== 'DISPUTE');
  return (
    <>
      <Panel title={t('Items', '상품')}>
        <Rows
          rows={order.items}
          columns={[
            { title: L.name, kind: 'prose', cell: ({ name }) => name },
            { title: t('Quantity', '수량'), kind: 'number', cell: ({ quantity }) => count(quantity) },
            { title: t('Unit price', '단가'), kind: 'number', cell: ({ unitPrice }) => won(unitPrice) },
            {
              title: t('Purchase confirmed', '구매 확정 일시'),
              cell: ({ lineNo }) => time(releases.find((release) => release.lineNo === lineNo)?.at),
            },
          ]}
        />
      </Panel>
      {refunds.length > 0 && (
        <Panel title={t('Refunds already made', '이미 처리한 환불')}>
          <Rows
            rows={refunds}
            columns={[
              { title: L.time, cell: ({ completedAt }) => time(completedAt) },
              { title: L.amount, kind: 'number', cell: ({ amount }) => won(amount) },
              { title: t('Bank transfer', '계좌 이체'), cell: ({ transferReference }) => transferReference },
            ]}
          />
        </Panel>
      )}
      {earlierOrders.length > 0 && (
        <Panel title={t("The buyer's earlier orders, none disputed", '이의 없이 결제한 이전 주문')}>
          <Rows
            rows={earlierOrders}
            columns={[
              { title: L.order, cell: ({ orderNo }) => mono(orderNo) },
              { title: L.time, cell: ({ createdAt }) => time(createdAt) },
              { title: L.amount, kind: 'number', cell: ({ amount }) => won(amount) },
            ]}
          />
        </Panel>
      )}
    </>
  );
}
