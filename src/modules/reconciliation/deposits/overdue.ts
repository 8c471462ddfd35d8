import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Clock } from '../../../platform/clock.js';
import { Database } from '../../../platform/database/database.js';
import { groupBy } from '../../../platform/group-by.js';
import { Jobs } from '../../../platform/jobs/jobs.js';
import { sum } from '../../../platform/money.js';
import { DAY_MS, nextSeoulHour } from '../../../platform/seoul.js';
import { Settings } from '../../../platform/settings.js';
import { parseGatewayOrderId } from '../../order/index.js';
import {
  chargesAndCancelsOf,
  GATEWAY_NAMES,
  gatewayOrderIdsIn,
  type GatewayName,
  type RecordedMovement,
} from '../../payment/index.js';
import { BULK } from '../bulk.js';
import { gatewayPayouts, overduePayouts, overdueWatch } from '../tables.js';

/** After the night's reconciliation has pulled the latest payouts. */
const DAILY_HOUR = 6;

const orderNoOf = (gatewayOrderId: string): string => parseGatewayOrderId(gatewayOrderId)?.orderNo ?? '';

/**
 * Keeps the orders for which a gateway should have paid by now and has not. Each charge and cancel is looked at once,
 * when it turns `GATEWAY_PAYOUT_DAYS` old, so the work does not grow with the history.
 */
@Injectable()
export class Overdue implements OnModuleInit {
  constructor(
    private readonly db: Database,
    private readonly jobs: Jobs,
    private readonly clock: Clock,
    private readonly settings: Settings,
  ) {}

  onModuleInit(): void {
    this.jobs.schedule({
      name: 'overdue-deposits',
      next: (now) => nextSeoulHour(now, DAILY_HOUR),
      run: async () => {
        for (const gateway of GATEWAY_NAMES) await this.watch(gateway);
      },
    });
  }

  /** Looks again at those of these orders that are listed. */
  async recheck(gateway: GatewayName, orderNos: string[]): Promise<void> {
    const listed = await this.db.select(overduePayouts, { gateway, orderNo: { in: orderNos } });
    if (listed.length > 0)
      await this.check(
        gateway,
        listed.map(({ orderNo }) => orderNo),
      );
  }

  private async watch(gateway: GatewayName): Promise<void> {
    const [watch] = await this.db.select(overdueWatch, { gateway });
    const period = { from: watch?.checkedUntil ?? new Date(0), until: this.deadline() };
    for await (const ids of gatewayOrderIdsIn(this.db.within(BULK), gateway, period)) {
      const orderNos = [...new Set(ids.map(orderNoOf))];
      await this.check(gateway, orderNos);
      // A payout that was booked during the check found nothing to take off the list.
      await this.recheck(gateway, orderNos);
    }
    await this.db.transaction(async (tx) =>
      tx.insert(overdueWatch, [{ gateway, checkedUntil: period.until }], { set: ['checkedUntil'] }),
    );
  }

  private check(gateway: GatewayName, orderNos: string[]): Promise<void> {
    const deadline = this.deadline();
    return this.db.transaction(async (tx) => {
      const movements = groupBy(await chargesAndCancelsOf(tx, gateway, orderNos), (one) =>
        orderNoOf(one.gatewayOrderId),
      );
      const payouts = groupBy(
        await tx.select(gatewayPayouts, { gateway, orderNo: { in: orderNos } }, { index: 'by_order' }),
        (one) => one.orderNo,
      );
      const rows = [...movements].flatMap(([orderNo, ours]) => {
        const overdue = overdueOf(
          ours,
          (payouts.get(orderNo) ?? []).map(({ amount }) => amount),
          deadline,
        );
        return overdue ? [{ gateway, orderNo, ...overdue }] : [];
      });
      tx.deleteWhere(overduePayouts, { gateway, orderNo: { in: orderNos } });
      tx.insert(overduePayouts, rows, { set: ['amount', 'since'] });
    }, BULK);
  }

  private deadline(): Date {
    return this.clock.after(-this.settings.GATEWAY_PAYOUT_DAYS * DAY_MS);
  }
}

/**
 * What the gateway still owes for one order, if some of it is from before `deadline`. A charge and its cancels that
 * add up to nothing are never overdue, because a gateway may leave them out of its settlement altogether.
 */
function overdueOf(ours: RecordedMovement[], paid: number[], deadline: Date): { amount: number; since: Date } | null {
  const standing = ours.filter(({ deposit }) => deposit !== 'REVERSED').sort((a, b) => +a.at - +b.at);
  const amount = sum(standing, (one) => one.amount) - sum(paid, Number);
  for (const payout of paid) {
    const index = standing.findIndex((one) => one.amount === payout);
    if (index >= 0) standing.splice(index, 1);
  }
  const since = standing[0]?.at;
  return amount !== 0 && since && since < deadline ? { amount, since } : null;
}
