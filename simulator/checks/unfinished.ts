import { payments, refunds } from '../../src/modules/payment/tables.js';
import type { Check } from './check.js';

const OPEN_PAYMENT = { in: ['IN_PROGRESS', 'UNKNOWN', 'WAITING_FOR_DEPOSIT'] } as const;
const ENDED_ORDER = ['PAID', 'CANCELED', 'EXPIRED', 'FAILED'];

/** Once the faults have stopped, everything comes to an end. */
export const UNFINISHED: Check = {
  rule: 'unfinished',
  atRest({ world: { store }, storefront }, accounts, expect) {
    const open = [
      ...[...storefront.unanswered].map(({ what }) => `${what} has no final answer`),
      ...accounts.flatMap(({ order }) =>
        ENDED_ORDER.includes(order.status) ? [] : `${order.orderNo} is ${order.status}`,
      ),
      ...store
        .rows(payments, { status: OPEN_PAYMENT })
        .map(({ orderNo, status }) => `A payment of ${orderNo} is ${status}`),
      ...store.rows(refunds, { status: 'PENDING' }).map(({ orderNo }) => `A refund of ${orderNo} is pending`),
      ...store.rows(refunds, { review: { not: null } }).map(({ orderNo }) => `A cancel of ${orderNo} is under review`),
      ...store
        .rows(payments, { awaitedAmount: { not: 0 } })
        .map(({ orderNo }) => `A cancel of ${orderNo} is unmatched`),
    ];
    for (const text of open) expect(false, () => text);
  },
};
