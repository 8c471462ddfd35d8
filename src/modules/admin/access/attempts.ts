import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Clock } from '../../../platform/clock.js';
import { Database } from '../../../platform/database/database.js';
import type { Transaction } from '../../../platform/database/transaction.js';
import { Refusal } from '../../../platform/errors.js';
import { Jobs } from '../../../platform/jobs/jobs.js';
import { signInAttempts } from '../tables.js';

const WINDOW_MS = 15 * 60_000;
const TRIES_PER_NAME = 5;
/** An office shares one address. */
const TRIES_PER_ADDRESS = 50;

const DAY_MS = 24 * 3_600_000;
/** Three codes in a million are right at any moment, so the short window alone would allow a patient guesser too many. */
const CODES_PER_DAY = 20;

/** Limits guesses at passwords and codes. The counts are in MySQL, so more instances give a guesser no more tries. */
@Injectable()
export class Attempts implements OnModuleInit {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly jobs: Jobs,
  ) {}

  onModuleInit(): void {
    this.jobs.schedule({
      name: 'purge-sign-in-attempts',
      next: (now) => new Date(now.getTime() + 3_600_000),
      run: async () =>
        void (await this.db.run('DELETE FROM sign_in_attempts WHERE windowEndsAt < ?', [this.clock.now()])),
    });
  }

  /** Counts a try before the password is checked, so that guesses sent all at once cannot slip past the limit. */
  async take(name: string, address: string): Promise<void> {
    await this.db.transaction(async (tx) => {
      await this.count(tx, `address:${address}`, TRIES_PER_ADDRESS);
      await this.count(tx, `name:${name}`, TRIES_PER_NAME);
    });
  }

  /** Counted apart from passwords, since whoever is guessing codes knows the password and could clear its count. */
  async takeCode(operatorId: string): Promise<void> {
    await this.db.transaction(async (tx) => {
      await this.count(tx, `code-day:${operatorId}`, CODES_PER_DAY, DAY_MS);
      await this.count(tx, `code:${operatorId}`, TRIES_PER_NAME);
    });
  }

  forgiveCodes(tx: Transaction, operatorId: string): void {
    tx.deleteWhere(signInAttempts, { subject: { in: [`code-day:${operatorId}`, `code:${operatorId}`] } });
  }

  /** The right password was given: the address gets that one try back, and the name all of its own. */
  giveBack(tx: Transaction, name: string, address: string): void {
    tx.queue('UPDATE sign_in_attempts SET attempts = GREATEST(attempts - 1, 0) WHERE subject = ?', [
      `address:${address}`,
    ]);
    this.forgive(tx, name);
  }

  forgive(tx: Transaction, name: string): void {
    tx.deleteWhere(signInAttempts, { subject: `name:${name}` });
  }

  private async count(tx: Transaction, subject: string, limit: number, windowMs = WINDOW_MS): Promise<void> {
    const now = this.clock.now();
    const windowEndsAt = this.clock.after(windowMs);
    tx.queue(
      `INSERT INTO sign_in_attempts (subject, attempts, windowEndsAt) VALUES (?, 1, ?) ON DUPLICATE KEY UPDATE
         attempts = IF(windowEndsAt > ?, attempts + 1, 1), windowEndsAt = IF(windowEndsAt > ?, windowEndsAt, ?)`,
      [subject, windowEndsAt, now, now, windowEndsAt],
    );
    const [spent] = await tx.select(signInAttempts, { subject, attempts: { gt: limit } });
    if (!spent) return;
    const retryAfterSeconds = Math.ceil((spent.windowEndsAt.getTime() - now.getTime()) / 1000);
    throw new Refusal(
      'rate_limited',
      'TOO_MANY_ATTEMPTS',
      `Too many wrong tries. Try again in ${retryAfterSeconds} seconds.`,
      { retryAfterSeconds },
    );
  }
}
