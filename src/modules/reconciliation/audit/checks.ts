import { Injectable } from '@nestjs/common';
import type { KeyRange } from '../../../platform/database/key-ranges.js';
import type { Sql } from '../../../platform/database/transaction.js';
import { Outbox } from '../../../platform/outbox/outbox.js';
import { Disputes } from '../../dispute/index.js';
import {
  entryFor,
  LEDGER_LISTENER,
  namedByEntries,
  Periods,
  SELLER_ACCOUNTS,
  sellerBalancesIn,
  sumFaults,
  unbalancedEntries,
  type BookedEvent,
  type Entry,
  type Sums,
} from '../../ledger/index.js';
import { Stock } from '../../order/index.js';
import { saleFor, Sellers, SETTLEMENT_LISTENER, Settlements, type EscrowEvent } from '../../settlement/index.js';
import { GatewayPayouts } from '../deposits/gateway-payouts.js';
import { buyerChecks } from './buyer-checks.js';
import type { Check } from './check.js';
import { depositCheck } from './deposit-check.js';
import { orderCheck } from './order-check.js';
import { MAX_VIOLATIONS, type Violation } from './report.js';
import { Subledger, type Position } from './subledger.js';
import { subscriptionCheck } from './subscription-check.js';

const SELLERS_PER_PAGE = 1000;

export interface Checklist {
  /** Of records that pile up with history. */
  byKey: Check[];
  /** Of all that is small enough for every audit to read whole, given the kept totals and the journal's own sums. */
  always(kept: Sums, added: Sums): AsyncIterable<Violation>;
}

/** Every check of the books. `sql` must be one snapshot, or live traffic would look like faults. */
@Injectable()
export class Checks {
  constructor(
    private readonly disputes: Disputes,
    private readonly stock: Stock,
    private readonly sellers: Sellers,
    private readonly settlements: Settlements,
    private readonly gatewayPayouts: GatewayPayouts,
    private readonly periods: Periods,
    private readonly outbox: Outbox,
  ) {}

  async on(sql: Sql): Promise<Checklist> {
    const unposted = (await this.outbox.undelivered<BookedEvent>(sql, LEDGER_LISTENER)).map(entryFor);
    // These have left escrow, and have reached neither the sellers' lines nor the ledger.
    const unaccrued = (await this.outbox.undelivered<EscrowEvent>(sql, SETTLEMENT_LISTENER)).map(saleFor).map(entryFor);
    const { disputes, stock, gatewayPayouts, outbox } = this;
    return {
      byKey: [
        entryCheck(sql),
        orderCheck(sql, { disputes, stock, gatewayPayouts, outbox }, [...unposted, ...unaccrued]),
        ...buyerChecks(sql, unposted),
        ...this.payoutChecks(sql),
        depositCheck(sql),
        subscriptionCheck(sql),
      ],
      always: (kept, added) => this.always(sql, unposted, kept, added),
    };
  }

  private async *always(sql: Sql, unposted: Entry[], kept: Sums, added: Sums): AsyncGenerator<Violation> {
    for (const message of sumFaults(kept, added)) yield { check: 'journal', message };
    for (const month of await this.periods.changedSinceClosing(sql)) {
      yield { check: 'journal', message: `The books up to the end of ${month} have changed since it was closed.` };
    }
    const sellers = new Subledger('sellerId', SELLER_ACCOUNTS, unposted);
    yield* sellers.compare(await this.sellerPositions(sql), sellerBalancesIn(added));
    for (const { sku, available } of await this.stock.oversold(sql, MAX_VIOLATIONS)) {
      yield { check: 'stock', message: `The stock of ${sku} is ${available}.`, sku };
    }
  }

  private payoutChecks(sql: Sql): Check[] {
    const ended = (recent: KeyRange): Promise<string[]> =>
      namedByEntries(sql, recent, 'factId', ['payout.paid', 'payout.returned']);
    return [
      {
        name: 'statements',
        touched: async (recent) => [
          ...(await this.settlements.inPayouts(sql, recent)),
          ...(await this.settlements.inPayouts(sql, { in: await ended(recent) })),
        ],
        inspect: async (ids) =>
          (await this.settlements.inconsistent(sql, ids)).map(({ id, sellerId }) => {
            const message = `Seller ${sellerId}: statement ${id} does not agree with its lines or its payout.`;
            return { key: id, check: 'statement', message, sellerId };
          }),
      },
      {
        name: 'payouts',
        touched: ended,
        inspect: async (ids) =>
          (await this.settlements.inconsistentPayouts(sql, ids)).map(({ id, sellerId }) => {
            const message = `Seller ${sellerId}: payout ${id} does not agree with its statements, its set-off or its transfer.`;
            return { key: id, check: 'statement', message, sellerId };
          }),
      },
    ];
  }

  private async sellerPositions(sql: Sql): Promise<Position[]> {
    const positions: Position[] = [];
    for (let more = true; more;) {
      const ids = (await this.sellers.after(sql, positions.at(-1)?.key ?? '', SELLERS_PER_PAGE)).map(({ id }) => id);
      const owed = await this.settlements.balances(sql, ids);
      const totals = await this.settlements.totals(sql, ids);
      for (const key of ids) {
        const { adjusted = 0, withheld = 0 } = totals.get(key) ?? {};
        const payable = owed.get(key)?.payable ?? 0;
        const balances = { seller_payable: -payable, seller_adjustments: adjusted, withholding_payable: -withheld };
        positions.push({ key, balances, faults: [] });
      }
      more = ids.length === SELLERS_PER_PAGE;
    }
    return positions;
  }
}

function entryCheck(sql: Sql): Check {
  return {
    name: 'entries',
    inspect: async (ids) =>
      (await unbalancedEntries(sql, ids)).map(({ id, ...subjects }) => {
        const named = Object.entries(subjects).filter(([, key]) => key !== null);
        const message = `Entry ${id} does not balance${named.map(([name, key]) => `, ${name} ${key}`).join('')}.`;
        return { key: id, check: 'journal', message, ...(Object.fromEntries(named) as Partial<Violation>) };
      }),
  };
}
