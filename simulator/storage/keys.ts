/** What the migrations say about a table and its description does not. A test compares the keys with MySQL's. */
import type { Fields } from './rows.js';

export interface UniqueKey {
  name: string;
  columns: string[];
  /** Stands for an invisible column that is NULL for the rows that do not count. */
  onlyIf?(row: Fields): boolean;
  /** The column whose value that invisible one has, if it is no constant. */
  alsoBy?: string;
}

const isNoneOf = (value: unknown, ...values: string[]): boolean => !values.includes(value as string);

export const UNIQUE_KEYS: Record<string, UniqueKey[]> = {
  orders: [
    {
      name: 'one_live_reference',
      columns: ['reference'],
      onlyIf: ({ status }) => isNoneOf(status, 'CANCELED', 'EXPIRED', 'FAILED'),
    },
  ],
  payments: [
    {
      name: 'one_live_per_order',
      columns: ['orderNo'],
      onlyIf: ({ rejected, status }) => !rejected && isNoneOf(status, 'ABORTED', 'EXPIRED'),
    },
  ],
  refunds: [
    { name: 'one_in_flight', columns: ['paymentId'], onlyIf: ({ status }) => status === 'PENDING' },
    { name: 'once_per_transaction', columns: ['paymentId', 'transactionKey'] },
  ],
  billing_methods: [{ name: 'one_per_key', columns: ['keyDigest'] }],
  escrow_holds: [{ name: 'one_per_line', columns: ['orderNo', 'lineNo'] }],
  value_lots: [{ name: 'by_source', columns: ['buyerId', 'kind', 'operationId'] }],
  value_history: [{ name: 'once', columns: ['operationId', 'type', 'kind', 'round'] }],
  fraud_reviews: [{ name: 'one_per_order', columns: ['orderNo'] }],
  subscription_charges: [
    {
      name: 'once_per_period',
      columns: ['subscriptionId'],
      alsoBy: 'periodStart',
      onlyIf: ({ kind, status }) => kind === 'PERIOD' && status !== 'FAILED',
    },
    { name: 'one_undecided', columns: ['subscriptionId'], onlyIf: ({ status }) => status === 'OPEN' },
  ],
};

/** The visible columns that MySQL works out from the others. Any other column that an insert leaves out is 0. */
export const GENERATED: Record<string, (row: Fields) => Fields> = {
  value_lots: ({ remaining }) => ({ isOpen: (remaining as number) > 0 }),
};
