import type { INestApplicationContext } from '@nestjs/common';
import type { DemoControls } from '../../example/index.js';
import { BillingMethods } from '../../modules/payment/index.js';
import { Clock } from '../../platform/clock.js';
import { Database } from '../../platform/database/database.js';
import { seoulDate } from '../../platform/seoul.js';
import type { SandboxControl } from '../../sandbox/index.js';
import type { TimeTravel } from './time-travel.js';

/** What the example shop's visitor can do to the world. None of it goes through the server's API, which has no such routes. */
export function demoControls(app: INestApplicationContext, travel: TimeTravel, gateway: SandboxControl): DemoControls {
  /** A card whose key is deleted has none. */
  async function customerKeyOf(billingMethodId: string): Promise<string | undefined> {
    const cards = app.get(BillingMethods);
    const card = await cards.find(app.get(Database), billingMethodId);
    return card && cards.credentialsOf(card)?.customerKey;
  }

  return {
    today: () => seoulDate(app.get(Clock).now()),
    isMoving: () => travel.isMoving(),
    moveTo: (day) => travel.moveTo(day),
    async declines(billingMethodId) {
      const customerKey = await customerKeyOf(billingMethodId);
      return !customerKey || (await gateway.cards({ customerKey })).some(({ declineCode }) => declineCode);
    },
    async setDeclines(billingMethodId, declines) {
      const customerKey = await customerKeyOf(billingMethodId);
      if (customerKey) await gateway.setCard({ customerKey, decline: declines && 'soft' });
    },
  };
}
