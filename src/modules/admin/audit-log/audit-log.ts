import { Injectable } from '@nestjs/common';
import { Clock } from '../../../platform/clock.js';
import { Database } from '../../../platform/database/database.js';
import type { Sql } from '../../../platform/database/transaction.js';
import { clip, Refusal } from '../../../platform/errors.js';
import type { Role } from '../../../platform/http/operator.js';
import { newId } from '../../../platform/ids.js';
import { redactFields, redactReference, redactText } from './redact.js';

/** No operator can have these names. */
export const STOREFRONT = '(storefront)';
const COMMAND_LINE = '(command line)';

export interface Origin {
  address: string;
  requestId: string;
}

export interface NewEntry extends Partial<Origin> {
  operator: string;
  role?: Role;
  action: string;
  target?: string;
  details?: object;
  reason?: string;
  /** The route asks for the bank's reference as its reason. */
  reasonIsReference?: boolean;
}

export interface Outcome {
  status?: number;
  code?: string;
  resultId?: string;
}

/**
 * Who did what, and why. An entry is written before its change and the outcome after it, as a row of its own, so
 * both tables take inserts only. An entry without an outcome means that the process stopped in between.
 */
@Injectable()
export class AuditLog {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
  ) {}

  async append(sql: Sql, entry: NewEntry): Promise<string> {
    const id = newId();
    const { operator, role = null, action, target, details, reason, address = null, requestId = null } = entry;
    const what = [action, target ? clip(target, 200) : null, JSON.stringify(redactFields(details))];
    const why = reason ? (entry.reasonIsReference ? redactReference : redactText)(reason, 500) : null;
    await sql.run(
      `INSERT INTO audit_log (id, operator, role, action, target, details, reason, address, requestId, createdAt)
       VALUES (?)`,
      [[id, operator, role, ...what, why, address, requestId, this.clock.now()]],
    );
    return id;
  }

  async conclude(sql: Sql, id: string, { status, code, resultId }: Outcome): Promise<void> {
    await sql.run('INSERT INTO audit_log_outcomes (id, status, code, resultId) VALUES (?)', [
      [id, status ?? null, code ?? null, resultId ?? null],
    ]);
  }

  /** For a change made with the `tongbo` command, which no guard sees. */
  async fromCommandLine<T>(entry: Omit<NewEntry, 'operator'>, change: () => Promise<T>): Promise<T> {
    const id = await this.append(this.db, { ...entry, operator: COMMAND_LINE });
    const result = await change().catch(async (error: unknown) => {
      await this.conclude(this.db, id, { code: error instanceof Refusal ? error.code : 'INTERNAL_ERROR' });
      throw error;
    });
    await this.conclude(this.db, id, {});
    return result;
  }
}
