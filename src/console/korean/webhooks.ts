/** Refusals and reasons about webhook endpoints and the list of events. */
export const WEBHOOKS: Record<string, string> = {
  'There is no such webhook endpoint.': '웹훅 엔드포인트를 찾을 수 없습니다.',
  'There can be {number} webhook endpoints. Delete one first.':
    '웹훅 엔드포인트는 {1}개까지 만들 수 있습니다. 먼저 하나를 삭제하세요.',
  'This endpoint is set by STORE_WEBHOOK_URL and STORE_WEBHOOK_SECRET.':
    '이 엔드포인트는 STORE_WEBHOOK_URL과 STORE_WEBHOOK_SECRET으로 설정합니다.',
  'This instance has no STORE_WEBHOOK_URL.': '이 인스턴스에는 STORE_WEBHOOK_URL이 없습니다.',
  'The host is at a loopback, private or link-local address, and WEBHOOK_ALLOW_PRIVATE is off.':
    '루프백, 사설 또는 링크 로컬 주소입니다. WEBHOOK_ALLOW_PRIVATE를 켜야 보낼 수 있습니다.',
  'must be https in live mode': '라이브 모드에서는 https여야 합니다',
  'must not hold spaces': '공백을 넣을 수 없습니다',
  'must not hold a user name or a password: the signature proves who sent a request':
    '사용자 이름이나 비밀번호를 넣을 수 없습니다. 보낸 곳은 서명으로 확인하세요',
  'must name a type; leave it out for all of them': '유형을 하나 이상 지정하세요. 모두 받으려면 생략하세요',
  'No answer within {number} ms': '{1}ms 안에 응답하지 않았습니다',
  'The endpoint answered {number}': '엔드포인트가 {1} 상태로 응답했습니다',
  'The storefront answered {number}': '쇼핑몰이 {1} 상태로 응답했습니다',
  'There is no such delivery, or it was a test, which is not kept.':
    '전송 내역을 찾을 수 없거나, 다시 보낼 수 없는 테스트 이벤트입니다.',
  'The event is older than EVENT_RETENTION_DAYS, and no longer kept.':
    '보관 기간(EVENT_RETENTION_DAYS)이 지난 이벤트입니다.',
  'must be a `nextCursor` of this list': '이 목록의 nextCursor여야 합니다',
  'is not one that this database has given out': '이 데이터베이스가 발급한 커서가 아닙니다',
  'Events after this cursor are no longer kept. Read your open orders again, and start over without a cursor.':
    '이 커서 이후의 이벤트는 보관 기간이 지났습니다. 진행 중인 주문을 다시 조회하고, 커서 없이 처음부터 읽으세요.',
};
