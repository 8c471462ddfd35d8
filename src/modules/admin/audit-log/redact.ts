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
]);

const MAX_DEPTH = 2;

/** Korean account, phone, business and resident numbers have ten digits or more. A date has eight. */
const LONG_NUMBER = /(?<![A-Za-z\d])\d(?:[ -]?\d){9,}(?![A-Za-z\d])/g;
const CREDENTIAL = /tb[kos]_[\w-]+|whsec_[\w+/=]+/g;

export type Details = Record<string, unknown>;

/** Free text, without the numbers and credentials that a person may paste into it. */
export function redactText(text: string, maxLength: number): string {
  const masked = text
    .slice(0, 2 * maxLength)
    .replace(CREDENTIAL, '[redacted]')
    .replace(LONG_NUMBER, '[redacted]');
  return clip(masked, maxLength);
}

export function redactFields(fields: unknown, depth = 1): Details {
  if (typeof fields !== 'object' || fields === null || depth > MAX_DEPTH) return {};
  const kept: Details = {};
  for (const name of KEPT) {
    const value = (fields as Details)[name];
    // A storefront's ids are often long numbers, and without them an entry would not say whom it concerns.
    if (typeof value === 'string') kept[name] = name.endsWith('Id') ? clip(value, 200) : redactText(value, 200);
    else if (typeof value === 'number' || typeof value === 'boolean') kept[name] = value;
    else if (Array.isArray(value)) kept[name] = redactText(value.filter((one) => typeof one === 'string').join(), 200);
    else if (typeof value === 'object' && value !== null) kept[name] = redactFields(value, depth + 1);
  }
  // Where events are sent belongs in the log, but a URL's path or query may be a secret.
  const { url } = fields as Details;
  if (typeof url === 'string' && URL.canParse(url)) kept.url = clip(new URL(url).origin, 200);
  return kept;
}
