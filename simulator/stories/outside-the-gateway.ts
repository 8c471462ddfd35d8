/** Money that operators account for, because it moves without a cancel of Tongbo's or fails to move with one. */
import { ManualRefunds, OrderFiles, TransferBook } from '../../src/modules/checkout/index.js';
import { DisputeClosing, Disputes } from '../../src/modules/dispute/index.js';
import { OpenDispute, OpenDisputeHandler } from '../../src/modules/dispute/open-dispute.js';
import { refunds } from '../../src/modules/payment/tables.js';
import { Database } from '../../src/platform/database/database.js';
import type { Transaction } from '../../src/platform/database/transaction.js';
import { Refusal } from '../../src/platform/errors.js';
import { Answer } from '../../src/platform/idempotency.js';
import { refundsOf } from '../../src/sandbox/state/records.js';
import type { Instance } from '../server/instance.js';
import type { Purchase } from '../shop/purchase.js';
import { HOUR, MINUTE, SECOND } from '../time/scheduler.js';
import { pay } from './paying.js';
import type { Story } from './story.js';

/** An operator tries until it is answered. `done` is the refusal which says that an earlier try went through. */
async function operate(
  purchase: Purchase,
  what: string,
  done: string,
  work: (server: Instance) => Promise<unknown>,
): Promise<void> {
  const { code } = await purchase.send(what, async (server) => {
    await work(server).catch((error: unknown) => {
      if (!(error instanceof Refusal) || error.code !== done) throw error;
    });
    return new Answer(200, {});
  });
  if (code) purchase.world.report('operator', `${what} of ${purchase.orderNo} was refused with ${code}`);
}

const inTransaction =
  (work: (server: Instance, tx: Transaction) => Promise<unknown>) =>
  (server: Instance): Promise<unknown> =>
    server.get(Database).transaction((tx) => work(server, tx));

/** With more than one won at the gateway, so that a part of it can go back. */
async function payByCard(purchase: Purchase): Promise<boolean> {
  return (await pay(purchase)) === 'PAID' && purchase.due > 1;
}

function open(purchase: Purchase, amount: number): Promise<void> {
  const request = { orderNo: purchase.orderNo, amount, reason: 'Not received', gatewayReference: 'case' };
  return operate(purchase, 'a dispute', 'DISPUTE_EXISTS', (server) =>
    server.get(OpenDisputeHandler).execute(new OpenDispute(request, 'support')),
  );
}

function close(purchase: Purchase, outcome: 'WON' | 'LOST', bearer: 'SELLER' | 'PLATFORM' = 'SELLER'): Promise<void> {
  const { orderNo } = purchase;
  const closing = inTransaction(async (server, tx) => {
    const [dispute] = await server.get(Disputes).ofOrders(tx, [orderNo]);
    const verdict = { disputeId: dispute!.id, outcome, bearer, lostAmount: null, fee: null, separate: false };
    await server.get(DisputeClosing).close(tx, orderNo, verdict, 'Decided');
  });
  return operate(purchase, `the verdict ${outcome}`, 'DISPUTE_CLOSED', closing);
}

export const OUTSIDE_THE_GATEWAY: Story[] = [
  {
    name: 'is charged back, with a cancel that comes at any time',
    weight: 1.5,
    final: true,
    async tell(purchase, dice) {
      if (!(await payByCard(purchase))) return;
      const amount = dice.int(1, purchase.due - 1);
      const steps = [() => open(purchase, amount), () => close(purchase, 'LOST')];
      steps.splice(dice.int(0, 2), 0, async () => purchase.cancelInConsole(amount));
      for (const step of steps) await purchase.shop.pause(0, dice.pick([SECOND, MINUTE])).then(step);
    },
  },
  {
    name: 'is disputed in vain, perhaps after a first loss',
    weight: 1,
    async tell(purchase, dice) {
      if (!(await payByCard(purchase))) return;
      await open(purchase, dice.pick([purchase.due, dice.int(1, purchase.due)]));
      if (dice.percent(70)) await close(purchase, 'LOST', dice.pick(['SELLER', 'PLATFORM'] as const));
      await close(purchase, 'WON');
    },
  },
  {
    name: "is refunded from the shop's own bank",
    weight: 1,
    final: true,
    async tell(purchase, dice) {
      if (!(await payByCard(purchase))) return;
      const amount = dice.int(1, purchase.due);
      const request = { amount, tenderOrder: 'GATEWAY_FIRST', reason: 'Too old', transferReference: 'bank' } as const;
      const recording = inTransaction(async (server, tx) =>
        server.get(ManualRefunds).record(tx, await server.get(OrderFiles).lock(tx, purchase.orderNo), request),
      );
      await operate(purchase, 'a transfer', 'TRANSFER_ALREADY_RECORDED', recording);
      const [refund] = purchase.world.store.rows(refunds, { orderNo: purchase.orderNo, transferReference: 'bank' });
      purchase.sentByBank = refund?.gatewayAmount ?? 0;
      purchase.toldRefunded.push({ asked: { amount }, amount });
      if (dice.percent(50)) await purchase.cancel();
    },
  },
  {
    name: 'deposits, and gives a wrong account for the refund',
    weight: 0.7,
    final: true,
    async tell(purchase) {
      const { gateways, store } = purchase.world;
      const { orderNo } = purchase;
      await pay(purchase, { method: 'VIRTUAL_ACCOUNT' });
      const waiting = purchase.attempt('WAITING_FOR_DEPOSIT');
      if (waiting) gateways.charge(waiting);
      await purchase.shop.pause(MINUTE, 10 * MINUTE);
      if (!waiting || (await purchase.status()) !== 'PAID') return;
      await purchase.cancel();
      const cancel = refundsOf(gateways.attempt(waiting.id)).at(-1);
      if (!cancel) return;
      const bankSays = (state: 'FAILED' | 'COMPLETED'): unknown =>
        gateways.setTransfer(gateways.attempt(waiting.id), { transactionId: cancel.transactionId, state });

      bankSays('FAILED');
      await purchase.shop.pause(3 * HOUR, 6 * HOUR);
      bankSays('COMPLETED');
      for (const { id } of store.rows(refunds, { orderNo, queue: 'BOUNCED' })) {
        const resending = inTransaction(async (server, tx) =>
          server.get(TransferBook).resend(tx, await server.get(OrderFiles).lock(tx, orderNo), id, null),
        );
        await operate(purchase, 'a second transfer', 'REFUND_NOT_BOUNCED', resending);
      }
    },
  },
];
