import { orders } from '../../src/modules/order/tables.js';
import { payments } from '../../src/modules/payment/tables.js';
import { subscriptions, type HistoryEntry, type Subscription } from '../../src/modules/subscription/tables.js';
import { heldOf } from '../checks/accounts.js';
import { expectEqual, type Expect } from '../checks/check.js';
import { DAY, HOUR, MINUTE } from '../time/scheduler.js';
import { dateOf, dayOf, lengthOf, midnightOf, periodHolding, type Span } from './days.js';
import { areSameSale, differenceFor, haveSameCycle, priceOf, returnDays, type Bill, type Deal } from './deal.js';
import type { Card, Subscriber } from './subscriber.js';

const CONSENT_DAYS = 30;
const HARD_DECLINE = 'INVALID_STOPPED_CARD';
/** Both gateways charge no less to a card. */
const LEAST_CHARGE = 100;
/** A step is decided before it is written, and in between an instance can freeze, or its clock can jump. */
const DECIDED_WITHIN_MS = 3 * MINUTE;

/**
 * What one subscription should come to. A race may go either way, so Tongbo's history says which step came when. Whether
 * the step was allowed, and its days and amounts, follow from what the buyer asked and what the gateway did.
 */
export class Contract {
  readonly bills: Bill[] = [];
  /** Those that pay for the present period. */
  present: Bill[] = [];
  paidUntil: number;
  onTrial: boolean;
  ending = false;
  ended = false;
  private deal: Deal;
  private next: Deal | null = null;
  private askedPrice: number | null = null;
  private consent: { day: number; deal: Deal } | null = null;
  private anchor: number;
  private periodDays = 0;
  private pausedOn: number | null = null;
  private open: Bill | null = null;
  /** The day of the schedule's next try. */
  private dueOn: number;
  private declinedOn: number[] = [];
  private overdue = false;
  private tryWanted: boolean;

  constructor(
    readonly id: string,
    private readonly one: Subscriber,
    createdAt: Date,
    private readonly expect: Expect,
  ) {
    const { planId, quantity } = one.wish as { planId: string; quantity: number };
    const offer = one.offers.find(({ id }) => id === planId)!;
    this.deal = { offer, unitPrice: offer.price, quantity };
    this.onTrial = offer.trialDays > 0;
    this.tryWanted = !this.onTrial;
    this.dueOn = this.anchor = dayOf(createdAt.getTime()) + offer.trialDays;
    this.paidUntil = this.anchor - 1;
  }

  get upcoming(): Deal {
    return this.next ?? this.deal;
  }

  hear(entry: HistoryEntry): void {
    const { step, facts, actor, status } = entry;
    const today = dayOf((status === 'CANCELED' ? this.row.canceledAt! : entry.at).getTime());
    const bill = this.open && facts.orderNo === this.open.orderNo ? this.open : null;
    this.checkNotLate(today);
    if (bill) this.decide(bill, entry);

    switch (step) {
      case 'CHARGE_BEGUN':
        return this.begin(entry);
      case 'STARTED':
      case 'RENEWED':
        return this.serve(bill!);
      case 'UPGRADED':
        return this.upgrade(bill, today);
      case 'PAID_AFTER_CANCEL':
        this.must(this.ended, 'gives a charge back, and is not canceled');
        return returnDays(bill!, Infinity);

      case 'POSTPONED':
        this.overdue = true;
        this.tryWanted ||= !bill!.scheduled;
        return;
      case 'PAST_DUE':
        return this.decline(bill, today);
      case 'CANCELED':
        return this.end(facts.code, actor !== null, bill, today);
      case 'CARD_CHANGED':
      case 'TRY_ASKED':
        this.tryWanted ||= this.overdue || this.open?.isUpgrade === false;
        return;
      case 'CONSENTED':
        this.must(this.one.wish?.to === 'consent', 'has a consent that nobody gave');
        this.consent = { day: today, deal: this.offered() };
        return;
      case 'PRICE_RISE_ASKED':
        this.askedPrice = this.upcoming.offer.price;
        return;
      case 'CHANGED':
      case 'CHANGE_SCHEDULED':
        return this.change(today);
      case 'PAUSED':
        this.pausedOn = today;
        return this.owesNothing();
      case 'RESUMED':
        return this.resume(today);
      case 'CANCEL_SCHEDULED':
      case 'CANCEL_WITHDRAWN':
        this.ending = step === 'CANCEL_SCHEDULED';
        this.dueOn = Math.max(this.dueOn, today);
    }
  }

  /** For which card it has, and when it was canceled. */
  get row(): Subscription {
    return this.one.world.store.rows(subscriptions, { id: this.id })[0]!;
  }

  private must(holds: boolean, complaint: string): void {
    this.expect(holds, () => `${this.id} of ${this.one.buyerId} ${complaint}`);
  }

  /** No period is served for nothing: its charge comes on its day, or as soon as an outage is over. */
  private checkNotLate(today: number): void {
    if (this.ended || this.ending || this.pausedOn !== null || this.open) return;
    const latest = Math.max(this.dueOn, dayOf(this.one.world.outagesEndAt)) + 1;
    this.must(today <= latest, `was due on ${dateOf(this.dueOn)}, and has had no try by ${dateOf(today)}`);
  }

  private begin({ at, actor, facts }: HistoryEntry): void {
    const { store, gateways } = this.one.world;
    const order = store.rows(orders, { orderNo: facts.orderNo! })[0]!;
    const { orderNo, totalAmount: amount } = order;
    const span = { first: Date.parse(order.periodStart!) / DAY, last: Date.parse(order.periodEnd!) / DAY };
    const times = [0, -DECIDED_WITHIN_MS, DECIDED_WITHIN_MS].map((offMs) => at.getTime() + offMs);
    const isUpgrade = actor !== null && this.bills.length > 0;

    this.must(!this.ended && this.pausedOn === null && (isUpgrade || !this.ending), 'is charged after its end');
    this.must(!this.open, 'is charged while another charge is unknown');
    const missed = this.bills.find((bill) => !bill.paid && gateways.attemptsOf(bill.orderNo).some(heldOf));
    this.must(!missed, `is charged again, though ${missed?.orderNo} has taken money`);
    this.must(!this.cardOf(orderNo).isDead, 'is charged to a card that is removed, or declined for good');

    const deal = isUpgrade ? this.wanted() : this.agreed(span.first);
    if (!deal) return this.must(false, 'is charged after its trial with no consent');
    const spans = times
      .map(dayOf)
      .map((day) => (isUpgrade ? { first: day, last: this.paidUntil } : this.periodOn(day)));
    const written = ({ first, last }: Span): string => `${dateOf(first)} to ${dateOf(last)}`;
    this.must(spans.map(written).includes(written(span)), `is charged for ${written(span)}, not ${written(spans[0]!)}`);
    const price = isUpgrade ? this.differenceTo(deal, span.first) : priceOf(deal);
    expectEqual(this.expect, `The price of ${orderNo}`, amount, price);

    const scheduled = !isUpgrade && !this.tryWanted;
    const byDay = times.some((time) => (time - midnightOf(0) - 9 * HOUR) % DAY < 12 * HOUR);
    this.must(!scheduled || dayOf(at.getTime()) >= this.dueOn, `is tried before ${dateOf(this.dueOn)}`);
    this.must(!scheduled || byDay, 'is charged at night');
    this.tryWanted &&= isUpgrade;
    this.open = { orderNo, deal, isUpgrade, scheduled, ...span, amount, net: 0, paid: false };
    this.bills.push(this.open);
  }

  /** Tongbo has booked the outcome of the open charge. */
  private decide(bill: Bill, { step }: HistoryEntry): void {
    this.open = null;
    bill.paid = ['STARTED', 'RENEWED', 'UPGRADED', 'PAID_AFTER_CANCEL'].includes(step);
    bill.net = bill.paid ? bill.amount : 0;
    const attempts = this.one.world.gateways.attemptsOf(bill.orderNo);
    const charged = attempts.some(({ state }) => state === 'PAID');
    this.must(charged === bill.paid, `books ${bill.orderNo} as ${step}, and the gateway says otherwise`);
    this.must(step === 'PAID_AFTER_CANCEL' || !bill.paid || !this.ended, 'is served after its end');
    const card = this.cardOf(bill.orderNo);
    const [payment] = this.one.world.store.rows(payments, { orderNo: bill.orderNo });
    if (payment!.failureCode === HARD_DECLINE) card.mayBeRefused = card.isDead = true;
  }

  private serve(bill: Bill): void {
    if (!haveSameCycle(bill.deal, this.deal)) this.anchor = this.paidUntil + 1;
    if (bill.deal.unitPrice === this.askedPrice) this.askedPrice = null;
    this.deal = bill.deal;
    this.next = this.consent = null;
    this.onTrial = false;
    this.present = [bill];
    this.paidUntil = bill.last;
    this.periodDays = lengthOf(bill);
    this.owesNothing();
  }

  private owesNothing(): void {
    this.declinedOn = [];
    this.overdue = this.tryWanted = false;
    this.dueOn = this.paidUntil + 1;
  }

  /** Returns whether the schedule has a try left. Without a bill, the card was not tried. */
  private useUpTry(bill: Bill | null, today: number): boolean {
    const { gateways, cluster } = this.one.world;
    if (bill) {
      const declined = gateways.attemptsOf(bill.orderNo).some(({ state }) => state === 'FAILED');
      this.must(declined, `blames the buyer for ${bill.orderNo}, which no issuer has declined`);
    } else {
      this.must(this.one.cardOfId(this.row.billingMethodId).mayBeRefused, 'leaves a good card untried');
    }
    const scheduled = bill ? bill.scheduled : !this.tryWanted;
    this.tryWanted &&= bill !== null;
    this.overdue = true;
    const days = cluster.settings.DUNNING_DAYS[this.declinedOn.length];
    if (this.declinedOn.length > 0 && (!scheduled || (days === undefined && this.tryWanted))) return true;
    this.declinedOn.push(today);
    this.dueOn = Math.max(this.declinedOn[0]! + (days ?? 0), today + 1);
    return days !== undefined;
  }

  private decline(bill: Bill | null, today: number): void {
    this.must(this.useUpTry(bill, today), 'goes on after its last try');
  }

  private end(cause: string | undefined, isAsked: boolean, bill: Bill | null, today: number): void {
    if (cause === 'FIRST_CHARGE_FAILED') this.must(this.bills.length === 1 && !this.onTrial, 'ends with no dunning');
    else if (cause === 'UNPAID') this.must(!this.useUpTry(bill, today), 'ends before its last try');
    else if (cause === 'NO_CONSENT') this.must(!this.agreed(this.periodOn(today).first), 'ends despite a consent');
    else this.must(isAsked || (this.ending && today > this.paidUntil), 'ends unasked, or before its period');
    this.ended = true;
    const unusedDays = Math.max(this.paidUntil - (this.pausedOn ?? today), 0);
    for (const paid of this.present.splice(0)) returnDays(paid, unusedDays);
  }

  private resume(today: number): void {
    const pausedOn = this.pausedOn!;
    const paidUntil = today > pausedOn ? today - 1 + Math.max(this.paidUntil - pausedOn, 0) : this.paidUntil;
    if (paidUntil !== this.paidUntil) this.anchor = paidUntil + 1;
    this.paidUntil = paidUntil;
    this.pausedOn = null;
    this.tryWanted = paidUntil < today;
    this.dueOn = Math.max(paidUntil + 1, today);
  }

  private change(today: number): void {
    if (this.one.wish?.to === 'reprice') {
      this.next = { ...this.upcoming, unitPrice: this.upcoming.offer.price };
      this.askedPrice = null;
      return;
    }
    const deal = this.wanted();
    const isRunning = !this.onTrial && this.pausedOn === null && today <= this.paidUntil;
    const isDearer = haveSameCycle(deal, this.deal) && priceOf(deal) > priceOf(this.deal);
    this.must(!isRunning || !isDearer, 'puts off a dearer plan');
    this.moveTo(deal);
    if (!this.onTrial) return;
    if (!haveSameCycle(deal, this.deal)) this.consent = null;
    this.deal = deal;
  }

  private upgrade(bill: Bill | null, today: number): void {
    const deal = bill?.deal ?? this.wanted();
    this.must(bill !== null || this.differenceTo(deal, today) < LEAST_CHARGE, 'is upgraded for nothing');
    this.moveTo(deal);
    this.deal = deal;
    if (!bill) return;
    for (const paid of this.present) if (!areSameSale(paid.deal, deal)) returnDays(paid, lengthOf(bill));
    this.present = [...this.present.filter((paid) => areSameSale(paid.deal, deal)), bill];
  }

  private moveTo(deal: Deal): void {
    if (deal.offer !== this.upcoming.offer) this.askedPrice = null;
    this.next = deal;
  }

  /** What the change under way asks for. A plan that the buyer has keeps its price. */
  private wanted(): Deal {
    const { upcoming } = this;
    const wish = this.one.wish as { planId?: string; quantity?: number };
    const offer = this.one.offers.find(({ id }) => id === wish.planId) ?? upcoming.offer;
    const unitPrice = [upcoming, this.deal].find((deal) => deal.offer === offer)?.unitPrice ?? offer.price;
    return { offer, unitPrice, quantity: wish.quantity ?? upcoming.quantity };
  }

  private differenceTo(deal: Deal, today: number): number {
    const counted = this.present.filter((paid) => areSameSale(paid.deal, deal));
    return differenceFor(this.paidUntil - today + 1, deal, this.periodDays, counted);
  }

  private offered(): Deal {
    return { ...this.upcoming, unitPrice: this.askedPrice ?? this.upcoming.unitPrice };
  }

  /** What a period from that day may cost. A consent covers no larger charge, and no rise but the one that it saw. */
  private agreed(firstDay: number): Deal | null {
    const given = this.consent && this.consent.day >= firstDay - CONSENT_DAYS ? this.consent.deal : null;
    const covers = (deal: Deal): boolean => given !== null && priceOf(given) >= priceOf(deal);
    const offered = this.offered();
    if (covers(offered) && given!.offer === offered.offer && given!.unitPrice >= offered.unitPrice) return offered;
    return !this.onTrial || covers(this.upcoming) ? this.upcoming : null;
  }

  private periodOn(day: number): Span {
    const anchor = haveSameCycle(this.upcoming, this.deal) ? this.anchor : this.paidUntil + 1;
    return periodHolding(Math.max(day, this.paidUntil + 1), anchor, this.upcoming.offer.cycle);
  }

  private cardOf(orderNo: string): Card {
    return this.one.cardOfId(this.one.world.store.rows(payments, { orderNo })[0]!.billingMethodId!);
  }
}
