import type { Language } from '../../../platform/http/pages.js';
import type { Cycle } from '../rules/calendar.js';

const ko = {
  locale: 'ko-KR',
  otherLanguage: 'English',
  title: '구독 관리',
  gone: ['사용할 수 없는 링크예요', '주소가 잘못되었거나 기한이 지났습니다. 상점에서 구독 관리를 다시 열어 주세요.'],
  won: (digits: string): string => `${digits}원`,
  price: (amount: string, { interval, intervalCount }: Cycle): string =>
    `${intervalCount}${{ WEEK: '주', MONTH: '개월', YEAR: '년' }[interval]}마다 ${amount}`,

  status: '상태',
  statuses: {
    INCOMPLETE: '첫 결제 확인 중',
    TRIALING: '무료 체험 중',
    ACTIVE: '이용 중',
    PAST_DUE: '미납',
    PAUSED: '일시 정지',
    CANCELED: '해지됨',
  },
  fee: '요금',
  quantity: '수량',
  until: '이용 기한',
  nextCharge: '다음 결제',
  nextTerms: '다음 기간부터',

  consent: {
    trial: '유료 전환에 동의하시나요?',
    rise: '요금 인상에 동의하시나요?',
    from: '적용일',
    before: '현재 요금',
    after: '변경 후 요금',
    free: '무료',
    otherwise: {
      trial: '동의하지 않으면 체험이 끝날 때 자동으로 해지되며, 결제되지 않습니다.',
      rise: '동의하지 않으면 인상된 요금은 결제되지 않고, 지금 요금이 유지됩니다.',
    },
    mayCancel: '동의한 뒤에도 이 페이지에서 언제든 위약금 없이 해지할 수 있습니다.',
    agree: '동의합니다',
    given: '동의하셨습니다.',
    opensOn: (day: string): string => `${day}부터 동의할 수 있습니다.`,
  },

  card: '결제 카드',
  unusable: '이 카드로는 더 이상 결제할 수 없습니다. 새 카드를 등록해 주세요.',
  declined: '카드 결제가 거절되었습니다. 계속 미납이면 구독이 해지됩니다.',
  changeCard: '카드 변경',
  payNow: '지금 다시 결제',

  cancel: '해지',
  cancelAtEnd: '구독 해지',
  cancelAtEndMeans: (day: string): string => `${day}까지 이용할 수 있고, 그 뒤로는 결제되지 않습니다.`,
  cancelNow: '지금 바로 해지',
  cancelNowMeans: (refund: string | null): string =>
    refund
      ? `이용이 바로 끝나고, 남은 날의 요금 ${refund}을 카드로 돌려드립니다.`
      : '이용이 바로 끝나고, 더 이상 결제되지 않습니다.',
  ending: (day: string): string => `${day}까지 이용한 뒤 해지됩니다.`,
  keep: '해지 예약 취소',
  resume: '다시 이용하기',
  resumeMeans: '남은 날은 오늘부터 이어서 쓰고, 다 쓰면 다시 결제됩니다.',

  charges: '결제 내역',
  outcomes: { UNDECIDED: '확인 중', FAILED: '결제 실패' },
  refunded: (amount: string): string => `${amount} 환불`,
  receipt: '영수증',

  notices: {
    changed: '구독 내용이 그사이 바뀌었습니다. 아래 내용을 다시 확인해 주세요.',
    busy: '진행 중인 결제가 있습니다. 잠시 후 다시 시도해 주세요.',
  },
};

export type Texts = typeof ko;
export type Notice = keyof Texts['notices'];

const en: Texts = {
  locale: 'en-GB',
  otherLanguage: '한국어',
  title: 'Your subscription',
  gone: ['This link does not work', 'It is wrong or has expired. Open your subscription from the shop again.'],
  won: (digits) => `₩${digits}`,
  price: (amount, { interval, intervalCount }) =>
    intervalCount === 1
      ? `${amount} a ${interval.toLowerCase()}`
      : `${amount} every ${intervalCount} ${interval.toLowerCase()}s`,

  status: 'Status',
  statuses: {
    INCOMPLETE: 'Checking the first charge',
    TRIALING: 'Free trial',
    ACTIVE: 'Active',
    PAST_DUE: 'Past due',
    PAUSED: 'Paused',
    CANCELED: 'Canceled',
  },
  fee: 'Price',
  quantity: 'Quantity',
  until: 'Runs until',
  nextCharge: 'Next charge',
  nextTerms: 'From the next period',

  consent: {
    trial: 'Do you agree to pay after your trial?',
    rise: 'Do you agree to the higher price?',
    from: 'From',
    before: 'Price now',
    after: 'New price',
    free: 'Free',
    otherwise: {
      trial: 'If you do not, your subscription ends with the trial and nothing is charged.',
      rise: 'If you do not, the higher price is not charged and you keep your present one.',
    },
    mayCancel: 'You can still cancel on this page at any time, with no penalty.',
    agree: 'I agree',
    given: 'You have agreed.',
    opensOn: (day) => `You can agree from ${day}.`,
  },

  card: 'Card',
  unusable: 'This card can no longer be charged. Please register another.',
  declined: 'Your card was declined. If the renewal stays unpaid, your subscription ends.',
  changeCard: 'Change card',
  payNow: 'Try again now',

  cancel: 'Cancel',
  cancelAtEnd: 'Cancel subscription',
  cancelAtEndMeans: (day) => `You keep it until ${day}, and are not charged again.`,
  cancelNow: 'Cancel right now',
  cancelNowMeans: (refund) =>
    refund
      ? `It ends at once, and ${refund} for the days left goes back to your card.`
      : 'It ends at once, and you are not charged again.',
  ending: (day) => `It ends after ${day}.`,
  keep: 'Keep my subscription',
  resume: 'Resume',
  resumeMeans: 'The days that you had left run from today. You are charged again when they are used.',

  charges: 'Past charges',
  outcomes: { UNDECIDED: 'Being checked', FAILED: 'Failed' },
  refunded: (amount) => `${amount} refunded`,
  receipt: 'Receipt',

  notices: {
    changed: 'Your subscription has changed in the meantime. Please look at it again.',
    busy: 'A charge is under way. Please try again in a moment.',
  },
};

export const TEXTS: Record<Language, Texts> = { ko, en };
