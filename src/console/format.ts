import { language, t } from './language.js';

const timeZone = 'Asia/Seoul';
const DAY_MS = 86_400_000;
const numbers = new Intl.NumberFormat(language);
const compactNumbers = new Intl.NumberFormat(language, { notation: 'compact', maximumFractionDigits: 1 });
/** Swedish writes dates as ISO 8601 does. */
const isoTimes = new Intl.DateTimeFormat('sv', { timeZone, dateStyle: 'short', timeStyle: 'medium' });
const shortDays = new Intl.DateTimeFormat(language, { timeZone, month: 'short', day: 'numeric' });

export function count(value: number): string {
  return numbers.format(value);
}

export function compact(value: number): string {
  return compactNumbers.format(value);
}

export function won(amount: number): string {
  const digits = count(Math.abs(amount));
  return (amount < 0 ? '−' : '') + t(`₩${digits}`, `${digits}원`);
}

export function signedWon(amount: number): string {
  return (amount > 0 ? '+' : '') + won(amount);
}

export function percent(basisPoints: number): string {
  return `${basisPoints / 100}%`;
}

/** In Seoul wherever the operator is, as are the gateways' consoles and the business days. */
export function dateTime(instant: string | number): string {
  return isoTimes.format(new Date(instant));
}

export function shortDay(date: string): string {
  return shortDays.format(new Date(date));
}

export function daysAgo(days: number): string {
  return dateTime(Date.now() - days * DAY_MS).slice(0, 10);
}
