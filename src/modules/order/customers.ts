import { createHmac, randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Cipher } from '../../platform/cipher.js';
import { Database } from '../../platform/database/database.js';
import type { Transaction } from '../../platform/database/transaction.js';
import { newId } from '../../platform/ids.js';
import { NEWEST, type PageQuery } from '../../platform/schemas.js';
import { spellContact, type Customer } from '../../platform/customer.js';
import { customerHashKeys, orderCustomers, type SealedCustomer } from './tables.js';

export type { SealedCustomer };

/**
 * Keeps the names, email addresses and phone numbers on orders. No event or stored answer holds them, not even sealed,
 * so `OrderErasure` has only this table to take them from.
 *
 * Search goes by keyed hashes, because a plain hash of a phone number is undone by trying every number. The hashes have
 * a random key of their own, which is stored sealed. They therefore stay the same when `ENCRYPTION_KEY` is rotated.
 */
@Injectable()
export class Customers {
  private hashKey?: string;

  constructor(
    private readonly db: Database,
    private readonly cipher: Cipher,
  ) {}

  /** Null if there is nothing to keep. Call it outside a transaction: the first call stores the hashes' key. */
  async seal(customer: Customer): Promise<SealedCustomer | null> {
    if (Object.keys(customer).length === 0) return null;
    const sealedDetails = this.cipher.seal(JSON.stringify(customer));
    const key = await this.currentHashKey();
    const hashOf = (written?: string): Buffer | null => {
      const contact = written && spellContact(written);
      return contact ? keyedHash(key, contact) : null;
    };
    return { sealedDetails, phoneHash: hashOf(customer.phone), emailHash: hashOf(customer.email) };
  }

  add(tx: Transaction, orderNo: string, customer: SealedCustomer): void {
    tx.insert(orderCustomers, [{ orderNo, ...customer }]);
  }

  /** By order number. Details whose key is lost are left out, so that their orders can still be paid and refunded. */
  async ofOrders(orderNos: string[]): Promise<Map<string, Customer>> {
    const customers = new Map<string, Customer>();
    if (orderNos.length === 0) return customers;
    for (const { orderNo, sealedDetails } of await this.db.select(orderCustomers, { orderNo: { in: orderNos } })) {
      const details = this.cipher.tryOpen(sealedDetails);
      if (details) customers.set(orderNo, JSON.parse(details) as Customer);
    }
    return customers;
  }

  /** The orders with this phone number or email address: at least the newest `limit + 1` before the cursor. */
  async orderNosWith(written: string, { cursor = NEWEST, limit }: PageQuery): Promise<string[]> {
    const contact = spellContact(written);
    if (contact === null) return [];
    const hashes = { in: (await this.storedHashKeys()).map((key) => keyedHash(key, contact)) };
    const rows = await this.db.select(
      orderCustomers,
      { ...(contact.includes('@') ? { emailHash: hashes } : { phoneHash: hashes }), orderNo: { lt: cursor } },
      { columns: ['orderNo'], orderBy: ['orderNo'], descending: true, limit: limit + 1 },
    );
    return rows.map(({ orderNo }) => orderNo);
  }

  /** Stands for a buyer at a gateway: always the same, and not to be guessed from the buyer's id. In hex. */
  async pseudonymOf(buyerId: string): Promise<string> {
    return keyedHash(await this.currentHashKey(), `buyer ${buyerId}`).toString('hex');
  }

  /** Instances that make a key at the same moment may each keep their own. That is why a search tries every key. */
  private async currentHashKey(): Promise<string> {
    this.hashKey ??= (await this.storedHashKeys())[0];
    if (this.hashKey) return this.hashKey;
    const key = randomBytes(32).toString('base64');
    const row = { id: newId(), sealedKey: this.cipher.seal(key) };
    await this.db.transaction((tx) => Promise.resolve(tx.insert(customerHashKeys, [row])));
    return (this.hashKey ??= key);
  }

  /** Oldest first. */
  private async storedHashKeys(): Promise<string[]> {
    const rows = await this.db.select(customerHashKeys, {}, { orderBy: ['id'] });
    return rows.flatMap(({ sealedKey }) => this.cipher.tryOpen(sealedKey) ?? []);
  }
}

function keyedHash(key: string, value: string): Buffer {
  return createHmac('sha256', key).update(value).digest();
}
