import { Injectable } from '@nestjs/common';
import { Cipher } from '../cipher.js';
import type { SealedColumn } from '../database/data-source.js';
import { Database } from '../database/database.js';
import { column } from '../database/table.js';
import { StartupError } from '../errors.js';
import { Log } from '../log.js';
import { Settings } from '../settings.js';
import { installation } from '../tables.js';
import { Sealers } from './sealers.js';

/** Of each column's needed rows, at each end. That keeps a start short, and a retired key shows in the oldest. */
const SAMPLE_SIZE = 1000;
/** A table without one sealed value is read to its end, at the first start only. */
const SLOW = { timeoutMs: 300_000 };

/** The SQL expression for a column's sealed value. */
export function sealedValue({ value, path }: SealedColumn): string {
  return path ? `${value} ->> '${path}'` : value;
}

/** Keeps a server from starting with an `ENCRYPTION_KEY` that cannot open what the database holds. */
@Injectable()
export class KeyCheck {
  constructor(
    private readonly db: Database,
    private readonly cipher: Cipher,
    private readonly settings: Settings,
    private readonly log: Log,
    private readonly sealers: Sealers,
  ) {}

  async run(columns: SealedColumn[]): Promise<void> {
    if (this.settings.ENCRYPTION_KEY.length === 0) {
      if (this.settings.PAYMENT_MODE === 'live') {
        throw new StartupError(
          'ENCRYPTION_KEY is required with PAYMENT_MODE=live. Set it to the output of `openssl rand -base64 32`, and keep a copy.',
        );
      }
      // Such a server stores nothing in the clear: it refuses each request that needs a key, and says why.
      this.log.warn(
        'without ENCRYPTION_KEY, bank accounts, refunds of virtual accounts, cash receipts and orders with a customer are refused',
      );
      return;
    }
    await this.requireReadable(columns);
    await this.sealers.join(await this.stamp());
  }

  async requireReadable(columns: SealedColumn[]): Promise<void> {
    const unreadable = await this.findUnreadable(columns);
    if (unreadable && !this.settings.ENCRYPTION_KEY_LOST) {
      throw new StartupError(
        `ENCRYPTION_KEY lacks the key that sealed ${unreadable}. Set the right key; to rotate, list the new key and then ` +
          'the old one. Only if that key is lost for good, set ENCRYPTION_KEY_LOST=true.',
      );
    }
    if (unreadable) this.log.error('ENCRYPTION_KEY cannot open every stored number', { unreadable });
  }

  /** The stamp tells the next instance which key is sealing, even before the first number is stored. */
  async stamp(): Promise<string> {
    const stamp = this.cipher.seal('tongbo');
    await this.db.run('UPDATE installation SET keyStamp = ?', [stamp]);
    return stamp;
  }

  /** Names what the configured keys cannot open, or null if they open all that is needed. */
  async findUnreadable(columns: SealedColumn[]): Promise<string | null> {
    const [installed] = await this.db.select(installation, {});
    const stamp = installed?.keyStamp;
    if (stamp && !this.cipher.canOpen(stamp)) return 'this database';
    for (const place of columns) {
      const needed = [...(await this.read(place, 'ASC')), ...(await this.read(place, 'DESC'))];
      if (!needed.every((sealed) => this.cipher.canOpen(sealed))) return `numbers in the table ${place.table}`;
    }
    if (stamp) return null;
    // Without a stamp, finished rows are the only evidence. Some of them may be under a key that was retired.
    const stored: string[] = [];
    for (const place of columns) stored.push(...(await this.read({ ...place, needed: 'TRUE' }, 'DESC')));
    return stored.length === 0 || stored.some((sealed) => this.cipher.canOpen(sealed)) ? null : 'the stored numbers';
  }

  private async read(place: SealedColumn, order: 'ASC' | 'DESC'): Promise<string[]> {
    const [{ table, key, needed }, value] = [place, sealedValue(place)];
    const rows = await this.db
      .within(SLOW)
      .query(
        { sealed: column.text() },
        `SELECT ${value} AS sealed FROM ?? WHERE (${needed}) AND ${value} IS NOT NULL ORDER BY ?? ${order} LIMIT ?`,
        [table, key, SAMPLE_SIZE],
      );
    return rows.map((row) => row.sealed);
  }
}
