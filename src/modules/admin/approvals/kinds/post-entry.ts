import { hash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Clock } from '../../../../platform/clock.js';
import { invalid } from '../../../../platform/errors.js';
import { sum } from '../../../../platform/money.js';
import { seoulDate } from '../../../../platform/seoul.js';
import { Journal, manualEntry, type ManualEntry } from '../../../ledger/index.js';
import type { Action, ApprovalOf, Plan } from '../action.js';
import type { Proposal } from '../approval.js';

/** Posts what no event announces, such as a bank's fee, a write-off or an opening balance. */
@Injectable()
export class PostEntry implements Action<'JOURNAL_ENTRY'> {
  constructor(
    private readonly journal: Journal,
    private readonly clock: Clock,
  ) {}

  propose({ date, note, lines }: ManualEntry): Proposal {
    if (date > seoulDate(this.clock.now())) throw invalid('date', 'must not lie in the future');
    // A subject has one pending request, so the same entry sent twice is refused and another of that day is not.
    const subject = `${date} ${hash('sha256', JSON.stringify([note, lines])).slice(0, 12)}`;
    const amount = sum(lines, ({ debit }) => debit);
    return { kind: 'JOURNAL_ENTRY', subject, amount, reason: note, details: { date, lines }, sealedAccount: null };
  }

  plan({ id, amount, reason: note, details }: ApprovalOf<'JOURNAL_ENTRY'>): Plan {
    return {
      facts: { amount, details, destinations: [] },
      perform: (tx) => this.journal.post(tx, [manualEntry(id, { ...details, note })]),
    };
  }
}
