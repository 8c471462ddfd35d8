import { ReceiptText } from 'lucide-react';
import type { ReactNode } from 'react';
import { won } from '../../format.js';
import { L } from '../../labels.js';
import { t } from '../../language.js';
import { say } from '../../say.js';
import { SECTIONS } from '../../shell/sections.js';
import { term } from '../../terms.js';
import { Action, Setback } from '../../ui/action.js';
import { Segments, unlessAll, useChoice } from '../../ui/filters.js';
import { List } from '../../ui/list.js';
import { Page, Panel } from '../../ui/page.js';
import { Empty } from '../../ui/states.js';
import { mono, orderLink, stacked, Status, time } from '../../ui/values.js';

export const ISSUE_NUMBER = t('Issue number', '승인번호');

export function RetryReceipt({ orderNo }: { orderNo: string }): ReactNode {
  return (
    <Action
      route="POST /cash-receipts/{orderNo}/retry"
      label={L.retry}
      title={t('Retry this cash receipt?', '현금영수증을 다시 처리할까요?')}
      effect={t(
        'The receipt is brought in line with the cash that the order holds now.',
        '주문에 남아 있는 현금 금액에 맞춰 영수증을 처리합니다.',
      )}
      facts={[[L.order, orderNo]]}
      input={() => ({ path: { orderNo } })}
      done={({ status, lastError }) => {
        const message = `${term('CASH_RECEIPT')}: ${say(lastError) ?? term(status)}`;
        return status === 'PENDING' || status === 'FAILED' ? new Setback(message) : message;
      }}
    />
  );
}

export function CashReceipts(): ReactNode {
  const status = useChoice('status', ['ALL', 'FAILED', 'PENDING', 'ISSUED', 'CANCELED']);
  return (
    <Page
      title={SECTIONS.cashReceipts.title}
      about={t(
        'Issued for transfers and virtual accounts, and corrected after each refund.',
        '계좌이체와 가상계좌 결제에 발급하고, 환불할 때마다 정정합니다.',
      )}
    >
      <Panel tools={<Segments choice={status} />}>
        <List
          route="GET /cash-receipts"
          query={{ status: unlessAll(status) }}
          columns={[
            { title: L.order, cell: ({ orderNo }) => orderLink(orderNo) },
            { title: L.amount, kind: 'number', cell: ({ amount }) => (amount ? <b>{won(amount)}</b> : null) },
            { title: L.status, cell: (receipt) => <Status of={receipt.status} /> },
            { title: L.kind, cell: ({ type, identityLast4 }) => `${term(type)} ····${identityLast4}` },
            {
              title: ISSUE_NUMBER,
              cell: ({ issueNumber, issuedAt }) => issueNumber && stacked(mono(issueNumber), time(issuedAt)),
            },
            { title: L.lastError, kind: 'prose', cell: ({ lastError }) => say(lastError) },
          ]}
          actions={(receipt) =>
            receipt.status === 'FAILED' && <RetryReceipt key={receipt.orderNo} orderNo={receipt.orderNo} />
          }
          empty={
            status.value === 'ALL' && (
              <Empty
                icon={ReceiptText}
                title={t('No buyer has asked for one yet', '아직 신청된 현금영수증이 없습니다')}
              />
            )
          }
        />
      </Panel>
    </Page>
  );
}
