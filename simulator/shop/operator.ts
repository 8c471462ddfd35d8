import { CancelReviews, OrderFiles, RefundFlow, refundIn } from '../../src/modules/checkout/index.js';
import {
  RetryCashReceipt,
  RetryCashReceiptHandler,
} from '../../src/modules/payment/cash-receipts/operator-requests.js';
import { cashReceipts } from '../../src/modules/payment/cash-receipts/tables.js';
import { refunds, type Refund } from '../../src/modules/payment/tables.js';
import { payoutTransfers } from '../../src/modules/settlement/tables.js';
import type { Columns, Row, Table } from '../../src/platform/database/table.js';
import type { Instance } from '../server/instance.js';
import type { Slot } from '../storage/store.js';
import { MINUTE } from '../time/scheduler.js';
import type { World } from '../world.js';
import { settleTransfer } from './payouts.js';
import { REFUND_ACCOUNT } from './purchase.js';

/** One of the console's queues, and the button that an operator presses for a row in it. */
interface Duty<C extends Columns = Columns> {
  name: string;
  table: Table<C>;
  waits(row: Row<C>): boolean;
  press(server: Instance, row: Row<C>, world: World): Promise<unknown>;
}

const duty = <C extends Columns>(typed: Duty<C>): Duty => typed as unknown as Duty;

const DUTIES = [
  duty({
    name: 'a retry of a compensation',
    table: refunds,
    waits: ({ status, cause }) => status === 'FAILED' && cause === 'COMPENSATION',
    press: (server, refund) => server.get(RefundFlow).retryCompensation(refund, REFUND_ACCOUNT),
  }),
  duty({
    name: 'a word on a transfer',
    table: payoutTransfers,
    waits: ({ state }) => state === 'IN_DOUBT',
    press: settleTransfer,
  }),
  duty({ name: 'a word on a doubt', table: refunds, waits: ({ doubt }) => doubt !== null, press: settleDoubt }),
  duty({ name: 'a word on a cancel', table: refunds, waits: ({ review }) => review !== null, press: keepCancel }),
  duty({
    name: 'a retry of a cash receipt',
    table: cashReceipts,
    waits: ({ status }) => status === 'FAILED',
    press: (server, { orderNo }) => server.get(RetryCashReceiptHandler).execute(new RetryCashReceipt(orderNo)),
  }),
];

/** An operator who looks at each queue within the hour, and comes back to a row until it has left it. */
export function employOperator(world: World): void {
  const { scheduler, dice, cluster, store } = world;
  for (const { name, table, waits, press } of DUTIES) {
    const noticed = new Set<Slot>();
    const isWaiting = ({ committed }: Slot): boolean => committed !== null && waits(committed);
    const attend = (slot: Slot): unknown =>
      scheduler.after(dice.int(MINUTE, 60 * MINUTE), () => {
        if (!isWaiting(slot)) return void noticed.delete(slot);
        const row = slot.committed!;
        cluster.serve(
          `${name} of ${(row.orderNo ?? row.payoutId) as string}`,
          (server) => press(server, row, world),
          ignore,
        );
        attend(slot);
      });
    store.watchers.push((changed) => {
      for (const slot of changed) {
        if (slot.table.description !== table || noticed.has(slot) || !isWaiting(slot)) continue;
        noticed.add(slot);
        attend(slot);
      }
    });
  }
}

const ignore = (): void => {};

async function keepCancel(server: Instance, { id, orderNo }: Refund): Promise<void> {
  const files = server.get(OrderFiles);
  await files.change((await files.read(orderNo)).order, (tx, file) =>
    server.get(CancelReviews).end(tx, file, refundIn(file, id)),
  );
}

/** The operator asks the gateway's support, which knows the truth, and says nothing while that may still change. */
async function settleDoubt(server: Instance, { id, orderNo }: Refund, { gateways, network }: World): Promise<void> {
  const files = server.get(OrderFiles);
  await files.change((await files.read(orderNo)).order, async (tx, file) => {
    const cancels = gateways.attemptsOf(orderNo).flatMap((attempt) => attempt.cancels);
    const own = cancels.find((cancel) => gateways.refundIdOf(cancel) === id && cancel.state !== 'FAILED');
    if (network.isBusyWith(orderNo) || own?.state === 'PENDING') return;
    const transactionKey = own ? gateways.book.transactions.keyOf(own.transactionId) : null;
    await server.get(RefundFlow).settleDoubt(tx, file, { refundId: id, transactionKey });
  });
}
