import { endOfPage, keysSql } from '../../../platform/database/key-ranges.js';
import type { Sql } from '../../../platform/database/transaction.js';
import { namedByEntries } from '../../ledger/index.js';
import { gatewayDeposits, gatewayPayouts } from '../tables.js';
import type { Check } from './check.js';

/**
 * A day's deposit must be the sum of its payouts. A run books the payouts first and adds them up at its end, so a
 * deposit that counts fewer than there are is no fault: its run is under way, or was cut short and will be repeated.
 */
export function depositCheck(sql: Sql): Check {
  return {
    name: 'deposits',
    endOfPage: ({ after, count }) =>
      endOfPage(sql, gatewayPayouts, 'paidOutDate', { after: after || '1000-01-01', count }),
    touched: (recent) => namedByEntries(sql, recent, 'day', ['gateway.paid_out']),
    inspect: async (dates) => {
      // As text, because a range begins after the empty key, which is no date.
      const [chosen, params] = keysSql('CAST(d.date AS CHAR)', dates);
      const wrong = await sql.query(
        gatewayDeposits.pick('date', 'gateway'),
        `SELECT d.date, d.gateway FROM gateway_deposits d, LATERAL (
           SELECT COUNT(*) AS count, COALESCE(SUM(amount), 0) AS amount, COALESCE(SUM(feeAmount), 0) AS fee,
             COALESCE(SUM(feeVatAmount), 0) AS feeVat
           FROM gateway_payouts FORCE INDEX (by_deposit) WHERE paidOutDate = d.date AND gateway = d.gateway) p
         WHERE ${chosen} AND d.count >= p.count
           AND (d.count, d.grossAmount, d.feeAmount, d.feeVatAmount) <> (p.count, p.amount, p.fee, p.feeVat)`,
        params,
      );
      return wrong.map(({ date, gateway }) => ({
        key: date,
        check: 'deposit',
        message: `The deposit of ${gateway} on ${date} is not the sum of its payouts.`,
      }));
    },
  };
}
