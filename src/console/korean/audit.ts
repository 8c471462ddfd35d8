/** What the audit of the books finds. */
export const AUDIT: Record<string, string> = {
  'The sums behind the tax reports differ from their lines.': '세무 보고서의 합계가 그 내역과 다릅니다.',
  'The tax reports show {number} of {term}, and the journal {number}.':
    '{2} 금액이 세무 보고서에는 {1}원, 분개장에는 {3}원입니다.',
  'Seller {text}: statement {text} does not agree with its lines or its payout.':
    '판매자 {1}: 정산서 {2}의 금액이 그 내역이나 지급과 맞지 않습니다.',
  'Seller {text}: payout {text} does not agree with its statements, its set-off or its transfer.':
    '판매자 {1}: 지급 {2}의 금액이 정산서, 선차감분 또는 이체와 맞지 않습니다.',
  'The deposit of {term} on {text} is not the sum of its payouts.': '{1}의 {2} 입금액이 건별 정산액의 합계와 다릅니다.',
  'No audit has run yet, and a viewer cannot start one.':
    '아직 장부를 검증하지 않았으며, 조회 권한으로는 검증을 시작할 수 없습니다.',
  'The stock of {text} is {number}.': '{1}의 재고가 {2}개입니다.',
  'Entry {text} does not balance{text}.': '분개 {1}의 차변과 대변이 맞지 않습니다{2}.',
  'The books up to the end of {text} have changed since it was closed.':
    '{1}월 말까지의 장부가 마감 뒤에 바뀌었습니다.',
  '{number} debit and {number} credit': '차변 {1}원, 대변 {2}원',
  'The trial balance shows {message} for {term}, and the journal {message}.':
    '{2} 계정이 시산표에는 {1}, 분개장에는 {3}입니다.',
  'the {term} account is negative': '{1} 잔액이 음수입니다',
  'the {term} balance is {number}, but its lots hold {number}': '{1} 잔액은 {2}원인데 적립 건별 합계는 {3}원입니다',
  'the {term} history adds up to {number}, not {number}': '{1} 내역의 합계가 {3}원이 아니라 {2}원입니다',
  'its payment shows {number} as disputed, and its open disputes {number}':
    '결제에 기록된 이의 제기 금액은 {1}원인데 진행 중인 이의 제기의 합계는 {2}원입니다',
  'its payment shows {number} in dispute fees, and its disputes {number}':
    '결제에 기록된 이의 제기 수수료는 {1}원인데 이의 제기별 합계는 {2}원입니다',
  'line {number} is disputed, but its hold is not frozen':
    '{1}번 품목에 이의가 제기되었는데 에스크로가 동결되지 않았습니다',
  'the hold of line {number} is kept back for no dispute':
    '이의 제기가 없는데 {1}번 품목의 에스크로가 보류되어 있습니다',
  'dispute {text} of {number} is {term}, and {number} is booked':
    '이의 제기 {1}({2}원)의 상태는 {3}인데 장부에는 {4}원이 기록되어 있습니다',
  'Subscription {text}: {message}.': '구독 {1}: {2}.',
  'its kind disagrees with the charges of subscriptions': '주문 종류가 구독의 청구 기록과 맞지 않습니다',
  'it is for {number}, and its subscription charged {number}': '주문 금액은 {1}원인데 구독의 청구 금액은 {2}원입니다',
  'it is paid, but its subscription counts it as failed': '결제되었는데 구독에는 실패로 기록되어 있습니다',
  'it is not paid, but its subscription counts it as paid':
    '결제되지 않았는데 구독에는 결제된 것으로 기록되어 있습니다',
  'its unused days were never refunded': '미사용 일수가 환불되지 않았습니다',
  '{text} is paid for twice': '{1}의 이용료가 두 번 결제되었습니다',
  'the periods served are {number}, and those charged {number}': '제공한 회차는 {1}회인데 결제된 회차는 {2}회입니다',
  'it is {term}, and its present period disagrees with its charges':
    '{1} 상태인데 현재 이용 기간이 청구 기록과 맞지 않습니다',
  'refund {text} is the loss of no dispute': '환불 {1}에 해당하는 이의 제기가 없습니다',
  'it is {term}, but its payment is {message}': '주문은 {1} 상태인데 결제는 {2} 상태입니다',
  'its payment is {number}, not {number}': '결제 금액이 {2}원이 아니라 {1}원입니다',
  'its tenders do not add up to its total': '결제 수단별 금액의 합이 주문 금액과 다릅니다',
  'its {text} is {number}, but its refunds add up to {number}':
    '주문의 환불액({1})은 {2}원인데 환불 건별 합계는 {3}원입니다',
  'more of its {text} was refunded than the {number} paid': '결제한 {2}원({1})보다 많이 환불되었습니다',
  'payment {text} of {number} shows {number} as canceled, and its refunds add up to {number}':
    '결제 {1}({2}원)의 취소 금액은 {3}원인데 환불 건별 합계는 {4}원입니다',
  'its payment has {number} left to refund, not {number}': '결제의 환불 가능 금액이 {2}원이 아니라 {1}원입니다',
  'it is {term}, which its lines contradict': '주문은 {1} 상태인데 품목의 기록과 맞지 않습니다',
  'its top-up is frozen with no review': '심사가 없는데 충전액이 동결되어 있습니다',
  'its top-up can be spent under review': '심사 중인데 충전액을 쓸 수 있습니다',
  '{number} of {text}': '{2} {1}개',
  'it has reserved {message}, and should have reserved {message}': '잡아 둔 재고({1})가 있어야 할 수량({2})과 다릅니다',
  'the platform pays {number} of line {number}, but has borne refunds of only {number}':
    '플랫폼이 {2}번 품목의 {1}원을 지급하는데, 부담한 환불은 {3}원뿐입니다',
  'line {number} shows {number} units and {number} won as refunded, and its refunds name {number} and {number}':
    '{1}번 품목에는 {2}개, {3}원이 환불된 것으로 되어 있는데 환불 건별 합계는 {4}개, {5}원입니다',
  'the gateway holds {number} tax-free for goods of {number}':
    '면세 상품은 {2}원인데 PG사에 남은 면세 금액은 {1}원입니다',
  'the gateway holds {number} taxable for goods of {number}':
    '과세 상품은 {2}원인데 PG사에 남은 과세 금액은 {1}원입니다',
  'its holds can be released under review': '심사 중인데 구매 확정이 가능합니다',
  'its holds are frozen with no review': '심사가 없는데 에스크로가 동결되어 있습니다',
  'line {number} is worth {number}, but its hold is {message}':
    '{1}번 품목의 금액({2})과 에스크로 금액({3})이 다릅니다',
  '{number} of line {number} bears no fee, but its hold says {number}':
    '{2}번 품목에서 수수료가 없는 금액은 {1}원인데 에스크로에는 {3}원으로 되어 있습니다',
  'line {number} earns {number} points, but its hold says {number}':
    '{1}번 품목의 적립 포인트는 {2}인데 에스크로에는 {3}포인트로 되어 있습니다',
  '{term} is {message} in the ledger, and should be {message}':
    '{1} 계정의 원장 잔액({2})이 있어야 할 잔액({3})과 다릅니다',
  '{term} {text}: {message}.': '{1} {2}: {3}.',
  '{number} debit': '차변 {1}원',
  '{number} credit': '대변 {1}원',
  missing: '없음',
  nothing: '없음',
  '{number} of {text}, {message}': '{2} {1}개, {3}',
};
