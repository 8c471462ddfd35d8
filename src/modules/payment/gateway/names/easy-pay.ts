const NAMES = new Map([
  ['APPLEPAY', '애플페이'],
  ['KAKAOPAY', '카카오페이'],
  ['LPAY', '엘페이'],
  ['NAVERPAY', '네이버페이'],
  ['PAYCO', '페이코'],
  ['PINPAY', '핀페이'],
  ['SAMSUNGPAY', '삼성페이'],
  ['SSG', 'SSG페이'],
  ['SSGPAY', 'SSG페이'],
  ['TOSSPAY', '토스페이'],
]);

/** The name that buyers know an easy-pay provider by. A name that is Korean already, or a new code, passes through. */
export function easyPayName(provider: string): string {
  return NAMES.get(provider) ?? provider;
}
