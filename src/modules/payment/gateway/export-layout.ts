// How a CSV or Excel file of transactions is laid out, as plain data.

export type ExportField =
  | 'orderId'
  | 'transactionKey'
  | 'amount'
  | 'transactionAt'
  | 'time'
  | 'canceledAt'
  | 'status'
  | 'timeZone'
  | 'currency'
  // Of a settlement file. The fee is without its VAT.
  | 'feeAmount'
  | 'feeVatAmount'
  | 'payoutAmount'
  | 'paidOutDate';

/**
 * What a status says about the amount beside it.
 * - `asWritten`: it counts with the sign that it has.
 * - `cancels`: it is a cancel, whatever its sign.
 * - `positive` and `negative`: it must have this sign, or the row contradicts itself.
 * - `ignored`: no money moved.
 */
export type StatusMeaning = 'asWritten' | 'cancels' | 'positive' | 'negative' | 'ignored';
export type ExportStatuses = Partial<Record<StatusMeaning, string[]>>;

export interface ExportLayout {
  name: string;
  /** Each field with the labels that it may have. */
  labels: Partial<Record<ExportField, string[]>>;
  optional: ExportField[];
  /** Every status that the layout has. A row with another one is refused. */
  statuses?: ExportStatuses;
}
