/** What Tongbo says about a gateway's reply. A gateway's own words are shown as they came. */
export const GATEWAYS: Record<string, string> = {
  'The {text} breaker of {term} is open': '{2}의 장애가 이어져 호출을 잠시 멈췄습니다({1})',
  'No reply within {number} ms': '{1}밀리초 안에 응답이 없었습니다',
  'The HTTP {text} reply is not JSON': '응답(HTTP {1})이 JSON이 아닙니다',
  'The HTTP {text} reply has no error code': '응답(HTTP {1})에 오류 코드가 없습니다',
  'The reply is broken at "{text}": {message}': '응답의 "{1}" 항목이 올바르지 않습니다: {2}',
  'The server has no secret for the gateway {term}.': '서버에 {1}의 시크릿 키가 설정되어 있지 않습니다.',
  'A PortOne channel key must be set to issue cash receipts':
    '현금영수증을 발급하려면 포트원 채널 키를 설정해야 합니다',
  "{text} takes a mobile or a business number, but no card's number":
    '{1}에서는 휴대폰 번호나 사업자등록번호만 쓸 수 있고, 카드 번호는 쓸 수 없습니다',
  '{text} issues no receipt until PORTONE_BUSINESS_NUMBER is set':
    '{1}에서 현금영수증을 발급하려면 PORTONE_BUSINESS_NUMBER를 설정해야 합니다',
  "{text} issues no receipt under a payment's id": '{1}에서는 결제 ID로 현금영수증을 발급할 수 없습니다',
  'This id has had its receipt': '이 ID로는 현금영수증이 이미 발급되었습니다',
  'PortOne has no payment for this order': '포트원에 이 주문의 결제가 없습니다',
  'PortOne knows the account, but does not show its payment': '포트원에 가상계좌는 있으나 그 결제가 조회되지 않습니다',
  'Confirmed, but the lookup failed: {message}': '승인했으나 조회에 실패했습니다: {1}',
  'Confirmed, but the lookup does not show it yet': '승인했으나 아직 조회되지 않습니다',
  '{code}, and the lookup failed: {message}': '{1} 오류가 났고, 조회에도 실패했습니다: {2}',
  '{text} needs refundAccount.phone.': '{1}에서는 환불 계좌 예금주의 전화번호가 필요합니다.',
  'The payment failed': '결제에 실패했습니다',
  'This order id has had its receipt': '이 주문번호로는 현금영수증이 이미 발급되었습니다',
  'Toss could not file the cash receipt': '토스페이먼츠가 현금영수증을 신고하지 못했습니다',
  'The cash receipt list does not advance': '현금영수증 목록의 다음 페이지를 읽을 수 없습니다',
  "Toss's escrow returns this payment only in full. Register the shipment in Toss's console, and ask again once the purchase is confirmed there.":
    '토스페이먼츠 에스크로 결제는 전액만 취소됩니다. 상점관리자에 배송 정보를 등록하고, 구매 확정 뒤에 다시 요청하세요.',
  'Toss approves a payment only by its paymentKey': '토스페이먼츠 결제는 결제 키가 있어야 승인됩니다',
  "The payment widget's secret key may not look a payment up by its order id":
    '결제위젯의 시크릿 키로는 주문번호로 결제를 조회할 수 없습니다',
  'Toss accepted the cancel, but its reply shows no such refund':
    '토스페이먼츠가 취소를 접수했으나 응답에 그 환불이 없습니다',
  'The payment is {term}': '결제가 {1} 상태입니다',
  "The secret key is on API version {text}. Choose 2022-11-16 or later in Toss's console.":
    '시크릿 키의 API 버전이 {1}입니다. 토스페이먼츠 개발자센터에서 2022-11-16 이후 버전을 고르세요.',
  'Toss has no such payment': '토스페이먼츠에 그 결제가 없습니다',
  'Toss did not make the transfer': '토스페이먼츠가 이체하지 않았습니다',
  'The entry for {text} cannot be read': '{1} 항목을 읽을 수 없습니다',
  'The list does not show {text}': '목록에 {1} 항목이 없습니다',
  'The list does not end': '목록이 끝나지 않습니다',
  'The gateway is failing': 'PG사에 장애가 있습니다',
  "PortOne's payment events": '포트원의 결제 이벤트',
  'The payment went to store {text}': '다른 상점({1})의 결제입니다',
  'The payment names no channel': '결제에 채널 정보가 없습니다',
  'The payment went through a {text} channel': '{1} 채널에서 이루어진 결제입니다',
  'The payment went through channel {text}': '다른 채널({1})에서 이루어진 결제입니다',
  'The server has no keys for registered cards at {term}.': '서버에 {1}의 자동 결제 키가 설정되어 있지 않습니다.',
  "PortOne has no billing key that was issued in the billing channel with this setup's customerKey as its customerId.":
    '포트원의 자동 결제 채널에는 이 등록의 customerKey로 발급된 빌링키가 없습니다.',
};
