export type Language = 'ko' | 'en';

const en = {
  language: 'en' as Language,
  otherLanguage: '한국어',
  won: (amount: number): string => `₩${amount.toLocaleString('en-US')}`,
  shop: 'Tongbo Tea Shop',
  intro:
    'An example shop: no real money moves. In the payment window, choose “Lose the reply” or “Close the browser”, ' +
    'then come back and watch the order come right.',

  goods: 'Goods',
  ownGoods: 'Our own',
  taxFree: 'Tax-free',
  paying: 'Paying',
  usePoints: 'Points to use',
  balance: (amount: string): string => `You have ${amount}`,
  gateways: {
    portone: ['PortOne', 'Charges in the window, even if you never come back'],
    toss: ['Toss Payments', 'Charges only once you are back'],
  },
  placeOrder: 'Order',
  orders: 'Your orders',

  order: 'Order',
  orderStatus: {
    PENDING_PAYMENT: 'Not paid',
    PAYMENT_IN_PROGRESS: 'Checking',
    WAITING_FOR_DEPOSIT: 'Awaiting deposit',
    PAID: 'Paid',
    CANCELED: 'Canceled',
    EXPIRED: 'Expired',
    FAILED: 'Failed',
  },
  payment: 'Payment',
  noPayment: 'None yet',
  paymentStatus: {
    IN_PROGRESS: 'In progress',
    UNKNOWN: 'Outcome unknown',
    WAITING_FOR_DEPOSIT: 'Account issued',
    DONE: 'Approved',
    PARTIAL_CANCELED: 'Partly refunded',
    CANCELED: 'Canceled',
    ABORTED: 'Not approved',
    EXPIRED: 'Expired',
  },
  holdStatus: { HELD: 'In escrow', RELEASED: 'Released', REFUNDED: 'Refunded' },
  refundStatus: { PENDING: 'Refund on its way', DONE: 'Refund', FAILED: 'Refund refused', REVERSED: 'Reversed' },
  points: 'Points',
  receipt: 'Receipt',
  pay: 'Pay',
  deposit: 'Deposit at the sandbox bank',
  refundOne: 'Refund one',
  confirmPurchase: 'Confirm the purchase',
  cancel: 'Cancel the order',
  webhooks: 'Webhooks that the shop received',
  noWebhooks: 'None since the shop started.',
  webhooksElsewhere: 'They go to your STORE_WEBHOOK_URL instead.',

  problem: 'That did not work',
  emptyCart: 'Choose at least one item.',
  unknownOutcome: 'The payment server did not answer. Check your orders before you try again.',
  home: 'Back to the goods',
};

export type Texts = typeof en;

const ko: Texts = {
  language: 'ko',
  otherLanguage: 'English',
  won: (amount) => `${amount.toLocaleString('ko-KR')}원`,
  shop: '통보상회',
  intro:
    '실제 돈은 오가지 않는 예제 상점입니다. 결제창에서 ‘응답 유실’이나 ‘브라우저 닫기’를 고른 뒤, ' +
    '돌아와서 주문이 바로잡히는 모습을 확인해 보세요.',

  goods: '상품',
  ownGoods: '직접 판매',
  taxFree: '면세',
  paying: '결제 방법',
  usePoints: '사용할 포인트',
  balance: (amount) => `보유 ${amount}`,
  gateways: {
    portone: ['포트원', '돌아오지 않아도 결제창에서 바로 결제됩니다'],
    toss: ['토스페이먼츠', '상점으로 돌아와야 결제됩니다'],
  },
  placeOrder: '주문하기',
  orders: '내 주문',

  order: '주문',
  orderStatus: {
    PENDING_PAYMENT: '결제 전',
    PAYMENT_IN_PROGRESS: '확인 중',
    WAITING_FOR_DEPOSIT: '입금 대기',
    PAID: '결제 완료',
    CANCELED: '취소됨',
    EXPIRED: '기한 만료',
    FAILED: '실패',
  },
  payment: '결제',
  noPayment: '아직 없음',
  paymentStatus: {
    IN_PROGRESS: '진행 중',
    UNKNOWN: '결과 확인 중',
    WAITING_FOR_DEPOSIT: '계좌 발급',
    DONE: '승인',
    PARTIAL_CANCELED: '부분 환불',
    CANCELED: '취소됨',
    ABORTED: '승인 실패',
    EXPIRED: '기한 만료',
  },
  holdStatus: { HELD: '에스크로 보관', RELEASED: '구매 확정', REFUNDED: '환불됨' },
  refundStatus: { PENDING: '환불 진행 중', DONE: '환불', FAILED: '환불 거절', REVERSED: '환불 철회' },
  points: '포인트',
  receipt: '영수증',
  pay: '결제하기',
  deposit: '샌드박스 은행에서 입금하기',
  refundOne: '1개 환불',
  confirmPurchase: '구매 확정하기',
  cancel: '주문 취소하기',
  webhooks: '상점이 받은 웹훅',
  noWebhooks: '상점을 연 뒤로 받은 웹훅이 없습니다.',
  webhooksElsewhere: '웹훅은 설정한 STORE_WEBHOOK_URL로 전송됩니다.',

  problem: '처리하지 못했습니다',
  emptyCart: '상품을 하나 이상 골라 주세요.',
  unknownOutcome: '결제 서버가 응답하지 않았습니다. 다시 시도하기 전에 주문 내역을 확인해 주세요.',
  home: '상품으로 돌아가기',
};

export const TEXTS: Record<Language, Texts> = { ko, en };
