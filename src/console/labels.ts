import { t } from './language.js';

/** The headings and labels that several pages share. */
export const L = {
  account: t('Account', '계정'),
  amount: t('Amount', '금액'),
  bankAccount: t('Bank account', '계좌'),
  buyer: t('Buyer', '구매자'),
  created: t('Created', '생성 일시'),
  credit: t('Credit', '대변'),
  date: t('Date', '날짜'),
  debit: t('Debit', '차변'),
  decision: t('Decision', '처리 내역'),
  fee: t('Fee', '수수료'),
  from: t('From', '시작일'),
  gateway: t('Gateway', 'PG사'),
  kind: t('Kind', '유형'),
  lastError: t('Last error', '마지막 오류'),
  method: t('Method', '결제 수단'),
  month: t('Month', '월'),
  name: t('Name', '이름'),
  net: t('Net', '지급액'),
  note: t('Note', '메모'),
  operator: t('Operator', '운영자'),
  order: t('Order', '주문'),
  paymentKey: t('Payment key', '결제 키'),
  reason: t('Reason', '사유'),
  refunded: t('Refunded', '환불'),
  retry: t('Retry', '재시도'),
  role: t('Role', '역할'),
  save: t('Save', '저장'),
  seller: t('Seller', '판매자'),
  sellerId: t('Seller id', '판매자 ID'),
  status: t('Status', '상태'),
  time: t('Time', '일시'),
  to: t('To', '종료일'),
  tries: t('Tries', '시도'),
  vat: t('VAT', '부가세'),
};

/** Around the actions that take two people. */
export const REQUEST = {
  effect: t('Nothing moves until another operator approves it.', '다른 운영자가 승인해야 실행됩니다.'),
  done: t('Requested. Another operator must approve it.', '요청했습니다. 다른 운영자의 승인을 기다립니다.'),
};
