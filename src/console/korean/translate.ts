import { AUDIT } from './audit.js';
import { BACK_OFFICE } from './back-office.js';
import { FIELDS } from './fields.js';
import { GATEWAYS } from './gateways.js';
import { ORDERS } from './orders.js';
import { RECONCILIATION } from './reconciliation.js';
import { SUBSCRIPTIONS } from './subscriptions.js';
import { WEBHOOKS } from './webhooks.js';

/**
 * The Korean of what the server says, by its English. The server stores many of its messages, in English, before it
 * knows who will read them, so they are translated here, where they are shown.
 *
 * The English has a slot from `SLOTS` for each value that it quotes. The Korean places them as `{1}`, `{2}` and so on.
 * `test/project/korean.test.ts` fails for a message in the server's source that has no row.
 */
export const KOREAN: Record<string, string> = {
  ...ORDERS,
  ...BACK_OFFICE,
  ...WEBHOOKS,
  ...FIELDS,
  ...RECONCILIATION,
  ...AUDIT,
  ...GATEWAYS,
  ...SUBSCRIPTIONS,
  '{code}: {message}': '{2} ({1})',
  '{message}.': '{1}.',
  '{number}': '{1}',
  '{term}': '{1}',
};

const SLOTS = {
  /** Written with thousands separators. */
  number: '-?\\d+',
  /** A status or another code, written by its name in `terms.ts`. */
  term: '[\\w-]+',
  /** Another message, translated in its turn. */
  message: '.*?',
  /** An id, a name or other text, which stays as it is. So do the last two. */
  text: '.*?',
  quoted: '"(?:[^"\\\\]|\\\\.)*"',
  code: '[A-Z][A-Z\\d_]+',
};
type Slot = keyof typeof SLOTS;

export const SLOT = new RegExp(`\\{(${Object.keys(SLOTS).join('|')})\\}`, 'g');

interface Row {
  pattern: RegExp;
  slots: Slot[];
  korean: string;
  /** How many fixed characters the English starts with, and how many it has in all. */
  opening: number;
  fixed: number;
}

/** The most particular row comes first. The opening counts most, so that an outer message wins over the one it quotes. */
const ROWS = Object.entries(KOREAN)
  .map(([english, korean]): Row => {
    const parts = english.split(SLOT);
    const source = parts.map((part, at) => (at % 2 ? `(${SLOTS[part as Slot]})` : part.replace(/[^\w\s]/g, '\\$&')));
    return {
      pattern: new RegExp(`^${source.join('')}$`, 's'),
      slots: parts.filter((_, at) => at % 2) as Slot[],
      korean,
      opening: parts[0]!.length,
      fixed: english.replace(SLOT, '').length,
    };
  })
  .sort((a, b) => b.opening - a.opening || b.fixed - a.fixed);

/** Text that no row fits, such as a gateway's own words, comes back as it is. */
export function toKorean(english: string, nameOf: (term: string) => string): string {
  const row = ROWS.find(({ pattern }) => pattern.test(english));
  if (!row) return english;
  const values = row.pattern.exec(english)!;
  return row.korean.replace(/\{(\d)\}/g, (_, place: string) => {
    const [slot, value] = [row.slots[Number(place) - 1], values[Number(place)]!];
    if (slot === 'number') return BigInt(value).toLocaleString('ko');
    if (slot === 'term') return nameOf(value);
    return slot === 'message' ? toKorean(value, nameOf) : value;
  });
}
