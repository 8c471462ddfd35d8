/** What is wrong with an uploaded file, and the notes of a reconciliation. */
export const RECONCILIATION: Record<string, string> = {
  'Row {number}: {text} has no further charge or cancel of {number}.':
    '{1}행: {2}에는 {3}원짜리 결제나 취소가 더 없습니다.',
  'its deposit on {text} is yet to come.': '입금일({1})이 아직 오지 않았습니다.',
  'The file has more than {number} transactions.': '파일의 거래가 {1}건을 넘습니다.',
  'is an id that a spreadsheet has rounded. Export again, and keep the column as text':
    '스프레드시트가 반올림한 ID입니다. 다시 내려받고, 그 열은 텍스트 서식으로 두세요',
  'is not an id of up to {number} visible characters': 'ID는 공백 없이 {1}자 이하여야 합니다',
  'is too large for an amount': '금액이 너무 큽니다',
  'is not a whole number of won. Write it like 17000, -17,000 or 17,000원':
    '원 단위의 정수가 아닙니다. 17000, -17,000, 17,000원처럼 적으세요',
  'must be JSON, such as {"orderId":"주문번호","amount":"금액","transactionAt":"거래일시"}':
    '{"orderId":"주문번호","amount":"금액","transactionAt":"거래일시"} 같은 JSON으로 입력하세요',
  'it is neither an xlsx workbook nor text in UTF-8, CP949 or UTF-16 with a BOM.':
    'xlsx 파일도, 텍스트 파일(UTF-8, CP949, BOM이 있는 UTF-16)도 아닙니다.',
  'it is an HTML or XML page, whatever its name. Open it in Excel, and save it as xlsx or CSV.':
    '확장자와 달리 HTML 또는 XML 문서입니다. 엑셀에서 열어 xlsx나 CSV로 저장하세요.',
  'a stray quotation mark joins it to the rows below.': '짝이 없는 따옴표 때문에 아래 행과 이어져 있습니다.',
  'the row is longer than {number} characters, or a quotation mark in it is never closed.':
    '행이 {1}자를 넘거나, 닫히지 않은 따옴표가 있습니다.',
  'a quotation mark is out of place or never closed.': '따옴표의 위치가 잘못되었거나 닫히지 않았습니다.',
  'one of its rows is longer than {number} characters.': '{1}자를 넘는 행이 있습니다.',
  'Sheet "{text}" is hidden, and was not read.': '"{1}" 시트는 숨겨져 있어 읽지 않았습니다.',
  'The file has more than {number} rows.': '파일이 {1}행을 넘습니다.',
  'also in an earlier table': '앞의 표에도 있는 거래',
  'Sheet "{text}" has no header row that is known, and was not read.':
    '"{1}" 시트에는 알아볼 수 있는 머리글 행이 없어 읽지 않았습니다.',
  'it is empty.': '빈 파일입니다.',
  'it has a header, but no transaction under it.': '머리글만 있고 거래가 없습니다.',
  'it is an old .xls workbook, or has a password. Save it as xlsx without a password, or as CSV.':
    '예전 .xls 형식이거나 암호가 걸린 파일입니다. 암호 없는 xlsx나 CSV로 저장하세요.',
  'the header has no column for {text}. The plain layout has orderId, transactionKey, amount and transactionAt. Other labels need a column map.':
    '머리글에 다음 열이 없습니다: {1}. 기본 양식의 열은 orderId, transactionKey, amount, transactionAt이고, 열 이름이 다르면 열 매핑이 필요합니다.',
  'none of its first {number} rows is a header that is known. The plain layout has orderId, transactionKey, amount and transactionAt. Other labels need a column map.':
    '처음 {1}행 안에 알아볼 수 있는 머리글이 없습니다. 기본 양식의 열은 orderId, transactionKey, amount, transactionAt이고, 열 이름이 다르면 열 매핑이 필요합니다.',
  'Reading the file takes more than {number} seconds.': '파일을 읽는 데 {1}초가 넘게 걸립니다.',
  'Reading the file takes more than {number} MB of memory. CSV needs far less than xlsx.':
    '파일을 읽는 데 메모리가 {1}MB 넘게 듭니다. CSV는 xlsx보다 훨씬 적게 듭니다.',
  '{message} Export fewer days at a time.': '{1} 기간을 나누어 내려받으세요.',
  'Not counted ({message}): {number}, the first at {message}.': '집계에서 제외({1}): {2}건, 첫 위치는 {3}입니다.',
  'There are {number} more warnings.': '경고가 {1}건 더 있습니다.',
  'is not in whole won': '금액의 단위가 원이 아닙니다',
  'is not the amount less the fee and its VAT': '거래 금액에서 수수료와 부가세를 뺀 값이 아닙니다',
  'is not a status of this layout. Say what it means in a column map':
    '이 양식에 없는 상태입니다. 열 매핑에 그 뜻을 적으세요',
  'is not won': '원화가 아닙니다',
  'contradicts the sign of the amount {number}. Give cancels a minus sign, or list the status under "cancels" or "asWritten" in a column map':
    '상태가 금액 {1}원의 부호와 맞지 않습니다. 취소 금액에 마이너스를 붙이거나, 열 매핑의 "cancels" 또는 "asWritten"에 이 상태를 적으세요',
  'its cells do not stand under the columns of the header': '셀이 머리글의 열과 맞지 않습니다',
  'The total at {message} is {number}, but the rows above add up to {number}.':
    '{1}의 합계는 {2}원인데, 그 위의 행을 더하면 {3}원입니다.',
  'it stands above the header': '머리글보다 위에 있습니다',
  'above the header': '머리글 위의 행',
  'another row of labels': '반복된 머리글',
  'the header has this column twice.': '머리글에 이 열이 두 번 있습니다.',
  'part of it has no header above it': '일부 셀 위에 머리글이 없습니다',
  'it has more cells than the header. A value with a separator in it, like 17,000, needs quotes.':
    '셀이 머리글보다 많습니다. 17,000처럼 구분자가 들어 있는 값은 따옴표로 감싸야 합니다.',
  'it seems to hold a transaction, but {message}.': '거래로 보이지만 {1}.',
  'Cannot read the file: {message}': '파일을 읽을 수 없습니다. {1}',
  'has a time zone that is not clear. Write it like UTC, +09:00 or Asia/Seoul':
    '시간대가 분명하지 않습니다. UTC, +09:00, Asia/Seoul처럼 적으세요',
  'is not a date and time. Write it like 2026-12-24 15:04:05':
    '날짜와 시각이 아닙니다. 2026-12-24 15:04:05처럼 적으세요',
  'is ambiguous: it could be {text} or {text}. Write the whole year first, like {text}':
    '{1}인지 {2}인지 알 수 없습니다. {3}처럼 네 자리 연도부터 적으세요',
  'is not a time. Write it like 15:04:05': '시각이 아닙니다. 15:04:05처럼 적으세요',
  'must be the file, as text/csv or application/octet-stream':
    '파일을 text/csv 또는 application/octet-stream으로 보내세요',
  'Other files are being reconciled. Upload this one after them.': '다른 파일을 대사하고 있습니다. 끝난 뒤에 올리세요.',
  'A cell of the workbook is too long.': '내용이 너무 긴 셀이 있습니다.',
  'the workbook is damaged ({text}).': '엑셀 파일이 손상되었습니다({1}).',
  'The workbook has over {number} parts.': '엑셀 파일의 구성 요소가 {1}개를 넘습니다.',
  'The workbook has more than {number} MiB of text.': '엑셀 파일의 텍스트가 {1}MiB를 넘습니다.',
  'it is a zip archive, but not an xlsx workbook.': 'zip 파일이지만 xlsx 파일은 아닙니다.',
  'The workbook has {number} texts, too many for {number} MB of memory. CSV needs far less.':
    '엑셀 파일의 텍스트가 {1}개여서 메모리 {2}MB로는 읽을 수 없습니다. CSV는 훨씬 적게 듭니다.',
  'The workbook has more than {number} cells.': '엑셀 파일의 셀이 {1}개를 넘습니다.',
  'it has a value beyond column {number}.': '{1}번째 열 너머에 값이 있습니다.',
  'the row is longer than {number} characters.': '행이 {1}자를 넘습니다.',
  'A gateway can have {number} prefixes.': '접두사는 PG사마다 {1}개까지 등록할 수 있습니다.',
  'There is no such prefix.': '접두사를 찾을 수 없습니다.',
  'There is no such mismatch.': '불일치를 찾을 수 없습니다.',
  'This mismatch is already {term}.': '이미 처리된 불일치입니다({1}).',
  'Order ids of another system, which were passed over: {number}.': '다른 시스템의 주문번호 {1}건은 건너뛰었습니다.',
  "{number} of our transactions lie near midnight and are not in the file. The neighbouring day's file may have them.":
    '자정 무렵의 우리 거래 {1}건이 파일에 없습니다. 전날이나 다음 날의 파일에 있을 수 있습니다.',
  'The order id {text} has more than {number} rows.': '주문번호 {1}의 행이 {2}개를 넘습니다.',
  '{message} repeats the transaction id of an earlier row': '{1}의 거래 키가 앞의 행과 같습니다',
  'Also counted, from earlier files for these days: {number}.':
    '같은 기간의 이전 파일에 있던 {1}건도 함께 집계했습니다.',
  'The run failed, and can be repeated: {message}': '대사를 끝내지 못했습니다. 다시 실행해도 됩니다: {1}',
  '{number} payout rows are for orders that are not ours, and were not booked.':
    '정산 내역 {1}건은 우리 주문이 아니어서 장부에 기록하지 않았습니다.',
  'sheet {quoted}, {message}': '{1} 시트 {2}',
  'sheet {quoted}: {message}': '{1} 시트: {2}',
  'row {number}': '{1}행',
  'row {number}, {message}': '{1}행 {2}',
  'row {number}: {message}': '{1}행: {2}',
  'column {quoted}': '{1} 열',
  'column {quoted}: {message}': '{1} 열: {2}',
  '{quoted} {message}': '{1} 값을 확인하세요. {2}',
  'the cell is empty': '셀이 비어 있습니다',
  total: '합계 행',
  remark: '메모 행',
  'moved no money': '금액 변동이 없는 행',
  'The file is larger than {number} MiB.': '파일이 {1}MiB보다 큽니다.',
  'The workbook unpacks to more than {number} MiB.': '엑셀 파일의 압축을 풀면 {1}MiB를 넘습니다.',
  'Row {number} of the file': '파일의 {1}행',
  "The gateway's payouts could not be read to the end: {message}": 'PG사의 정산 내역을 끝까지 읽지 못했습니다: {1}',
};
