import type { ExportLayout, ExportStatuses } from '../export-layout.js';

const STATUSES: ExportStatuses = {
  positive: ['완료', '결제완료', '입금완료'],
  negative: ['취소', '결제취소', '전체취소', '부분취소'],
  ignored: ['결제실패', '실패', '입금대기', '입금전취소', '만료', '기한만료'],
};

export const TOSS_EXPORTS: ExportLayout[] = [
  {
    name: 'Toss transactions',
    labels: {
      orderId: ['주문번호'],
      amount: ['결제·취소액', '입금·취소액'],
      transactionAt: ['결제·취소일시', '입금·취소일시'],
      status: ['결제상태'],
    },
    optional: ['status'],
    statuses: STATUSES,
  },
  // The download and the screen have different labels for the day of the sale.
  ...['결제일', '원거래 승인일'].map((soldAt): ExportLayout => ({
    name: 'Toss settlement by item',
    labels: {
      orderId: ['주문번호'],
      amount: ['결제·취소액'],
      transactionAt: [soldAt],
      canceledAt: ['취소일시'],
      status: ['결제상태'],
    },
    optional: ['canceledAt', 'status'],
    statuses: STATUSES,
  })),
];
