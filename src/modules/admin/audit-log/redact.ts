import { clip } from '../../../platform/errors.js';

/**
 * The request fields that the log keeps. A request is recorded before it is validated, so anything may be in it,
 * and only a list of what is safe can keep out a password under a misspelt name.
 */
const KEPT = new Set([
  ...['orderNo', 'buyerId', 'sellerId', 'settlementId', 'amount', 'kind', 'listener', 'gateway', 'status'],
  ...['accountVersion', 'version', 'scopes', 'dailyPointCap', 'storeKey', 'shown'],
  ...['workEmail', 'subjectId'],
  ...['date', 'from', 'to', 'expiresAt', 'name', 'role', 'disabled', 'label'],
  ...['action', 'enabled', 'condition', 'maxAmount', 'maxOrders', 'windowSeconds'],
  ...['paused', 'overlapHours'],
  ...['format', 'fileId', 'full', 'transferReference', 'gatewayReference'],
]);

const MAX_DEPTH = 2;

/** Korean account, phone, business and resident numbers have ten digits or more. A date has eight. */
const LONG_NUMBER = /(?<![A-Za-z\d])\d(?:[ -]?\d){9,}(?![A-Za-z\d])/g;
const CREDENTIAL = /(?:tb[kos]|(?:live|test)_g?sk)_[\w-]+|whsec_[\w+/=]+/g;

/** A bank's reference can look just like an account, so it is known by the word before it, or by the date that it begins with. */
const CALLED_REFERENCE =
  /(?:(?:이체|송금|거래|처리|접수|승인|참조)\s*(?:고유)?\s*번호|\b(?:ref|reference|txn)\b(?:\W*(?:no|number|id))?)[\s.:#]*$/i;
const CALLED_ACCOUNT = /(?:계좌\s*(?:번호)?|\b(?:account|acct)\b(?:\W*(?:no|number))?)[\s.:#]*$/i;
const DATED = /^20[2-9]\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])/;

/** A mobile phone, a resident and a card number. */
const PERSONAL = /^(?:01\d{8,9}|\d\d(?:0[1-9]|1[0-2])[0-3]\d[1-8]\d{6}|[3-69]\d{14,15})$/;

function isReference(number: string, before: string): boolean {
  return CALLED_REFERENCE.test(before) || (DATED.test(number) && !CALLED_ACCOUNT.test(before));
}

export type Details = Record<string, unknown>;

/** Free text, without the numbers and credentials that a person may paste into it. */
export function redactText(text: string, maxLength: number): string {
  const masked = text
    .slice(0, 2 * maxLength)
    .replace(CREDENTIAL, '[redacted]')
    .replace(LONG_NUMBER, (number, at: number, whole: string) =>
      isReference(number, whole.slice(0, at)) ? number : '[redacted]',
    );
  return clip(masked, maxLength);
}

/** For a field that asks for a reference, where digits alone are taken to be one. */
export function redactReference(text: string, maxLength: number): string {
  return /^\d+$/.test(text) && !PERSONAL.test(text) ? clip(text, maxLength) : redactText(text, maxLength);
}

function redactField(name: string, text: string): string {
  // A storefront's ids are often long numbers, and without them an entry would not say whom it concerns.
  if (name.endsWith('Id')) return clip(text, 200);
  return name.endsWith('Reference') ? redactReference(text, 200) : redactText(text, 200);
}

export function redactFields(fields: unknown, depth = 1): Details {
  if (typeof fields !== 'object' || fields === null || depth > MAX_DEPTH) return {};
  const kept: Details = {};
  for (const name of KEPT) {
    const value = (fields as Details)[name];
    if (typeof value === 'string') kept[name] = redactField(name, value);
    else if (typeof value === 'number' || typeof value === 'boolean') kept[name] = value;
    else if (Array.isArray(value)) kept[name] = redactText(value.filter((one) => typeof one === 'string').join(), 200);
    else if (typeof value === 'object' && value !== null) kept[name] = redactFields(value, depth + 1);
  }
  // Where events are sent belongs in the log, but a URL's path or query may be a secret.
  const { url } = fields as Details;
  if (typeof url === 'string' && URL.canParse(url)) kept.url = clip(new URL(url).origin, 200);
  return kept;
}
