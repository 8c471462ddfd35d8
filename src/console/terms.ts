import { GATEWAY_LABELS } from '../client/generated/gateways.js';
import type { Schemas } from './api.js';
import { t } from './language.js';

type Account = Schemas['LedgerLine']['account'];

const ACCOUNT_NAMES: Record<Account, string> = {
  cash: t('Cash', '현금'),
  gateway_receivable: t('Gateway receivable', 'PG 미수금'),
  buyer_receivable: t('Buyer receivable', '구매자 미수금'),
  vat_receivable: t('VAT receivable', '부가세 대급금'),
  escrow_held: t('Escrow held', '에스크로 예수금'),
  seller_payable: t('Seller payable', '판매자 미지급금'),
  refunds_payable: t('Refunds payable', '환불 미지급금'),
  points_outstanding: t('Points outstanding', '포인트 부채'),
  wallet_outstanding: t('Wallet outstanding', '선불 충전금'),
  vat_payable: t('VAT payable', '부가세 예수금'),
  withholding_payable: t('Withholding payable', '원천세 예수금'),
  opening_equity: t('Opening equity', '기초 자본'),
  sales: t('Sales', '매출'),
  commission: t('Commission', '수수료 수익'),
  gateway_fees: t('Gateway fees', 'PG 수수료'),
  bank_fees: t('Bank fees', '은행 수수료'),
  write_offs: t('Write-offs', '잡손실'),
  point_expense: t('Point expense', '포인트 비용'),
  promotion_expense: t('Promotion expense', '판매 촉진비'),
  seller_adjustments: t('Seller adjustments', '판매자 조정'),
  goodwill_expense: t('Goodwill expense', '고객 보상비'),
  dispute_losses: t('Dispute losses', '분쟁 손실'),
};
export const ACCOUNTS = Object.keys(ACCOUNT_NAMES) as Account[];

type Gateway = keyof typeof GATEWAY_LABELS;
export const GATEWAYS = Object.keys(GATEWAY_LABELS) as Gateway[];
const GATEWAY_TERMS = Object.fromEntries(
  Object.entries(GATEWAY_LABELS).map(([name, { en, ko }]) => [name, t(en, ko)]),
) as Record<Gateway, string>;

/** What the API's codes are called here. `scope:CODE` is for a code that reads otherwise in that scope. */
const TERMS = {
  ALL: t('All', '전체'),
  ...GATEWAY_TERMS,

  CREATED: t('Created', '생성'),
  PENDING_PAYMENT: t('Awaiting payment', '결제 대기'),
  PAYMENT_IN_PROGRESS: t('Paying', '결제 중'),
  WAITING_FOR_DEPOSIT: t('Awaiting deposit', '입금 대기'),
  PAID: t('Paid', '결제 완료'),
  CANCELED: t('Canceled', '취소'),
  PARTIAL_CANCELED: t('Partly refunded', '부분 취소'),
  EXPIRED: t('Expired', '만료'),
  FAILED: t('Failed', '실패'),
  IN_PROGRESS: t('In progress', '진행 중'),
  UNKNOWN: t('Unknown', '결과 미확인'),
  ABORTED: t('Declined', '승인 실패'),
  PENDING: t('Pending', '대기'),
  RUNNING: t('Running', '실행 중'),
  DONE: t('Done', '완료'),
  SUCCEEDED: t('Succeeded', '성공'),
  HELD: t('Held', '보관 중'),
  FROZEN: t('Frozen', '동결'),
  RELEASED: t('Released', '구매 확정'),
  REFUNDED: t('Refunded', '환불'),
  OPEN: t('Open', '미처리'),
  APPROVED: t('Approved', '승인'),
  REJECTED: t('Rejected', '반려'),
  'review:REJECTED': t('Rejected', '거절'),
  WITHDRAWN: t('Withdrawn', '철회'),
  RESOLVED: t('Resolved', '처리 완료'),
  HEALED: t('Healed', '자동 해소'),
  ENABLED: t('Enabled', '사용 중'),
  DISABLED: t('Disabled', '사용 안 함'),
  'period:OPEN': t('Open', '마감 전'),
  CLOSED: t('Closed', '마감'),
  'payout:PENDING': t('To pay', '지급 대기'),
  'payout:PAID': t('Paid', '지급 완료'),
  EXPORTED: t('In a file', '이체 중'),
  RETURNED: t('Returned', '반송'),
  CARRIED_FORWARD: t('Carried forward', '이월'),
  SET_OFF: t('Already kept back from a payout', '지급 시 선차감분'),
  SET_OFF_REVERSED: t('That payout was returned', '선차감분 취소(반송)'),
  ADJUSTMENT: t('Adjustment', '조정'),
  SELLER_ADJUSTMENT: t('Seller adjustment', '판매자 정산 조정'),
  SELLER_BALANCE: t("The seller's balance", '판매자 정산 잔액'),
  CORPORATE: t('Corporation', '법인사업자'),
  SOLE_PROPRIETOR: t('Sole proprietor', '개인사업자'),
  INDIVIDUAL: t('Individual', '개인'),
  DAILY: t('Daily', '매일'),
  WEEKLY: t('Weekly', '매주'),
  SEMI_MONTHLY: t('Twice a month', '월 2회'),
  MONTHLY: t('Monthly', '매월'),
  ON_HOLD: t('Left out: on hold', '제외: 지급 보류'),
  NO_ACCOUNT: t('Left out: no bank account', '제외: 계좌 미등록'),
  ACCOUNT_UNCONFIRMED: t('Left out: changed account not confirmed', '제외: 변경된 계좌 미확인'),
  NOTHING_OWED: t('Left out: refunds took back all that was due', '제외: 환불로 지급할 잔액 없음'),
  FILE_FULL: t('Left out: the file is full, so make another', '제외: 파일이 가득 참(파일을 하나 더 만드세요)'),

  CARD: t('Card', '카드'),
  EASY_PAY: t('Easy pay', '간편결제'),
  TRANSFER: t('Bank transfer', '계좌이체'),
  VIRTUAL_ACCOUNT: t('Virtual account', '가상계좌'),
  MOBILE: t('Mobile', '휴대폰'),
  GIFT_CERTIFICATE: t('Gift certificate', '상품권'),
  OTHER: t('Other', '기타'),
  POINTS: t('Points', '포인트'),
  WALLET: t('Wallet', '선불 지갑'),

  ORDER: t('Order', '주문'),
  PAYMENT: t('Payment', '결제'),
  WEBHOOK: t('Webhook', '웹훅'),
  REFUND: t('Refund', '환불'),
  COMPENSATION: t('Compensation', '보상 취소'),
  HOLD: t('Escrow', '에스크로'),
  LEDGER: t('Ledger', '원장'),
  REVIEW: t('Fraud review', '이상거래 심사'),
  APPROVAL: t('Request for approval', '승인 요청'),
  CASH_RECEIPT: t('Cash receipt', '현금영수증'),
  SALE: t('Sale', '판매'),
  CUSTOMER: t('Buyer', '구매자'),
  OPERATOR: t('Operator', '운영자'),
  FRAUD: t('Fraud', '이상거래'),
  GATEWAY: t('Gateway', 'PG사'),
  FILE: t('File', '파일'),
  FORCE_CANCEL: t('Forced cancel', '강제 취소'),
  REASSIGN_CANCEL: t('Lines of a cancel', '취소 상품 지정'),
  KEEP_CANCEL: t('Leave a cancel as booked', '취소 그대로 확정'),
  GATEWAY_SHARE_GONE: t(
    "It took all of the gateway's share, and points or wallet remain.",
    'PG 결제분은 모두 취소되었고 포인트나 지갑 결제분이 남아 있습니다.',
  ),
  LOST_REFUND: t(
    'Tongbo sent it for a refund that the database lacks, as after a restore.',
    'Tongbo가 요청한 취소이지만 백업 복원 등으로 환불 기록이 없습니다.',
  ),
  POINTS_FIRST: t('Points first', '포인트 먼저'),
  GATEWAY_FIRST: t("Gateway's share first", 'PG 결제분 먼저'),
  PROPORTIONAL: t('In proportion', '결제 비율대로'),
  SELLER: t('Seller', '판매자'),
  PLATFORM: t('Platform', '플랫폼'),
  REFUND_DOUBT: t('Refund in doubt', '환불 결과 확정'),
  PAYOUT: t('Mark as paid', '지급 완료 처리'),
  JOURNAL_ENTRY: t('Manual entry', '수기 분개'),
  PERIOD_CLOSE: t('Close a month', '월 마감'),
  PAYOUT_RETURN: t('Mark as returned', '반송 처리'),
  PAYMENT_METHOD: t('The method that paid', '원 결제 수단'),
  BANK_ACCOUNT: t('Bank account', '은행 계좌'),
  BALANCE_ADJUSTMENT: t('Balance adjustment', '잔액 조정'),
  INTERNAL_ONLY: t('Only in our books', '우리 장부에만 있음'),
  EXTERNAL_ONLY: t('Only at the gateway', 'PG사에만 있음'),
  AMOUNT_MISMATCH: t('Amounts differ', '금액 불일치'),

  WAITING_FOR_PAYMENT: t('Awaiting payment', '결제 대기'),
  ISSUED: t('Issued', '발급'),
  ISSUED_BY_GATEWAY: t('Issued by the gateway', 'PG사 발급'),
  NOT_NEEDED: t('Not needed', '발급 불필요'),
  PERSONAL: t('Personal', '소득공제'),
  BUSINESS: t('Business', '지출증빙'),

  GRANTED: t('Granted', '지급'),
  EARNED: t('Earned', '적립'),
  TOPPED_UP: t('Topped up', '충전'),
  SPENT: t('Spent', '사용'),
  RESTORED: t('Restored', '복원'),
  TOP_UP_REFUNDED: t('Top-up refunded', '충전 환불'),
  REVERSED: t('Reversed', '입금 취소'),
  TAKEN_BACK: t('Taken back', '회수'),
  ADJUSTED: t('Adjusted', '조정'),

  'rule:REVIEW': t('Review', '심사'),
  BLOCK: t('Block', '차단'),
  AMOUNT: t('Large order', '고액 주문'),
  VELOCITY: t('Velocity', '단기간 반복'),
  BLOCKLIST: t('Blocklist', '차단 목록'),

  admin: t('Admin', '관리자'),
  support: t('Support', '고객 지원'),
  finance: t('Finance', '재무'),
  viewer: t('Viewer', '조회 전용'),

  ...ACCOUNT_NAMES,

  'payment.confirmed': t('Payment confirmed', '결제 승인'),
  'payment.canceled': t('Payment refunded', '결제 취소'),
  'payment.reversed': t('Deposit reversed', '입금 취소'),
  'refund.reassigned': t('Cancel moved to its lines', '취소 상품 지정'),
  'charge.rejected': t('Charge to return', '반환할 결제'),
  'charge.returned': t('Charge returned', '결제 반환'),
  'gateway.paid_out': t('Gateway payout', 'PG 정산 입금'),
  'value.issued': t('Balance changed', '잔액 변동'),
  'value.debt_changed': t('Debt changed', '미수금 변동'),
  'sale.accrued': t('Sale accrued', '판매 확정'),
  'sale.reclaimed': t('Sale reclaimed', '판매 환수'),
  'seller.adjusted': t('Seller adjusted', '판매자 조정'),
  manual: t('Manual entry', '수기 분개'),
  'payout.paid': t('Payout made', '판매자 지급'),
  'payout.returned': t('Payout returned', '지급 반송'),

  statements: t('Statements', '정산서'),
  sellers: t('Sellers', '판매자'),
  payments: t('Payments', '결제'),
  refunds: t('Refunds', '환불'),
  deposits: t('Deposits', '입금 내역'),
  overdue: t('Overdue', '입금 지연'),
  balances: t('Balances', '계정별 잔액'),
  vat: t('VAT', '부가세'),
  'seller-sales': t('Seller sales', '판매대행 매출'),
  withholding: t('Withholding', '원천징수'),
  trialBalance: t('Trial balance', '시산표'),
  entries: t('Journal', '분개장'),
};

export type Term = keyof typeof TERMS;
export type Scope = 'payout' | 'period' | 'review' | 'rule';

/** A code that a newer server has added is shown as it is. */
export function term(code: Term, scope?: Scope): string {
  return TERMS[`${scope}:${code}` as Term] ?? TERMS[code] ?? code;
}

const COLORS: Record<string, Term[]> = {
  teal: ['PAID', 'DONE', 'SUCCEEDED', 'RELEASED', 'APPROVED', 'RESOLVED', 'HEALED', 'ISSUED', 'ENABLED'],
  blue: ['PAYMENT_IN_PROGRESS', 'IN_PROGRESS', 'RUNNING', 'WAITING_FOR_DEPOSIT', 'HELD', 'EXPORTED'],
  orange: ['UNKNOWN', 'PENDING', 'OPEN', 'FROZEN', 'REVIEW', 'INTERNAL_ONLY', 'EXTERNAL_ONLY', 'AMOUNT_MISMATCH'],
  red: ['FAILED', 'ABORTED', 'REJECTED', 'RETURNED', 'BLOCK'],
};

export function colorOf(code: Term): string {
  return Object.keys(COLORS).find((color) => COLORS[color]!.includes(code)) ?? 'gray';
}
