import { GATEWAYS } from '../../payment/index.js';
import type { Layout } from './layouts.js';

const PLAIN: Layout = {
  name: 'plain',
  labels: {
    orderId: ['orderId'],
    transactionKey: ['transactionKey'],
    amount: ['amount'],
    transactionAt: ['transactionAt'],
  },
  optional: ['transactionKey'],
};

/**
 * The first one that fits a header is taken. Every gateway's layouts serve every run, because a gateway that passes
 * payments on to another is reconciled with that other's files.
 */
export const BUILT_IN_LAYOUTS: Layout[] = [PLAIN, ...GATEWAYS.flatMap(({ exportLayouts = [] }) => exportLayouts)];
