/**
 * One change of a row whose status and amount are overwritten. A row keeps these in its own JSON column, so that
 * noting one takes no further statement.
 */
export interface Step<Status extends string = string> {
  /** RFC 3339. */
  at: string;
  status: Status;
  amount: number | null;
  facts?: Record<string, string | null>;
  /** Version 0.1.0 kept no time for it. It came at `at` or later. */
  untimed?: true;
}

export function withStep<Status extends string>(
  history: Step<Status>[] | null,
  at: Date,
  step: Omit<Step<Status>, 'at'>,
): Step<Status>[] {
  return [...(history ?? []), { at: at.toISOString(), ...step }];
}
