export type Language = 'ko' | 'en';

const en = {
  otherLanguage: '한국어',
  sandbox: 'Sandbox',
  noRealMoney: 'No real money moves here.',
  won: (amount: number): string => `₩${amount.toLocaleString('en-US')}`,

  windowTitle: 'Test payment',
  standsInFor: { toss: 'In place of Toss Payments', portone: 'In place of PortOne' },
  method: 'Payment method',
  methods: {
    CARD: ['Card', 'Test card 4330-12**-****-123*'],
    EASY_PAY: ['Easy pay', 'An app that holds the test card'],
    MOBILE: ['Phone', 'On a test phone bill'],
    TRANSFER: ['Bank transfer', 'From a test account'],
    VIRTUAL_ACCOUNT: ['Virtual account', 'Deposit later, at the sandbox bank'],
  },
  cashReceipt: 'Issue a cash receipt',
  escrow: "Use the gateway's escrow",
  app: 'App',
  apps: { NAVERPAY: 'Naver Pay', KAKAOPAY: 'Kakao Pay', TOSSPAY: 'Toss Pay' },
  installments: 'Instalments',
  plan: (months: number): string => (months === 0 ? 'Single payment' : `${months} months`),
  pay: (amount: string): string => `Pay ${amount}`,
  quit: 'Cancel',
  failures: 'Or make it go wrong',
  actions: {
    decline: ['Decline', 'The issuer or the bank refuses the payment.'],
    loseReply: ['Lose the reply', "The payment goes through, but the shop's server gets no answer."],
    abandon: ['Close the browser', 'You finish here, and never return to the shop.'],
  },

  cardTitle: 'Register a test card',
  testCard: 'Test card',
  cards: {
    good: ['A good card', 'Every charge goes through.'],
    soft: ['A card at its limit', 'Charges are declined, and may be tried again another day.'],
    hard: ['A stopped card', 'Charges are declined for good.'],
  },
  register: 'Register',

  abandonedTitle: 'You closed the browser',
  abandoned: {
    toss: 'Nothing is charged until the shop confirms. It does not know to, so this payment expires in 10 minutes.',
    portone:
      'The shop has not seen you come back. It must learn the outcome from a webhook, or by asking. Open the shop again to see.',
  },
  goneTitle: 'This window has closed',
  gone: 'A payment window lasts 30 minutes. Start again from the shop.',
  returning: 'Returning to the shop',

  bankTitle: 'Sandbox bank',
  bankIntro: 'Virtual accounts that wait for a deposit, newest first.',
  noAccounts: 'No account is waiting. Pay an order by virtual account, and it shows here.',
  bank: 'Shinhan Bank',
  dueBy: (time: string): string => `Due by ${time} (Seoul)`,
  deposit: (amount: string): string => `Deposit ${amount}`,
  deposited: (account: string): string => `Deposited to ${account}.`,
};

export type Texts = typeof en;

const ko: Texts = {
  otherLanguage: 'English',
  sandbox: '샌드박스',
  noRealMoney: '실제 돈은 오가지 않습니다.',
  won: (amount) => `${amount.toLocaleString('ko-KR')}원`,

  windowTitle: '테스트 결제',
  standsInFor: { toss: '토스페이먼츠 대신 열린 결제창', portone: '포트원 대신 열린 결제창' },
  method: '결제 수단',
  methods: {
    CARD: ['카드', '테스트 카드 4330-12**-****-123*'],
    EASY_PAY: ['간편결제', '테스트 카드를 등록한 앱'],
    MOBILE: ['휴대폰', '테스트 통신 요금에 합산'],
    TRANSFER: ['계좌이체', '테스트 계좌에서 출금'],
    VIRTUAL_ACCOUNT: ['가상계좌', '샌드박스 은행에서 나중에 입금'],
  },
  cashReceipt: '현금영수증 발급',
  escrow: '구매안전서비스(에스크로) 이용',
  app: '간편결제 앱',
  apps: { NAVERPAY: '네이버페이', KAKAOPAY: '카카오페이', TOSSPAY: '토스페이' },
  installments: '할부',
  plan: (months) => (months === 0 ? '일시불' : `${months}개월`),
  pay: (amount) => `${amount} 결제하기`,
  quit: '취소',
  failures: '실패 상황 만들어 보기',
  actions: {
    decline: ['승인 거절', '카드사나 은행이 결제를 거절합니다.'],
    loseReply: ['응답 유실', '결제는 되지만 상점 서버는 응답을 받지 못합니다.'],
    abandon: ['브라우저 닫기', '결제창을 마친 뒤 상점으로 돌아가지 않습니다.'],
  },

  cardTitle: '테스트 카드 등록',
  testCard: '테스트 카드',
  cards: {
    good: ['정상 카드', '결제가 모두 승인됩니다.'],
    soft: ['한도를 다 쓴 카드', '결제가 거절되며, 다른 날 다시 시도할 수 있습니다.'],
    hard: ['정지된 카드', '결제가 거절되며, 다시 시도해도 승인되지 않습니다.'],
  },
  register: '등록하기',

  abandonedTitle: '브라우저를 닫았습니다',
  abandoned: {
    toss: '상점이 승인을 요청해야 결제됩니다. 상점은 이 결제를 모르므로 10분 뒤에 만료됩니다.',
    portone:
      '구매자가 돌아오지 않았으므로 상점은 웹훅이나 조회로 결과를 알아내야 합니다. 상점을 다시 열어 확인해 보세요.',
  },
  goneTitle: '닫힌 결제창입니다',
  gone: '결제창은 30분 동안만 열려 있습니다. 상점에서 다시 시작해 주세요.',
  returning: '상점으로 돌아가는 중',

  bankTitle: '샌드박스 은행',
  bankIntro: '입금을 기다리는 가상계좌를 최신순으로 보여 줍니다.',
  noAccounts: '입금을 기다리는 계좌가 없습니다. 가상계좌로 결제하면 여기에 나타납니다.',
  bank: '신한은행',
  dueBy: (time) => `${time}까지`,
  deposit: (amount) => `${amount} 입금하기`,
  deposited: (account) => `${account} 계좌에 입금했습니다.`,
};

export const TEXTS: Record<Language, Texts> = { ko, en };
