import { Anchor } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Result, Schemas } from '../../api.js';
import { count, dateTime, percent, won } from '../../format.js';
import { L } from '../../labels.js';
import { t } from '../../language.js';
import { say } from '../../say.js';
import { term } from '../../terms.js';
import { Rows } from '../../ui/list.js';
import { Facts, Panel } from '../../ui/page.js';
import { buyerLink, copyable, mono, stacked, Status, time, sellerLink } from '../../ui/values.js';
import { ISSUE_NUMBER, RetryReceipt } from './cash-receipts.js';

type Props = { order: Schemas['Order'] };

const wonIfAny = (amount: number): string | null => (amount === 0 ? null : won(amount));

export function Items({ order }: Props): ReactNode {
  function escrow(lineNo: number): ReactNode {
    const hold = order.escrow.find((held) => held.lineNo === lineNo);
    if (!hold) return null;
    const held = hold.status === 'HELD';
    const due = held && hold.autoReleaseAt && dateTime(hold.autoReleaseAt).slice(0, 10);
    return stacked(<Status of={held && hold.frozen ? 'FROZEN' : hold.status} />, due && t(`due ${due}`, `${due} 예정`));
  }

  return (
    <Panel title={t('Items', '상품')}>
      <Rows
        rows={order.items}
        columns={[
          {
            title: L.name,
            kind: 'prose',
            cell: ({ name, sku, taxFree }) => stacked(name, taxFree ? `${sku} · ${t('tax-free', '면세')}` : sku),
          },
          {
            title: L.seller,
            cell: ({ sellerId, feeBps }) => sellerId && stacked(sellerLink(sellerId), `${L.fee} ${percent(feeBps)}`),
          },
          {
            title: L.amount,
            kind: 'number',
            cell: ({ unitPrice, quantity, sellerDiscount, platformDiscount }) => {
              const discount = sellerDiscount + platformDiscount;
              const sum = `${count(quantity)} × ${won(unitPrice)}${discount ? ` − ${won(discount)}` : ''}`;
              return stacked(won(unitPrice * quantity - discount), sum);
            },
          },
          { title: L.refunded, kind: 'number', cell: ({ refundedAmount }) => wonIfAny(refundedAmount) },
          { title: term('HOLD'), cell: ({ lineNo }) => escrow(lineNo) },
        ]}
      />
    </Panel>
  );
}

export function Amounts({ order }: Props): ReactNode {
  const kept = order.items.reduce((total, line) => total + line.keptAmount, 0);
  const borne = order.items.reduce((total, line) => total + line.platformBorneAmount, 0);
  return (
    <Panel title={L.amount}>
      <Facts
        facts={[
          [L.gateway, wonIfAny(order.gatewayAmount)],
          [term('POINTS'), wonIfAny(order.pointAmount)],
          [term('WALLET'), wonIfAny(order.walletAmount)],
          [t('Total', '합계'), <b>{won(order.totalAmount)}</b>],
          [L.refunded, wonIfAny(-order.refundedAmount)],
          [t('Of that, borne by the platform', '그중 플랫폼 부담'), wonIfAny(borne)],
          [
            t('Remains', '남은 금액'),
            order.refundedAmount > 0 && <b>{won(order.totalAmount - order.refundedAmount)}</b>,
          ],
          [t('Of that, kept from returns', '그중 반품 차감액'), wonIfAny(kept)],
        ]}
      />
    </Panel>
  );
}

export function Details({ order }: Props): ReactNode {
  const { payment, gateway } = order;
  return (
    <Panel title={t('Details', '상세 정보')}>
      <Facts
        facts={[
          [L.buyer, buyerLink(order.buyerId)],
          [t('Reference', '참조번호'), copyable(order.reference)],
          [term('PAYMENT'), payment && <Status of={payment.status} />],
          [t('Method', '결제 수단'), payment?.method && term(payment.method)],
          [L.gateway, gateway && term(gateway)],
          [t('Gateway id', 'PG 주문번호'), gateway && copyable(order.checkout.gatewayOrderId)],
          [L.paymentKey, copyable(payment?.paymentKey)],
          [L.created, time(order.createdAt)],
          [t('Approved', '승인 일시'), time(payment?.approvedAt)],
          [t('Expires', '만료 일시'), order.status === 'PENDING_PAYMENT' && time(order.expiresAt)],
        ]}
      />
    </Panel>
  );
}

export function PaidWith({ order: { payment } }: Props): ReactNode {
  if (!payment || !(payment.card ?? payment.easyPay ?? payment.receiptUrl)) return null;
  const { card, easyPay, receiptUrl } = payment;
  const months = card?.installmentMonths ?? 0;
  return (
    <Panel title={t('Paid with', '결제 정보')}>
      <Facts
        facts={[
          [term('EASY_PAY'), easyPay?.provider],
          [t('Card issuer', '카드사'), card?.issuer],
          [t('Card number', '카드 번호'), card?.number],
          [
            t('Instalments', '할부'),
            card && (months > 1 ? t(`${months} months`, `${months}개월`) : t('Paid in full', '일시불')),
          ],
          [t('Approval number', '승인번호'), copyable(card?.approvalNo)],
          [
            t('Receipt', '영수증'),
            receiptUrl && (
              <Anchor href={receiptUrl} target="_blank" rel="noreferrer" inherit>
                {t('Open at the gateway', 'PG사에서 보기')}
              </Anchor>
            ),
          ],
        ]}
      />
    </Panel>
  );
}

export function Customer({ order: { customer } }: Props): ReactNode {
  return (
    customer && (
      <Panel title={t('Customer', '구매자 정보')}>
        <Facts
          facts={[
            [t('Name', '이름'), customer.name],
            [t('Phone', '전화번호'), copyable(customer.phone)],
            [t('Email', '이메일'), copyable(customer.email)],
          ]}
        />
      </Panel>
    )
  );
}

export function Coupons({ order: { discounts } }: Props): ReactNode {
  const bearers = { PLATFORM: t('The shop', '플랫폼'), SELLER: L.seller };
  return (
    discounts.length > 0 && (
      <Panel title={t('Coupons', '쿠폰')}>
        <Rows
          rows={discounts}
          columns={[
            { title: L.name, kind: 'prose', cell: ({ name }) => name },
            { title: t('Borne by', '부담 주체'), cell: ({ bearer }) => bearers[bearer] },
            {
              title: t('Lines', '적용 상품 번호'),
              kind: 'prose',
              cell: ({ lineNos }) => lineNos?.join(', ') ?? t('All', '전체'),
            },
            { title: L.amount, kind: 'number', cell: ({ amount }) => won(amount) },
          ]}
        />
      </Panel>
    )
  );
}

export function Metadata({ order: { metadata } }: Props): ReactNode {
  const entries = Object.entries(metadata);
  return (
    entries.length > 0 && (
      <Panel title={t('Metadata', '메타데이터')}>
        <Rows
          rows={entries}
          columns={[
            { title: t('Key', '키'), cell: ([key]) => mono(key) },
            { title: t('Value', '값'), kind: 'prose', cell: ([, value]) => value },
          ]}
        />
      </Panel>
    )
  );
}

export function VirtualAccount({ order }: Props): ReactNode {
  const account = order.payment?.virtualAccount;
  return (
    account && (
      <Panel title={term('VIRTUAL_ACCOUNT')}>
        <Facts
          facts={[
            [t('Bank', '은행'), account.bank],
            [t('Number', '계좌번호'), copyable(account.number)],
            [t('Deposit by', '입금 기한'), time(account.dueAt)],
          ]}
        />
      </Panel>
    )
  );
}

/** Shown only where the gateway limits a refund. */
export function RefundLimits({ order: { payment } }: Props): ReactNode {
  if (!payment || (payment.partlyCancelable && !payment.gatewayEscrow)) return null;
  const escrow = t(
    "In use. Register the shipment in the gateway's console.",
    '이용 중. PG사 관리자에서 배송 정보를 등록하세요.',
  );
  return (
    <Panel title={t('Limits at the gateway', 'PG사 제한')}>
      <Facts
        facts={[
          [t("Gateway's escrow", 'PG사 에스크로'), payment.gatewayEscrow ? escrow : t('Not in use', '이용 안 함')],
          [
            t('Partial refund', '부분 환불'),
            payment.partlyCancelable ? t('Possible', '가능') : t('Not possible', '불가'),
          ],
        ]}
      />
    </Panel>
  );
}

export function CashReceipt({
  receipt,
}: {
  receipt: Result<'GET /orders/{orderNo}/timeline'>['cashReceipt'];
}): ReactNode {
  return (
    receipt && (
      <Panel
        title={term('CASH_RECEIPT')}
        tools={receipt.status === 'FAILED' && <RetryReceipt orderNo={receipt.orderNo} />}
      >
        <Facts
          facts={[
            [L.status, <Status of={receipt.status} />],
            [L.amount, wonIfAny(receipt.amount)],
            [ISSUE_NUMBER, receipt.issueNumber],
            [L.lastError, say(receipt.lastError)],
          ]}
        />
      </Panel>
    )
  );
}
