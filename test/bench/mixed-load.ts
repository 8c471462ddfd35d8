import { randomBytes, randomInt } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import type { Json } from '../support/client.js';
import { itemOf, Storefront, type Outcome } from './load.js';
import { SKUS, type Rig, type Target } from './rig.js';
import { DECLINED } from './stub-gateway.js';

/** The buyers who have points. */
const MEMBERS = 10_000;
const POINTS_EACH = 1_000_000;

const chance = (percent: number) => randomInt(100) < percent;

/** The storefront's end of its webhooks. */
interface Inbox {
  /** How many payments it has been told of. */
  paid: number;
}

/**
 * A marketplace's day: three lines from two sellers, of which 30% are paid partly in points, 5% are declined and 5% have
 * a line refunded. The storefront gets a signed webhook for every event. With `gatewayHooks`, the gateway also sends
 * Tongbo one for every payment, which Tongbo answers with a lookup.
 */
export class MixedStorefront extends Storefront {
  constructor(
    target: Target,
    readonly inbox: Inbox,
    private readonly gatewayHooks = false,
  ) {
    super(target);
  }

  static async open(rig: Rig): Promise<MixedStorefront> {
    const inbox = { paid: 0 };
    const receiver = createServer(async (request, response) => {
      if (((await json(request)) as Json).type === 'payment.confirmed') inbox.paid++;
      response.end();
    });
    await once(receiver.listen(0, '127.0.0.1'), 'listening');
    rig.own(async () => receiver.close().closeAllConnections());
    const tongbo = await rig.tongbo({
      STORE_WEBHOOK_URL: `http://127.0.0.1:${(receiver.address() as AddressInfo).port}`,
      STORE_WEBHOOK_SECRET: `whsec_${randomBytes(24).toString('base64')}`,
    });
    await givePoints(tongbo);
    return new MixedStorefront(tongbo, inbox);
  }

  override async checkout(): Promise<Outcome> {
    const [one, other] = [randomInt(SKUS / 2), SKUS / 2 + randomInt(SKUS / 2)];
    const items = [one, one, other].map((seller) => itemOf(randomInt(SKUS), seller, 12_000));
    const keyPrefix = chance(5) ? DECLINED : '';
    const outcome = await (chance(30)
      ? this.buy({ items, pointAmount: 3000 }, `buyer-${randomInt(MEMBERS)}`, keyPrefix)
      : this.buy({ items }, undefined, keyPrefix));
    const { status, orderNo, buyerId } = outcome;
    if (status !== 200) return outcome;

    if (this.gatewayHooks) {
      const hook = { eventType: 'PAYMENT_STATUS_CHANGED', data: { orderId: orderNo, paymentKey: orderNo } };
      const heard = await this.call('POST', '/webhooks/toss', buyerId, hook);
      if (heard.status !== 200) return { ...outcome, status: heard.status };
    }
    if (!chance(5)) return outcome;
    const request = { reason: '단순 변심', items: [{ lineNo: 1, quantity: 1 }] };
    const refund = await this.call('POST', `/orders/${orderNo}/refunds`, buyerId, request);
    return refund.status === 201 ? outcome : { ...outcome, status: refund.status };
  }

  override booked(load: () => Promise<Outcome[]>): ReturnType<Storefront['booked']> {
    this.inbox.paid = 0;
    return super.booked(load);
  }

  /** A checkout counts once it is paid, booked and announced, so a webhook that lags behind lowers the rate. */
  protected override async bookedAfter(entryId: string): Promise<number> {
    const announced = this.inbox.paid;
    const [{ booked }] = await this.target.sql(
      `SELECT COUNT(*) AS booked FROM ledger_entries FORCE INDEX (PRIMARY) WHERE id > ? AND type = 'payment.confirmed'`,
      [entryId],
    );
    return Math.min(booked, announced);
  }
}

/** By SQL and without their ledger entries, because 10,000 grants over HTTP would take longer than the case. */
async function givePoints({ sql }: Target): Promise<void> {
  const members = Array.from({ length: MEMBERS }, (_, n) => ({
    id: String(n).padStart(26, '0'),
    buyerId: `buyer-${n}`,
  }));
  await sql('INSERT INTO value_accounts (buyerId, kind, balance) VALUES ?', [
    members.flatMap(({ buyerId }) => [
      [buyerId, 'POINTS', POINTS_EACH],
      [buyerId, 'WALLET', 0],
    ]),
  ]);
  const expiresAt = new Date(Date.now() + 365 * 86_400_000);
  await sql('INSERT INTO value_lots (id, buyerId, kind, operationId, remaining, expiresAt, dueAt) VALUES ?', [
    members.map(({ id, buyerId }) => [id, buyerId, 'POINTS', id, POINTS_EACH, expiresAt, expiresAt]),
  ]);
}
