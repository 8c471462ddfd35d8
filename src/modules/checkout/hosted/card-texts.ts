import type { Language } from '../../../platform/http/pages.js';

const ko = {
  title: '카드 등록',
  purpose: '정기 결제에 쓸 카드',
  chargesNothing: '카드를 등록하는 것만으로는 결제되지 않습니다.',
  chargesOverdue: '밀린 요금이 있으면 등록한 카드로 바로 결제됩니다.',
  promises: [
    '등록한 카드는 신청하신 정기 결제에만 쓰이며, 언제든 해지할 수 있습니다.',
    '카드 번호는 결제대행사의 창에 입력하며, 상점은 전체 번호를 받지 않습니다.',
  ],
  needsScript: '카드를 등록하려면 브라우저에서 자바스크립트를 켜 주세요.',
  register: '카드 등록하기',
  registerBefore: (time: string): string => `${time}까지 등록해 주세요.`,
  stages: {
    waiting: ['카드를 등록하고 있어요', '이 창을 닫아도 등록은 계속됩니다.'],
    registered: ['카드가 등록되었어요', '정기 결제는 이 카드로 청구됩니다.'],
  },
  gone: ['사용할 수 없는 링크예요', '주소가 잘못되었거나 기한이 지났습니다. 상점에서 카드 등록을 다시 시작해 주세요.'],
  notices: {
    canceled: '카드 등록을 취소했습니다.',
    declined: '카드를 등록하지 못했습니다. 다시 시도하거나 다른 카드를 써 주세요.',
  },
};

export type CardTexts = typeof ko;
export type CardNotice = keyof CardTexts['notices'];

const en: CardTexts = {
  title: 'Add a card',
  purpose: 'A card for your subscription',
  chargesNothing: 'Adding a card charges nothing by itself.',
  chargesOverdue: 'If a payment is overdue, it is charged to this card at once.',
  promises: [
    'It is used only for subscriptions that you sign up for, which you can cancel at any time.',
    "You type its number into the payment provider's window. The shop never gets the whole number.",
  ],
  needsScript: 'Turn on JavaScript in your browser to add a card.',
  register: 'Add a card',
  registerBefore: (time) => `This link works until ${time}.`,
  stages: {
    waiting: ['We are adding your card', 'This goes on even if you close the page.'],
    registered: ['Your card is added', 'Your subscription will be charged to it.'],
  },
  gone: ['This link does not work', 'It is wrong or has expired. Start adding your card again from the shop.'],
  notices: {
    canceled: 'You left without adding a card.',
    declined: 'The card could not be added. Please try again, or use another card.',
  },
};

export const CARD_TEXTS: Record<Language, CardTexts> = { ko, en };
