import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Cipher } from '../cipher.js';
import type { SealedColumn } from '../database/data-source.js';
import { Database } from '../database/database.js';
import { column } from '../database/table.js';
import type { Transaction } from '../database/transaction.js';
import { StartupError } from '../errors.js';
import { KeyCheck, sealedValue } from './key-check.js';
import { Sealers } from './sealers.js';

const BATCH_SIZE = 200;
const MAX_PASSES = 20;
const PAUSE_MS = 250;

const sealedRow = { id: column.text(), sealed: column.text().orNull() };

/** What became of one sealed column. */
export interface Resealed {
  /** Such as `sellers.account`. */
  place: string;
  resealed: number;
  /** Values that none of the listed keys opens. They are left as they are. */
  unreadable: number;
}

/**
 * Seals everything anew under the first `ENCRYPTION_KEY`. It keeps no progress of its own: a value tells by itself which
 * key sealed it, so a second run takes up what the first has left.
 */
@Injectable()
export class Resealer {
  constructor(
    private readonly db: Database,
    private readonly cipher: Cipher,
    private readonly keyCheck: KeyCheck,
    private readonly sealers: Sealers,
  ) {}

  /** Returns only when nothing is left under the other keys. */
  async run(columns: SealedColumn[], onProgress?: (sofar: Resealed) => void): Promise<Resealed[]> {
    await this.keyCheck.requireReadable(columns);
    await this.requireOneKey();
    // From here on, no server starts without the new key.
    await this.keyCheck.stamp();
    const results = columns.map(({ table, value }) => ({ place: `${table}.${value}`, resealed: 0, unreadable: 0 }));
    // A server may hold a row, or copy an old value to a row that has been passed. Only a pass that finds none proves it.
    for (let pass = 1; pass <= MAX_PASSES; pass++) {
      let stale = 0;
      for (const [index, place] of columns.entries()) stale += await this.pass(place, results[index]!, onProgress);
      if (stale === 0) {
        await this.requireOneKey();
        await this.keyCheck.stamp();
        return results;
      }
      await sleep(PAUSE_MS);
    }
    await this.requireOneKey();
    throw new StartupError('Some rows stayed locked. Keep the old key, and run `tongbo reseal` again.');
  }

  /** A server that seals with another key may be unable to open what is resealed, and goes on writing under that key. */
  private async requireOneKey(): Promise<void> {
    const hosts = await this.sealers.withAnotherKey();
    if (hosts.length === 0) return;
    throw new StartupError(
      `The servers on ${hosts.join(', ')} seal with another key than the first in ENCRYPTION_KEY. ` +
        'Keep the old key, restart them with the new key first, and run `tongbo reseal` again.',
    );
  }

  /** Returns how many values it found under another of the listed keys. */
  private async pass(place: SealedColumn, result: Resealed, onProgress?: (sofar: Resealed) => void): Promise<number> {
    let found = 0;
    result.unreadable = 0;
    for (let after: string | null = null; ;) {
      // Rows without a value are read too, so that no statement has to search a whole table for the next one.
      const rows: { id: string; sealed: string | null }[] = await this.db.query(
        sealedRow,
        `${selectFrom(place)} WHERE ? IS NULL OR ${place.key} > ? ORDER BY ${place.table}.${place.key} LIMIT ?`,
        [after, after, BATCH_SIZE],
      );
      if (rows.length === 0) return found;
      after = rows.at(-1)!.id;
      const others = rows.filter(({ sealed }) => sealed !== null && !this.cipher.isCurrent(sealed));
      const stale = others.filter(({ sealed }) => this.cipher.canOpen(sealed!)).map(({ id }) => id);
      result.unreadable += others.length - stale.length;
      if (stale.length === 0) continue;
      found += stale.length;
      result.resealed += await this.db.transaction((tx) => this.reseal(tx, place, stale));
      onProgress?.(result);
    }
  }

  /** Reads the values again under their locks, so it undoes no change. It never waits, so it can deadlock with nothing. */
  private async reseal(tx: Transaction, place: SealedColumn, ids: string[]): Promise<number> {
    const { table, key, value, path } = place;
    const held = await tx.query(sealedRow, `${selectFrom(place)} WHERE ${key} IN (?) FOR UPDATE SKIP LOCKED`, [ids]);
    const assignment = path ? `JSON_REPLACE(${value}, '${path}', ?)` : '?';
    let count = 0;
    for (const { id, sealed } of held) {
      const plaintext = sealed === null ? null : this.cipher.tryOpen(sealed);
      if (plaintext === null) continue;
      tx.queue(`UPDATE ${table} SET ${value} = ${assignment} WHERE ${key} = ?`, [this.cipher.seal(plaintext), id]);
      count++;
    }
    return count;
  }
}

function selectFrom(place: SealedColumn): string {
  return `SELECT CAST(${place.key} AS CHAR) AS id, ${sealedValue(place)} AS sealed FROM ${place.table} FORCE INDEX (PRIMARY)`;
}
