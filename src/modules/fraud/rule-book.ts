import { Injectable } from '@nestjs/common';
import { Clock } from '../../platform/clock.js';
import type { Sql } from '../../platform/database/transaction.js';
import type { Rule } from './rules.js';
import { fraudRules } from './tables.js';

/** How long another instance's edit can go unnoticed here. */
const CACHE_MS = 1000;

const COLUMNS = ['name', 'action', 'condition'] as const;

interface Cached {
  general: Rule[];
  hasBlocklist: boolean;
  readAtMs: number;
}

/** The enabled rules. Those about every buyer are few, and cached. The blocklist can be long, so it is looked up. */
@Injectable()
export class RuleBook {
  private cached: Cached | null = null;
  private edits = 0;

  constructor(private readonly clock: Clock) {}

  async rulesFor(sql: Sql, buyerId: string): Promise<Rule[]> {
    const fresh = this.cached && Math.abs(this.clock.now().getTime() - this.cached.readAtMs) < CACHE_MS;
    const { general, hasBlocklist } = (fresh && this.cached) || (await this.read(sql));
    if (!hasBlocklist) return general;
    return [...general, ...(await rulesAbout(sql, buyerId))];
  }

  forget(): void {
    this.cached = null;
    this.edits++;
  }

  private async read(sql: Sql): Promise<Cached> {
    const { edits } = this;
    const readAtMs = this.clock.now().getTime();
    const general = await rulesAbout(sql, '');
    const listed = await sql.select(fraudRules, { enabled: true, buyerId: { gt: '' } }, { columns: ['id'], limit: 1 });
    const read = { general, hasBlocklist: listed.length > 0, readAtMs };
    // What was read while an edit committed may predate it.
    if (edits === this.edits) this.cached = read;
    return read;
  }
}

/** The empty id stands for every buyer. */
function rulesAbout(sql: Sql, buyerId: string): Promise<Rule[]> {
  return sql.select(fraudRules, { enabled: true, buyerId }, { columns: COLUMNS, orderBy: ['id'] });
}
