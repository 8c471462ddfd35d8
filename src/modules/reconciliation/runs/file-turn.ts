import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Database } from '../../../platform/database/database.js';
import { newId } from '../../../platform/ids.js';
import { tooManyFiles } from '../files/uploads.js';

const LEASE_SECONDS = 60;
const RENEW_EVERY_MS = 10_000;
const ASK_EVERY_MS = 250;
const LONGEST_WAIT_MS = 10 * 60_000;

/**
 * Lets one file be reconciled at a time, across all instances. Each file is judged together with the earlier ones,
 * so two at once would each miss the other's rows. It also bounds the memory that readers take.
 */
@Injectable()
export class FileTurn {
  constructor(private readonly db: Database) {}

  async take<T>(work: () => Promise<T>): Promise<T> {
    const holder = newId();
    const claim = (): Promise<number> =>
      this.db.run(
        `UPDATE file_turn SET holder = ?, heldUntil = UTC_TIMESTAMP(3) + INTERVAL ? SECOND
         WHERE holder IS NULL OR holder = ? OR heldUntil < UTC_TIMESTAMP(3)`,
        [holder, LEASE_SECONDS, holder],
      );
    await this.db.run('INSERT IGNORE INTO file_turn (id) VALUES (1)');
    for (let waited = 0; (await claim()) === 0; waited += ASK_EVERY_MS) {
      if (waited >= LONGEST_WAIT_MS) throw tooManyFiles();
      await sleep(ASK_EVERY_MS);
    }
    // If MySQL cannot be reached, the work fails too, and the lease runs out by itself.
    let renewed: Promise<unknown> = Promise.resolve();
    const renewal = setInterval(() => void (renewed = claim().catch(() => undefined)), RENEW_EVERY_MS);
    try {
      return await work();
    } finally {
      clearInterval(renewal);
      await renewed;
      await this.db.run('UPDATE file_turn SET holder = NULL WHERE holder = ?', [holder]).catch(() => undefined);
    }
  }
}
