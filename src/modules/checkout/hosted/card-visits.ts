import { Injectable } from '@nestjs/common';
import type { Customer } from '../../../platform/customer.js';
import { Database } from '../../../platform/database/database.js';
import { invariant, Refusal } from '../../../platform/errors.js';
import type { Language } from '../../../platform/http/pages.js';
import { Settings } from '../../../platform/settings.js';
import { BillingMethods, BillingSetups, CardRegistration, descriptorOf } from '../../payment/index.js';
import type { BillingMethod, BillingSetup, CardWindow, CustomerField } from '../../payment/index.js';
import type { CardNotice } from './card-texts.js';
import { requireDetails } from './offer.js';
import { withQuery } from './stage.js';
import { linkNotFound } from './visit.js';

export interface CardVisit {
  setup: BillingSetup;
  stage: 'open' | 'waiting' | 'registered';
  window: CardWindow;
  /** What the gateway needs to know of the buyer and the setup does not say, so that the page must ask. */
  asks: CustomerField[];
  card: BillingMethod['card'] | undefined;
  shopUrl: string | null;
}

/** What a buyer can do with the link of one setup. */
@Injectable()
export class CardVisits {
  constructor(
    private readonly db: Database,
    private readonly setups: BillingSetups,
    private readonly methods: BillingMethods,
    private readonly registration: CardRegistration,
    private readonly settings: Settings,
  ) {}

  async open(token: string): Promise<CardVisit> {
    const setup = await this.setups.byLink(this.db, token);
    if (!setup) throw linkNotFound();
    const { id: setupId, billingMethodId, returnUrl } = setup;
    const window = descriptorOf(setup.gateway).cardWindow;
    invariant(window, 'a gateway that charges registered cards has a window for them');
    const customer = this.setups.customerOf(setup);
    return {
      setup,
      stage: billingMethodId ? 'registered' : setup.sealedProof ? 'waiting' : 'open',
      window,
      asks: window.needs(this.settings).filter((field) => !customer[field]),
      card: billingMethodId ? (await this.methods.find(this.db, billingMethodId))?.card : undefined,
      shopUrl: returnUrl && withQuery(returnUrl, { setupId, ...(billingMethodId && { billingMethodId }) }),
    };
  }

  /** What the page passes to the gateway's script. */
  async windowRequest(token: string, typed: Customer, language: Language): Promise<object> {
    const { setup, stage, window, asks } = await this.open(token);
    // The page then loads again, and shows what has happened in another tab.
    if (stage !== 'open') throw linkNotFound();
    requireDetails(asks, typed);
    const customer = await this.db.transaction(async (tx) => this.setups.addToCustomer(tx, setup, typed));
    return window.request({ setupId: setup.id, customerKey: setup.customerKey, customer, language }, this.settings);
  }

  /** Takes what the window has sent the browser back with. Returns what to tell a buyer whose setup is still open. */
  async finish(token: string, query: object): Promise<CardNotice> {
    const { setup, window } = await this.open(token);
    const result = window.result.safeParse(query).data;
    if (result?.kind !== 'completed') return result?.kind === 'left' ? 'canceled' : 'declined';
    try {
      await this.registration.register({ buyerId: setup.buyerId, setupId: setup.id, proof: result.proof });
    } catch (error) {
      // Unless it was stored, the proof is only in this request's address, which the error page offers to repeat.
      const stored = error instanceof Refusal && error.code === 'GATEWAY_UNAVAILABLE';
      if (!(error instanceof Refusal) || (error.kind === 'unavailable' && !stored)) throw error;
    }
    return 'declined';
  }
}
