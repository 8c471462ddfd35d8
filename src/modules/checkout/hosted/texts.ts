import type { Language } from '../../../platform/http/pages.js';

const ko = {
  locale: 'ko-KR',
  otherLanguage: 'English',
  won: (digits: string): string => `${digits}원`,
  checkout: '결제',
  topUp: '지갑 충전',
  testMode: '테스트 결제라 청구되지 않습니다.',
  needsScript: '결제하려면 브라우저에서 자바스크립트를 켜 주세요.',

  summary: '주문 내역',
  discount: '할인',
  total: '주문 금액',
  points: '포인트',
  wallet: '지갑',
  toPay: '결제할 금액',
  paid: '결제한 금액',
  refunded: '환불된 금액',
  orderNo: '주문번호',
  method: '결제 수단',
  methods: {
    CARD: ['카드', '신용·체크카드, 간편결제'],
    EASY_PAY: ['간편결제', '네이버페이, 카카오페이 등'],
    MOBILE: ['휴대폰', '다음 달 통신 요금과 함께 청구'],
    TRANSFER: ['계좌이체', '내 계좌에서 바로 이체'],
    VIRTUAL_ACCOUNT: ['가상계좌', '발급받은 계좌로 기한 안에 입금'],
  },
  pay: (amount: string): string => `${amount} 결제하기`,
  tooSmall: '결제할 금액이 너무 적어 쓸 수 있는 결제 수단이 없습니다. 상점에서 주문을 바꿔 주세요.',
  complete: '결제 완료하기',
  payBefore: (time: string): string => `${time}까지 결제해 주세요.`,
  backToShop: '상점으로 돌아가기',
  tryAgain: '다시 시도',
  terms: '이용약관',
  refundPolicy: '환불 정책',
  support: '고객센터',

  customer: {
    title: '구매자 정보',
    name: '이름',
    phone: '휴대폰 번호',
    email: '이메일',
    why: '결제에 필요한 정보로, 결제대행사에 전달됩니다.',
    invalid: '구매자 정보를 다시 확인해 주세요.',
  },

  paidWith: {
    title: '결제 정보',
    easyPay: '간편결제',
    issuer: '카드사',
    number: '카드 번호',
    installments: '할부',
    inFull: '일시불',
    months: (count: number): string => `${count}개월`,
    approvalNo: '승인번호',
    receipt: '영수증',
    view: '영수증 보기',
  },

  stages: {
    waiting: ['결제를 확인하고 있어요', '다시 결제하지 마세요. 이 창을 닫아도 결과는 주문에 반영됩니다.'],
    deposit: ['입금을 기다리고 있어요', '아래 계좌로 정확한 금액을 한 번에 보내 주세요.'],
    paid: ['결제가 완료되었어요', '주문해 주셔서 감사합니다.'],
    canceled: ['취소된 주문이에요', '결제한 금액이 있다면 결제한 수단으로 돌려드립니다.'],
    failed: ['주문을 완료하지 못했어요', '청구된 금액은 돌려드립니다. 상점에서 다시 주문해 주세요.'],
  },
  gone: ['사용할 수 없는 링크예요', '주소가 잘못되었거나 기한이 지났습니다. 상점에서 주문을 확인해 주세요.'],
  trouble: ['잠시 문제가 생겼어요', '잠시 후 다시 시도해 주세요. 두 번 결제되지 않습니다.'],

  bank: '은행',
  account: '계좌번호',
  depositAmount: '입금할 금액',
  depositBy: '입금 기한',
  copy: '복사',
  copied: '복사됨',

  receipt: {
    title: '현금영수증',
    PERSONAL: '소득공제',
    BUSINESS: '지출증빙',
    number: '휴대폰 번호 또는 사업자등록번호',
    request: '현금영수증 신청',
    requested: '현금영수증 신청을 받았습니다. 결제창에서도 신청했다면 결제창에서 신청한 것만 발급됩니다.',
    issued: '현금영수증이 발급되었습니다.',
    byWindow: '결제창에서 신청한 현금영수증이 발급되었습니다.',
    byWindowInstead:
      '결제창에서 신청한 현금영수증이 발급되어, 따로 신청한 현금영수증은 발급되지 않았습니다. 바꾸려면 상점에 문의해 주세요.',
    notIssued: '현금영수증이 발급되지 않았습니다. 번호를 확인하고 다시 신청해 주세요.',
    invalid: '번호를 다시 확인해 주세요.',
    exists: '이미 현금영수증이 발급된 주문입니다.',
    failed: '현금영수증을 신청하지 못했습니다. 상점에 문의해 주세요.',
  },

  notices: {
    canceled: '결제를 취소했습니다. 청구된 금액은 없습니다.',
    declined: '결제가 승인되지 않았습니다. 다른 카드나 결제 수단으로 다시 시도해 주세요.',
    unpaid: '결제가 완료되지 않았습니다. 다시 시도하거나 다른 결제 수단을 써 주세요.',
    returned: '이전 결제는 이 주문에 쓸 수 없어 돌려드립니다. 다시 결제해 주세요.',
    /** The window says that the order is paid. The page keeps waiting for as long as a lookup does not agree. */
    checking: '결제를 확인하고 있어요. 다시 결제하지 마세요.',
    stock: '재고가 부족한 상품이 있어 결제하지 못했습니다.',
    balance: '포인트나 지갑 잔액이 부족해 결제하지 못했습니다.',
    cap: '충전하면 지갑 보유 한도를 넘어 결제하지 못했습니다.',
    mismatch: '결제 정보가 주문과 다릅니다. 다시 시도해 주세요.',
    refused: '이 주문을 결제하지 못했습니다. 상점에 문의해 주세요.',
    notOffered: '이 주문에는 쓸 수 없는 결제 수단입니다. 다른 결제 수단을 선택해 주세요.',
    unreachable: '결제창을 열지 못했습니다. 잠시 후 다시 시도해 주세요.',
  },
};

export type Texts = typeof ko;
export type Notice = keyof Texts['notices'];

const en: Texts = {
  locale: 'en-US',
  otherLanguage: '한국어',
  won: (digits) => `₩${digits}`,
  checkout: 'Checkout',
  topUp: 'Wallet top-up',
  testMode: 'A test: no real money moves.',
  needsScript: 'Turn on JavaScript in your browser to pay.',

  summary: 'Your order',
  discount: 'Discount',
  total: 'Order total',
  points: 'Points',
  wallet: 'Wallet',
  toPay: 'To pay',
  paid: 'Paid',
  refunded: 'Refunded',
  orderNo: 'Order number',
  method: 'Pay with',
  methods: {
    CARD: ['Card', 'Credit, debit or a payment app'],
    EASY_PAY: ['Easy pay', 'Naver Pay, Kakao Pay and others'],
    MOBILE: ['Phone', 'Added to your next phone bill'],
    TRANSFER: ['Bank transfer', 'Straight from your account'],
    VIRTUAL_ACCOUNT: ['Virtual account', 'Deposit later, into an account made for this order'],
  },
  pay: (amount) => `Pay ${amount}`,
  tooSmall: 'This amount is too small for the ways to pay here. Please change your order at the shop.',
  complete: 'Complete payment',
  payBefore: (time) => `Pay by ${time}.`,
  backToShop: 'Back to the shop',
  tryAgain: 'Try again',
  terms: 'Terms',
  refundPolicy: 'Refund policy',
  support: 'Support',

  customer: {
    title: 'Your details',
    name: 'Name',
    phone: 'Mobile number',
    email: 'Email',
    why: 'These are passed to the payment provider, which needs them.',
    invalid: 'Please check your details.',
  },

  paidWith: {
    title: 'Your payment',
    easyPay: 'Easy pay',
    issuer: 'Card issuer',
    number: 'Card number',
    installments: 'Instalments',
    inFull: 'Paid in full',
    months: (count) => `${count} months`,
    approvalNo: 'Approval number',
    receipt: 'Receipt',
    view: 'View the receipt',
  },

  stages: {
    waiting: ['Checking your payment', 'Do not pay again. Your order will be updated even if you close this page.'],
    deposit: ['Waiting for your deposit', 'Send the exact amount to this account, in one transfer.'],
    paid: ['Payment complete', 'Thank you for your order.'],
    canceled: ['This order was canceled', 'Anything you paid goes back the way it came.'],
    failed: ['We could not complete this order', 'What you were charged will be returned. Please order again.'],
  },
  gone: ['This link does not work', 'It is wrong or has expired. Check your order at the shop.'],
  trouble: ['Something went wrong', 'Please try again in a moment. You will not be charged twice.'],

  bank: 'Bank',
  account: 'Account',
  depositAmount: 'Amount',
  depositBy: 'Due',
  copy: 'Copy',
  copied: 'Copied',

  receipt: {
    title: 'Cash receipt',
    PERSONAL: 'Personal',
    BUSINESS: 'Business',
    number: 'Mobile or business registration number',
    request: 'Request a cash receipt',
    requested:
      'We have your request for a cash receipt. If you also asked in the payment window, only that one is issued.',
    issued: 'Your cash receipt has been issued.',
    byWindow: 'A cash receipt was issued through the payment window.',
    byWindowInstead:
      'A cash receipt was issued through the payment window. Your request for another was not used. To change it, contact the shop.',
    notIssued: 'Your cash receipt could not be issued. Check the number and ask again.',
    invalid: 'Please check the number.',
    exists: 'This order already has a cash receipt.',
    failed: 'We could not request a cash receipt. Please contact the shop.',
  },

  notices: {
    canceled: 'You left the payment window. Nothing was charged.',
    declined: 'The payment was declined. Try another card or another way to pay.',
    unpaid: 'The payment did not go through. Try again, or use another way to pay.',
    returned: 'Your last payment could not be used for this order, and goes back to you. Please pay again.',
    checking: 'We are checking your payment. Do not pay again.',
    stock: 'An item is out of stock, so the order was not paid.',
    balance: 'You no longer have enough points or wallet balance, so the order was not paid.',
    cap: 'This top-up would take your wallet past its limit, so it was not paid.',
    mismatch: 'That payment did not match this order. Please try again.',
    refused: 'This order could not be paid. Please contact the shop.',
    notOffered: 'This order cannot be paid that way. Please choose another method.',
    unreachable: 'The payment window did not open. Please try again in a moment.',
  },
};

export const TEXTS: Record<Language, Texts> = { ko, en };

/** What a buyer can be told about an order whose charge we turned away. */
const OBSTACLES: Partial<Record<string, Notice>> = {
  OUT_OF_STOCK: 'stock',
  INSUFFICIENT_POINTS: 'balance',
  INSUFFICIENT_WALLET: 'balance',
  WALLET_CAP_EXCEEDED: 'cap',
};

const REFUSALS: Partial<Record<string, Notice>> = {
  ...OBSTACLES,
  PAYMENT_DECLINED: 'declined',
  AMOUNT_MISMATCH: 'mismatch',
  VALIDATION_FAILED: 'mismatch',
};

export function noticeFor(code: string): Notice {
  return REFUSALS[code] ?? 'refused';
}

/** The other notices ask the buyer to try again, which a failed order does not allow. */
export function failureNotice(texts: Texts, code = ''): string | undefined {
  const notice = OBSTACLES[code];
  return notice && texts.notices[notice];
}

/** A link can only choose among our own notices, never put words on the page. */
export function noticeOf(name: unknown): Notice | undefined {
  return (Object.keys(ko.notices) as Notice[]).find((notice) => notice === name);
}

export function formatWon(texts: Texts, amount: number): string {
  return texts.won(amount.toLocaleString('en-US'));
}

/** Banks keep Seoul's time wherever the buyer is. */
export function formatTime(texts: Texts, instant: string): string {
  const options = { timeZone: 'Asia/Seoul', month: 'short', day: 'numeric' } as const;
  const time = new Date(instant).toLocaleString(texts.locale, { ...options, hour: 'numeric', minute: '2-digit' });
  return `${time} (KST)`;
}
