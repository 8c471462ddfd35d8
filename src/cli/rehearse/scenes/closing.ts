/** The scenes that end every rehearsal. */
import { Hints } from '../../../modules/checkout/index.js';
import { Auditor, Mismatches, Reconciler } from '../../../modules/reconciliation/index.js';
import { failed, passed, warning } from '../../../platform/checks.js';
import { Database } from '../../../platform/database/database.js';
import { describeError } from '../../../platform/errors.js';
import { sum } from '../../../platform/money.js';
import { seoulDate } from '../../../platform/seoul.js';
import { balanceOf, expectThat, REASON, type Scene } from '../stage.js';

const STILL_OPEN = ['PENDING_PAYMENT', 'WAITING_FOR_DEPOSIT', 'PAID'];

/** A provider's test mode can charge a real card, so this is played even after a failure or an interruption. */
export const tidyUp: Scene = {
  name: 'tidy-up',
  questions: {},

  async play(stage) {
    const payments = [...stage.payments.values()];
    for (const payment of payments) await stage.sync(payment);
    for (const order of stage.orders) {
      if (!STILL_OPEN.includes((await stage.reread(order)).status)) continue;
      // One refusal must not keep the other orders from their refunds. What it leaves behind is counted below.
      await stage
        .buyerOf(order)
        .cancel(order.orderNo, { reason: REASON })
        .catch((error: unknown) => stage.props.say(`      ${describeError(error)}`));
    }
    const held = async (): Promise<number> => {
      const snapshots = await Promise.all(payments.map((payment) => stage.lookUp(payment)));
      return sum(snapshots, (snapshot) => (snapshot ? balanceOf(snapshot) : 0));
    };
    const left = await stage.until(held, (won) => won === 0);
    const advice = "Cancel the payments for the orders named in this report in the gateway's console.";
    stage.record(
      'refunds',
      left === 0 ? passed('Every won has gone back.') : failed(`The gateway still holds ${left} won.`, advice),
    );
  },
};

export const books: Scene = {
  name: 'books',
  questions: {},

  async play(stage) {
    const { app, descriptor, probe } = stage.props;
    const db = app.get(Database);
    const orderNos = stage.orders.map(({ orderNo }) => orderNo);

    const heard = async (): Promise<number> => {
      const hints = await Promise.all(orderNos.map((orderNo) => app.get(Hints).ofOrder(db, orderNo)));
      return sum(hints.flat(), ({ received }) => received);
    };
    const hasAddress = probe.settings.PUBLIC_URL !== undefined;
    const webhooks = await stage.until(heard, (count) => count > 0, hasAddress ? undefined : 0);
    const register = `Register <PUBLIC_URL>/api/v1/webhooks/${descriptor.name} for test mode at the gateway, and see that \`tongbo doctor\` passes.`;
    stage.record(
      'webhooks',
      webhooks > 0
        ? passed(`Webhooks that reached Tongbo: ${webhooks}.`)
        : (hasAddress ? failed : warning)('No webhook reached Tongbo.', register),
    );

    const days = { from: seoulDate(stage.startedAt), to: seoulDate(probe.clock.now()) };
    await app.get(Reconciler).reconcile({ gateway: descriptor.name, ...days });
    // Others may be testing under the same keys, so only our own orders count.
    const kinds = await app.get(Mismatches).openKindsOf(db, orderNos);
    expectThat(kinds.length === 0, `Reconciliation finds mismatches in these orders: ${kinds.join(', ')}.`);
    stage.passed('reconcile', 'Reconciliation finds no mismatch in these orders.');

    const { violations } = await app.get(Auditor).audit();
    expectThat(violations.length === 0, `Violations that \`tongbo audit\` names: ${violations.length}.`);
    stage.passed('audit', 'The books are in order.');
  },
};
