import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Cipher } from '../cipher.js';
import { Database } from '../database/database.js';
import { clip } from '../errors.js';
import { newId } from '../ids.js';
import { sealers } from '../tables.js';

const BEAT_EVERY_MS = 10_000;
const ALIVE_SECONDS = 25;

/**
 * Records which key each running server seals with, for `tongbo reseal`. It has a timer of its own and is no job,
 * because a server with `ROLE=api` seals too. Its times are MySQL's.
 */
@Injectable()
export class Sealers implements OnModuleDestroy {
  private readonly id = newId();
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly db: Database,
    private readonly cipher: Cipher,
  ) {}

  async join(keyStamp: string): Promise<void> {
    const beat = (): Promise<number> =>
      this.db.run(
        'REPLACE INTO sealers (id, host, keyStamp, aliveUntil) VALUES (?, ?, ?, UTC_TIMESTAMP(3) + INTERVAL ? SECOND)',
        [this.id, clip(hostname(), 255), keyStamp, ALIVE_SECONDS],
      );
    await this.db.run('DELETE FROM sealers WHERE aliveUntil < UTC_TIMESTAMP(3)');
    await beat();
    // A beat fails only while MySQL is out of reach, and then this server stores nothing either.
    this.timer = setInterval(() => void beat().catch(() => undefined), BEAT_EVERY_MS).unref();
  }

  /**
   * The hosts that seal with another key than our first. A server that was killed leaves its row behind, so this waits
   * until each such row has been renewed or has run out.
   */
  async withAnotherKey(): Promise<string[]> {
    const firstSeen = new Map<string, number>();
    for (; ; await sleep(500)) {
      const alive = await this.db.query(sealers.columns, 'SELECT * FROM sealers WHERE aliveUntil > UTC_TIMESTAMP(3)');
      const others = alive.filter(({ keyStamp }) => !this.cipher.isCurrent(keyStamp));
      const renewed = others.some(({ id, aliveUntil }) => aliveUntil.getTime() > (firstSeen.get(id) ?? Infinity));
      if (others.length === 0 || renewed) return [...new Set(others.map(({ host }) => host))];
      for (const { id, aliveUntil } of others) firstSeen.set(id, aliveUntil.getTime());
    }
  }

  async onModuleDestroy(): Promise<void> {
    if (!this.timer) return;
    clearInterval(this.timer);
    // If MySQL cannot be reached, the row runs out by itself.
    await this.db.run('DELETE FROM sealers WHERE id = ?', [this.id]).catch(() => undefined);
  }
}
