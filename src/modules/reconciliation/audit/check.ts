import type { KeyRange, Keys, PageRequest } from '../../../platform/database/key-ranges.js';
import type { Violation } from './report.js';

/** `key` is what the check must be given to find it again. */
export type Finding = Violation & { key: string };

/**
 * A check of records that pile up with history, which no routine audit reads whole. It needs only `inspect` if its
 * keys come from `newId`: they sort by creation, so the audit knows which are new, and which lie among a page of orders.
 */
export interface Check {
  /** Its progress and its findings are stored under this. */
  name: string;
  inspect(keys: Keys): Promise<Iterable<Finding>>;
  /** The keys that have been touched since the checkpoint, whose ids are `recent`. New ids need not be among them. */
  touched?(recent: KeyRange): Promise<string[]>;
  /** For keys that are no such ids. */
  endOfPage?(page: PageRequest): Promise<string | null>;
}
