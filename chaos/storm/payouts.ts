import { businessDaysAfter } from '../../src/modules/settlement/business-days.js';
import { addDays } from '../../src/platform/seoul.js';
import type { Cluster } from '../support/cluster.js';

/** The payout service works only on business days. */
export function skipToBusinessDay({ clock }: Cluster): void {
  const { date } = businessDaysAfter(addDays(clock.today(), -1), 1);
  clock.skip(Date.parse(date) - Date.parse(clock.today()));
}

/** Returns a round of the finance team's work: make a batch, ask to send any that waits, and approve. Any step may fail. */
export async function employFinance(cluster: Cluster): Promise<() => Promise<unknown>> {
  const { operator, clock } = cluster;
  const approver = cluster.adminClient(await cluster.addOperator('approver'));
  const round = async (instance: number) => {
    await operator.post('/payout-files', { date: addDays(clock.today(), 14) }, { instance });
    for (const { id, unsentCount } of await operator.list('/payout-files')) {
      if (unsentCount > 0) await operator.post(`/payout-files/${id}/send`, { reason: 'Due' }, { instance });
    }
    for (const { id, kind } of await approver.list('/approvals')) {
      if (kind === 'PAYOUT_SEND') await approver.post(`/approvals/${id}/approve`, {}, { instance });
    }
  };
  // On two instances at once, as two operators might.
  return () => Promise.allSettled([round(1), round(2)]);
}
