// What is known about the files of gateways, as plain data.

export type Field =
  | 'orderId'
  | 'transactionKey'
  | 'amount'
  | 'transactionAt'
  | 'time'
  | 'canceledAt'
  | 'status'
  | 'timeZone'
  | 'currency';

/**
 * What a status says about the amount beside it.
 * - `asWritten`: it counts with the sign that it has.
 * - `cancels`: it is a cancel, whatever its sign.
 * - `positive` and `negative`: it must have this sign, or the row contradicts itself.
 * - `ignored`: no money moved.
 */
export type Meaning = 'asWritten' | 'cancels' | 'positive' | 'negative' | 'ignored';
export type Statuses = Partial<Record<Meaning, string[]>>;

export interface Layout {
  name: string;
  /** Each field with the labels that it may have. */
  labels: Partial<Record<Field, string[]>>;
  optional: Field[];
  /** Every status that the layout has. A row with another one is refused. */
  statuses?: Statuses;
}

/** Columns that change what a row means, and so are heeded in every layout. */
export const COMMON_LABELS: Layout['labels'] = {
  status: ['결제상태', '거래상태', '입금상태', '입금처리상태', '상태', 'status', 'state', '거래구분', '구분', 'type'],
  timeZone: ['timeZone', 'tz', '시간대'],
  currency: ['currency', '통화'],
};

const CANCELED = ['취소', '결제취소', '전체취소', '부분취소'];
const UNPAID = ['결제실패', '실패', '입금대기', '입금전취소', '만료', '기한만료'];

/** For a layout that lists no statuses. Under any other word, the amount counts as it is written. */
export const COMMON_STATUSES: Statuses = {
  negative: [
    ...CANCELED,
    ...['승인취소', '취소완료', '매입전취소', '매입후취소', '환불', '부분환불', '환불완료'],
    ...['cancel', 'canceled', 'cancelled', 'partial canceled', 'partial cancelled', 'refund', 'refunded'],
  ],
  ignored: [...UNPAID, 'failed', 'aborted', 'expired', 'ready', 'waiting for deposit', 'virtual account issued'],
};

const TOSS_STATUSES: Statuses = { positive: ['완료', '결제완료', '입금완료'], negative: CANCELED, ignored: UNPAID };

/** The first one that fits a header is taken. */
export const BUILT_IN_LAYOUTS: Layout[] = [
  {
    name: 'plain',
    labels: {
      orderId: ['orderId'],
      transactionKey: ['transactionKey'],
      amount: ['amount'],
      transactionAt: ['transactionAt'],
    },
    optional: ['transactionKey'],
  },
  {
    name: 'Toss transactions',
    labels: {
      orderId: ['주문번호'],
      amount: ['결제·취소액', '입금·취소액'],
      transactionAt: ['결제·취소일시', '입금·취소일시'],
      status: ['결제상태'],
    },
    optional: ['status'],
    statuses: TOSS_STATUSES,
  },
  // The download and the screen have different labels for the day of the sale.
  ...['결제일', '원거래 승인일'].map((soldAt): Layout => ({
    name: 'Toss settlement by item',
    labels: {
      orderId: ['주문번호'],
      amount: ['결제·취소액'],
      transactionAt: [soldAt],
      canceledAt: ['취소일시'],
      status: ['결제상태'],
    },
    optional: ['canceledAt', 'status'],
    statuses: TOSS_STATUSES,
  })),
];
