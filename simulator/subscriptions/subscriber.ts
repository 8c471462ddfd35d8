import { RequestRefund, RequestRefundHandler } from '../../src/modules/checkout/refund/request-refund.js';
import { BillingSetups } from '../../src/modules/payment/billing/billing-setups.js';
import { CardRegistration, RegisterCard } from '../../src/modules/payment/billing/register-card.js';
import { CardRemoval, RemoveCard } from '../../src/modules/payment/billing/remove-card.js';
import { billingSetups } from '../../src/modules/payment/billing/tables.js';
import { SubscriptionDesk, type Wish } from '../../src/modules/subscription/requests/manage.js';
import { Subscribe, SubscribeHandler } from '../../src/modules/subscription/requests/subscribe.js';
import { plans } from '../../src/modules/subscription/tables.js';
import { Database } from '../../src/platform/database/database.js';
import { Answer, type RequestKey } from '../../src/platform/idempotency.js';
import { registerCard, setCard } from '../../src/sandbox/control/cards.js';
import { INPUTS } from '../../src/sandbox/control/inputs.js';
import type { Instance } from '../server/instance.js';
import { SELLERS, type Shop } from '../shop/shop.js';
import type { Told } from '../shop/storefront.js';
import { Session } from '../storage/session.js';
import type { World } from '../world.js';
import type { Contract } from './contract.js';
import { dateOf, dayOf, type Cycle } from './days.js';

/** The reason of a refund that the shop makes by itself. */
export const GOODWILL = 'Goodwill';

const CUSTOMER = { name: '김하나', phone: '01012345678', email: 'hana@example.com' };
const MONTHLY = { months: 1 };
const CYCLES: Cycle[] = [MONTHLY, MONTHLY, MONTHLY, MONTHLY, { months: 3 }, { months: 12 }, { weeks: 1 }, { weeks: 4 }];

/** A plan. Each subscriber has their own, so that a new price races nobody else's request. */
export interface Offer {
  id: string;
  price: number;
  cycle: Cycle;
  trialDays: number;
  sellerId: string | null;
  taxFree: boolean;
}

export interface Card {
  id: string;
  customerKey: string;
  /** The buyer has asked to remove it, or Tongbo has heard that it is declined for good. */
  mayBeRefused: boolean;
  /** Tongbo has said that it is removed, or has booked that decline. */
  isDead: boolean;
}

/** A buyer who keeps one subscription at a time, and has one request under way at a time. */
export class Subscriber {
  readonly world: World;
  readonly offers: Offer[] = [];
  readonly cards = new Map<string, Card>();
  /** Oldest first. The check of the periods adds to them. */
  readonly contracts: Contract[] = [];
  /** What was last asked for. */
  wish: Wish | { to: 'subscribe'; planId: string; quantity: number } | null = null;

  constructor(
    readonly shop: Shop,
    readonly buyerId: string,
  ) {
    this.world = shop.world;
    const { dice } = this.world;
    const draw = () => ({ cycle: dice.pick(CYCLES), sellerId: dice.pick(SELLERS), taxFree: dice.percent(25) });
    const usual = draw();
    for (const name of ['a', 'b', 'c', 'd']) {
      const kind = name === 'd' ? draw() : name === 'c' ? { ...draw(), cycle: usual.cycle } : usual;
      const offer = { id: `${buyerId}-${name}`, price: 0, trialDays: dice.pick([0, 0, 0, 3, 14, 45]), ...kind };
      this.offers.push(offer);
      this.setPrice(offer, dice.pick([dice.int(100, 400), dice.int(1000, 50_000), dice.int(1000, 50_000)]));
    }
  }

  get contract(): Contract {
    return this.contracts.at(-1)!;
  }

  get card(): Card {
    return this.cardOfId(this.contract.row.billingMethodId);
  }

  note(text: string): void {
    this.world.trace?.add(`${dateOf(dayOf(this.world.scheduler.now))} ${this.buyerId}: ${text}`);
  }

  setPrice(offer: Offer, price: number): void {
    offer.price = price;
    const { id, cycle, trialDays, sellerId, taxFree } = offer;
    const [interval, intervalCount] =
      'weeks' in cycle ? ['WEEK', cycle.weeks] : cycle.months === 12 ? ['YEAR', 1] : ['MONTH', cycle.months];
    const plan = { id, name: id, amount: price, interval, intervalCount, trialDays, sellerId, taxFree };
    const session = new Session(this.world.store);
    session.insert(plans, { ...plan, updatedAt: this.world.clock.now() }, { set: ['amount'] });
    session.commit();
    this.note(JSON.stringify(offer));
  }

  /** With a `subscriptionId`, Tongbo puts the card to use there by itself. */
  async addCard(subscriptionId: string | null = null): Promise<Card> {
    const { buyerId, world } = this;
    const gateway = world.dice.pick(['toss', 'portone'] as const);
    const { body: opened } = await this.send('a setup', async (server) => {
      const request = { buyerId, gateway, customer: CUSTOMER, subscriptionId };
      const setup = await server.get(Database).transaction(async (tx) => server.get(BillingSetups).open(tx, request));
      return new Answer(201, { setup });
    });
    const { id: setupId, customerKey } = opened!.setup;
    const proof = registerCard(world.gateways, INPUTS.registerCard.parse({ gateway, customerKey }));
    const { body } = await this.send('a card', (server, key) =>
      server.get(CardRegistration).execute(new RegisterCard(key, { buyerId, setupId, proof })),
    );
    return body ? this.cardOfId(body.id) : this.addCard(subscriptionId);
  }

  /** Tongbo may charge a card before the buyer has heard its id. */
  cardOfId(id: string): Card {
    if (!this.cards.has(id)) {
      const { customerKey } = this.world.store.rows(billingSetups, { billingMethodId: id })[0]!;
      this.cards.set(id, { id, customerKey, mayBeRefused: false, isDead: false });
    }
    return this.cards.get(id)!;
  }

  /** What the card's issuer answers from now on. */
  decline({ customerKey }: Card, decline: string | false): void {
    this.note(`${customerKey} is declined: ${decline}`);
    setCard(this.world.gateways, { customerKey, decline });
  }

  async removeCard(card: Card): Promise<void> {
    card.mayBeRefused = true;
    await this.send('a removal', async (server) => {
      return new Answer(200, await server.get(CardRemoval).execute(new RemoveCard(this.buyerId, card.id)));
    });
    card.isDead = true;
  }

  /** Returns whether it began. */
  async subscribe(card: Card): Promise<boolean> {
    const { dice } = this.world;
    const request = { planId: dice.pick(this.offers).id, quantity: dice.pick([1, 1, 2, 7]) };
    this.wish = { to: 'subscribe', ...request };
    const { body } = await this.send(`a subscription ${JSON.stringify(request)}`, (server, key) =>
      server.get(SubscribeHandler).execute(new Subscribe(key, { ...request, billingMethodId: card.id })),
    );
    return body !== null;
  }

  /** Returns the code of the refusal, if there is one. */
  async ask(wish: Wish): Promise<string | null> {
    const { contract } = this;
    this.wish = wish;
    const { code } = await this.send(JSON.stringify(wish), (server, key) =>
      server.get(SubscriptionDesk).grantOnce(key, contract.id, wish),
    );
    const isMet = contract.ended || (wish.to === 'cancel' && wish.when === 'PERIOD_END' && contract.ending);
    if (wish.to === 'cancel' && !isMet) this.world.report('answer', `A cancel of ${contract.id} did nothing: ${code}`);
    return code;
  }

  /** The shop gives money back by itself. Returns how much went. */
  async refund(orderNo: string, amount: number): Promise<number> {
    const { body } = await this.send(`a refund of ${amount} of ${orderNo}`, (server, key) =>
      server.get(RequestRefundHandler).execute(new RequestRefund(key, orderNo, { amount, reason: GOODWILL })),
    );
    return body?.amount ?? 0;
  }

  private async send<Body>(
    what: string,
    work: (server: Instance, key: RequestKey) => Promise<Answer<Body>>,
  ): Promise<Told<Body>> {
    await this.world.cluster.whenUp();
    this.note(`asks for ${what}`);
    return this.shop.storefront.send(`${what} of ${this.buyerId}`, this.buyerId, work);
  }
}
