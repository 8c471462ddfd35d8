// What the files of all gateways have in common. The reader's process loads this, so it imports only types.
import type { ExportField, ExportLayout, ExportStatuses, StatusMeaning } from '../../payment/index.js';

export type Field = ExportField;
export type Layout = ExportLayout;
export type Meaning = StatusMeaning;

/** Columns that change what a row means, and so are heeded in every layout. */
export const COMMON_LABELS: Layout['labels'] = {
  status: ['결제상태', '거래상태', '입금상태', '입금처리상태', '상태', 'status', 'state', '거래구분', '구분', 'type'],
  timeZone: ['timeZone', 'tz', '시간대'],
  currency: ['currency', '통화'],
};

/** For a layout that lists no statuses. Under any other word, the amount counts as it is written. */
export const COMMON_STATUSES: ExportStatuses = {
  negative: [
    ...['취소', '결제취소', '전체취소', '부분취소'],
    ...['승인취소', '취소완료', '매입전취소', '매입후취소', '환불', '부분환불', '환불완료'],
    ...['cancel', 'canceled', 'cancelled', 'partial canceled', 'partial cancelled', 'refund', 'refunded'],
  ],
  ignored: [
    ...['결제실패', '실패', '입금대기', '입금전취소', '만료', '기한만료'],
    ...['failed', 'aborted', 'expired', 'ready', 'waiting for deposit', 'virtual account issued'],
  ],
};
