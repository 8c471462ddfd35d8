import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import { Redis } from 'ioredis';
import Redlock, { ExecutionError, ResourceLockedError, type Lock } from 'redlock';
import { describeError } from '../../platform/errors.js';
import { Log } from '../../platform/log.js';
import { Settings } from '../../platform/settings.js';

const COMMAND_TIMEOUT_MS = 100;
/** Past this, a caller waits on the buyer's row in MySQL instead. */
const MAX_WAIT_MS = 500;
const RETRY_MS = 20;
/** How long Redis is left alone after it has failed, so that requests do not each pay for its timeouts. */
const REST_MS = 1000;

/**
 * Makes changes to one buyer's balance queue in Redis, where waiting holds no database connection.
 * It guarantees nothing: whatever happens to Redis or the lock, the work runs and MySQL decides.
 */
@Injectable()
export class BuyerLock implements OnModuleInit, OnApplicationShutdown {
  private redis?: Redis;
  private redlock?: Redlock;
  private restUntil = 0;

  constructor(
    private readonly settings: Settings,
    private readonly log: Log,
  ) {}

  onModuleInit(): void {
    if (!this.settings.REDIS_URL) return;
    this.redis = new Redis(this.settings.REDIS_URL, {
      commandTimeout: COMMAND_TIMEOUT_MS,
      disconnectTimeout: COMMAND_TIMEOUT_MS,
      enableOfflineQueue: false,
      // A lock request that is sent again after a reconnect would take a lock that nobody is waiting for.
      autoResendUnfulfilledCommands: false,
    });
    let reported = false;
    this.redis.on('ready', () => (reported = false));
    this.redis.on('error', (error) => {
      if (!reported) this.log.warn('redis is unreachable, so buyers queue in MySQL', { reason: describeError(error) });
      reported = true;
    });
    // Redlock would retry an outage as it does a busy lock, so the retries are made here.
    this.redlock = new Redlock([this.redis], { retryCount: 0 });
  }

  onApplicationShutdown(): void {
    this.redis?.disconnect();
  }

  /** Call before the transaction opens, and never around a gateway call. */
  async hold<T>(buyerId: string, work: () => Promise<T>): Promise<T> {
    const lock = await this.acquire(`tongbo:buyer:${buyerId}`);
    try {
      return await work();
    } finally {
      // Releasing an expired lock throws, which must not turn committed work into an error.
      lock?.release().catch(() => this.log.warn('a buyer lock was lost before its release'));
    }
  }

  private async acquire(resource: string): Promise<Lock | null> {
    const giveUpAt = performance.now() + MAX_WAIT_MS;
    while (this.redlock && this.redis?.status === 'ready' && performance.now() >= this.restUntil) {
      try {
        return await this.redlock.acquire([resource], this.settings.BUYER_LOCK_MS);
      } catch (error) {
        if (!(await isBusy(error))) {
          this.restUntil = performance.now() + REST_MS;
          this.log.warn('redis gave no lock in time, so buyers queue in MySQL');
          break;
        }
      }
      if (performance.now() >= giveUpAt) break;
      await sleep(RETRY_MS * (0.5 + Math.random()));
    }
    return null;
  }
}

/** Redlock throws the same error for a busy lock and for an outage. Only the votes tell them apart. */
async function isBusy(error: unknown): Promise<boolean> {
  const attempt = error instanceof ExecutionError ? await error.attempts[0] : undefined;
  return [...(attempt?.votesAgainst.values() ?? [])].some((vote) => vote instanceof ResourceLockedError);
}
