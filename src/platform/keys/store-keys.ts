import { hash, randomBytes, timingSafeEqual } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Clock } from '../clock.js';
import { Database } from '../database/database.js';
import { isDuplicate } from '../database/errors.js';
import type { RowOf } from '../database/table.js';
import type { Sql, Transaction } from '../database/transaction.js';
import { conflict, notFound, type Refusal } from '../errors.js';
import { newId } from '../ids.js';
import { Log } from '../log.js';
import { won } from '../money.js';
import { Settings } from '../settings.js';
import { storeKeys } from '../tables.js';
import { SCOPES, type Scope } from './scopes.js';

/** How long an instance trusts what it has read of a key, and so how long a revoked key may still work. */
const TRUSTED_MS = 3000;
const NOTE_USE_EVERY_MS = 60_000;
const SECRET = /^tbk_[\w-]{43}$/;

export const keyTerms = z
  .strictObject({
    name: z
      .string()
      .regex(
        /^[a-z\d][a-z\d._-]{0,63}$/,
        'must be 1 to 64 of a-z, 0-9, ".", "_" and "-", and begin with a letter or a digit',
      ),
    scopes: z.array(z.enum(SCOPES)).min(1).max(SCOPES.length),
    dailyPointCap: won.nullish().describe('The most points that it grants in a day in Seoul. With 0 it grants none.'),
  })
  .refine(({ scopes, dailyPointCap }) => scopes.includes('points') || typeof dailyPointCap !== 'number', {
    path: ['dailyPointCap'],
    message: 'is only for a key with the scope points',
  });
export type KeyTerms = z.output<typeof keyTerms>;

export type StoredKey = RowOf<typeof storeKeys>;

/** What a storefront request was let in with. */
export interface StoreKey {
  /** Null for `STORE_API_KEY`. */
  name: string | null;
  scopes: readonly Scope[];
  dailyPointCap: number | null;
}

const CONFIGURED_KEY: StoreKey = {
  name: null,
  scopes: SCOPES.filter((scope) => scope !== 'any-buyer'),
  dailyPointCap: null,
};

// A named key is 256 random bits, so a fast hash is enough. Digests also have one length, to compare in constant time.
const digestOf = (secret: string): Buffer => hash('sha256', secret, 'buffer');

/** Only the digest is ever stored. */
export function newStoreSecret(): { secret: string; digest: Buffer } {
  const secret = `tbk_${randomBytes(32).toString('base64url')}`;
  return { secret, digest: digestOf(secret) };
}

/** The storefront's keys: those in `STORE_API_KEY`, and the named ones in MySQL. */
@Injectable()
export class StoreKeys {
  private readonly configured: Buffer[];
  /** By digest. Wrong keys are not kept, so it stays small, and a new key works at once. */
  private readonly recent = new Map<string, { askedAt: number; key: Promise<StoreKey | null> }>();

  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly log: Log,
    settings: Settings,
  ) {
    this.configured = settings.STORE_API_KEY.map(digestOf);
  }

  async identify(secret: string): Promise<StoreKey | null> {
    const digest = digestOf(secret);
    if (this.configured.some((key) => timingSafeEqual(key, digest))) return CONFIGURED_KEY;
    if (!SECRET.test(secret)) return null;

    const [id, now] = [digest.toString('base64'), this.clock.now().getTime()];
    const known = this.recent.get(id);
    // The distance either way, so that a clock that is set back does not keep a revoked key alive.
    if (known && Math.abs(now - known.askedAt) < TRUSTED_MS) return known.key;
    const key = this.read(digest);
    this.recent.set(id, { askedAt: now, key });
    if (!(await key.catch(() => null))) this.recent.delete(id);
    return key;
  }

  /** A name is never used again, so that in a timeline it always means one key. */
  async requireFree(sql: Sql, name: string): Promise<void> {
    if ((await sql.select(storeKeys, { name }, { columns: ['id'] })).length > 0) throw nameTaken(name);
  }

  async add(tx: Transaction, terms: KeyTerms, digest: Buffer, createdBy: string | null): Promise<void> {
    const { name, dailyPointCap = null } = terms;
    const scopes = SCOPES.filter((scope) => terms.scopes.includes(scope));
    const times = { createdAt: this.clock.now(), lastUsedAt: null, revokedAt: null };
    tx.insert(storeKeys, [{ id: newId(), name, digest, scopes, dailyPointCap, createdBy, ...times }]);
    await tx.flush().catch((error: unknown) => {
      throw isDuplicate(error, 'store_keys.by_name') ? nameTaken(name) : error;
    });
  }

  async revoke(name: string): Promise<StoredKey> {
    const revoked = await this.db.transaction(async (tx) => {
      const [key] = await tx.lock(storeKeys, { name });
      if (!key) throw notFound('KEY_NOT_FOUND', `There is no key named ${name}.`);
      if (!key.revokedAt) tx.change(storeKeys, key, { revokedAt: this.clock.now() });
      return key;
    });
    this.recent.delete(revoked.digest.toString('base64'));
    return revoked;
  }

  /** Newest first. */
  list(before: string, limit?: number): Promise<StoredKey[]> {
    return this.db.select(storeKeys, { id: { lt: before } }, { orderBy: ['id'], descending: true, limit });
  }

  private async read(digest: Buffer): Promise<StoreKey | null> {
    const [key] = await this.db.select(storeKeys, { digest, revokedAt: null });
    if (!key) return null;
    if (!key.lastUsedAt || key.lastUsedAt <= this.clock.after(-NOTE_USE_EVERY_MS)) {
      await this.db
        .transaction(async (tx) => tx.update(storeKeys, { lastUsedAt: this.clock.now() }, { id: key.id }))
        .catch((error: unknown) => this.log.warn("a key's use was not noted", { storeKey: key.name, error }));
    }
    return { name: key.name, scopes: key.scopes, dailyPointCap: key.dailyPointCap };
  }
}

function nameTaken(name: string): Refusal {
  return conflict('KEY_EXISTS', `There is a key named ${name}, or was one. Each key needs a name of its own.`);
}
