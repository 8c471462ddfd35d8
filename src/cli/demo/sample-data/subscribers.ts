import type { Schemas } from '../../../client/types.js';
import type { Stage } from './stage.js';

const PLANS = {
  'sample-tea-box': { name: '차 정기배송', amount: 32_000, interval: 'MONTH' },
  'sample-fruit-box': { name: '주간 제철 과일', amount: 19_000, interval: 'WEEK', taxFree: true },
  'sample-membership': { name: '무료배송 멤버십', amount: 4900, interval: 'MONTH', trialDays: 14 },
  'sample-tea-class': { name: '다도 교실 연회원', amount: 240_000, interval: 'YEAR' },
};

type Deed = 'soft' | 'hard' | 'cancel' | 'pause' | 'consent';

/** The plan, how many days ago they joined, and what happened on later days. None has a charge that is due today. */
const LIVES: [plan: keyof typeof PLANS, joined: number, later?: Record<number, Deed>][] = [
  ['sample-tea-box', 132],
  ['sample-tea-box', 126, { 70: 'soft' }],
  ['sample-tea-class', 110],
  ['sample-tea-box', 101],
  ['sample-membership', 90, { 80: 'consent' }],
  ['sample-tea-box', 78, { 36: 'cancel' }],
  ['sample-tea-box', 69, { 4: 'cancel' }],
  ['sample-tea-box', 50, { 10: 'pause' }],
  ['sample-tea-box', 41],
  ['sample-fruit-box', 23, { 5: 'soft' }],
  ['sample-tea-box', 18],
  ['sample-fruit-box', 11, { 6: 'hard' }],
  ['sample-membership', 9],
];

export const FIRST_SUBSCRIBED: number = Math.max(...LIVES.map(([, joined]) => joined));

/** Some months of subscriptions, which leave one in each state. The plans are the shop's own, so no statement has them. */
export class Subscribers {
  private readonly joined = new Map<string, { id: string; customerKey: string }>();

  constructor(private readonly stage: Stage) {}

  async addPlans(): Promise<void> {
    for (const [id, plan] of Object.entries(PLANS)) await this.stage.call('store', `PUT /plans/${id}`, plan);
  }

  /** Call it for each day in turn. It leaves the clock just after nine. */
  async playMorning(daysAgo: number): Promise<void> {
    this.stage.goTo(daysAgo, 9);
    await this.stage.wait(0, 'renew-subscriptions', 'relay:subscription-orders');
    for (const [index, [planId, joined, later]] of LIVES.entries()) {
      const buyerId = `sample-subscriber-${index + 1}`;
      if (daysAgo === joined) await this.subscribe(buyerId, planId);
      if (later?.[daysAgo]) await this.act(buyerId, later[daysAgo]);
    }
  }

  private async subscribe(buyerId: string, planId: string): Promise<void> {
    const post = <T>(path: string, body: object): Promise<T> =>
      this.stage.call('store', `POST ${path}`, body, { buyerId });
    const { id: setupId, customerKey } = await post<Schemas['BillingSetup']>('/billing-setups', { gateway: 'toss' });
    const proof = await this.stage.gateway.registerCard({ gateway: 'toss', customerKey });
    const card = await post<Schemas['BillingMethod']>('/billing-methods', { setupId, ...proof });
    const { id } = await post<Schemas['Subscription']>('/subscriptions', { planId, billingMethodId: card.id });
    this.joined.set(buyerId, { id, customerKey });
  }

  private async act(buyerId: string, deed: Deed): Promise<void> {
    const { id, customerKey } = this.joined.get(buyerId)!;
    if (deed === 'soft' || deed === 'hard') return this.stage.gateway.setCard({ customerKey, decline: deed });
    const body = deed === 'cancel' ? { when: 'PERIOD_END', reason: 'Has enough tea' } : {};
    await this.stage.call('store', `POST /subscriptions/${id}/${deed}`, body, { buyerId });
  }
}
