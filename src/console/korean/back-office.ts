/** Refusals and reasons about operators, approvals, the ledger, sellers, payouts and the server itself. */
export const BACK_OFFICE: Record<string, string> = {
  'There is no such fraud rule.': '이상거래 규칙을 찾을 수 없습니다.',
  'There can be at most {number} amount and velocity rules.':
    '고액 주문 규칙과 단기간 반복 규칙은 합쳐서 {1}개까지 만들 수 있습니다.',
  'This money has gone back already.': '이미 돌려준 돈입니다.',
  'Lowering the amount takes two operators. Ask with POST /disputes/ID/lower.':
    '금액을 낮추려면 다른 운영자의 승인이 필요합니다. 감액을 요청하세요.',
  'There is no such fraud review.': '심사를 찾을 수 없습니다.',
  'This review has closed, because its order is no longer paid.': '결제가 취소되어 종료된 심사입니다.',
  'This review has been decided already.': '이미 처리된 심사입니다.',
  '{text} has not ended in Seoul.': '{1}월은 한국 시간으로 아직 끝나지 않았습니다.',
  '{text} is closed already.': '{1}월은 이미 마감되었습니다.',
  'The seller has no account to confirm.': '확인할 계좌가 없습니다.',
  'The account has been changed again. Check the present one, and confirm it with its `accountVersion`.':
    '그사이 계좌가 다시 바뀌었습니다. 창을 닫고 새 계좌를 확인하세요.',
  'There is no seller with this id.': '판매자를 찾을 수 없습니다.',
  'There is no such statement.': '정산서를 찾을 수 없습니다.',
  'Too many wrong tries. Try again in {number} seconds.': '너무 많이 틀렸습니다. {1}초 뒤에 다시 시도하세요.',
  'The code is wrong, or has been used. Each code works once.':
    '코드가 올바르지 않거나 이미 사용되었습니다. 코드는 한 번만 쓸 수 있습니다.',
  'This session has ended. Sign in again.': '세션이 끝났습니다. 다시 로그인하세요.',
  'This session is not waiting for a code.': '인증 코드가 필요하지 않은 세션입니다.',
  'Finish signing in with your second factor.': '2단계 인증을 마쳐야 합니다.',
  'An authenticator can be set up only within {number} minutes of signing in to the console. Sign in again.':
    '인증 앱은 콘솔에 로그인한 뒤 {1}분 안에만 설정할 수 있습니다. 다시 로그인하세요.',
  "An authenticator's secret cannot be stored until the server has an ENCRYPTION_KEY.":
    '서버에 ENCRYPTION_KEY를 설정해야 인증 앱을 등록할 수 있습니다.',
  'Ask for a secret first, and scan it.': '먼저 QR 코드를 발급받아 스캔하세요.',
  'Another admin must reset your second factor.': '자신의 2단계 인증은 다른 관리자가 초기화해야 합니다.',
  'Single sign-on is off. Set OIDC_ISSUER, OIDC_CLIENT_ID and OIDC_CLIENT_SECRET.':
    'SSO가 꺼져 있습니다. OIDC_ISSUER, OIDC_CLIENT_ID, OIDC_CLIENT_SECRET을 설정하세요.',
  'This account is not linked to an operator.': '운영자에 연결되지 않은 계정입니다.',
  'This account is linked to another operator. One person has one operator.':
    '다른 운영자에 연결된 계정입니다. 한 사람은 운영자 하나만 쓸 수 있습니다.',
  'This browser began no sign-in, or began it too long ago.':
    '이 브라우저에서 시작한 로그인이 없거나 시간이 지났습니다.',
  'needs either workEmail or subjectId': '이메일과 식별자 중 하나만 입력하세요',
  'Another admin must change your role or disable you.': '자신의 역할 변경과 사용 중지는 다른 관리자가 해야 합니다.',
  '{text} has no such token.': '{1} 님에게 그런 토큰이 없습니다.',
  'Send the session\'s csrfToken as "X-CSRF-Token".':
    '로그인 정보가 바뀌었습니다. 페이지를 새로 고친 뒤 다시 시도하세요.',
  'Sign in, or send an operator\'s token as "Authorization: Bearer <token>".': '로그인이 필요합니다.',
  'This needs the role {message}, and yours is {term}.': '{1} 역할이 필요합니다. 지금 역할은 {2}입니다.',
  'There is already an operator named {text}.': '이름이 같은 운영자({1})가 이미 있습니다.',
  'There is no operator of that name.': '운영자를 찾을 수 없습니다.',
  '{text} is disabled. Enable the operator first.': '{1} 님은 사용이 중지되어 있습니다. 먼저 사용을 재개하세요.',
  'The name or the password is wrong.': '이름 또는 비밀번호가 올바르지 않습니다.',
  'The current password is wrong.': '현재 비밀번호가 올바르지 않습니다.',
  "{text} could have made both the request and this approval, because a way to sign in, a token or a role that was given in the console or the API also counts as the giver's. Ask another operator, or get credentials from `tongbo operator`.":
    '{1} 님이 요청과 승인을 모두 할 수 있었던 것으로 간주됩니다. 콘솔이나 API에서 받은 로그인 수단, 토큰, 역할은 그것을 준 사람의 것으로도 보기 때문입니다. 다른 운영자에게 승인을 부탁하거나, `tongbo operator` 명령으로 자격 증명을 받으세요.',
  'Another request about these payouts is waiting. Decide or withdraw it first.':
    '이 지급 건에 대한 요청이 이미 승인을 기다리고 있습니다. 먼저 처리하거나 철회하세요.',
  '{text} already has such a request. Decide or withdraw it first.':
    '{1}에 같은 요청이 이미 있습니다. 그 요청을 먼저 처리하거나 철회하세요.',
  'There is no such approval.': '승인 요청을 찾을 수 없습니다.',
  'Only {text} can withdraw it. You may reject it.': '요청한 {1} 님만 철회할 수 있습니다. 반려는 할 수 있습니다.',
  'Another operator must decide your request. You may withdraw it.':
    '자신의 요청은 다른 운영자가 처리해야 합니다. 철회는 할 수 있습니다.',
  'This request is already {term}.': '이미 처리된 요청입니다({1}).',
  'The facts of this request have changed, and it comes to {number} won. Read it again, and approve it with its `version`.':
    '그사이 요청의 내용이 바뀌어 금액이 {1}원이 되었습니다. 창을 닫고 다시 확인하세요.',
  'Build the console with `npm run build`.': '`npm run build`로 콘솔을 빌드하세요.',
  'There is no such dead letter, or it has been replayed.': '없는 이벤트이거나 이미 다시 전달되었습니다.',
  'This is a refund, not a compensation.': '보상 취소가 아니라 환불입니다.',
  'The lookup failed: {message}': '조회하지 못했습니다: {1}',
  'This is not among the refused refunds.': '거절된 환불 목록에 없는 건입니다.',
  'This batch goes through a payout service, so a file would pay it twice.':
    '지급대행으로 이체하는 묶음입니다. 파일로도 이체하면 두 번 지급됩니다.',
  'No statement can be paid out by {text}.{message}': '{1}까지 지급할 정산서가 없습니다.{2}',
  'There is no such payout file.': '지급 파일을 찾을 수 없습니다.',
  'There is no such payout.': '지급을 찾을 수 없습니다.',
  'This link is unknown or has expired.': '잘못되었거나 만료된 링크입니다.',
  'The service has not finished it within a day.': '지급대행사가 하루가 지나도록 이체를 끝내지 않았습니다.',
  'The seller was put on hold before the transfer was made.': '이체하기 전에 판매자의 지급이 보류되었습니다.',
  'The service kept failing, and shows no such transfer.':
    '지급대행사의 오류가 계속되었고, 그 이체는 조회되지 않습니다.',
  'The service may have taken it, but its list does not show it.': '지급대행사가 접수했을 수 있으나 목록에는 없습니다.',
  'The service shows it as {number} won to {text}.': '지급대행사에는 {2} 앞으로 {1}원을 이체한 것으로 되어 있습니다.',
  'The new details wait for an open payout to end.': '진행 중인 지급이 끝나면 새 정보를 등록합니다.',
  'The seller has no bank account.': '판매자의 계좌가 없습니다.',
  'The account waits for an operator to confirm it.': '운영자가 계좌를 확인해야 합니다.',
  'The seller needs a businessType, an email and a phone.': '판매자의 사업자 유형, 이메일, 전화번호가 필요합니다.',
  'The seller needs a businessNumber.': '판매자의 사업자등록번호가 필요합니다.',
  'The service does not know the seller.': '지급대행사에 등록되지 않은 판매자입니다.',
  "The seller has not passed the service's checks.": '판매자가 지급대행사의 인증을 마치지 않았습니다.',
  'The service has another account than the one that was approved.':
    '지급대행사에 등록된 계좌가 승인된 계좌와 다릅니다.',
  'The balance at the service is {number} won short.': '지급대행사의 잔액이 {1}원 부족합니다.',
  'The server has no keys for this payout service.': '서버에 이 지급대행사의 키가 설정되어 있지 않습니다.',
  'This batch is a file for the bank. Download it.': '은행 파일로 이체하는 묶음입니다. 파일을 내려받으세요.',
  'Every payout of this batch has been approved or returned.': '이 묶음의 지급은 모두 승인되었거나 반송되었습니다.',
  'The transfer of {text} is {term}, so only the payout service can say that it is {term}.':
    '{1}의 이체가 {2} 상태여서, {3} 여부는 지급대행사의 조회 결과로만 확정할 수 있습니다.',
  'This payout is not on its way through a payout service.': '지급대행으로 이체 중인 건이 아닙니다.',
  'Every payout of this file is paid or returned.': '이 파일의 지급은 모두 완료되었거나 반송되었습니다.',
  'It has already been marked as paid or returned.': '이미 지급 완료나 반송으로 처리되었습니다.',
  'It has already been marked as returned.': '이미 반송으로 처리되었습니다.',
  'This refund does not wait for an operator.': '확인을 기다리는 취소가 아닙니다.',
  "Account numbers, identity numbers and an order's `customer` cannot be stored until the server has an ENCRYPTION_KEY.":
    '서버에 ENCRYPTION_KEY가 없어 계좌번호, 식별 번호, 주문자 정보를 저장할 수 없습니다.',
  'ENCRYPTION_KEY lacks the key that sealed a stored number.': '저장된 번호를 암호화한 키가 ENCRYPTION_KEY에 없습니다.',
  "This machine's clock is {number} seconds ahead of MySQL's, and CLOCK_SKEW_LIMIT_SECONDS is {number}.":
    '서버의 시계가 MySQL보다 {1}초 빠릅니다. 허용 오차(CLOCK_SKEW_LIMIT_SECONDS)는 {2}초입니다.',
  "This machine's clock is {number} seconds behind MySQL's, and CLOCK_SKEW_LIMIT_SECONDS is {number}.":
    '서버의 시계가 MySQL보다 {1}초 느립니다. 허용 오차(CLOCK_SKEW_LIMIT_SECONDS)는 {2}초입니다.',
  'This Idempotency-Key was used for another request.': '다른 요청에 이미 쓰인 Idempotency-Key입니다.',
  'The database is not answering. Send the same request again shortly.':
    '데이터베이스가 응답하지 않습니다. 잠시 후 다시 시도하세요.',
  'The server is busy. Send the same request again shortly.': '서버에 요청이 몰리고 있습니다. 잠시 후 다시 시도하세요.',
  'The address and the headers may have {number} bytes together.':
    '주소와 헤더는 합쳐서 {1}바이트까지 보낼 수 있습니다.',
  'The request did not arrive in time.': '요청이 제시간에 도착하지 않았습니다.',
  'The request is not valid HTTP.': '올바른 HTTP 요청이 아닙니다.',
  'Something went wrong. The request id finds it in the log.':
    '서버에 오류가 생겼습니다. 요청 ID로 로그에서 원인을 찾을 수 있습니다.',
  'Too many webhooks from this address.': '이 주소에서 온 웹훅이 너무 많습니다.',
  'Too many wrong credentials from this address.':
    '이 주소에서 인증에 너무 많이 실패했습니다. 잠시 후 다시 시도하세요.',
  'The body did not arrive within {number} seconds.': '{1}초 안에 전송이 끝나지 않았습니다.',
  'Send a store key that has not been revoked, as "Authorization: Bearer <key>".':
    '폐기되지 않은 상점 키를 "Authorization: Bearer <key>" 헤더로 보내세요.',
  'The key {text} lacks the scope {text}.': '{1} 키에는 {2} 권한이 없습니다.',
  'The key {text} may grant {number} points a day, and has {number} left until midnight in Seoul.':
    '{1} 키는 하루에 {2}포인트까지 지급할 수 있으며, 오늘 남은 한도는 {3}포인트입니다.',
  'The buyer has a payment, refund, dispute or subscription that is still open. Erase once it has ended.':
    '진행 중인 결제, 환불, 이의 제기 또는 정기 결제가 있습니다. 끝난 뒤에 파기하세요.',
  'No erased customer is kept for this order.': '이 주문에는 분리 보관 중인 구매자 정보가 없습니다.',
  'There is no key named {text}.': '{1} 키를 찾을 수 없습니다.',
  'There is a key named {text}, or was one. Each key needs a name of its own.':
    '{1} 키가 이미 있거나 있었습니다. 다른 이름을 쓰세요.',
  'The stored event does not fit the schema of {text}. {text}': '저장된 이벤트가 {1} 형식에 맞지 않습니다. {2}',
  'Only {text} can be switched off, not {text}.': '끌 수 있는 리스너는 {1}뿐입니다. {2} 리스너는 끌 수 없습니다.',
  ' Sellers left out as {term}: {number}.{message}': ' {1} {2}명.{3}',
  '{term} or {message}': '{1} 또는 {2}',
  'any gateway': 'PG사',
  'Request body is too large': '보낸 내용이 너무 큽니다.',
  'Cannot {code} {text}': '서버에 없는 주소입니다({1} {2}). 페이지를 새로 고치세요.',
  'Duplicate key in {text}': '{1}에 같은 키가 이미 있습니다',
  'This listener does not know the event type {text}': '이 리스너가 모르는 이벤트 유형입니다: {1}',
  'Events after this cursor are no longer kept. Read your open orders again, and start over without a cursor.':
    '이 커서 뒤의 이벤트는 보관 기간이 지났습니다. 진행 중인 주문을 다시 조회하고, 커서 없이 처음부터 읽으세요.',
};
