import { randomBytes, timingSafeEqual } from 'node:crypto';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Cipher } from '../../../platform/cipher.js';
import { Clock } from '../../../platform/clock.js';
import { phoneDigits, type Customer } from '../../../platform/customer.js';
import { Database } from '../../../platform/database/database.js';
import type { Sql, Transaction } from '../../../platform/database/transaction.js';
import { invalid } from '../../../platform/errors.js';
import { PublicUrl } from '../../../platform/http/public-url.js';
import { ID_LENGTH, newId } from '../../../platform/ids.js';
import { Jobs } from '../../../platform/jobs/jobs.js';
import { DAY_MS } from '../../../platform/seoul.js';
import { Gateways } from '../gateway/gateways.js';
import type { GatewayName } from '../gateway/port.js';
import { billingSetups, type BillingSetup } from './tables.js';

const OPEN_FOR_MS = DAY_MS;
const LINK = /^[0-9A-Z]{26}[0-9a-f]{32}$/;

export interface NewSetup {
  buyerId: string;
  /** By default the first that can charge registered cards. */
  gateway?: GatewayName | undefined;
  customer?: Customer | null | undefined;
  returnUrl?: string | null | undefined;
  /** Comes back in the event that announces the card. */
  subscriptionId?: string | null | undefined;
}

/** The first half of registering a card: who may register one, and under which customer key. */
@Injectable()
export class BillingSetups implements OnModuleInit {
  constructor(
    private readonly db: Database,
    private readonly gateways: Gateways,
    private readonly cipher: Cipher,
    private readonly publicUrl: PublicUrl,
    private readonly jobs: Jobs,
    private readonly clock: Clock,
  ) {}

  onModuleInit(): void {
    this.jobs.schedule({
      name: 'purge-billing-setups',
      next: (now) => new Date(now.getTime() + DAY_MS / 24),
      run: async () => {
        const purge = 'DELETE FROM billing_setups WHERE expiresAt < ? AND dueAt IS NULL ORDER BY expiresAt LIMIT 2000';
        while ((await this.db.run(purge, [this.clock.after(-DAY_MS)])) > 0);
      },
    });
  }

  open(tx: Transaction, request: NewSetup): BillingSetup {
    const able = this.gateways.all().filter(({ billing }) => billing);
    const gateway = request.gateway ? able.find(({ name }) => name === request.gateway) : able[0];
    if (!gateway?.billing) throw invalid('gateway', 'the server has no keys for registered cards there');
    return tx.create(billingSetups, {
      id: newId(),
      buyerId: request.buyerId,
      gateway: gateway.name,
      customerKey: gateway.billing.customerKeyFor(randomBytes(10).toString('hex')),
      token: randomBytes(16).toString('hex'),
      // Sealed even if it is empty, so that a server which could not keep the card says so before the buyer types it in.
      sealedCustomer: this.seal(request.customer ?? {}),
      returnUrl: request.returnUrl ?? null,
      subscriptionId: request.subscriptionId ?? null,
      sealedProof: null,
      proofDigest: null,
      billingMethodId: null,
      retryCount: 0,
      createdAt: this.clock.now(),
      expiresAt: this.clock.after(OPEN_FOR_MS),
      dueAt: null,
    });
  }

  /** The hosted page on which its card is registered. */
  urlOf({ id, token }: BillingSetup): string {
    return this.publicUrl.of(`/pay/cards/${id}${token}`);
  }

  /** `link` is the last part of that address. Undefined if it is wrong or has expired. */
  async byLink(sql: Sql, link: string): Promise<BillingSetup | undefined> {
    if (!LINK.test(link)) return undefined;
    const [setup] = await sql.select(billingSetups, { id: link.slice(0, ID_LENGTH) });
    const fits = setup && timingSafeEqual(Buffer.from(setup.token), Buffer.from(link.slice(ID_LENGTH)));
    return fits && setup.expiresAt > this.clock.now() ? setup : undefined;
  }

  customerOf({ sealedCustomer }: BillingSetup): Customer {
    return sealedCustomer === null ? {} : (JSON.parse(this.cipher.open(sealedCustomer)) as Customer);
  }

  /** Keeps what the buyer typed on the page, because some providers want it again with every charge. */
  addToCustomer(tx: Transaction, setup: BillingSetup, typed: Customer): Customer {
    const sealedCustomer = this.seal({ ...this.customerOf(setup), ...typed });
    tx.update(billingSetups, { sealedCustomer }, { id: setup.id, billingMethodId: null });
    return this.customerOf({ ...setup, sealedCustomer });
  }

  private seal(customer: Customer): string {
    return this.cipher.seal(JSON.stringify({ ...customer, phone: customer.phone && phoneDigits(customer.phone) }));
  }
}
