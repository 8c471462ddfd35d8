import { ReceiveWebhook, ReceiveWebhookHandler } from '../../src/modules/checkout/webhooks/receive-webhook.js';
import { PORTONE_WEBHOOKS } from '../../src/sandbox/portone/webhooks.js';
import type { Change } from '../../src/sandbox/state/processor.js';
import type { Payment } from '../../src/sandbox/state/records.js';
import { TOSS_WEBHOOKS } from '../../src/sandbox/toss/webhooks.js';
import { MINUTE, SECOND } from '../time/scheduler.js';
import type { World } from '../world.js';
import { orderNoOf } from './gateways.js';

const DIALECTS = { toss: TOSS_WEBHOOKS, portone: PORTONE_WEBHOOKS };

/** Sends the gateways' webhooks: late, twice, out of order or never, and again until one is answered with 200. */
export class Webhooks {
  private readonly neverLost = new Set<string>();

  constructor(private readonly world: World) {
    world.gateways.watchers.push((change) => this.announce(change));
  }

  /**
   * From here on the order's webhooks may be late, but arrive. This is for what Tongbo has no reason to look for, such as
   * a cancel in the gateway's console. Reconciliation finds those when the webhook is lost, and is not simulated.
   */
  neverLose(orderNo: string): void {
    this.neverLost.add(orderNo);
  }

  announce(change: Change): void {
    const { dice, faults, scheduler, gateways } = this.world;
    const { payment } = change;
    const { orderId } = payment;
    for (const { render } of DIALECTS[payment.gateway].announce(gateways, change)) {
      if (!this.neverLost.has(orderNoOf(orderId)) && faults.strikes('webhook lost', orderId)) continue;
      const body = Buffer.from(JSON.stringify(render()));
      for (
        let copies = faults.strikes('webhook repeated', orderId) ? dice.pick([2, 2, 3, 7]) : 1;
        copies > 0;
        copies--
      ) {
        const delayMs = faults.strikes('webhook late', orderId) ? dice.int(SECOND, 45 * MINUTE) : dice.int(5, 600);
        scheduler.after(delayMs, () => this.deliver(payment, body, 0));
      }
    }
  }

  private deliver(payment: Payment, body: Buffer, resends: number): void {
    const { scheduler, cluster } = this.world;
    const { gateway, orderId } = payment;
    const gapMinutes = DIALECTS[gateway].resendGapsMinutes[resends];
    const resend = gapMinutes && scheduler.after(gapMinutes * MINUTE, () => this.deliver(payment, body, resends + 1));
    cluster.serve(
      `webhook ${orderId}`,
      (server) => server.get(ReceiveWebhookHandler).execute(new ReceiveWebhook(gateway, body, {})),
      (answer) => resend && !(answer instanceof Error) && (resend.run = null),
    );
  }
}
