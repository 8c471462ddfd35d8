import { hostname } from 'node:os';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Database } from '../database/database.js';
import { clip } from '../errors.js';
import { newId } from '../ids.js';
import { Settings } from '../settings.js';
import { workers } from '../tables.js';
import { Jobs } from './jobs.js';

const BEAT_EVERY_MS = 10_000;
const MISSED_BEATS = 3;

/**
 * Records which instances do background work. The beat is itself a job, so it stops whenever the other jobs do, as
 * under a wrong clock. Its times are MySQL's, so whoever reads them needs no right clock either.
 */
@Injectable()
export class Heartbeat implements OnModuleDestroy {
  private readonly id = newId();
  private beatAt: number | null = null;

  constructor(
    private readonly db: Database,
    private readonly jobs: Jobs,
    private readonly settings: Settings,
  ) {}

  /** Call before the jobs start. */
  register(): void {
    this.jobs.loop({ name: 'heartbeat', step: () => this.beat() });
  }

  /** The host of each worker that is running. One that was killed stays in the list until it has missed three beats. */
  async hosts(): Promise<string[]> {
    const alive = 'SELECT host FROM workers WHERE aliveUntil > UTC_TIMESTAMP(3) ORDER BY host';
    return (await this.db.query(workers.pick('host'), alive)).map(({ host }) => host);
  }

  async onModuleDestroy(): Promise<void> {
    if (this.beatAt === null) return;
    // If MySQL cannot be reached, the row runs out by itself.
    await this.db.run('DELETE FROM workers WHERE id = ?', [this.id]).catch(() => undefined);
  }

  private async beat(): Promise<number> {
    if (this.beatAt !== null && performance.now() - this.beatAt < BEAT_EVERY_MS) return 0;
    if (this.beatAt === null) await this.db.run('DELETE FROM workers WHERE aliveUntil < UTC_TIMESTAMP(3)');
    const seconds = Math.ceil((MISSED_BEATS * Math.max(BEAT_EVERY_MS, this.settings.JOB_POLL_MS)) / 1000);
    await this.db.run(
      'REPLACE INTO workers (id, host, aliveUntil) VALUES (?, ?, UTC_TIMESTAMP(3) + INTERVAL ? SECOND)',
      [this.id, clip(hostname(), 255), seconds],
    );
    this.beatAt = performance.now();
    return 0;
  }
}
