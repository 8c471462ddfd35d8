type Row = [name: string, clearingCode: string, ...aliases: string[]];

// The aliases are the short codes and names by which people and gateways also know a bank.
const ROWS: Row[] = [
  ['산업은행', '002', '02', 'KDB', 'KDB산업은행', '한국산업은행', 'KDBBANK'],
  ['기업은행', '003', '03', 'IBK', 'IBK기업은행'],
  ['국민은행', '004', '06', 'KOOKMIN', '04', 'KB국민은행', 'KB'],
  ['수협은행', '007', '07', 'SUHYUP', 'Sh수협은행', 'SUHYEOP'],
  ['NH농협은행', '011', '11', 'NONGHYUP', '농협은행', 'NH', 'NONGHYEOP'],
  ['지역농축협', '012', '12', 'LOCAL_NONGHYUP', '단위농협', 'LOCALNONGHYEOP'],
  ['우리은행', '020', '20', 'WOORI'],
  ['SC제일은행', '023', '23', 'STANDARD_CHARTERED', '제일은행', 'SC'],
  ['한국씨티은행', '027', '27', 'CITI', '씨티은행'],
  ['iM뱅크', '031', '31', 'DAEGU', '아이엠뱅크', '대구은행', 'DAEGUBANK'],
  ['부산은행', '032', '32', 'BUSAN', 'BUSANBANK'],
  ['광주은행', '034', '34', 'KWANGJU', 'GWANGJUBANK'],
  ['제주은행', '035', '35', 'JEJU', 'JEJUBANK'],
  ['전북은행', '037', '37', 'JEONBUK', 'JEONBUKBANK'],
  ['경남은행', '039', '39', 'KYONGNAM', 'KYONGNAMBANK'],
  ['새마을금고', '045', '45', 'KFCC', '새마을', 'SAEMAUL'],
  ['신협', '048', '48', 'SHINHYUP', 'SHINHYEOP'],
  ['저축은행', '050', '50', 'SAVINGS_BANK'],
  ['HSBC은행', '054', '54', 'HSBC'],
  ['산림조합', '064', '64', 'NFCF', 'SANLIM'],
  ['우체국', '071', '71', 'POST'],
  ['하나은행', '081', '81', 'HANA', 'KEB하나은행'],
  ['신한은행', '088', '88', 'SHINHAN'],
  ['케이뱅크', '089', '89', 'K_BANK', 'K뱅크', 'KBANK'],
  ['카카오뱅크', '090', '90', 'KAKAO', 'KAKAOBANK'],
  ['토스뱅크', '092', '92', 'TOSS', 'TOSSBANK'],
];

/** Brokers and foreign banks, each with its clearing code. A seller may be paid there. Gateways get them as written. */
const OTHER_INSTITUTIONS: [name: string, ...aliases: string[]][] = [
  ['도이치은행', '055'],
  ['JP모간체이스은행', '057'],
  ['뱅크오브아메리카', '060', 'BOA'],
  ['BNP파리바은행', '061'],
  ['중국공상은행', '062'],
  ['중국은행', '063'],
  ['중국건설은행', '067'],
  ['유안타증권', '209'],
  ['KB증권', '218'],
  ['미래에셋증권', '238'],
  ['삼성증권', '240'],
  ['한국투자증권', '243'],
  ['NH투자증권', '247'],
  ['교보증권', '261'],
  ['iM증권', '262', '하이투자증권'],
  ['현대차증권', '263'],
  ['키움증권', '264'],
  ['LS증권', '265'],
  ['SK증권', '266'],
  ['대신증권', '267'],
  ['한화투자증권', '269'],
  ['하나증권', '270'],
  ['토스증권', '271'],
  ['신한투자증권', '278'],
  ['DB증권', '279', 'DB금융투자'],
  ['유진투자증권', '280'],
  ['메리츠증권', '287'],
  ['카카오페이증권', '288'],
  ['부국증권', '290'],
  ['신영증권', '291'],
];

/** Makes "신한", "신한 은행" and "shinhan" comparable with the table. */
function spelling(bank: string): string {
  return bank
    .normalize('NFKC')
    .replace(/\s/g, '')
    .replace(/(은행|뱅크)$/, '')
    .toUpperCase();
}

const BANKS = new Map(
  ROWS.flatMap((row) => {
    const [name, clearingCode] = row;
    return row.map((alias) => [spelling(alias), { name, clearingCode }] as const);
  }),
);

const NAMES = new Map(
  [...ROWS, ...OTHER_INSTITUTIONS].flatMap((row) => row.map((alias) => [spelling(alias), row[0]] as const)),
);

export function isKnownBank(bank: string): boolean {
  return NAMES.has(spelling(bank));
}

/** The three digits that stand for the bank between banks. Undefined for a bank that we do not know. */
export function clearingCodeOf(bank: string): string | undefined {
  return BANKS.get(spelling(bank))?.clearingCode;
}

/** The same, also for a broker or a foreign bank. */
export function institutionCodeOf(bank: string): string | undefined {
  return clearingCodeOf(bank) ?? OTHER_INSTITUTIONS.find(([name]) => name === bankName(bank))?.[1];
}

/** The Korean name that a buyer would look for in a banking app. */
export function bankName(bank: string): string {
  return NAMES.get(spelling(bank)) ?? bank;
}

/** People write account and identity numbers in groups, and gateways take only the digits. */
export function withoutSeparators(number: string): string {
  return number.replace(/[\s-]/g, '');
}

/** The end of an account number, which may be shown: four digits, or half of a short number. */
export function lastDigitsOf(number: string): string {
  const digits = withoutSeparators(number);
  return digits.slice(-Math.min(4, Math.floor(digits.length / 2)));
}
