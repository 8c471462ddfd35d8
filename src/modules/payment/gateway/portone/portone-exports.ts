import type { ExportLayout } from '../export-layout.js';

/** The reconciliation menu's table by transaction. These are its labels on screen, and a download may have others. */
export const PORTONE_DEPOSIT_LAYOUT: ExportLayout = {
  name: 'PortOne settlement by transaction',
  labels: {
    orderId: ['고객사 결제번호', '주문번호'],
    amount: ['거래금액'],
    transactionAt: ['거래일', '거래일시'],
    feeAmount: ['PG수수료'],
    feeVatAmount: ['PG수수료 부가세'],
    payoutAmount: ['정산금액'],
    paidOutDate: ['정산일'],
  },
  optional: ['paidOutDate'],
};
