import { fraudRules } from '../../src/modules/fraud/tables.js';
import { stock } from '../../src/modules/order/tables.js';
import { GrantPoints, GrantPointsHandler } from '../../src/modules/point/grant-points.js';
import { Session } from '../storage/session.js';
import type { Subscriber } from '../subscriptions/subscriber.js';
import { HOUR, SECOND } from '../time/scheduler.js';
import type { World } from '../world.js';
import type { Purchase } from './purchase.js';
import { Storefront } from './storefront.js';

/** They come back often, and race each other for their own points. Every other buyer comes once. */
export const REGULARS = ['ari', 'bom', 'dan', 'eun'];
export const BLOCKED_BUYER = 'blocked';
export const SELLERS = [null, 'seller-a', 'seller-b'];
/** The last sku is not counted. */
export const SKUS = ['scarce', 'plenty', 'ample', 'uncounted'];
const REVIEW_ABOVE_WON = 90_000;

/** The marketplace of one seed, and what its storefront knows without asking Tongbo. */
export class Shop {
  readonly storefront: Storefront;
  readonly purchases = new Map<string, Purchase>();
  readonly subscribers = new Map<string, Subscriber>();
  readonly granted = new Map<string, number>();
  readonly stocked: Record<string, number>;

  constructor(readonly world: World) {
    this.storefront = new Storefront(world);
    this.stocked = { scarce: world.dice.int(2, 9), plenty: 10_000, ample: 10_000 };

    const session = new Session(world.store);
    for (const [sku, available] of Object.entries(this.stocked))
      session.insert(stock, { sku, available, shortfall: 0 });
    const rules = [
      { action: 'REVIEW', buyerId: '', condition: { kind: 'AMOUNT', maxAmount: REVIEW_ABOVE_WON } },
      { action: 'BLOCK', buyerId: BLOCKED_BUYER, condition: { kind: 'BLOCKLIST', buyerId: BLOCKED_BUYER } },
    ];
    for (const rule of world.dice.percent(20) ? rules : []) {
      const made = { enabled: true, updatedBy: 'simulator', updatedAt: world.clock.now() };
      session.insert(fraudRules, { id: rule.action, name: rule.action, ...rule, ...made });
    }
    session.commit();
  }

  /** Some of the points expire while orders hold them. */
  async grantPoints(buyerId: string): Promise<void> {
    const { dice, clock } = this.world;
    const expiresAt = dice.percent(40) ? clock.after(dice.int(300 * SECOND, HOUR)).toISOString() : null;
    const grant = { amount: 1000 * dice.int(1, 20), reason: 'A gift', expiresAt };
    const { body } = await this.storefront.send(`a grant to ${buyerId}`, buyerId, (server, key) =>
      server.get(GrantPointsHandler).execute(new GrantPoints(key, grant)),
    );
    if (body) this.granted.set(buyerId, (this.granted.get(buyerId) ?? 0) + grant.amount);
  }

  /** People act on whole seconds, which makes requests meet and share a COMMIT. */
  pause(minMs: number, maxMs: number = minMs): Promise<void> {
    const { scheduler, dice } = this.world;
    const until = scheduler.now + dice.int(minMs, maxMs);
    return scheduler.sleep(Math.ceil(until / SECOND) * SECOND - scheduler.now);
  }
}
