/** Scenes about payments that do not simply go through. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Order } from '../../../client/index.js';
import { expectThat, Skipped, valueOf, type Scene, type Stage } from '../stage.js';

/** Declines a payment, and then pays twice more under its order id. `decline` holds the headers that force that. */
export function retries(decline: Record<string, string>): Scene {
  return {
    name: 'retries',
    questions: {
      showsUnapproved: 'Does a lookup find a payment that was never confirmed?',
      wrongAmountCode: 'With which code is a confirm for another amount refused?',
      declineAborts: 'Does a declined confirm end the payment?',
      reusesFailedOrderId: 'Can an order id be used again after a failed attempt?',
      reusesPaidOrderId: 'Can an order id that is paid be charged again?',
    },

    async play(stage) {
      const order = await stage.placeOrder();
      const first = await stage.passWindow(order, 'CARD', 'Pay by card. The rehearsal has this one declined.');
      stage.answer('showsUnapproved', (await stage.lookUp(first)) !== null);

      const short = await stage.approve(order, first, { amount: order.gatewayAmount - 1 });
      expectThat(short.kind !== 'done', 'The gateway confirmed another amount than the buyer agreed to.');
      // The adapter passes a code that it does not know on in front of the message.
      stage.answer(
        'wrongAmountCode',
        short.kind === 'refused' ? short.code : (/^\w+(?=:)/.exec(short.message)?.[0] ?? null),
      );

      // The wrong amount may have been the end of it already.
      if ((await stage.lookUp(first))?.state !== 'FAILED') {
        const declined = await stage.approve(order, first, { probe: stage.props.probe.withHeaders(decline) });
        expectThat(declined.kind === 'refused', 'The gateway did not decline the payment when it was asked to.');
        const after = await stage.lookUp(first);
        if (after) stage.answer('declineAborts', after.state === 'FAILED');
      }
      stage.passed('decline', 'A wrong amount and a declined card took no money.');

      const paid = await payAgain(stage, order, 'Pay by card again, for the order that was just declined.');
      stage.answer('reusesFailedOrderId', paid);
      // An order that is paid, whatever has been refunded since.
      const spent = paid ? order : stage.orders[0]!;
      stage.answer(
        'reusesPaidOrderId',
        await payAgain(
          stage,
          spent,
          'Try to pay by card for an order that is paid. If the window refuses, go back to the shop from there.',
        ),
      );
    },
  };
}

/** Whether the gateway charges. Tongbo then accepts the charge, or returns it if the order has one already. */
async function payAgain(stage: Stage, order: Order, instruction: string): Promise<boolean> {
  const attempt = await stage.tryWindow(order, 'CARD', instruction);
  if (!attempt) return false;
  const outcome = await stage.approve(order, attempt);
  if (outcome.kind === 'refused' && outcome.orderIdSpent) return false;
  valueOf(outcome, 'confirm');
  await stage.sync(attempt);
  return true;
}

/** For a gateway that does not say how long a confirm may wait. Tongbo gives an approval up after `approvalWindowMs`. */
export function lateConfirm(seconds: number): Scene {
  return {
    name: 'late-confirm',
    questions: { confirmStaysOpen: `Can a payment still be confirmed after ${seconds} s?` },

    async play(stage) {
      if (stage.answers.get('needsConfirm') === false) throw new Skipped('The gateway charges without a confirm.');
      const order = await stage.placeOrder();
      const attempt = await stage.passWindow(
        order,
        'CARD',
        `Pay by card. The rehearsal then waits ${seconds} s before it confirms.`,
      );
      if (attempt.token === null) throw new Skipped('The gateway charges without a confirm.');
      await sleep(seconds * 1000, null, { signal: stage.props.signal });

      const outcome = await stage.approve(order, attempt);
      const open = outcome.kind !== 'refused' && valueOf(outcome, 'confirm').state === 'CHARGED';
      stage.answer('confirmStaysOpen', open);
      if (!open) await stage.ask('lapsed', attempt);
      const assumedSeconds = stage.props.probe.gateway.approvalWindowMs / 1000;
      expectThat(
        !open || seconds < assumedSeconds,
        `The gateway still took the confirm, which Tongbo gives up after ${assumedSeconds} seconds.`,
      );
      stage.passed('confirm', `After ${seconds} s, the gateway ${open ? 'took' : 'refused'} the confirm.`);
    },
  };
}
