type Row = [name: string, toss: string, portone: string, ...aliases: string[]];

// The first alias is the bank's clearing code, which is not always Toss's code with a zero in front.
const ROWS: Row[] = [
  ['산업은행', '02', 'KDB', '002', 'KDB산업은행', '한국산업은행', 'KDBBANK'],
  ['기업은행', '03', 'IBK', '003', 'IBK기업은행'],
  ['국민은행', '06', 'KOOKMIN', '004', '04', 'KB국민은행', 'KB'],
  ['수협은행', '07', 'SUHYUP', '007', 'Sh수협은행', 'SUHYEOP'],
  ['NH농협은행', '11', 'NONGHYUP', '011', '농협은행', 'NH', 'NONGHYEOP'],
  ['지역농축협', '12', 'LOCAL_NONGHYUP', '012', '단위농협', 'LOCALNONGHYEOP'],
  ['우리은행', '20', 'WOORI', '020'],
  ['SC제일은행', '23', 'STANDARD_CHARTERED', '023', '제일은행', 'SC'],
  ['한국씨티은행', '27', 'CITI', '027', '씨티은행'],
  ['iM뱅크', '31', 'DAEGU', '031', '아이엠뱅크', '대구은행', 'DAEGUBANK'],
  ['부산은행', '32', 'BUSAN', '032', 'BUSANBANK'],
  ['광주은행', '34', 'KWANGJU', '034', 'GWANGJUBANK'],
  ['제주은행', '35', 'JEJU', '035', 'JEJUBANK'],
  ['전북은행', '37', 'JEONBUK', '037', 'JEONBUKBANK'],
  ['경남은행', '39', 'KYONGNAM', '039', 'KYONGNAMBANK'],
  ['새마을금고', '45', 'KFCC', '045', '새마을', 'SAEMAUL'],
  ['신협', '48', 'SHINHYUP', '048', 'SHINHYEOP'],
  ['저축은행', '50', 'SAVINGS_BANK', '050'],
  ['HSBC은행', '54', 'HSBC', '054'],
  ['산림조합', '64', 'NFCF', '064', 'SANLIM'],
  ['우체국', '71', 'POST', '071'],
  ['하나은행', '81', 'HANA', '081', 'KEB하나은행'],
  ['신한은행', '88', 'SHINHAN', '088'],
  ['케이뱅크', '89', 'K_BANK', '089', 'K뱅크', 'KBANK'],
  ['카카오뱅크', '90', 'KAKAO', '090', 'KAKAOBANK'],
  ['토스뱅크', '92', 'TOSS', '092', 'TOSSBANK'],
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
    const [name, toss, portone] = row;
    return row.map((alias) => [spelling(alias), { name, toss, portone }] as const);
  }),
);

/** The bank as that gateway spells it. One that we do not know passes through, for the gateway to judge. */
export function bankCodeFor(gateway: 'toss' | 'portone', bank: string): string {
  return BANKS.get(spelling(bank))?.[gateway] ?? bank;
}

/** The Korean name that a buyer would look for in a banking app. */
export function bankName(bank: string): string {
  return BANKS.get(spelling(bank))?.name ?? bank;
}

/** People write account and identity numbers in groups, and gateways take only the digits. */
export function withoutSeparators(number: string): string {
  return number.replace(/[\s-]/g, '');
}
