import { Injectable } from '@nestjs/common';
import { Clock } from '../../platform/clock.js';
import type { Sql } from '../../platform/database/transaction.js';
import type { Rule } from './rules.js';

/** How long another instance's edit can go unnoticed here. */
const CACHE_MS = 1000;

const SELECT = 'SELECT name, action, `condition` FROM fraud_rules WHERE enabled';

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
    return [...general, ...(await sql.all<Rule>(`${SELECT} AND buyerId = ? ORDER BY id`, [buyerId]))];
  }

  forget(): void {
    this.cached = null;
    this.edits++;
  }

  private async read(sql: Sql): Promise<Cached> {
    const { edits } = this;
    const readAtMs = this.clock.now().getTime();
    const rules = await sql.all<Rule>(
      `(${SELECT} AND buyerId = '' ORDER BY id) UNION ALL (${SELECT} AND buyerId > '' LIMIT 1)`,
    );
    const general = rules.filter((rule) => rule.condition.kind !== 'BLOCKLIST');
    const read = { general, hasBlocklist: general.length < rules.length, readAtMs };
    // What was read while an edit committed may predate it.
    if (edits === this.edits) this.cached = read;
    return read;
  }
}
