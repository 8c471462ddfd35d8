/** Refusals about plans and subscriptions. */
export const SUBSCRIPTIONS: Record<string, string> = {
  'There is no such subscription.': '구독을 찾을 수 없습니다.',
  'There is no such plan.': '요금제를 찾을 수 없습니다.',
  'The subscription is {term}.': '구독이 {1} 상태입니다.',
  'The subscription is set to end.': '해지가 예약된 구독입니다.',
  'A charge of this subscription is not decided yet.': '이 구독의 결제 결과가 아직 확인되지 않았습니다.',
  'No trial is ending, and no higher price is asked for.': '동의가 필요한 유료 전환이나 요금 인상이 없습니다.',
  'A consent counts only within {number} days before the charge, so from {text}.':
    '동의는 결제일 전 {1}일 이내에만 유효하므로 {2}부터 받을 수 있습니다.',
  'The charge to agree to is {number} won, not {number}.': '동의할 결제 금액은 {2}원이 아니라 {1}원입니다.',
  "A refund or a dispute of this period's charge has yet to end.":
    '이번 이용 기간의 결제에 아직 끝나지 않은 환불이나 이의 제기가 있습니다.',
  "The plan's periods have another length than this subscription's.": '요금제의 결제 주기가 이 구독의 주기와 다릅니다.',
  'The buyer has a live subscription to this plan, or one that moves to it.':
    '이 요금제를 이미 구독 중이거나 이 요금제로 변경할 예정인 구독이 있습니다.',
  'The card can no longer be charged. Register another.': '더 이상 결제할 수 없는 카드입니다. 다른 카드를 등록하세요.',
  'The card was removed.': '삭제된 카드입니다.',
  "A subscription's order is paid from its card.": '구독 주문은 등록된 카드로만 결제됩니다.',
  'must make a period of at most three years': '결제 주기는 3년을 넘을 수 없습니다',
  'give a plan, a quantity or a card': '요금제, 수량, 카드 중 하나 이상을 입력하세요',
};
